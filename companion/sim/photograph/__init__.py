"""Renders a photo of a board, from our own artwork with simulated pieces and light."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from companion.photo.plan import Picture, plan_of
from companion.rules.ticket_to_ride.edition import Edition
from companion.sim.photograph import camera
from companion.sim.photograph.clutter import lay_card
from companion.sim.photograph.merchandise import paint_merchandise
from companion.sim.photograph.pieces import paint_pieces, set_out
from companion.sim.photograph.printed import paint_board

__all__ = ["Shot", "photograph"]

_PX_PER_MM = 2.0


@dataclass(frozen=True)
class Shot:
    """How the picture is taken. The defaults are a careful person's, in fair light."""

    size: tuple[int, int] = (1600, 1200)
    # Degrees off the vertical, and degrees by which the board is turned in the frame.
    tilt: float = 12
    turn: float = 3
    # The share of the frame that the board spans.
    fill: float = 0.92
    harshness: float = 0.3
    untidiness: float = 1.0


def photograph(
    edition: Edition,
    owners: Mapping[int, str],
    stations: Mapping[str, str],
    seed: int,
    hide: Collection[int] = (),
    shot: Shot = Shot(),
) -> Picture:
    """Renders a photo of this position.

    `owners` gives the colour on each track, by id. Cards lie on the tracks in `hide`. Tokens and
    passengers, which are never read, stand at random.
    """
    plan, rng = plan_of(edition.board), np.random.default_rng(seed)
    canvas, eye = paint_board(plan, rng, _PX_PER_MM), camera.stand(plan, rng, shot.tilt)
    trains = [owners.get(int(track)) for track in plan.tracks]
    paint_pieces(canvas, set_out(plan, trains, stations, rng, shot.untidiness), eye, rng)
    if edition.passengers:
        paint_merchandise(canvas, plan, sorted(set(owners.values())), eye, rng)
    for space in np.flatnonzero(np.isin(plan.tracks, list(hide))):
        lay_card(canvas, plan.centres[space], plan.headings[space], rng)
    to_frame = camera.view(plan, eye, shot.turn, shot.size, shot.fill)
    frame = camera.on_table(canvas.picture, plan, to_frame, shot.size, rng)
    return camera.expose(camera.light(frame, rng, shot.harshness), rng, shot.harshness)
