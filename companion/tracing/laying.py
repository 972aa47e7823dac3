"""Fills a draft from a shipped map that has been laid on its photo."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from companion.errors import Illegal
from companion.photo.jobs import Lay
from companion.photo.tracing.seen import Laid
from companion.rules.ticket_to_ride.edition import Edition
from companion.tracing.draft import Draft, DraftCity, DraftTrack
from companion.tracing.starts import base_of
from companion.words import tr


def lay_job(draft: Draft) -> Lay:
    base = _base(draft)
    known = {city.name for city in base.cities}
    pinned = {
        city["name"]: (city["x"], city["y"])
        for city in draft["cities"]
        if city.get("pinned") and city["name"] in known
    }
    return Lay(board_mm=draft["board_mm"], edition=base.plain(), pinned=pinned)


def with_laid(draft: Draft, laid: Laid) -> Draft:
    """Puts the map's cities and tracks where they were laid.

    Only an empty draft gains any. In another, all that the owner has pinned, added, renamed,
    lengthened or removed stays so.
    """
    base = _base(draft)
    if not draft["cities"]:
        draft = _filled(draft, base)
    return {
        **draft,
        "cities": [_moved(city, laid) for city in draft["cities"]],
        "tracks": list(_tracks_moved(draft, base, laid)),
    }


def _base(draft: Draft) -> Edition:
    if (base := base_of(draft)) is None:
        raise Illegal(tr("This is a new board, so there is no map to lay on its photo."))
    return base


def _filled(draft: Draft, base: Edition) -> Draft:
    """Gives the draft the map's cities and tracks, all still at its corner."""
    ids = dict(zip((city.name for city in base.cities), count(1)))
    cities = [
        DraftCity(id=ids[city.name], name=city.name, x=0, y=0, country=city.country, sure=False)
        for city in base.cities
    ]
    tracks = [
        DraftTrack(
            id=id_,
            a=ids[track.a],
            b=ids[track.b],
            colour=track.colour,
            tunnel=track.tunnel,
            ferry=track.ferry,
            spaces=[(0, 0, 0)] * track.length,
            sure=False,
        )
        for id_, track in enumerate(base.tracks, 1)
    ]
    return {**draft, "cities": cities, "tracks": tracks}


def _moved(city: DraftCity, laid: Laid) -> DraftCity:
    if city.get("pinned") or (found := laid.cities.get(city["name"])) is None:
        return city
    x, y = found.point
    # What the owner has looked at and agreed to stays sure, unless it has moved.
    agreed = city["sure"] and (x, y) == (city["x"], city["y"])
    return {**city, "x": x, "y": y, "sure": found.sure or agreed}


def _tracks_moved(draft: Draft, base: Edition, laid: Laid) -> Iterator[DraftTrack]:
    names = {city["id"]: city["name"] for city in draft["cities"]}
    # A track is known by its cities and colour, and by how many such come before it.
    seen: Counter[tuple[frozenset[str], str]] = Counter()
    for track in draft["tracks"]:
        a, b = names.get(track["a"], ""), names.get(track["b"], "")
        ends, colour = frozenset((a, b)), track["colour"]
        alike = [known for known in base.board.routes.get(ends, ()) if known.colour == colour]
        known = next(iter(alike[seen[ends, colour] :]), None)
        seen[ends, colour] += 1
        if track.get("pinned") or known is None or known.length != len(track["spaces"]):
            yield track
            continue
        found = laid.tracks[known.id]
        spaces = list(found.spaces if a == known.a else reversed(found.spaces))
        agreed = track["sure"] and spaces == track["spaces"]
        yield {**track, "spaces": spaces, "sure": found.sure or agreed}
