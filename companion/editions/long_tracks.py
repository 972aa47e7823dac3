"""The points of tracks that are longer than an edition's `track_points` goes."""

from companion.editions.findings import Findings, Where
from companion.editions.settings import FILE
from companion.rules.ticket_to_ride.edition import Edition
from companion.words import listed, tr

# As the published maps score them, by their spaces.
_POINTS = {7: 18, 8: 21, 9: 27}


def longest_scored(rules: Edition) -> int:
    """Returns the most spaces that a track may have.

    The usual points do not follow on from a list that has gaps, or that is already past them.
    """
    given = rules.track_points
    return max(_POINTS) if given[-1:] and given[-1] < _POINTS.get(len(given) + 1, 0) else len(given)


def with_long_tracks_scored(edition: Edition, findings: Findings) -> Edition:
    """Adds points as far as the longest track, so that a map that needs none is unchanged."""
    longest = min(
        max((track.length for track in edition.tracks), default=0), longest_scored(edition)
    )
    added = {n: _POINTS[n] for n in range(len(edition.track_points) + 1, longest + 1)}
    if not added:
        return edition
    scores = listed(
        tr("{points} for {length} spaces", points=points, length=n) for n, points in added.items()
    )
    findings.note(Where(FILE), tr("Long tracks score {scores}.", scores=scores))
    return edition.model_copy(update={"track_points": (*edition.track_points, *added.values())})
