"""Faces, GPIO, USB pads, the keyboard and phones, each turned into `Controls`."""
