"""A visit from attract mode to results: scenes, seating and GIFs."""
