"""Finds the claims whose trains may have been moved to another track."""

from collections.abc import Collection, Mapping

from companion.table.evidence import Evidence, Sighting


def moved_from(
    evidence: Evidence, owners: Mapping[int, str], track: int, within: float
) -> list[int]:
    """Lists the claimed tracks, now empty, from which the trains on a track may have come.

    Those that emptied `within` so many seconds of this one filling come first.
    """
    arrival = evidence.on(track)
    if arrival is None:
        return []
    gaps = {t: 0.0 for t in arrival.maybe_from if t in owners and t not in arrival.not_from}
    # They may have been knocked off and put back since they came.
    arrivals = [s.at for s in evidence.sightings.values() if s.track == track and not s.dismissed]
    for source, emptied in evidence.emptied.items():
        origin = evidence.on(source)
        if source == track or source in arrival.not_from or source not in owners:
            continue
        if origin and origin.at > arrival.at:
            continue
        # Both tracks had their trains and their claims at once, so nothing moved.
        if arrival.claimed_at is not None and arrival.claimed_at < emptied:
            continue
        gap, owner = min(abs(emptied - at) for at in arrivals), owners[source]
        # The owners differ for sure only if people named both: a tap may have had the wrong card.
        are_apart = origin and origin.told and arrival.told not in (None, owner)
        is_near = gap <= within and not are_apart
        if is_near or arrival is _next_claim(evidence, owner, emptied):
            gaps[source] = gap
    return sorted(gaps, key=gaps.__getitem__)


def note_refills(
    evidence: Evidence, owners: Mapping[int, str], empty: Collection[int], within: float
) -> None:
    """Keeps a move in question when its source fills again: those may be new trains."""
    refilled = evidence.emptied.keys() - empty
    for sighting in evidence.sightings.values() if refilled else ():
        if sighting.stands and not sighting.owner:
            sources = moved_from(evidence, owners, sighting.track, within)
            sighting.maybe_from = [t for t in sources if t in refilled or t in sighting.maybe_from]
            evidence.changed()
    for track in refilled:
        evidence.note_emptied(track, evidence.emptied[track])


def note_claims_after_refills(evidence: Evidence, within: float) -> None:
    """Puts a move in question when a player claims just after their own track emptied and filled.

    The trains that filled it may be another player's.
    """
    claimed = [s for s in evidence.sightings.values() if s.owner]
    for origin in (s for s in claimed if s.was_emptied_at is not None):
        for arrival in claimed:
            is_near = 0 <= arrival.at - (origin.was_emptied_at or 0) <= within
            is_known = origin.track in arrival.maybe_from
            if is_near and arrival.owner == origin.owner and not is_known:
                arrival.maybe_from.append(origin.track)
                evidence.changed()


def _next_claim(evidence: Evidence, owner: str, after: float) -> Sighting | None:
    own = (s for s in evidence.sightings.values() if s.whose == owner and s.at >= after)
    return min(own, key=lambda sighting: sighting.at, default=None)
