"""Weighs new tickets."""

from itertools import combinations

from companion.computers.ticket_to_ride.pace import trains_in_time
from companion.computers.ticket_to_ride.planning import Planner
from companion.rules.ticket_to_ride.dealt.state import Awaiting
from companion.rules.ticket_to_ride.dealt.views import SeatView

# What a train's worth of detour would otherwise have scored, and trains kept back for blocks.
POINTS_A_TRAIN, MARGIN = 0.5, 0.85
# Each ticket more doubles the choices, and a user's edition may offer dozens.
SHORTLIST = 6


def worth_keeping(seat: SeatView) -> list[int]:
    offer, planner = seat.offer or (), Planner(seat)
    trains = seat.table.hands[seat.colour].trains
    budget = int(MARGIN * (trains if seat.step is Awaiting.OPENING else trains_in_time(seat)))

    def worth(kept: tuple[int, ...]) -> float:
        tickets = [*planner.unjoined, *(offer[index] for index in kept)]
        plan = planner.plan(tickets, budget)
        points = sum(t.points if t in plan.joined else -t.points for t in tickets)
        return points - plan.cost * POINTS_A_TRAIN

    best_alone = sorted(range(len(offer)), key=lambda index: -worth((index,)))
    shortlist = sorted(best_alone[: max(SHORTLIST, seat.keep)])
    sizes = range(seat.keep, len(shortlist) + 1)
    choices = (kept for size in sizes for kept in combinations(shortlist, size))
    return [index + 1 for index in max(choices, key=worth)]


def mix(seat: SeatView) -> dict[str, int] | None:
    """Chooses how many tickets to draw from each pile: equally many, while they last."""
    if not seat.names_a_mix:
        return None
    named = dict.fromkeys(seat.ticket_piles, 0)
    for _ in range(seat.tickets_on_offer):
        stocked = (pile for pile, left in seat.ticket_piles.items() if named[pile] < left)
        named[min(stocked, key=named.__getitem__)] += 1
    return named
