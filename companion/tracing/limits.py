"""How much tracing a table keeps. docs/limits.md lists the limits."""

from companion.editions import limits

TRACINGS = 20
# The changes that can be undone, their compressed size, and the photos that they may span.
UNDO_STEPS = 200
UNDO_BYTES = 2_000_000
PHOTOS = 3
# The latest Idempotency-Keys of each tracing.
RECEIPTS = 50

# A draft may pass an edition's limits, so that its check can say what is too much.
CITIES = 2 * limits.CITIES
TRACKS = 2 * limits.TRACKS
SPACES = 2 * limits.SPACES
TICKETS = 2 * limits.TICKETS
TRACK_LENGTH = 2 * limits.TRACK_LENGTH
TEXT = 400
# The points of one stroke along a route.
STROKE = 2000
