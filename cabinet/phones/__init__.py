"""The server that turns visitors' phones into gamepads."""
