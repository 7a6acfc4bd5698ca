"""The limits of the server. A request beyond any of them is refused at once, and the game goes on."""

FRAME_BYTES = 3_000_000
FRAME_PIXELS = 4_000_000
"""The page sends 1920 pixels on the longer side at most."""
LEAST_FRAME_SIDE = 120
SOUND_BYTES = 400_000
TAP_BYTES = 4_000
BOOK_BYTES = 20_000_000
"""The whole box takes about 3 MB."""
FILE_NAME = 80
"""Characters of an uploaded file's name that are shown."""

PAGES = 8
CONNECTIONS = 64
"""One more closes a connection that has not shown the key, or else the one that has been idle longest."""
REQUESTS_AT_ONCE = 32
REQUESTS_A_SECOND = 300

SLOW_BODY = 5.0
"""Seconds in which a body, or a TLS handshake, must be complete."""
SLOW_BOOK = 60.0
"""The same for an uploaded card book."""
NO_NEWS = 4.0
"""Seconds for which a long poll is held open. A page that waits much longer knows that the network is lost."""
PAGE_GONE = 10.0
"""Seconds without a request until a page counts as closed."""
