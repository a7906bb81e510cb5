"""The visitor's flow, one file a scene, and seating."""
