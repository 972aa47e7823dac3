"""Which cards a list of tracks still needs, which to draw, and which to spend."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.rules.board import CARD_COLOURS, GREY, Track
from companion.rules.game import Action
from companion.rules.ticket_to_ride.dealt.draws import Draw, DrawSecond
from companion.rules.ticket_to_ride.dealt.state import Awaiting, Cards
from companion.rules.ticket_to_ride.dealt.views import SeatView
from companion.rules.ticket_to_ride.payment import LOCOMOTIVE, PLUS_FOUR


def shortfall(hand: Cards, tracks: Iterable[Track]) -> Counter[str]:
    """Counts the cards that a hand lacks for these tracks.

    A grey track is given whichever colour is then most to spare.
    """
    spare = Counter(hand)
    for track in sorted(tracks, key=lambda t: (t.colour == GREY, -t.length)):
        colour = max(CARD_COLOURS, key=spare.__getitem__) if track.colour == GREY else track.colour
        spare[colour] -= track.length - track.ferry
        spare[LOCOMOTIVE] -= track.ferry
    return -spare


def wilds(cards: Cards) -> int:
    return cards.get(LOCOMOTIVE, 0) + cards.get(PLUS_FOUR, 0)


def harm(hand: Cards, cards: Cards, others: Sequence[Track]) -> int:
    """Counts how many more cards the other tracks would lack after spending these."""
    after = Counter(hand) - Counter(cards)
    return shortfall(after, others).total() - shortfall(hand, others).total()


def draw(seat: SeatView, tracks: Sequence[Track]) -> Action | None:
    """Chooses the card to draw for these tracks. Returns None if there is none to take."""
    second, wanted = seat.step is Awaiting.SECOND_CARD, shortfall(seat.hand, tracks)
    row = {
        place: card
        for place, card in enumerate(seat.row, 1)
        if card and not (second and card == LOCOMOTIVE)
    }

    def worth(place: int) -> float:
        if row[place] == PLUS_FOUR:
            return 9 * any(track.length >= 4 for track in tracks)
        if row[place] == LOCOMOTIVE:
            # It costs the whole turn, so only for a ferry or for the last card missing.
            return 0.5 * (wanted[LOCOMOTIVE] > 0 or wanted.total() - wilds(seat.hand) == 1)
        return wanted[row[place]]

    best = max(row, key=worth, default=None)
    take = DrawSecond if second else Draw
    if best and (worth(best) or not seat.deck):
        return take(player=seat.colour, place=best)
    return take(player=seat.colour) if seat.deck else None
