from functools import reduce
from itertools import combinations
from random import Random

import pytest

from companion import editions
from companion.rules.ticket_to_ride.network import Extensions, Joins, Network


@pytest.mark.parametrize("seed", range(20))
def test_borrowing_joins_what_owning_would(seed):
    dice, board = Random(seed), editions.load("marklin").board
    tracks = dice.sample(board.tracks, len(board.tracks))
    own, others = tracks[: 2 * seed], tracks[2 * seed :]
    tickets = list(combinations((city.name for city in board.cities), 2))
    extensions = Extensions(own, tickets, board.countries)
    for count in 0, 1, 3, 3, 12:
        added = dice.sample(others, count)
        network = Network([*own, *added], board.countries)
        expected = sum(network.joins(*ends) << bit for bit, ends in enumerate(tickets))
        assert reduce(Joins.plus, map(extensions.link, added), extensions.alone).tickets == expected
