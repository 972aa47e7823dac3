"""How large a picture may be. docs/limits.md lists these."""

MAX_BYTES = 30_000_000
# A JPEG is decoded at a fraction of its size, so it may have more pixels than the other kinds.
MAX_JPEG_PIXELS = 110_000_000
MAX_PIXELS = 25_000_000
