"""Lets the computer players of a match move."""

from random import Random

from companion.computers import afterthought, decide
from companion.rules.game import Action, Phase, parse_action
from companion.rules.log import Entry, Kind
from companion.rules.match import Match


def next_action(match: Match) -> Action | None:
    """Returns what the companion does next in a dealt game, if it has anything to do."""
    dealer = match.dealer
    if dealer is None or match.finished:
        return None
    if match.status.phase is Phase.REVEAL:
        # It dealt every ticket, so there is nothing to enter.
        return parse_action(match.game, {"do": "finish"})
    computers = dealer.computers(match.state)
    last = next(match.moves(latest_first=True), None)
    by = last.action.by if last else None
    if by in computers and (added := afterthought(dealer.seat_view(match.state, by or ""))):
        return added
    for colour in dealer.to_move(match.state):
        if colour in computers:
            # Seeded from public facts, so that a game repeats and an undo brings no new luck.
            dice = Random(f"{colour} {dealer.cards_seen(match.state)}")
            return decide(dealer.seat_view(match.state, colour), computers[colour], dice)
    return None


def played_out(match: Match) -> Match:
    """Returns the match once its computer players have nothing more to do."""
    while action := next_action(match):
        match = match.amend(Entry(Kind.ADD, action.plain()))
    return match
