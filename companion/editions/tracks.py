"""Makes one row for each track, of the rows of routes.csv as its maker wrote them.

A row may stand for several tracks, and a track may be listed from each of its ends.
"""

from collections import Counter
from collections.abc import Hashable, Mapping

from companion.editions import limits
from companion.editions.colours import ColourKey, is_nothing
from companion.editions.findings import Findings, Where
from companion.editions.headings import Context
from companion.editions.known_cities import KnownCities
from companion.editions.sheet import Row, Sheet
from companion.errors import Malformed
from companion.rules.board import GREY
from companion.words import colour_name, listed, tr, trn

_OF_A_TRACK = ("a", "b", "length", "tunnel", "ferry")
# No map has so many double routes whose tracks are alike.
_BOTH_WAYS_SHARE = 0.75


def one_row_a_track(routes: Sheet, known: Context, findings: Findings) -> Sheet:
    cities = known.cities
    _read_colours(routes, known.colour_key, findings)
    for row in routes:
        _read_kind(row, findings)
    rows = _one_way(routes, cities, findings)
    listings = Counter(frozenset(_ends(row, cities)) for row in rows)
    tracks = [
        track
        for row in rows
        for track in _tracks(row, listings[frozenset(_ends(row, cities))], findings)
    ]
    if len(tracks) > len(rows):
        text = trn(
            "{n} route makes {tracks} tracks.",
            "{n} routes make {tracks} tracks.",
            len(rows),
            tracks=len(tracks),
        )
        findings.note(Where(routes.file), text)
    return routes.with_rows(tracks)


def _read_colours(routes: Sheet, stated: Mapping[str, str], findings: Findings) -> None:
    """Gives each row its list of `colours`, unless they cannot be read."""
    where = Where(routes.file)
    if "colour" not in routes.strips and routes:
        findings.warn(where, tr("It has no column of colours, so every track is grey."))
    rows = [row for row in routes if row.values]
    firsts = [row.values["colour"] for row in rows]
    seconds = ["" if is_nothing(row.values["colour_2"]) else row.values["colour_2"] for row in rows]
    key = ColourKey([*firsts, *seconds], stated, blank_is_grey="" in firsts)
    if key.blank_is_grey and "colour" in routes.strips:
        findings.warn(where, tr("A track with no colour is taken to be grey."))
    if key.letters:
        read = listed(
            tr("{written} as {meant}", written=letter, meant=colour_name(colour))
            for letter, colour in key.letters.items()
        )
        findings.note(where, tr("Read {meanings}.", meanings=read))
    told = set()
    for row, first, second in zip(rows, firsts, seconds, strict=True):
        if not first and not key.blank_is_grey:
            findings.empty_cell(row.where, "colour")
            continue
        try:
            colours = key.read(first) if first else [GREY]
            row.values["colours"] = colours + (key.read(second) if second else [])
        except Malformed as error:
            if str(error) not in told:
                findings.bad_cell(row.where, "colour", error)
            told.add(str(error))
    pairs = [row.values.get("colours", ()) for row in rows]
    # A second column that mostly has a colour, and always the first one's, only repeats it.
    if 2 * sum(map(bool, seconds)) > len(rows) > 2 and all(len({*pair}) == 1 for pair in pairs):
        both = listed(routes.strips[name].label for name in ("colour", "colour_2"))
        findings.mistake(
            where, tr("{names} both mean “{column}”. Keep one.", names=both, column="colour")
        )


def _read_kind(row: Row, findings: Findings) -> None:
    kind = row.values.get("kind")
    if kind == "tunnel":
        row.values["tunnel"] = True
    elif kind == "ferry" and row.values.get("ferry") == 0:
        findings.mistake(
            row.where, tr("A ferry needs its number of locomotives, in a column “ferry”.")
        )


def _ends(row: Row, cities: KnownCities) -> tuple[str, ...]:
    typed = (row.values.get(end, "") for end in "ab")
    return tuple(cities.name_of(cell) or cell for cell in typed)


def _one_way(routes: Sheet, cities: KnownCities, findings: Findings) -> list[Row]:
    """Leaves out the second listing of each track, if the file lists them from both ends."""
    kept: list[Row] = []
    unanswered: dict[Hashable, list[Row]] = {}
    for row in routes:
        a, b = _ends(row, cities)
        facts = (
            *(row.values.get(name) for name in ("length", "tunnel", "ferry", "tracks", "double")),
            *sorted(row.values.get("colours", ())),
        )
        if waiting := unanswered.get((b, a, facts)):
            waiting.pop()
        else:
            unanswered.setdefault((a, b, facts), []).append(row)
            kept.append(row)
    odd = [row for rows in unanswered.values() for row in rows]
    if len(kept) < 2 or len(kept) - len(odd) < _BOTH_WAYS_SHARE * len(kept):
        return routes
    where = Where(routes.file)
    if routes.plain and _within_limits(routes, cities):
        findings.warn(
            where,
            tr(
                "Routes are listed from both ends, and each row is read as a track. If they are "
                "not double routes, delete one direction."
            ),
        )
        return routes
    for row in odd:
        findings.mistake(
            row.where,
            tr("Other routes are listed from both ends, but no row is the exact reverse of this."),
        )
    findings.warn(where, tr("Routes are listed from both ends. Each such pair is one track."))
    return kept


def _within_limits(routes: Sheet, cities: KnownCities) -> bool:
    side_by_side = Counter(frozenset(_ends(row, cities)) for row in routes)
    return (
        len(routes) <= limits.TRACKS
        and sum(row.values.get("length", 0) for row in routes) <= limits.SPACES
        and max(side_by_side.values()) <= limits.SIDE_BY_SIDE
    )


def _tracks(row: Row, listings: int, findings: Findings) -> list[Row]:
    """Makes the tracks of a row, whose route has `listings` rows in all."""
    where, values = row
    track = {name: values[name] for name in _OF_A_TRACK if name in values}
    if not (colours := values.get("colours")):
        return [Row(where, track)]
    stated = values.get("tracks") or {True: 2, False: 1}.get(values.get("double", ""))
    if listings > 1:
        # Each row is then a track, whatever else it says of its route.
        if stated and stated > listings * len(colours):
            findings.mistake(where, _miscounted(stated))
        elif values.get("double") is False:
            findings.warn(where, tr("This route is not marked as double, but has another row."))
    elif stated and stated != len(colours):
        if colours == [GREY]:
            colours = colours * stated
        else:
            findings.mistake(where, _miscounted(stated))
    return [Row(where, track | {"colour": colour}) for colour in colours]


def _miscounted(tracks: int) -> str:
    return tr(
        "This route’s colours do not match its number of tracks, which is {tracks}. Give one for "
        "each track, as in “red/blue”.",
        tracks=tracks,
    )
