"""How Maze looks. Lengths are in scene units: a cell is three, y is up, and z runs down the radar."""
