"""Photos of games, in our own artwork, as a phone would send them."""

import io
from functools import cache

from PIL import Image

from companion import editions
from companion.computers.selfplay import selfplay
from companion.photo.picture import encode_jpeg
from companion.rules.view_types import Level
from companion.sim.photograph import photograph


@cache
def played_out(edition, seed=1):
    """A whole game between four computers."""
    return selfplay(editions.load(edition), [Level.EASY] * 4, seed)


def photo_of(match, hide=()):
    """A JPEG of the board as that game has it. Cards lie on the routes in `hide`."""
    game, status = editions.load(match.game.box.id), match.status
    hidden = [track.id for route in hide for track in game.board.find(route.split("-"))]
    return encode_jpeg(photograph(game.edition, status.owners, status.stations, 1, hidden))


def blank(width=1200, kind="JPEG"):
    """A picture with no board in it."""
    content = io.BytesIO()
    Image.new("RGB", (width, 900), "grey").save(content, kind)
    return content.getvalue()
