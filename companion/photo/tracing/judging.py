"""Says what a chain of spaces is printed as, and whether that can be trusted."""

import numpy as np

from companion.photo.tracing.chains import Chain
from companion.photo.tracing.network import COLOURS
from companion.photo.tracing.seen import Followed
from companion.photo.tracing.spaces import CLEAR, Spaces
from companion.rules.board import GREY

# The cost of a joint that is as odd as any on a retail board.
STRAINED = 4.5


def well_seen(spaces: Spaces, chain: Chain) -> bool:
    """Returns whether the chain is surely there, whatever its colour."""
    chances = spaces.chances[chain.rows]
    return bool(chances.min() > 0.4 and chances.mean() > CLEAR and chain.strain < STRAINED)


def judged(spaces: Spaces, chain: Chain) -> Followed:
    own = spaces[chain.rows]
    colours, tunnel = (
        np.average(own.colours, 0, own.chances),
        np.average(own.tunnels, 0, own.chances),
    )
    colour = COLOURS[colours.argmax()]
    ferry = int((own.locomotives > 0.5).sum())
    sure = (
        well_seen(spaces, chain)
        # A lone space has no second witness.
        and colours.max() > (0.9 if len(own) == 1 else 0.8)
        and abs(tunnel - 0.5) > 0.35
        and abs(own.locomotives - 0.5).min() > 0.3
        # Retail ferries are grey, and are not tunnels.
        and not (ferry and (colour != GREY or tunnel > 0.5))
    )
    return Followed(
        colour=colour,
        tunnel=bool(tunnel > 0.5 and not ferry),
        ferry=ferry,
        spaces=own.plain(),
        sure=bool(sure),
    )
