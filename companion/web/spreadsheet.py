"""Results as the rows of a spreadsheet."""

from collections.abc import Iterator, Sequence
from datetime import date

from companion.csv_text import Row
from companion.rules.view_types import Sheet
from companion.store.summary import Summary


def all_games(games: Sequence[Summary]) -> Iterator[Row]:
    """Yields a row for each player of each game. An unfinished game has no figures."""
    seats = [(game, player) for game in games for player in game.players]
    figures = list(dict.fromkeys(name for _, p in seats for name in p.get("figures", ())))
    yield ["game", "played", "edition", "finished", "colour", "name", "won", *figures, "notes"]
    for game, player in seats:
        played = date.fromisoformat(game.played) if game.played else None
        yield [
            *(game.id, played, game.title, int(game.finished), player["colour"], player["name"]),
            int(player["won"]) if game.finished else None,
            *(player.get("figures", {}).get(name) for name in figures),
            _notes(game),
        ]


def score_sheet(game: Summary, sheet: Sheet) -> Iterator[Row]:
    """Yields a row for each line, so that a player's `points` add up to their `total`."""
    yield ["rank", "colour", "name", "total", "section", "item", "points", "notes"]
    notes = _notes(game)
    for player in sheet["players"]:
        who = player["rank"], player["colour"], player["name"], player["total"]
        for section in player["sections"]:
            for line in section["lines"]:
                yield [*who, section["title"], line["text"], line["points"], notes]
            if not section["lines"]:
                yield [*who, section["title"], None, section["points"], notes]


def _notes(game: Summary) -> str | None:
    return " ".join(game.caveats) or None
