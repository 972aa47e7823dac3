"""Reads a picture of a board: a picture and an edition in, each place's owner and doubt out."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple, cast

import cv2
import numpy as np

from companion.errors import Malformed
from companion.photo import networks as models
from companion.photo import patches, perspective, verdict
from companion.photo.choice import choose
from companion.photo.finder import Finder, Found
from companion.photo.networks import Networks
from companion.photo.plan import Floats, Picture, floats, plan_of
from companion.photo.reading import Corners, Known, NoBoard, Reading
from companion.rules.ticket_to_ride.edition import Edition
from companion.words import sentences, shipped_text, tr

# Below this a train is under five pixels wide.
_LEAST_PX_PER_MM = 0.55


class Recognised(NamedTuple):
    edition: Edition
    reading: Reading
    # The other editions that fit about as well. The reading need not hold for them.
    rivals: tuple[Edition, ...]


def read_picture(
    picture: Picture,
    edition: Edition,
    known: Known = Known(),  # noqa: B008 (frozen)
    corners: Corners | None = None,
    *,
    networks: Networks | None = None,
) -> Reading:
    """Reads a picture of this edition's board. Raises NoBoard if it finds none.

    `corners` are a person's rough marks, in any order.
    """
    return read_any(picture, [edition], known, corners, networks=networks).reading


def read_any(
    picture: Picture,
    editions: Sequence[Edition],
    known: Known = Known(),  # noqa: B008 (frozen)
    corners: Corners | None = None,
    *,
    wanted: Edition | None = None,
    others: Iterable[Edition] = (),
    networks: Networks | None = None,
) -> Recognised:
    """Reads a picture as the edition whose board it shows: of several, the `wanted` one.

    If it shows one of the `others` instead, the refusal says which.
    """
    networks = networks or models.shipped()
    finder, look_at = Finder(picture, networks), partial(look, picture, networks)
    shown = choose(finder, editions, corners, look_at, wanted)
    if shown and shown.is_whole:
        tracks, stations = verdict.judge(shown.chances, shown.found.plan, shown.edition, known)
        reading = Reading(_corners(picture, shown.found), tracks, stations)
        return Recognised(shown.edition, reading, shown.rivals)
    tried = {edition.board for edition in editions}
    other = choose(
        finder, [other for other in others if other.board not in tried], corners, look_at
    )
    if other and other.is_whole:
        raise Malformed(
            tr(
                "This is the board of {other}, not of {edition}. "
                "Take a picture of the board that is being played.",
                other=shipped_text(other.edition.title),
                edition=shipped_text(editions[0].title),
            )
        )
    if shown:
        raise NoBoard(
            tr(
                "This board is partly like {edition}, but many of its tracks differ. "
                "If it is another map, trace it first. If not, clear loose pieces and cards "
                "off it, and take the picture again.",
                edition=shipped_text(shown.edition.title),
            )
        )
    missing = tr("No board that can be read was found in the picture.")
    if corners:
        missing = tr("No board that can be read was found between those corners.")
    raise NoBoard(
        sentences(
            missing,
            tr(
                "Stand up and take it again from above, with the whole board in the picture and "
                "nothing on it but the pieces."
            ),
        )
    )


def straighten(picture: Picture, edition: Edition, corners: Corners, px_per_mm: float) -> Picture:
    """Cuts out the board as seen from above, with black where the picture ends."""
    plan = plan_of(edition.board)
    to_picture = perspective.between(
        plan.corners * px_per_mm, floats(corners) * picture.shape[1::-1]
    )
    return perspective.sample(picture, to_picture, plan.pixels(px_per_mm), cv2.BORDER_CONSTANT)


def look(picture: Picture, networks: Networks, found: Found, colours: Collection[str]) -> Floats:
    """Returns the chance of each of the classifier's answers, for each space and then each city."""
    plan, size = found.plan, picture.shape[1::-1]
    mapping = found.to_picture @ perspective.scaling(1 / patches.PX_PER_MM)
    straight = perspective.sample(picture, mapping, plan.pixels(patches.PX_PER_MM))
    cut = patches.cut(straight, plan, found.places, perspective.eye(found.to_picture, size))
    sharpness = perspective.magnification(found.to_picture, found.places)
    if np.median(sharpness) < _LEAST_PX_PER_MM:
        raise Malformed(
            tr(
                "The board is too small in this picture to see its trains. "
                "Take it from nearer, or send the picture at its full size."
            )
        )
    if np.percentile(np.ptp(cut.pictures[:, patches.WIDTH // 2], axis=2), 90) < 20:
        raise Malformed(
            tr(
                "The board has too little colour in this picture to tell the trains apart. "
                "Take it in colour, with more light."
            )
        )
    chances = networks.classify(cut, colours)
    points = perspective.project(found.to_picture, found.places)
    margin = 5 * sharpness[:, None]
    outside = ((points < margin) | (points > size - margin)).any(1)
    chances[outside] = np.eye(patches.HIDDEN + 1)[patches.HIDDEN]
    return chances


def _corners(picture: Picture, found: Found) -> Corners:
    points = perspective.project(found.to_picture, found.plan.corners) / picture.shape[1::-1]
    return cast(Corners, tuple((float(x), float(y)) for x, y in points))
