"""How much a phone may send, and how long things last. `docs/operators/phones.md` states these."""

LARGEST_MESSAGE = 256
MESSAGES_PER_S = 120
"""The page sends at most about 50 a second. The rest is room for a burst after Wi-Fi has stalled."""
BYTES_PER_S = 32 << 10
SOCKETS_PER_PHONE = 4
"""A phone keeps one, but its browser opens up to six while it loads the page."""
FEWEST_SOCKETS = 16
CONNECTIONS_PER_S = 200
"""From one address. Each request takes a connection, and the page makes about a dozen."""
CONNECTION_LIFE_S = 30.0

RELEASE_AFTER_S = 0.35
ABSENT_AFTER_S = 2.5
HANG_UP_AFTER_S = 10.0
FORGET_AFTER_S = 300.0
OLD_ROOM_S = 120.0
"""Long enough to join the Wi-Fi and turn mobile data off after scanning."""

GIF_LIFE_S = 300.0
MOST_GIFS = 16
