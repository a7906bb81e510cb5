"""The printable report for a venue's director."""
