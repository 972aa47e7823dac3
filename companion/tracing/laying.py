"""Fills a draft from a shipped map that has been laid on its photo."""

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
        "tracks": _tracks_moved(draft, base, laid),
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


def _tracks_moved(draft: Draft, base: Edition, laid: Laid) -> list[DraftTrack]:
    names = {city["id"]: city["name"] for city in draft["cities"]}
    routes: dict[frozenset[str], list[DraftTrack]] = {}
    for track in draft["tracks"]:
        ends = frozenset(names.get(id_, "") for id_ in (track["a"], track["b"]))
        routes.setdefault(ends, []).append(track)
    moved: dict[int, DraftTrack] = {}
    for ends, own in routes.items():
        known = base.board.routes.get(ends, ())
        # A route moves whole or not at all, lest a track land on one that stays.
        alike = [(t["colour"], len(t["spaces"])) for t in own] == [
            (t.colour, t.length) for t in known
        ]
        if not alike or any(track.get("pinned") for track in own):
            continue
        for track, original in zip(own, known, strict=True):
            found = laid.tracks[original.id]
            spaces = list(found.spaces)[:: 1 if names[track["a"]] == original.a else -1]
            agreed = track["sure"] and spaces == track["spaces"]
            moved[track["id"]] = {**track, "spaces": spaces, "sure": found.sure or agreed}
    return [moved.get(track["id"], track) for track in draft["tracks"]]
