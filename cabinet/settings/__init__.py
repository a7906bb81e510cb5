"""The settings file: every package's section, gathered, read and written."""
