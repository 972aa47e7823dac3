"""`ttr-companion photo`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict, final

from rich.console import Console
from rich.table import Table

from companion.cli.folders import data_folder
from companion.editions import Shelf
from companion.errors import Malformed
from companion.files import read_limited
from companion.photo import limits
from companion.photo.overlay import check_output, draw_reading, save
from companion.photo.picture import decode
from companion.photo.reader import read_any
from companion.photo.reading import Doubt, Reading
from companion.rules.board import Board, Track
from companion.rules.game import AnyGame
from companion.rules.names import counted
from companion.rules.ticket_to_ride.edition import Edition
from companion.rules.ticket_to_ride.game import TicketToRide
from companion.rules.ticket_to_ride.network import MAX_TRACKS_EACH, longest

_REASONS = {
    Doubt.HIDDEN: "it cannot be seen",
    Doubt.MIXED: "its spaces differ",
    Doubt.UNCLEAR: "it is unclear",
    Doubt.UNLAWFUL: "it looks against the rules",
}


class SeenClaim(TypedDict):
    player: str
    route: list[str]
    track: int


class SeenStation(TypedDict):
    player: str
    city: str


@final
class RouteDoubt(TypedDict):
    route: list[str]
    why: Doubt


@final
class CityDoubt(TypedDict):
    city: str
    why: Doubt


class PhotoAnswer(TypedDict):
    """What `--json` prints."""

    edition: str
    claims: list[SeenClaim]
    stations: list[SeenStation]
    doubts: list[RouteDoubt | CityDoubt]


def read_photo(
    path: Path, typed: str | None, *, as_json: bool, output: Path | None, data: Path | None
) -> None:
    shelf = Shelf(data_folder(data))
    editions = [_named(shelf, typed)] if typed else list(_readable(shelf))
    if output:
        check_output(output, path)
    picture = decode(read_limited(path, limits.MAX_BYTES), str(path))
    edition, reading, rivals = read_any(picture, editions, others=_readable(shelf))
    if output:
        save(draw_reading(picture, edition.board, reading), output)
    others = [rival.id for rival in rivals]
    if as_json:
        more = {"also_fits": others} if others else {}
        print(json.dumps({**_answer(edition, reading), **more}, indent=2))
        return
    _print(edition, reading)
    if others:
        names = ", ".join(others)
        print(f"Read as {edition.id}. The photo also fits {names}: choose with --edition.")


def _measured(game: AnyGame) -> Edition | None:
    return game.edition if isinstance(game, TicketToRide) and game.is_measured else None


def _readable(shelf: Shelf) -> Iterator[Edition]:
    """Yields the editions with a measured board. None is loaded until the first is asked for."""
    yield from filter(None, map(_measured, shelf.games()))


def _named(shelf: Shelf, typed: str) -> Edition:
    game = shelf.load(typed)
    if edition := _measured(game):
        return edition
    raise Malformed(
        f"{game.box.title} has no measured board to read from a photo. "
        f"These have: {', '.join(other.id for other in _readable(shelf))}."
        + (" To measure it, trace it in the browser, at /trace." if game.board else "")
    )


def _claims(board: Board, reading: Reading) -> list[tuple[Track, str]]:
    return [
        (t, seen.owner) for t, seen in zip(board.tracks, reading.tracks, strict=True) if seen.owner
    ]


def _doubts(board: Board, reading: Reading) -> list[RouteDoubt | CityDoubt]:
    """Lists each doubted route once, however many tracks it has, and then each doubted city."""
    routes = {
        board.beside(track)[0].route: seen.doubt
        for track, seen in zip(board.tracks, reading.tracks, strict=True)
        if seen.doubt
    }
    return [
        *(RouteDoubt(route=list(route), why=doubt) for route, doubt in routes.items()),
        *(
            CityDoubt(city=city, why=seen.doubt)
            for city, seen in reading.stations.items()
            if seen.doubt
        ),
    ]


def _answer(edition: Edition, reading: Reading) -> PhotoAnswer:
    return {
        "edition": edition.id,
        "claims": [
            {"player": owner, "route": list(track.route), "track": track.number}
            for track, owner in _claims(edition.board, reading)
        ],
        "stations": [
            {"player": seen.owner, "city": city}
            for city, seen in reading.stations.items()
            if seen.owner
        ],
        "doubts": _doubts(edition.board, reading),
    }


def _print(edition: Edition, reading: Reading) -> None:
    board, console = edition.board, Console(markup=False, emoji=False, highlight=False)
    console.print(edition.title, style="bold")
    table = Table("Colour", "Routes")
    for heading in ("Trains", "Points"):
        table.add_column(heading, justify="right")
    for colour in edition.colours:
        tracks = tuple(track for track, owner in _claims(board, reading) if owner == colour)
        cities = [city for city, seen in reading.stations.items() if seen.owner == colour]
        if tracks or cities:
            _add_colour(table, edition, colour, tracks, cities)
    console.print(table if table.rows else "No trains are on the board.")
    doubts = _doubts(board, reading)
    console.print(f"Check {counted(len(doubts), 'place')}:" if doubts else "Nothing is in doubt.")
    for doubt in doubts:
        place = doubt["city"] if "city" in doubt else "–".join(doubt["route"])
        console.print(f"  {place}: {_REASONS[doubt['why']]}")


def _add_colour(
    table: Table, edition: Edition, colour: str, tracks: tuple[Track, ...], cities: list[str]
) -> None:
    trains, points = sum(track.length for track in tracks), sum(map(edition.points, tracks))
    table.add_row(colour, counted(len(tracks), "route"), str(trains), str(points), style="bold")
    for track in tracks:
        table.add_row("", track.route_name, str(track.length), str(edition.points(track)))
    # No game leaves a player with more tracks, and the search could take minutes.
    if len(tracks) <= MAX_TRACKS_EACH:
        path = longest(tracks, edition.board.countries)
        table.add_row("", "Longest path", str(sum(track.length for track in path)))
    for city in cities:
        table.add_row("", f"Station in {city}")
    table.add_section()
