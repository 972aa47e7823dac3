"""Says what a chain of spaces is printed as, and whether that can be trusted."""

import numpy as np

from companion.photo.tracing.chains import Chain
from companion.photo.tracing.network import COLOURS
from companion.photo.tracing.seen import Followed, Unsure
from companion.photo.tracing.spaces import CLEAR, Spaces
from companion.rules.board import GREY

# The cost of a joint that is as odd as any on a retail board.
STRAINED = 4.5


def well_seen(spaces: Spaces, chain: Chain) -> bool:
    """Returns whether the chain is surely there, whatever its colour."""
    chances = spaces.chances[chain.rows]
    return bool(chances.min() > 0.4 and chances.mean() > CLEAR and chain.strain < STRAINED)


def raised(doubts: dict[Unsure, object]) -> tuple[Unsure, ...]:
    """Returns the doubts whose conditions hold."""
    return tuple(doubt for doubt, holds in doubts.items() if holds)


def judged(spaces: Spaces, chain: Chain) -> Followed:
    own = spaces[chain.rows]
    colours, tunnel = (
        np.average(own.colours, 0, own.chances),
        np.average(own.tunnels, 0, own.chances),
    )
    colour = COLOURS[colours.argmax()]
    ferry = int((own.locomotives > 0.5).sum())
    # Retail ferries are grey, and are not tunnels.
    odd_ferry = ferry and (colour != GREY or tunnel > 0.5)
    doubts = raised(
        {
            "length": not well_seen(spaces, chain),
            # A lone space has no second witness.
            "colour": colours.max() <= (0.9 if len(own) == 1 else 0.8),
            "tunnel": abs(tunnel - 0.5) <= 0.35 or (ferry and tunnel > 0.5),
            "ferry": abs(own.locomotives - 0.5).min() <= 0.3 or odd_ferry,
        }
    )
    return Followed(
        colour=colour,
        tunnel=bool(tunnel > 0.5 and not ferry),
        ferry=ferry,
        spaces=own.plain(),
        sure=not doubts,
        doubts=doubts,
    )
