"""Works out from the spaces which tracks are full and which cities have a station."""

from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from companion.camera.colours import Colours
from companion.camera.spaces import Spaces
from companion.photo.patches import EMPTY, USUAL_COLOURS
from companion.photo.plan import Floats, Plan
from companion.rules.board import Track
from companion.table.sights import Brief, Place, Sight

Rows = NDArray[np.intp]

# Chances that a space is occupied: below the first it is empty, and past the second it is not.
_EMPTY, _OCCUPIED = 0.15, 0.5
# Past this, more than its shade says so.
_LIKELY = 0.7
# The mean chance along a track that needs no asking.
_SURE = 0.85


def rows_of(plan: Plan, *, cities: bool) -> dict[Place, Rows]:
    """Returns each place's rows among the spaces and cities. Parallel tracks run the same way."""
    board, rows = plan.board, dict[Place, Rows]()
    for track in board.tracks:
        own = np.flatnonzero(plan.tracks == track.id)
        rows[track.id] = own if track.a == board.beside(track)[0].a else own[::-1]
    for row, city in enumerate(board.cities if cities else (), len(plan.tracks)):
        rows[city.name] = np.array([row])
    return rows


class Pieces:
    """The full tracks and the stations. A place that is out of sight stays as it was."""

    def __init__(self) -> None:
        self.sights: dict[Place, Sight] = {}
        self.partly: set[int] = set()
        self.judged: set[Place] = set()

    def judge(
        self,
        brief: Brief,
        rows: dict[Place, Rows],
        in_sight: Collection[Place],
        spaces: Spaces,
        colours: Colours,
    ) -> None:
        """Learns the confirmed claims' colours, and then judges each place that is in sight."""
        taught = ((owner, rows[place]) for place, owner in brief.owners.items() if place in rows)
        colours.learn(_lessons(taught, spaces, spaces.occupied(colours)))
        judge = _Judge(rows, spaces, colours)
        found = {place: judge.sight(place) for place in in_sight}
        for route in brief.board.routes.values():
            if len(route) > 1 and all(track.id in found for track in route):
                judge.between_lanes(route, found, self.sights)
        for place, sight in found.items():
            trains = judge.occupied[rows[place]] > _LIKELY
            if sight:
                self.sights[place] = sight
            # A full track stays full until most of its trains are gone.
            elif trains.mean() < 0.5:
                self.sights.pop(place, None)
            if isinstance(place, int):
                is_partly = judge.occupied[rows[place]].max() > _SURE and place not in self.sights
                (self.partly.add if is_partly else self.partly.discard)(place)
        self.judged.update(found)


def _lessons(
    taught: Iterator[tuple[str, Rows]], spaces: Spaces, occupied: Floats
) -> Iterator[tuple[str, Floats, Floats]]:
    for owner, rows in taught:
        if len(trains := rows[spaces.known[rows] & (occupied[rows] > _OCCUPIED)]):
            yield owner, spaces.chances[trains], spaces.shades[trains]


class _Judge:
    def __init__(self, rows: dict[Place, Rows], spaces: Spaces, colours: Colours) -> None:
        self.occupied = spaces.occupied(colours)
        self._rows, self._spaces, self._colours = rows, spaces, colours

    def sight(self, place: Place) -> Sight | None:
        return self._along(self._rows[place])

    def between_lanes(
        self, route: tuple[Track, ...], found: dict[Place, Sight | None], was: dict[Place, Sight]
    ) -> None:
        """Gives one row of trains that straddles two parallel tracks to just one of them."""
        lanes = {track.id: self._rows[track.id] for track in route}
        # Trains stay with the track that they were first seen on.
        ranked = sorted(
            lanes, key=lambda t: (t in was and was[t].sure, self.occupied[lanes[t]].mean())
        )
        *_, other, best = ranked
        first, second = found[best], found[other]
        looks_empty = self._spaces.chances[lanes[other], EMPTY].min() > 0.9
        if first and second and not second.sure and looks_empty and second.colour in USUAL_COLOURS:
            # The trains beside it have changed it, by leaning over it or shading it.
            found[other] = None
        elif first and second and first.colour == second.colour:
            # If both came at once, one may be another player's, standing askew.
            is_apart = best in was and was.get(other, second).sure
            found[other] = Sight(second.colour, is_apart) if second.sure else None
        elif (
            not first and not second and other not in was and len(lanes[best]) == len(lanes[other])
        ):
            is_best = self.occupied[lanes[best]] >= self.occupied[lanes[other]]
            if sight := self._along(np.where(is_best, lanes[best], lanes[other])):
                found[best] = was.get(best) or Sight(sight.colour, sure=False)

    def _along(self, rows: Rows) -> Sight | None:
        occupied = self.occupied[rows]
        trains = rows[occupied > _OCCUPIED]
        if occupied.min() < _EMPTY or 2 * len(trains) < len(rows):
            return None
        colour, sure = self._colours.whose(
            self._spaces.chances[trains], self._spaces.shades[trains]
        )
        # One white piece by itself may be the corner of a card.
        sure &= colour != "white" or len(rows) > 1
        return Sight(colour, sure and len(trains) == len(rows) and bool(occupied.mean() > _SURE))
