"""What the scripts in this folder do. It runs before any set-up, so it uses only the standard library."""
