"""The frame loop, and the wiring of devices to scenes."""
