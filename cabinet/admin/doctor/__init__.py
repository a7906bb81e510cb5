"""What `cabinet doctor` looks at, and the cure for each fault."""
