"""Moves a map's dots until its routes have room, and never lets a dot jump over a route."""

from collections.abc import Collection, Sequence
from itertools import combinations
from statistics import median

from companion.geometry.links import Link, crossings, shortened, within
from companion.geometry.shapes import CITY_RADIUS, LANE, close_pairs, unit
from companion.geometry.untangling import untangle

# Two dots that are nearer than this have no room for their names, or for a space between them.
NEAREST = 4 * CITY_RADIUS
# How far a city may be moved to undo a crossing.
LEASH = 60.0
# What is aimed at: from dot to dot, from a dot to a passing route's edge, and between the middles
# of two routes' first spaces.
DOT_ROOM, ROUTE_ROOM, FAN_ROOM = 70.0, 30.0, 0.4
ROUNDS = 160
STEP = 6.0
# The things that are near each other are listed afresh after this many rounds.
REFRESH = 4


def is_cramped(dots: Sequence[complex], links: Sequence[Link], tightest: float) -> bool:
    """Returns whether two dots are too near, or a route has less than that share of its span."""
    tight = (abs(dots[k.a] - dots[k.b]) < tightest * k.span for k in links if k.lanes)
    return any(tight) or any(close_pairs(dots, NEAREST))


def spread(dots: Sequence[complex], links: Sequence[Link], room: complex) -> list[complex]:
    """Lengthens the routes that are short of room, while each keeps its compass bearing.

    Routes that are far longer than their spaces need give way.
    """
    routes = [link for link in links if link.lanes]
    usual = median(abs(dots[k.a] - dots[k.b]) / k.span for k in routes)
    rest = 0.95, 1.4 * max(usual, 1)
    bearings = [unit(dots[k.b] - dots[k.a]) for k in routes]
    apart = Springs(dots, routes, room, rest, bearings=bearings).settle()
    if tangles := len(crossings(apart, routes)):
        freed = untangle(apart, routes, room, leash=LEASH)
        if len(crossings(freed, routes)) < tangles:
            return Springs(freed, routes, room, rest, bearings=bearings).settle()
    return apart


class Springs:
    """Dots in a box from 0 to `room`, pushed by their links and by whatever comes near.

    A link is at rest between the two shares of its span that `rest` gives, and in its direction
    in `bearings`, if there are any.
    """

    def __init__(
        self,
        dots: Sequence[complex],
        links: Sequence[Link],
        room: complex,
        rest: tuple[float, float],
        pinned: Collection[int] = (),
        bearings: Sequence[complex] = (),
    ) -> None:
        self._bearings = bearings
        self._dots, self._links, self._room, self._rest = list(dots), links, room, rest
        self._free = [n for n in range(len(dots)) if n not in pinned]
        self._linked = {(min(k.a, k.b), max(k.a, k.b)) for k in links}
        ends: list[list[tuple[int, int]]] = [[] for _ in dots]
        for a, b, _, lanes in links:
            ends[a].append((b, lanes))
            ends[b].append((a, lanes))
        self._weights = [1 + len(own) / 2 for own in ends]
        self._fans = [
            (hub, a, b, FAN_ROOM + 0.13 * (lanes + others))
            for hub, own in enumerate(ends)
            for (a, lanes), (b, others) in combinations(own, 2)
        ]
        self._pushes: list[complex] = []

    def settle(self) -> list[complex]:
        dots = self._dots
        for done in range(0, ROUNDS, REFRESH):
            drift = 2 * REFRESH * STEP
            pairs = [p for p in close_pairs(dots, DOT_ROOM + drift) if p not in self._linked]
            passing = self._passing(drift)
            for _ in range(REFRESH):
                self._pushes = [0j] * len(dots)
                self._pull_links()
                self._open_fans()
                self._part_dots(pairs)
                reach = self._clear_routes(passing)
                step = STEP * min(1, 3 * (1 - done / ROUNDS))
                for n in self._free:
                    push = self._pushes[n] / self._weights[n]
                    move = shortened(push, min(step, reach[n]))
                    dots[n] = within(dots[n] + move, self._room)
        return dots

    def _passing(self, reach: float) -> list[tuple[int, Link]]:
        """Lists each dot with each link that passes within about `reach` of it."""
        dots, found = self._dots, []
        for link in self._links:
            start, way = dots[link.a], dots[link.b] - dots[link.a]
            back, end = unit(way).conjugate(), abs(way) + reach
            for n, dot in enumerate(dots):
                local = (dot - start) * back
                near = -reach < local.imag < reach and -reach < local.real < end
                if near and n != link.a and n != link.b:
                    found.append((n, link))
        return found

    def _pull_links(self) -> None:
        dots, pushes, (least, most) = self._dots, self._pushes, self._rest
        for n, link in enumerate(self._links):
            way, span = dots[link.b] - dots[link.a], link.span
            length = abs(way)
            wanted = min(max(length, least * span), most * span)
            # A long route can bend, or leave a gap, where a short one cannot.
            push = unit(way) * (wanted - length) * (0.2 + 0.6 / link.spaces)
            if not link.lanes:
                push *= 0.2
            if self._bearings:
                push += (self._bearings[n] * length - way) * 0.15
            pushes[link.a] -= push
            pushes[link.b] += push

    def _open_fans(self) -> None:
        """Turns apart the routes that leave a dot side by side."""
        dots, pushes = self._dots, self._pushes
        for hub, a, b, room in self._fans:
            one, other = unit(dots[a] - dots[hub]), unit(dots[b] - dots[hub])
            if (lack := room - abs(one - other)) > 0:
                turn = 25j * lack * (1 if (other * one.conjugate()).imag > 0 else -1)
                pushes[a] -= one * turn
                pushes[b] += other * turn
                pushes[hub] += (one - other) * turn

    def _part_dots(self, pairs: Sequence[tuple[int, int]]) -> None:
        dots, pushes = self._dots, self._pushes
        for a, b in pairs:
            way = dots[b] - dots[a]
            if (lack := DOT_ROOM - abs(way)) > 0:
                pushes[a] -= unit(way) * lack * 0.5
                pushes[b] += unit(way) * lack * 0.5

    def _clear_routes(self, passing: Sequence[tuple[int, Link]]) -> list[float]:
        """Parts dots from the routes that pass them. Returns how far each dot may safely move."""
        dots, pushes = self._dots, self._pushes
        reach = [STEP] * len(dots)
        for n, (a, b, _, lanes) in passing:
            way = dots[b] - dots[a] or 1
            share = min(max(((dots[n] - dots[a]) / way).real, 0), 1)
            away = dots[n] - dots[a] - way * share
            apart = abs(away)
            if (lack := ROUTE_ROOM + lanes * LANE / 2 - apart) > 0:
                push = unit(away if apart > 1e-6 else way * 1j) * lack * 0.8
                pushes[n] += push
                pushes[a] -= push * (1 - share)
                pushes[b] -= push * share
                # A little is always allowed, or a dot right on a route could never leave it.
                safe = max(apart * 0.45, 0.5)
                for moved in n, a, b:
                    reach[moved] = min(reach[moved], safe)
        return reach
