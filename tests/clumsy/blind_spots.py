"""The slips that no sensor could notice, judged by what people did. See docs/lit-board.md."""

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
    # A claim goes with its trains when people say that they moved.
    took = [(tap, trains.came_from) for tap in hands.taps if tap.card == owner]
    took += [(tap, track) for tap in hands.taps]
    tap, track = next(((tap, t) for tap, t in reversed(took) if t in tap.took), (None, track))
    if tap is None or tap.card != owner or _was_refused(hands, trains, tap):
        return None
    if tap.turn_could_end and tap.took[track] >= FRESH:
        return None
    if tap.purpose is For.WRONG_CARD and tap.trains is trains:
        return "a wrong card"
    # If it was for other trains, they must lead back to it, unless these two took a tap each.
    if tap.trains and tap.trains.player == owner and tap.purpose is not For.AGAIN:
        takers = {other.card for other in hands.taps if tap.trains.track in other.took}
        is_own = any(t.trains is tap.trains and t.took for t in hands.taps if t is not tap)
        if not is_own and trains.player not in takers:
            return None
    return "a stray tap in the place of a missing one"


def _was_refused(hands, trains, taker):
    """Whether the true owner's card was refused at about the time, and before their next claim."""
    own = [tap for tap in hands.taps if tap.card == trains.player]
    claims = (tap.time for tap in own if tap.took and tap.time > taker.time)
    until = min([taker.time + REACH, *claims])
    return any(
        tap.trains is trains
        and tap.sound == "refused"
        and (not tap.waiting or trains.track in tap.waiting)
        and trains.since - REACH < tap.time < until
        for tap in own
    )


def _claimed_twice(hands, track):
    trains = next(trains for trains in hands.on_board.values() if trains.came_from == track)
    return "both tracks claimed" if trains.claimed_before_lifting else None
