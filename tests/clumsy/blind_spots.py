"""The slips that no sensor could notice, judged by what people did. docs/playing.md lists them."""

from tests.clumsy.hands import For

FRESH, REACH = 15, 60


def blind_spot(hands, track, owner):
    """Names the slip behind a wrong claim, if it looked to the table just like a right one."""
    trains = hands.on_board.get(track)
    if trains is None:
        return _claimed_twice(hands, track)
    beneath = hands.on_board.get(trains.came_from)
    if trains.looked_put_back or (beneath and beneath.looked_put_back):
        return "both tracks claimed"
    tap = next((tap for tap in reversed(hands.taps) if track in tap.took), None)
    if tap is None or tap.card != owner or _was_refused(hands, trains, tap):
        return None
    if tap.turn_could_end and tap.took[track] >= FRESH:
        return None
    if tap.purpose is For.WRONG_CARD and tap.trains is trains:
        return "a wrong card"
    # If it was for other trains, and those got no tap, they must lead back to it.
    own = [t for t in hands.taps if t.trains is tap.trains and t.card == owner and t is not tap]
    was_for_trains = tap.trains and tap.trains.player == owner and tap.purpose is not For.AGAIN
    if was_for_trains and not any(other.took for other in own):
        return None
    return "a stray tap in the place of a missing one"


def _was_refused(hands, trains, taker):
    """Whether the true owner's card was refused, at about the time."""
    return any(
        tap.trains is trains
        and tap.card == trains.player
        and tap.sound == "refused"
        and (not tap.waiting or trains.track in tap.waiting)
        and trains.since - REACH < tap.time < taker.time + REACH
        for tap in hands.taps
    )


def _claimed_twice(hands, track):
    trains = next(trains for trains in hands.on_board.values() if trains.came_from == track)
    return "both tracks claimed" if trains.claimed_before_lifting else None
