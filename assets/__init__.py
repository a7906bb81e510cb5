"""Shaders, translations, the phone page and themes. Read them with `importlib.resources`."""
