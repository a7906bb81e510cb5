"""High scores and usage counters, in SQLite."""
