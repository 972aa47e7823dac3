"""Wins, averages and records by player name, from the summaries of finished games."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from typing_extensions import TypedDict

from companion.rules.record import default_name
from companion.store.summary import Standing, Summary


class Wins(TypedDict):
    name: str
    games: int
    wins: int


class Scores(Wins):
    # None in a game without points.
    average: float | None
    best: int | None


class Best(TypedDict):
    value: int
    game: int
    name: str
    colour: str


class EditionStatistics(TypedDict):
    edition: str
    title: str
    games: int
    players: list[Scores]
    # By figure.
    records: dict[str, Best]


class Statistics(TypedDict):
    games: int
    # How many seats kept their colour's name, and so count for nobody.
    unnamed: int
    players: list[Wins]
    editions: list[EditionStatistics]


def statistics(latest_first: Iterable[Summary]) -> Statistics:
    games = [game for game in latest_first if game.finished]
    # Each person goes by the spelling of their latest game.
    names = {_person(p): p["name"] for game in reversed(games) for p in game.players}
    by_edition = defaultdict(list)
    for game in games:
        by_edition[game.edition].append(game)
    return {
        "games": len(games),
        "unnamed": sum(
            not (_person(p) or p.get("computer")) for game in games for p in game.players
        ),
        "players": [_wins(names[who], seats) for who, seats in _ranked(games)],
        "editions": [
            {
                "edition": edition,
                "title": played[0].title,
                "games": len(played),
                "players": [_scores(names[who], s) for who, s in _ranked(played)],
                "records": _records(played),
            }
            for edition, played in by_edition.items()
        ],
    }


def _person(player: Standing) -> str | None:
    """Returns the key under which a player's games are counted: the name, case-folded.

    Returns None for a computer, or a seat that kept its colour's name: “Red” is anybody's.
    """
    if player.get("computer"):
        return None
    name = unicodedata.normalize("NFKC", player["name"]).casefold()
    return None if name == default_name(player["colour"]).casefold() else name


def _ranked(games: list[Summary]) -> list[tuple[str, list[Standing]]]:
    """Groups the seats by person, ranked by most wins and then by fewest games."""
    seats = defaultdict(list)
    for game in games:
        for player in game.players:
            if who := _person(player):
                seats[who].append(player)
    return sorted(seats.items(), key=lambda s: (-sum(p["won"] for p in s[1]), len(s[1]), s[0]))


def _wins(name: str, seats: list[Standing]) -> Wins:
    return {"name": name, "games": len(seats), "wins": sum(seat["won"] for seat in seats)}


def _scores(name: str, seats: list[Standing]) -> Scores:
    totals = [seat["figures"]["total"] for seat in seats if "total" in seat["figures"]]
    return {
        **_wins(name, seats),
        "average": round(fmean(totals), 1) if totals else None,
        "best": max(totals, default=None),
    }


def _records(latest_first: list[Summary]) -> dict[str, Best]:
    """Finds the highest value of each figure. A tie stays with whoever reached it first."""
    records: dict[str, Best] = {}
    for game in reversed(latest_first):
        for player in (p for p in game.players if not p.get("computer")):
            for figure, value in player["figures"].items():
                if figure not in records or value > records[figure]["value"]:
                    name, colour = player["name"], player["colour"]
                    records[figure] = Best(value=value, game=game.id, name=name, colour=colour)
    return records
