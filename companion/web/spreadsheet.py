"""Results as CSV, which a spreadsheet opens with its accents whole and its names as text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from companion.rules.view_types import Sheet
from companion.store.summary import Summary

Row = Sequence[str | int | date | None]

# Words that a spreadsheet would take for a truth value, or a date such as "May 5".
_CONVERTED = re.compile(
    r"(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d",
    re.IGNORECASE,
)
# A program that expects the other separator starts a new cell here, quotes or not.
_INNER_FORMULA = re.compile(r"([,;][\s\"]*)(?=[=+@-])")


def as_csv(rows: Iterable[Row], separator: str) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    for row in rows:
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    # Without the byte order mark, Excel reads the file as Windows-1252.
    return out.getvalue().encode("utf-8-sig")


def _as_text(text: str) -> str:
    text = _INNER_FORMULA.sub(r"\1'", text)
    return text if text[:1].isalpha() and not _CONVERTED.match(text) else f"'{text}"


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
