"""Drives the whole cabinet with a crowd and with faults, and watches it for leaks."""
