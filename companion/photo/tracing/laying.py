"""Lays a known map on a photo of its board: each city on its dot, each track on its spaces."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from companion.photo.plan import Floats, floats
from companion.photo.reading import Point
from companion.photo.tracing import guessing
from companion.photo.tracing.chains import NEVER, Chain, Steps, candidates
from companion.photo.tracing.judging import judged, well_seen
from companion.photo.tracing.matching import Match, Matcher, places_on
from companion.photo.tracing.network import COLOURS
from companion.photo.tracing.seen import Laid, LaidCity, LaidTrack, Space
from companion.photo.tracing.spaces import LIKELY, Points, plain_point, plain_spaces, points
from companion.photo.tracing.survey import Survey
from companion.rules.board import Board, Track

# The share of its routes that a map finds on its own board, at least. Another finds up to 0.2.
_FITS = 0.35
# The score track's width, which a drawing leaves out.
_BORDER = 30 + 30j
# The cost above which a chain is not the track, even in the wrong colour.
_HOPELESS = 8.0


def lay(seen: Survey, board: Board, pinned: Mapping[str, Point]) -> Laid:
    """Lays the map as the photo lies. Where it does not fit, it is only spread over the board."""
    names = [city.name for city in board.cities]
    pins = {names.index(name): complex(*at) for name, at in pinned.items() if name in names}
    town_pins = {row: at for row, at in pins.items() if not board.cities[row].country}
    steps, rough = _steps(seen), _rough(board, seen.size, 0)
    places, held = places_on(seen, steps), np.array(list(town_pins.values()), complex)
    places = np.concatenate([held, places[(abs(places[:, None] - held) > 15).all(1)]])
    match = Matcher(steps, places).match(board, rough, {row: n for n, row in enumerate(town_pins)})
    fits = match.share >= _FITS
    cities = rough.copy()
    if fits:
        cities = np.where(match.chosen >= 0, places[match.chosen], match.expected)
    cities = guessing.on_board(cities, seen.size)
    cities[list(pins)] = list(pins.values())
    layer = _Layer(seen, board, steps, dict(zip(names, cities, strict=True)))
    tracks = layer.tracks(search=fits)
    laid = {
        name: LaidCity(point=plain_point(cities[row]), sure=True)
        if row in pins
        else layer.city(name, tracks, match)
        for row, name in enumerate(names)
    }
    return Laid(cities=laid, tracks=tracks, fits=fits)


def turns_to_fit(seen: Survey, board: Board, among: tuple[int, ...]) -> int:
    """Returns the quarter turns clockwise after which the photo would show the map, or 0."""
    steps = _steps(seen)
    matcher = Matcher(steps, places_on(seen, steps))
    shares = {
        turns: matcher.match(board, _rough(board, seen.size, turns), {}).share for turns in among
    }
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= _FITS else 0


def _steps(seen: Survey) -> Steps:
    return Steps(candidates(seen), seen.dots[seen.dot_chances > 0.9])


def _rough(board: Board, size: complex, turns: int) -> Points:
    """Returns the drawing's cities on a photo that lacks some quarter turns."""
    shares = (points((city.x, city.y) for city in board.cities) - (0.5 + 0.5j)) / 1j**turns
    inner = size - 2 * _BORDER
    return np.asarray(size / 2 + shares.real * inner.real + 1j * shares.imag * inner.imag)


@dataclass
class _Layer:
    """Gives each track its chain, once the cities have their places."""

    seen: Survey
    board: Board
    steps: Steps
    cities: dict[str, complex]

    def tracks(self, *, search: bool) -> tuple[LaidTrack, ...]:
        chains = self._chains() if search else {}
        return tuple(self._laid(track, chains) for track in self.board.tracks)

    def city(self, name: str, tracks: tuple[LaidTrack, ...], match: Match) -> LaidCity:
        """A city is sure on a dot where sure routes meet. A country lies just past its tracks."""
        at, own = self.cities[name], [t for t in self.board.tracks if name in t.route]
        sure = [track for track in own if tracks[track.id].sure]
        enough = len({t.route for t in sure}) >= min(2, len({t.route for t in own})) and bool(sure)
        if name not in self.board.countries:
            dots = self.seen.dots[self.seen.dot_chances > LIKELY]
            return LaidCity(point=plain_point(at), sure=enough and bool((abs(dots - at) < 1).any()))
        if sure:
            ends = np.array([self._past(name, track, tracks[track.id]) for track in sure])
            spaces = points(space for track in tracks for space in track.spaces)
            clear = abs(ends[:, None] - spaces).min(1) > 8
            at = ends[(abs(ends - ends.mean()) + NEVER * ~clear).argmin()]
        return LaidCity(point=plain_point(at), sure=enough)

    def _past(self, country: str, track: Track, laid: LaidTrack) -> complex:
        """Returns a point just beyond a track's end at a country."""
        town, spaces = (
            (track.a, laid.spaces) if track.b == country else (track.b, laid.spaces[::-1])
        )
        before, last = np.append(self.cities[town], points(spaces))[-2:]
        beyond = last + 22 * np.exp(1j * np.angle(last - before))
        return complex(guessing.on_board(np.array([beyond]), self.seen.size)[0])

    def _chains(self) -> dict[int, Chain]:
        """The tracks that are best seen choose first, and no space serves twice."""
        taken, chains = floats(np.zeros(len(self.steps.spaces))), {}
        costs = {track: self._chain(track, taken).cost for track in self.board.tracks}
        for track in sorted(costs, key=costs.__getitem__):
            chain = self._chain(track, taken)
            if chain.cost < _HOPELESS + 2 * track.length:
                chains[track.id] = chain
                spaces = self.steps.spaces
                taken[spaces[chain.rows].overlap(spaces.centres).any(0)] = NEVER
        return chains

    def _chain(self, track: Track, taken: Floats) -> Chain:
        steps, a, b = self.steps, *self._ends(track)
        first, last = steps.leaving(a), steps.reaching(b)
        # At a country a track just stops, with no city ahead, and only roughly where it is drawn.
        if track.a in self.board.countries:
            first = np.roll(self._at_border(a), len(steps.spaces))
        if track.b in self.board.countries:
            last = self._at_border(b)
        totals = steps.walk(first, taken, track.length)[:, COLOURS.index(track.colour)]
        return steps.chain(totals, first, last)

    def _at_border(self, entrance: complex) -> Floats:
        heads = self.steps.heads
        towns = np.array(
            [at for name, at in self.cities.items() if name not in self.board.countries]
        )
        ahead = abs((heads + guessing.APPROACH_MM * self.steps.headings)[:, None] - towns).min(1)
        far = (abs(heads - entrance) / 60) ** 2 / 2
        return floats(far + 6 * self.steps.going_on + 3 * (ahead < 12))

    def _ends(self, track: Track) -> tuple[complex, complex]:
        """Returns a track's cities, or for a country where its route meets the border."""
        ends = {name: self.cities[name] for name in track.route}
        drawn = {city.name: complex(city.x, city.y) for city in self.board.cities}
        inner = self.seen.size - 2 * _BORDER
        for entrance in self.board.entrances:
            if {entrance.country, entrance.from_city} == ends.keys():
                way = complex(entrance.x, entrance.y) - drawn[entrance.country]
                ends[entrance.country] += complex(way.real * inner.real, way.imag * inner.imag)
        return ends[track.a], ends[track.b]

    def _laid(self, track: Track, chains: dict[int, Chain]) -> LaidTrack:
        spaces = self.steps.spaces
        if chain := chains.get(track.id):
            sure = well_seen(spaces, chain) and judged(spaces, chain).colour == track.colour
            return LaidTrack(spaces=spaces[chain.rows].plain(), sure=sure)
        return LaidTrack(spaces=self._guessed(track, chains), sure=False)

    def _guessed(self, track: Track, chains: dict[int, Chain]) -> tuple[Space, ...]:
        """Places a track that was not found: beside those of its route that were, or on an arc."""
        tracks = self.board.beside(track)
        found = [other for other in tracks if other.id in chains]
        lane = [other for other in tracks if other not in found].index(track)
        model = (found or tracks)[0]
        if found and model.length == track.length:
            chain, spaces = chains[model.id], self.steps.spaces
            start = spaces.centres[chain.rows[0]]
            firsts = spaces.centres[[chains[other.id].rows[0] for other in found]]
            aside = ((firsts - start) / chain.headings[0]).imag.max() + (
                lane + 1
            ) * guessing.LANE_MM
            centres = spaces.centres[chain.rows] + 1j * aside * chain.headings
            guessed = plain_spaces(guessing.on_board(centres, self.seen.size), chain.headings)
        else:
            line = guessing.bowed(*self._ends(model), track.length)
            middle = (len(tracks) - 1) / 2
            guessed = guessing.spread(line, track.length, self.seen.size, lane - middle)
        return guessed if track.a == model.a else guessed[::-1]
