"""Commands, packages and environments on the computer that a script runs on."""
