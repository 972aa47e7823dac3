"""The longest path through one block, from one arm to another.

A sweep across the block takes or leaves each link and arm in turn. Only the *open* cities, those
with choices both behind and ahead, bear on what can follow, and a map has few open at once.

A first sweep, backwards, ignores whether the tracks connect, and tabulates the most that can still
be gained for each pattern of odd open cities. That bound is seldom far out, so the second sweep,
an A* search that does follow what is connected, goes nearly straight to the answer.

A set of cities is an integer with one bit for each. A *balance* is the set of cities that are odd
so far, plus, in the two lowest bits, how many of the path's two arms are still to be chosen.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from companion.rules.graph.network import Block, Stretch, join
from companion.rules.graph.order import sweep_order

Arms = dict[int, list[Stretch]]
Pieces = tuple[int, ...]  # The open cities of each connected piece taken so far, sorted.

ARMS_LEFT = 0b11
FIRST_CITY = 0b100
START = 2  # No city is odd, and both arms are left.


class Choice(NamedTuple):
    """A link or an arm, to take or leave."""

    stretch: Stretch
    touches: int
    flips: int  # The cities that taking it turns from even to odd, or back.
    arms: int


def longest_through(block: Block, arms: Arms, to_beat: Stretch) -> Stretch:
    """Finds the longest path made of two arms and any of the block's links, or else `to_beat`."""
    ends = sorted((arm for city in block.cities for arm in arms[city]), reverse=True)[:2]
    everything = join([*ends, *(link.stretch for link in block.links)])
    if len(ends) < 2 or everything.length <= to_beat.length:
        return to_beat
    if len(block.cities) == 1:
        return everything
    return _search(_choices(block, arms), to_beat)


def _choices(block: Block, arms: Arms) -> list[Choice]:
    bit = {city: FIRST_CITY << place for place, city in enumerate(block.cities)}
    choices = []
    met = set()
    for a, b, stretch in sweep_order(block.links):
        for city in a, b:
            if city not in met:
                met.add(city)
                choices += [Choice(arm, bit[city], bit[city], 1) for arm in arms[city]]
        choices.append(Choice(stretch, bit[a] | bit[b], bit[a] ^ bit[b], 0))
    return choices


def _cities_ahead(choices: Sequence[Choice]) -> list[int]:
    """Lists, for each step, the cities that this or a later choice touches."""
    ahead = [0]
    for choice in reversed(choices):
        ahead.append(ahead[-1] | choice.touches)
    return ahead[::-1]


def _bounds(choices: Sequence[Choice]) -> list[dict[int, int]]:
    """Tabulates, for each step, the most that each balance can gain on its way to zero.

    It ignores whether the tracks connect, so each is an upper bound.
    """
    behind = _cities_ahead(choices[::-1])
    tables = [{0: 0}]
    for (stretch, touches, flips, arms), earlier in zip(choices[::-1], behind[1:], strict=True):
        later, length = tables[-1], stretch.length
        fresh = touches & ~earlier  # No earlier choice could have made these odd.
        table = {b: gain for b, gain in later.items() if not b & fresh} if fresh else later.copy()
        for balance, gain in later.items():
            before = (balance ^ flips) + arms
            if before & fresh or before & ARMS_LEFT > START:
                continue
            if table.get(before, -1) < gain + length:
                table[before] = gain + length
        tables.append(table)
    return tables[::-1]


def _search(choices: Sequence[Choice], to_beat: Stretch) -> Stretch:
    bounds, ahead = _bounds(choices), _cities_ahead(choices)
    best_length, winner = to_beat.length, 0
    # The highest bound comes first and, among equals, the furthest on. `taken` has a bit per
    # choice.
    queue: list[tuple[int, int, int, Pieces, int, int]] = []
    queue.append((-bounds[0].get(START, 0), 0, START, (), 0, 0))
    seen = set()
    while queue and -queue[0][0] > best_length:
        _, back, balance, pieces, length, taken = heappop(queue)
        if (back, balance, pieces) in seen:
            continue
        seen.add((back, balance, pieces))
        step = -back
        bound, still_open = bounds[step + 1], ahead[step + 1]
        for take, after, grown in _options(choices[step], balance, pieces):
            total = length + take * choices[step].stretch.length
            if after not in bound or total + bound[after] <= best_length:
                continue
            chosen = taken | take << step
            rest = tuple(sorted([piece & still_open for piece in grown]))
            if 0 not in rest:
                heappush(queue, (-total - bound[after], back - 1, after, rest, total, chosen))
            elif len(rest) == 1 and after == 0 and total > best_length:
                # A piece with no open city cannot grow: it is the whole path, or a dead loss.
                best_length, winner = total, chosen
    if not winner:
        return to_beat
    return join(choice.stretch for step, choice in enumerate(choices) if winner >> step & 1)


def _options(choice: Choice, balance: int, pieces: Pieces) -> Iterator[tuple[bool, int, Pieces]]:
    """Yields (taken, balance, pieces) for leaving a choice and, if arms allow, for taking it."""
    yield False, balance, pieces
    if balance & ARMS_LEFT >= choice.arms:
        joined = choice.touches
        apart = []
        for piece in pieces:
            if piece & choice.touches:
                joined |= piece
            else:
                apart.append(piece)
        yield True, (balance ^ choice.flips) - choice.arms, (joined, *apart)
