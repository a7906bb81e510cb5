"""Recording, replaying and simulating rounds."""
