"""The small types and plumbing that every other package shares."""
