"""Reads a picture of a board: a picture and an edition in, each place's owner and doubt out."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from companion.photo import networks as models
from companion.photo import patches, perspective, verdict
from companion.photo.finder import Finder, Found
from companion.photo.networks import Networks
from companion.photo.plan import Floats, Picture, floats, plan_of
from companion.photo.reading import Corners, Known, NoBoard, Reading
from companion.rules.ticket_to_ride.edition import Edition

_RETAKE = (
    "Stand up and take it again from above, with the whole board in the picture and nothing on it "
    "but the pieces."
)
# Below this a train is under five pixels wide.
_LEAST_PX_PER_MM = 0.55


def read_picture(
    picture: Picture,
    edition: Edition,
    known: Known = Known(),  # noqa: B008 (frozen)
    corners: Corners | None = None,
    *,
    others: Sequence[Edition] = (),
    networks: Networks | None = None,
) -> Reading:
    """`corners` are a person's rough marks. A refusal names any of `others` that it shows."""
    networks = networks or models.shipped()
    shown, found = _find(picture, [edition, *others], corners, networks)
    if shown is not edition:
        raise NoBoard(
            f"This is the board of {shown.title}, not of {edition.title}. "
            "Choose that edition, or take a picture of the other board."
        )
    tracks, stations = verdict.judge(look(picture, found, networks), found.plan, edition, known)
    return Reading(_corners(picture, found), tracks, stations)


def which_edition(
    picture: Picture, editions: Sequence[Edition], corners: Corners | None = None
) -> tuple[Edition, Corners]:
    """The first of the editions whose board the picture shows, and where it is."""
    edition, found = _find(picture, editions, corners, models.shipped())
    return edition, _corners(picture, found)


def straighten(picture: Picture, edition: Edition, corners: Corners, px_per_mm: float) -> Picture:
    """The board alone, as seen from above. `corners` are a reading's."""
    plan = plan_of(edition.board)
    to_picture = perspective.between(
        plan.corners * px_per_mm, floats(corners) * picture.shape[1::-1]
    )
    return perspective.sample(picture, to_picture, plan.pixels(px_per_mm))


def look(picture: Picture, found: Found, networks: Networks) -> Floats:
    """The chance of each of the classifier's answers, for each space and then each city."""
    plan, size = found.plan, picture.shape[1::-1]
    mapping = found.to_picture @ perspective.scaling(1 / patches.PX_PER_MM)
    straight = perspective.sample(picture, mapping, plan.pixels(patches.PX_PER_MM))
    cut = patches.cut(straight, plan, found.places, perspective.eye(found.to_picture, size))
    sharpness = perspective.magnification(found.to_picture, found.places)
    if np.median(sharpness) < _LEAST_PX_PER_MM:
        raise NoBoard(
            "The board is too small in this picture to see its trains. "
            "Take it from nearer, or send the picture at its full size."
        )
    if np.percentile(np.ptp(cut.pictures[:, patches.WIDTH // 2], axis=2), 90) < 20:
        raise NoBoard(
            "The board has too little colour in this picture to tell the trains apart. "
            "Take it in colour, with more light."
        )
    chances = networks.classify(cut)
    points = perspective.project(found.to_picture, found.places)
    margin = 5 * sharpness[:, None]
    outside = ((points < margin) | (points > size - margin)).any(1)
    chances[outside] = np.eye(patches.HIDDEN + 1)[patches.HIDDEN]
    return chances


def _find(
    picture: Picture, editions: Sequence[Edition], corners: Corners | None, networks: Networks
) -> tuple[Edition, Found]:
    finder = Finder(picture, networks)
    # Editions on one map share a plan, and the first of them is the answer.
    boards: dict[str, Edition] = {}
    for edition in editions:
        boards.setdefault(edition.map, edition)
    plans = [(edition, plan_of(edition.board)) for edition in boards.values()]
    for edition, plan in plans if corners else ():
        if corners and (found := finder.find_within(plan, corners)):
            return edition, found
    for harder in (False, True):
        for edition, plan in plans:
            if found := finder.find(plan, harder=harder):
                return edition, found
    where = "between those corners" if corners else "in the picture"
    raise NoBoard(f"No board that can be read was found {where}. {_RETAKE}")


def _corners(picture: Picture, found: Found) -> Corners:
    points = perspective.project(found.to_picture, found.plan.corners) / picture.shape[1::-1]
    return cast(Corners, tuple((float(x), float(y)) for x, y in points))
