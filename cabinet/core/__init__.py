"""Plumbing: workers, files, paths and the log."""
