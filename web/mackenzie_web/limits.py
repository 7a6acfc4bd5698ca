"""How much the server takes. Past any of these it refuses at once, and the game goes on."""

FRAME_BYTES = 3_000_000
FRAME_PIXELS = 4_000_000
"""The page sends 1920 pixels on the longer side at most."""
LEAST_FRAME_SIDE = 120
SOUND_BYTES = 400_000
TAP_BYTES = 4_000

PAGES = 8
CONNECTIONS = 64
"""With one more, one without the key is closed, or else the longest silent."""
REQUESTS_AT_ONCE = 32
REQUESTS_A_SECOND = 300

SLOW_BODY = 5.0
"""Seconds in which a body, or a TLS handshake, must be complete."""
NO_NEWS = 4.0
"""Seconds for which a page's request for news is held. A page that waits much longer knows that the network is lost."""
PAGE_GONE = 10.0
"""Seconds without a request."""
