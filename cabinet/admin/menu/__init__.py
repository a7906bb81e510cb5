"""The menu in which staff test and set up the cabinet at its own screen."""
