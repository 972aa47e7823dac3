"""Tells whose trains are whose, by the classifier and by the trains already on this table."""

from collections.abc import Iterable, Sequence

import numpy as np

from companion.photo.patches import COLOURS, HIDDEN, USUAL_COLOURS
from companion.photo.plan import Floats, floats

# Roughly how each plastic looks, in light that makes the paper 190.
_EXPECTED = {
    "red": (190, 45, 45),
    "blue": (20, 100, 170),
    "green": (25, 95, 65),
    "yellow": (215, 190, 45),
    "black": (30, 30, 35),
    "white": (215, 213, 208),
    "purple": (110, 55, 135),
    "orange": (220, 115, 35),
}
# How far a track's shade strays from its colour's, once that is learnt and before.
_LEARNT_SPREAD, _EXPECTED_SPREAD = 0.11, 0.2
# In such spreads, how near a shade must be to be of that colour.
_NEAR = 2.5
# The rest are log-odds: the lead that makes a colour sure, and the most that the classifier or a
# shade may count against a colour.
_SURE, _MOST_AGAINST = 3.0, 6.0
# The chance of a train, where only its shape or shade speaks for it. That is enough to ask.
MAYBE = 0.6


def shade_of(rgb: Floats) -> Floats:
    """Converts colours so that distances are telling: brightness counts for less than hue."""
    levels = np.log(rgb + 30)
    brightness = levels.mean(-1, keepdims=True)
    return floats(levels - 0.6 * brightness)


class Colours:
    """The shades of the players' trains on this table."""

    def __init__(self) -> None:
        self.players: Sequence[str] = ()
        self._learnt: dict[str, Floats] = {}
        self._from_earlier_games: dict[str, Floats] = {}
        # Players of the five usual colours whose trains are of none of them.
        self._stand_ins: set[str] = set()

    def new_game(self, players: Sequence[str]) -> None:
        """Keeps only white and purple, to ask about them once."""
        self.players = players
        self._from_earlier_games = {c: s for c, s in self._learnt.items() if c not in USUAL_COLOURS}

    def learn(self, claims: Iterable[tuple[str, Floats, Floats]]) -> None:
        """Learns afresh from each confirmed claim's owner, chances and shades."""
        samples: dict[str, list[Floats]] = {}
        named = set()
        for owner, chances, shades in claims:
            # These trains are plainly another player's, so the record may yet be corrected.
            if owner not in USUAL_COLOURS or _named(chances) not in set(self.players) - {owner}:
                samples.setdefault(owner, []).append(shades)
                named |= {owner} if _named(chances) else set()
        self._stand_ins = samples.keys() - named
        medians = {c: floats(np.median(np.vstack(s), axis=0)) for c, s in samples.items()}
        self._learnt = self._from_earlier_games | medians

    def like_trains(self, shades: Floats, *, strange: bool = False) -> Floats:
        """Says of each shade how surely it is some player's, from 0 to 1.

        With `strange`, only the trains count that are of none of the usual colours.
        """
        like = np.zeros(len(shades))
        for colour in self.players:
            is_strange = self._is_strange(colour)
            if is_strange or not strange:
                near = self._spreads_off(colour, shades) < _NEAR
                like = np.maximum(
                    like, near * (0.95 if is_strange and colour in self._learnt else MAYBE)
                )
        return floats(like)

    def whose(self, chances: Floats, shades: Floats) -> tuple[str, bool]:
        """Returns the likeliest owner of one track's trains, and whether that is sure."""
        shade = floats(np.median(shades, axis=0, keepdims=True))
        said = dict(zip(COLOURS, _votes(chances), strict=True))
        off = {colour: float(self._spreads_off(colour, shade)[0]) for colour in self.players}
        named = _named(chances)
        could_be_strange = any(off[c] < _NEAR for c in off if c not in USUAL_COLOURS)
        # Sheen and shadow change a shade more than they mislead the classifier.
        if named in off and not could_be_strange:
            off[named] = min(off[named], 2)
        scores = {
            colour: said[colour] - min(off[colour] ** 2 / 2, _MOST_AGAINST)
            for colour in self.players
        }
        best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
        # The classifier has seen no real white or purple train, so the first is asked about.
        is_known = (named == best and best in USUAL_COLOURS) or (
            best in self._learnt and off[best] < _NEAR
        )
        leads = all(scores[best] - scores[other] >= _SURE for other in others)
        return best, is_known and leads and not self._are_mixed(best, chances, shades)

    def _is_strange(self, colour: str) -> bool:
        """Says whether this player's trains are of another colour than the usual five."""
        return colour not in USUAL_COLOURS or colour in self._stand_ins

    def _are_mixed(self, colour: str, chances: Floats, shades: Floats) -> bool:
        """Says whether a train among them is plainly of another colour."""
        strays = self._spreads_off(colour, shades) > 4
        if _named(chances) == colour:
            strays &= chances[:, 1 + COLOURS.index(colour)] < 0.2
        return bool(strays.any())

    def _spreads_off(self, colour: str, shades: Floats) -> Floats:
        if colour in self._learnt:
            return floats(np.linalg.norm(shades - self._learnt[colour], axis=1) / _LEARNT_SPREAD)
        expected = shade_of(floats(_EXPECTED.get(colour, (128, 128, 128))))
        return floats(np.linalg.norm(shades - expected, axis=1) / _EXPECTED_SPREAD)


def _votes(chances: Floats) -> list[float]:
    """Weighs the classifier's colours along a track, whose spaces share their mistakes."""
    total = np.log(chances[:, 1:HIDDEN] + 0.004).sum(0) / np.sqrt(len(chances))
    return [float(vote) for vote in np.maximum(total - total.max(), -_MOST_AGAINST)]


def _named(chances: Floats) -> str | None:
    """Returns the colour that the classifier sees along most of a track, if any."""
    mean = chances[:, 1:HIDDEN].mean(0)
    return COLOURS[int(mean.argmax())] if mean.max() > 0.6 else None
