"""All of one seat's hints, on the most tangled boards that we can build."""

import gc

from companion.rules.ticket_to_ride import hints, network, scoring, stations
from tests.benchmarks.limits import seconds
from tests.crowded import crowded_europe, hubs


def afresh(match):
    hints._latest.clear()
    for cached in scoring._network, stations._best, network.longest:
        cached.cache_clear()
    # Or a collection of all the boards made here might fall within the time.
    gc.collect()
    took = seconds(match.game.secrets, match.state, "red")
    tickets = match.game.secrets(match.state, "red")["tickets"]
    return took, sum(ticket["hint"]["status"] == "unknown" for ticket in tickets)


def run():
    for tickets in 10, 200:
        boards = {
            "crowded Europe": [crowded_europe(seed, tickets, seed % 4) for seed in range(40)],
            "three hubs": [hubs(tickets, built) for built in range(4)],
        }
        for name, matches in boards.items():
            times, cut_short = zip(*map(afresh, matches), strict=True)
            print(
                f"{name:16}{tickets:4} tickets: slowest {max(times) * 1000:3.0f} ms, at most 50; "
                f"cut short on {sum(map(bool, cut_short))} of {len(matches)} boards"
            )
