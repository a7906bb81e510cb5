"""Backups of a whole cabinet, as one zip."""
