"""The shape of a network: its groups, chains and blocks, and how to walk it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

City = TypeVar("City", bound=Hashable)


class Stretch(NamedTuple):
    """Tracks that are taken together or not at all, named by their places in the caller's list."""

    length: int = 0
    tracks: tuple[int, ...] = ()


class Link(NamedTuple):
    """A stretch between two numbered cities, which are the same city if it is a loop."""

    a: int
    b: int
    stretch: Stretch

    def beyond(self, city: int) -> int:
        return self.b if city == self.a else self.a


@dataclass
class Block:
    """Cities that stay joined when any one link is lost. A lone city is a block too."""

    cities: list[int]
    bridge: Link | None  # Towards the root block, from this block's city `a`.
    links: list[Link] = field(default_factory=list)


def join(stretches: Iterable[Stretch]) -> Stretch:
    length = 0
    tracks: list[int] = []
    for stretch in stretches:
        length += stretch.length
        tracks += stretch.tracks
    return Stretch(length, tuple(tracks))


def exits_of(links: Iterable[Link]) -> dict[int, list[Link]]:
    """Returns the links at each city. A loop is listed twice, once for each of its ends."""
    exits = defaultdict(list)
    for link in links:
        exits[link.a].append(link)
        exits[link.b].append(link)
    return dict(exits)


def odd_cities(links: Iterable[Link]) -> set[int]:
    """Returns the cities where an odd number of links end."""
    odd: set[int] = set()
    for a, b, _ in links:
        odd ^= {a} ^ {b}
    return odd


def groups(edges: Iterable[tuple[City, City, object]]) -> dict[City, int]:
    """Numbers the cities so that two share a number exactly when tracks join them."""
    neighbours = defaultdict(list)
    for a, b, _ in edges:
        neighbours[a].append(b)
        neighbours[b].append(a)
    group: dict[City, int] = {}
    for number, first in enumerate(city for city in neighbours if city not in group):
        group[first] = number
        reached = [first]
        for city in reached:
            for other in neighbours[city]:
                if other not in group:
                    group[other] = number
                    reached.append(other)
    return group


def merge_chains(links: Sequence[Link]) -> list[Link]:
    """Makes one link of each run through cities with two links.

    The network must not be a bare ring.
    """
    exits = exits_of(links)
    merged = []
    followed = set()
    for start, firsts in exits.items():
        if len(firsts) == 2:
            continue
        for link in firsts:
            if link in followed:
                continue
            chain, city = [link.stretch], link.beyond(start)
            while len(exits[city]) == 2:
                one, other = exits[city]
                link = other if link is one else one
                chain.append(link.stretch)
                city = link.beyond(city)
            followed.add(link)
            merged.append(Link(start, city, join(chain)))
    return merged


def blocks(links: Sequence[Link]) -> list[Block]:
    """Cuts a connected network at its bridges. Each block comes after all that hang from it.

    This is Tarjan's search, with a list for a stack so that no network is too deep for it.
    """
    exits = exits_of(links)
    # The root block is searched once and the others twice, so start where it is busiest.
    root = max(exits, key=lambda city: len(exits[city]))
    pending = [root]  # Cities seen, and in no block yet.
    place = {root: 0}  # Where each city was put in `pending`.
    low = {root: 0}  # The earliest place that the search below a city leads back to.
    stack: list[tuple[int, Link | None]] = [(root, None)]
    found = []
    while stack:
        city, entry = stack[-1]
        if exits[city]:
            link = exits[city].pop()
            other = link.beyond(city)
            if other not in place:
                place[other] = low[other] = len(pending)
                pending.append(other)
                stack.append((other, link))
            elif link is not entry:
                low[city] = min(low[city], place[other])
            continue
        stack.pop()
        if entry is not None:
            parent = entry.beyond(city)
            low[parent] = min(low[parent], low[city])
            if low[city] == place[city]:
                found.append(Block(pending[place[city] :], Link(city, parent, entry.stretch)))
                del pending[place[city] :]
    found.append(Block(pending, None))

    home = {city: block for block in found for city in block.cities}
    for link in links:
        if home[link.a] is home[link.b]:
            home[link.a].links.append(link)
    return found


def walk(links: Sequence[Link]) -> list[Link]:
    """Puts in walking order links that are known to form one path (Hierholzer's method)."""
    if not links:
        return []
    exits = exits_of(links)
    used = set()
    stack: list[tuple[int, Link | None]] = [(min(odd_cities(links), default=links[0].a), None)]
    walked = []
    while stack:
        city, entry = stack[-1]
        if not exits[city]:
            stack.pop()
            if entry is not None:
                walked.append(entry)
        elif (link := exits[city].pop()) not in used:
            used.add(link)
            stack.append((link.beyond(city), link))
    return walked
