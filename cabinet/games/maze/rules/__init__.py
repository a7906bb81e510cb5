"""Maze's rules, bots and pilots. Lengths are in cells, and angles run clockwise from east on the radar."""
