"""The CSV files of an edition: their columns, and how many rows each may have."""

# English throughout: headings are matched as they are written here, and never shown in a sentence.

from dataclasses import replace

from companion.editions import cells, contents, limits
from companion.editions.coordinates import coordinate
from companion.editions.headings import Column
from companion.editions.sheet import Sheet

CITIES, ENTRANCES, ROUTES, TICKETS = "cities.csv", "entrances.csv", "routes.csv", "tickets.csv"
SPACES = "spaces.csv"

ID_WORDS = "id index idx key code no nr num number unnamed"

# A column's synonyms never change: a file that has them may be read by nothing else. New words
# are hints.
_PLACE = "city town place station stop node location stadt ort ville ciudad"
_LONGITUDE = "longitude lon long lng längengrad länge longitud longitudine lengtegraad"
_LATITUDE = "latitude lat breitengrad breite latitud latitudine breedtegraad"
_COLOUR = "colour color colours colors farbe couleur kleur colore cor kolor färg farge farve väri"


def _end(name: str, synonyms: str, hints: str) -> Column:
    fit = contents.ends
    return Column(name, cells.name, synonyms, hints=hints, vague=_PLACE, fit=fit, tell=fit)


def _axis(name: str, synonyms: str, vague: str) -> Column:
    return Column(
        name,
        coordinate,
        synonyms,
        hints=f"{name} pos{name} {name}pos coord{name} {name}coord",
        vague=vague,
        fit=contents.positions(coordinate),
        tell=contents.flat_positions,
        dispensable=True,
    )


_A = _end("a", "from city-a city-1 from-city start origin von de", "from source src start origin")
_B = _end("b", "to city-b city-2 to-city end destination nach vers", "to target dest destination")
_X = _axis("x", "across left", f"{_LONGITUDE} col column")
_Y = _axis("y", "down top", f"{_LATITUDE} row")
_NAME = Column(
    "name",
    cells.name,
    "city city-name town place stadt ville nom",
    hints="name nombre",
    vague=_PLACE,
    fit=contents.names,
    tell=contents.names,
    last_resort=True,
)
_KIND = Column("kind", cells.is_country, "type", default=False, fit=contents.place_kinds)
_X_SHARE = Column("x", cells.share, "across left", default="")
_Y_SHARE = Column("y", cells.share, "down top", default="")
_X_MM = Column("x_mm", cells.millimetres)
_Y_MM = Column("y_mm", cells.millimetres)
_TRACK_COLOUR = Column(
    "colour",
    cells.track_colour,
    "color farbe couleur",
    default="",
    hints=_COLOUR,
    fit=contents.track_colours,
    tell=contents.track_colours,
    usual=True,
    deferred=True,
)
_DOUBLE = "double doubled parallel twin dual doppelt doppelstrecke doble"

_OF_ROUTES = (
    _A,
    _B,
    Column(
        "length",
        cells.whole(1, limits.TRACK_LENGTH),
        "spaces trains länge longueur",
        hints="length len spaces trains train cars car carriages wagons waggons wagen vagones "
        "segments slots",
        vague="distance dist weight cost size longitud",
        fit=contents.lengths,
        tell=contents.lengths,
    ),
    _TRACK_COLOUR,
    Column(
        "tunnel",
        cells.yes_or_no,
        "tunnels is-tunnel",
        default=False,
        hints="tunnel tunnels túnel",
        fit=contents.all_parse(cells.yes_or_no),
    ),
    Column(
        "ferry",
        cells.locomotives,
        "ferries locomotives fähre",
        default=0,
        hints="ferry ferries locomotive locomotives loco locos engine engines wilds jokers loks "
        "lokomotiven locomotoras locomotieven lokomotywy",
        fit=contents.locomotives,
    ),
    replace(_TRACK_COLOUR, name="colour_2", fit=contents.second_colours, usual=False, extra=True),
    Column(
        "tracks",
        cells.track_count,
        default=0,
        hints=f"tracks lanes routes multiplicity {_DOUBLE}",
        vague="count quantity",
        fit=contents.track_counts,
        extra=True,
    ),
    Column(
        "double",
        cells.is_double,
        default="",
        hints=_DOUBLE,
        fit=contents.all_parse(cells.is_double),
        tell=contents.says_double,
        extra=True,
    ),
    Column(
        "kind",
        cells.route_kind,
        default="",
        hints="kind type",
        fit=contents.route_kinds,
        tell=contents.route_kinds,
        extra=True,
    ),
)
_OF_TICKETS = (
    _A,
    _B,
    Column(
        "points",
        cells.whole(1, limits.POINTS),
        "value score punkte",
        hints="points point pts value score worth reward punkte puntos valeur",
        vague="length distance weight cost",
        fit=contents.points,
        tell=contents.points,
    ),
    Column("deck", lambda cell: cells.name(cell).lower(), "pile", default=""),
)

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
    ROUTES: (_OF_ROUTES, limits.TRACKS),
    TICKETS: (_OF_TICKETS, limits.TICKETS),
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
            # Spaces are counted from `a`, so which end is which must be said.
            *(Column(end.name, end.read, end.synonyms) for end in (_A, _B)),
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
        axis in places.strips and places.strips[axis].heading.says(words)
        for axis, words in (("x", _LONGITUDE), ("y", _LATITUDE))
    )
