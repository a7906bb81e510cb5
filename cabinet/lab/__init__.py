"""The benchmark, soak and gallery, with their stand-ins. Only `cli` imports it."""
