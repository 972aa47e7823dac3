"""A dealt game as the table sees it, and as one seat does."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from typing_extensions import ReadOnly, TypedDict

from companion.rules.ticket_to_ride.dealt import payment_views
from companion.rules.ticket_to_ride.dealt.draws import names_a_mix, tickets_on_offer
from companion.rules.ticket_to_ride.dealt.payment_views import TrackPayments, Ways
from companion.rules.ticket_to_ride.dealt.spending import must_pass
from companion.rules.ticket_to_ride.dealt.state import Awaiting, Cards, DealtState, Tunnel
from companion.rules.ticket_to_ride.edition import Ticket
from companion.rules.ticket_to_ride.hints import TicketToRideSecrets
from companion.rules.ticket_to_ride.passenger_state import PassengerState
from companion.rules.ticket_to_ride.state import State
from companion.rules.ticket_to_ride.view_types import (
    TicketToRideOptions,
    TicketToRidePlayer,
    TicketToRideView,
    TicketView,
)
from companion.rules.ticket_to_ride.views import ticket_view
from companion.rules.view_types import DealtView
from companion.words import tr


class TunnelView(TypedDict):
    track: int
    laid: dict[str, int]
    turned: list[str]
    extra: int


class CardsView(DealtView):
    step: Awaiting
    # Who is choosing tickets.
    choosing: list[str]
    row: list[str | None]
    # The places in the row, counted from 1, whose card may be the next one drawn.
    may_take: list[int]
    # What is left in each pile, how many a draw brings, and whether it needs a `mix` of piles.
    ticket_piles: dict[str, int]
    tickets_on_offer: int
    names_a_mix: bool
    tunnel: TunnelView | None


class DealtTicketToRideView(TicketToRideView):
    dealt: ReadOnly[CardsView]


class DealtTicketToRideSecrets(TicketToRideSecrets, TrackPayments):
    # As in `SeatView`.
    offer: list[TicketView] | None
    keep: int
    hand: dict[str, int]
    must_pass: bool
    # None where the hand cannot pay.
    station_payments: Ways | None
    tunnel_payments: Ways | None


@dataclass(frozen=True)
class SeatView:
    """What one seat may know: no other hand or tickets, and no pile's order."""

    colour: str
    table: State
    step: Awaiting
    hand: Cards
    # Tickets to choose from, and how many must be kept. None while there is no choice to make;
    # empty while the opening's mix is to be named.
    offer: tuple[Ticket, ...] | None
    keep: int
    row: tuple[str | None, ...]
    # The cards in the deck and the discards together.
    deck: int
    hand_sizes: Mapping[str, int]
    ticket_piles: Mapping[str, int]
    tickets_on_offer: int
    names_a_mix: bool
    tunnel: Tunnel | None
    must_pass: bool


def seat_view(state: DealtState, colour: str) -> SeatView:
    table, offer = state.table, state.offers.get(colour)
    hands = {c: h if c == colour else replace(h, tickets=()) for c, h in table.hands.items()}
    return SeatView(
        colour=colour,
        table=replace(table, hands=hands),
        step=state.step,
        hand=state.hands[colour],
        offer=offer,
        keep=min(state.ticket_draw.keep, len(offer or ())),
        row=state.supply.row,
        deck=len(state.supply.pile),
        hand_sizes={c: sum(hand.values()) for c, hand in state.hands.items()},
        ticket_piles={pile: len(tickets) for pile, tickets in state.piles.items()},
        tickets_on_offer=tickets_on_offer(state),
        names_a_mix=names_a_mix(state),
        tunnel=state.tunnel,
        must_pass=state.step is Awaiting.TURN and table.turn == colour and must_pass(state, colour),
    )


def public(state: DealtState) -> DealtTicketToRideView:
    view, pile, tunnel = state.scorer.view(state.table), state.supply.pile, state.tunnel
    players: list[TicketToRidePlayer] = [
        {**player, "cards": sum(state.hands[player["colour"]].values())}
        for player in view["players"]
    ]
    dealt: CardsView = {
        "step": state.step,
        "choosing": list(state.offers),
        "row": list(state.supply.row),
        "may_take": state.supply.places(second=state.step is Awaiting.SECOND_CARD),
        "deck": len(pile.cards),
        "discards": len(pile.discards),
        "ticket_piles": {name: len(tickets) for name, tickets in state.piles.items()},
        "tickets_on_offer": tickets_on_offer(state),
        "names_a_mix": names_a_mix(state),
        "tunnel": _tunnel(tunnel) if tunnel else None,
        "stand_ins": _stand_ins(state.table),
    }
    computers = dict(state.computers)
    options: TicketToRideOptions = {**view["options"], "dealt": True, "computers": computers}
    return {**view, "options": options, "players": players, "dealt": dealt}


def secrets(state: DealtState, colour: str) -> DealtTicketToRideSecrets:
    seat = seat_view(state, colour)
    table, hand, own_tunnel = seat.table, seat.hand, seat.table.turn == colour and seat.tunnel
    own = state.scorer.secrets(table, colour)
    offer = None if seat.offer is None else [ticket_view(ticket) for ticket in seat.offer]
    for ticket in *own["tickets"], *(offer or ()):
        ticket["stand_in"] = frozenset(ticket["ticket"]) in table.edition.stand_ins
    return {
        **own,
        **payment_views.for_tracks(table, colour, hand),
        "offer": offer,
        "keep": seat.keep,
        "hand": dict(sorted(hand.items())),
        "station_payments": payment_views.for_a_station(table, colour, hand),
        "tunnel_payments": payment_views.for_a_tunnel(own_tunnel, hand) if own_tunnel else None,
        "must_pass": seat.must_pass,
    }


def _tunnel(tunnel: Tunnel) -> TunnelView:
    return {
        "track": tunnel.track.id,
        "laid": dict(tunnel.laid),
        "turned": list(tunnel.turned),
        "extra": tunnel.extra,
    }


def _stand_ins(table: State) -> list[str]:
    notes, edition = list[str](), table.edition
    if edition.stand_ins:
        notes.append(tr("Tickets that you have not taught the companion are stand-ins, marked so."))
    rules = edition.passengers
    untaught = rules and rules.printed_layout and not edition.taught.city_colours
    if untaught and not table.of(PassengerState).laid_again:
        notes.append(tr("The merchandise is a random stand-in, not laid by your board’s colours."))
    return notes
