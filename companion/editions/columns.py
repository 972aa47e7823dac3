"""The CSV files of an edition: their columns, and how many rows each may have."""

# English throughout: headings are matched as they are written here, and never shown in a sentence.

import re
from dataclasses import replace

from companion.editions import cells, limits
from companion.editions.sheet import Column, Sheet
from companion.rules.names import fold

CITIES, ENTRANCES, ROUTES, TICKETS = "cities.csv", "entrances.csv", "routes.csv", "tickets.csv"
SPACES = "spaces.csv"

_A = Column("a", cells.name, "from city-a city-1 from-city start origin von de")
_B = Column("b", cells.name, "to city-b city-2 to-city end destination nach vers")
_LONGITUDE = "longitude lon long lng längengrad longitud"
_LATITUDE = "latitude lat breitengrad latitud"
_X = Column("x", cells.position("EW"), f"across left {_LONGITUDE}")
_Y = Column("y", cells.position("NS"), f"down top {_LATITUDE}")
_NAME = Column("name", cells.name, "city city-name town place stadt ville nom")
_KIND = Column("kind", cells.is_country, "type", default=False)
_X_SHARE = Column("x", cells.share, "across left", default="")
_Y_SHARE = Column("y", cells.share, "down top", default="")
_X_MM = Column("x_mm", cells.millimetres)
_Y_MM = Column("y_mm", cells.millimetres)

SHEETS = {
    CITIES: ((_NAME, _KIND, _X, _Y), limits.CITIES),
    ENTRANCES: (
        (
            Column("country", cells.name, "land pays"),
            Column("from_city", cells.name, "from city"),
            _X,
            _Y,
        ),
        limits.TRACKS,
    ),
    ROUTES: (
        (
            _A,
            _B,
            Column("length", cells.whole(1, limits.TRACK_LENGTH), "spaces trains länge longueur"),
            Column("colour", cells.track_colour, "color farbe couleur"),
            Column("tunnel", cells.yes_or_no, "tunnels is-tunnel", default=False),
            Column("ferry", cells.locomotives, "ferries locomotives fähre", default=0),
        ),
        limits.TRACKS,
    ),
    TICKETS: (
        (
            _A,
            _B,
            Column("points", cells.whole(1, limits.POINTS), "value score punkte"),
            Column("deck", lambda cell: cells.name(cell).lower(), "pile", default=""),
        ),
        limits.TICKETS,
    ),
}

# The files of an edition that gives `board_mm`.
MEASURED_SHEETS = {
    CITIES: (
        (_NAME, _KIND, _X_SHARE, _Y_SHARE, _X_MM, _Y_MM),
        limits.CITIES,
    ),
    ROUTES: SHEETS[ROUTES],
    TICKETS: SHEETS[TICKETS],
    SPACES: (
        (
            _A,
            _B,
            Column("track", cells.whole(1, limits.SIDE_BY_SIDE), "lane", default=1),
            Column("space", cells.whole(1, limits.TRACK_LENGTH), "number"),
            replace(_X_MM, synonyms="x"),
            replace(_Y_MM, synonyms="y"),
            Column("angle", cells.degrees, "degrees rotation winkel"),
        ),
        limits.SPACES,
    ),
}


def in_degrees(places: Sheet) -> bool:
    """Returns whether the headings say that `x` is a longitude and `y` a latitude."""
    return all(
        any(
            fold(word) in map(fold, words.split())
            for word in re.split(r"[\W_]+", places.headings.get(axis, ""))
        )
        for axis, words in (("x", _LONGITUDE), ("y", _LATITUDE))
    )
