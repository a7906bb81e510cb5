"""The rules of Feast, and its bot."""
