"""Games, their logs, and the few facts that outlive a game."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

from companion.errors import NotFound, Unavailable
from companion.rules.game import Player, Setup
from companion.rules.log import Entry, Kind
from companion.rules.marks import Mark
from companion.rules.schema import Json
from companion.rules.views import MatchView
from companion.store.database import Database
from companion.store.facts import Fact
from companion.store.summary import Result, Standing, Summary

RECEIPTS_KEPT = 20_000
MAX_ID = 2**63 - 1


@dataclass(frozen=True)
class StoredGame:
    """A game as read from the database.

    `result` is the public view as it was at the finish. `trains` is the table's memory.
    """

    id: int
    definition: Json
    setup: Setup
    log: tuple[Entry, ...]
    played: str | None
    result: MatchView | None
    trains: Json | None


@dataclass(frozen=True)
class Receipt:
    """An idempotency key, and a digest of the request that it came with."""

    key: str
    digest: str


class Writer:
    """The changes of one transaction."""

    def __init__(self, link: sqlite3.Connection, changed: set[int]) -> None:
        self._link = link
        # The games that the backup must copy again.
        self._changed = changed

    def set_fact(self, name: Fact, value: object) -> None:
        self._link.execute("REPLACE INTO facts VALUES (?, ?)", (name, _text(value)))

    def forget_fact(self, name: Fact) -> None:
        self._link.execute("DELETE FROM facts WHERE name = ?", (name,))

    def add_game(self, definition: Json, setup: Setup) -> int:
        text = json.dumps(definition)
        digest = hashlib.sha256(text.encode()).hexdigest()
        self._link.execute(
            "INSERT OR IGNORE INTO editions VALUES (NULL, ?, ?, ?, ?)",
            (digest, definition["id"], definition["title"], text),
        )
        plain = asdict(setup)
        added = self._link.execute(
            "INSERT INTO games (edition, played, standings, setup)"
            " SELECT id, ?, ?, ? FROM editions WHERE digest = ?",
            (date.today().isoformat(), _text(plain["players"]), _text(plain), digest),
        )
        game = int(added.lastrowid or 0)
        self._changed.add(game)
        return game

    def add_entries(self, game: int, log: Sequence[Entry], stored: int) -> None:
        """Appends the entries of `log` that follow the first `stored`."""
        self._changed.add(game)
        self._link.executemany(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)",
            (
                (game, number, entry.kind.value, _text(entry.body), entry.target, entry.after)
                for number, entry in enumerate(log[stored:], stored + 1)
            ),
        )
        renamed = [e.body for e in log[stored:] if e.kind is Kind.RENAME and e.body]
        if names := {body["colour"]: body["name"] for body in renamed}:
            players = self._standings(game)
            self._set_standings(
                game, [p | {"name": names.get(p["colour"], p["name"])} for p in players]
            )

    def set_result(self, game: int, result: Result | None) -> None:
        self._changed.add(game)
        self._link.execute(
            "UPDATE games SET result = ?, outcome = ? WHERE id = ?",
            (_text(result.view), result.outcome, game) if result else (None, None, game),
        )
        seated = [Standing(colour=p["colour"], name=p["name"]) for p in self._standings(game)]
        self._set_standings(game, result.standings if result else seated)

    def set_played(self, game: int, played: str | None) -> None:
        self._changed.add(game)
        self._link.execute("UPDATE games SET played = ? WHERE id = ?", (played, game))

    def delete_game(self, game: int) -> None:
        self._changed.add(game)
        if not self._link.execute("DELETE FROM games WHERE id = ?", (game,)).rowcount:
            raise NotFound(f"There is no game {game}.")
        self._link.execute("DELETE FROM editions WHERE id NOT IN (SELECT edition FROM games)")

    def set_trains(self, game: int, trains: Json) -> None:
        self._changed.add(game)
        self._link.execute("UPDATE games SET trains = ? WHERE id = ?", (_text(trains), game))

    def add_receipt(self, receipt: Receipt) -> None:
        added = self._link.execute(
            "REPLACE INTO receipts VALUES (NULL, ?, ?)", (receipt.key, receipt.digest)
        )
        oldest = (added.lastrowid or 0) - RECEIPTS_KEPT
        self._link.execute("DELETE FROM receipts WHERE id <= ?", (oldest,))

    def _standings(self, game: int) -> list[Standing]:
        found = self._link.execute("SELECT standings FROM games WHERE id = ?", (game,))
        players: list[Standing] = json.loads(found.fetchone()[0])
        return players

    def _set_standings(self, game: int, players: list[Standing]) -> None:
        self._link.execute("UPDATE games SET standings = ? WHERE id = ?", (_text(players), game))


class Store:
    """Reads the database, and opens transactions to write it."""

    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self._unsaved: dict[Fact, str] = {}

    @property
    def failing(self) -> bool:
        """Whether the last write failed."""
        return self._database.failure is not None

    @property
    def warnings(self) -> list[str]:
        words = []
        if failure := self._database.failure:
            words.append(
                f"Nothing can be saved just now ({failure}), so moves are refused. The disk may "
                "be full or read-only. This warning goes as soon as saving works again."
            )
        if self._database.backup.damage_found:
            words.append("Some saved games are damaged. Restart the companion to repair them.")
        return words

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def writing(self, *, synced: bool = True) -> Iterator[Writer]:
        changed: set[int] = set()
        with self._database.transaction(changed, synced=synced) as link:
            writer = Writer(link, changed)
            for name, value in self._unsaved.items():
                writer.set_fact(name, value)
            yield writer
        self._unsaved.clear()

    def kept(self, name: Fact, new: str) -> str:
        """Returns a stored fact, or else `new`, which is saved as soon as the disk allows."""
        found: str | None = self.fact(name)
        if found is None:
            self._unsaved[name] = new
            with suppress(Unavailable), self.writing():
                pass
        return found or new

    def revisions_reserved(self) -> int:
        return max(int(self.fact(Fact.REVISIONS_RESERVED, 0)), self._database.revisions_noted())

    def note_revisions(self, revisions: int) -> None:
        self._database.note_revisions(revisions)

    def back_up(self) -> bool:
        """Updates the backup now, without waiting for its thread. Returns False if that fails."""
        return self._database.backup.catch_up()

    def fact(self, name: Fact, default: Any = None) -> Any:
        rows = self._database.rows("SELECT value FROM facts WHERE name = ?", (name,))
        return json.loads(rows[0][0]) if rows else default

    def receipt(self, key: str) -> Receipt | None:
        rows = self._database.rows("SELECT key, digest FROM receipts WHERE key = ?", (key,))
        return Receipt(*rows[0]) if rows else None

    def purge(self) -> None:
        self._database.purge()

    def summaries(self, before: int | None, limit: int) -> list[Summary]:
        """Lists games, the latest first. They go by id, since a Pi has no clock to trust."""
        rows = self._database.rows(
            "SELECT games.id, box, title, played, outcome IS NOT NULL, standings FROM games"
            " JOIN editions ON editions.id = edition"
            " WHERE games.id < ? ORDER BY games.id DESC LIMIT ?",
            (before or MAX_ID, limit),
        )
        return [
            self._annotated(Summary(game, box, title, played, bool(finished), json.loads(players)))
            for game, box, title, played, finished, players in rows
        ]

    def _annotated(self, summary: Summary) -> Summary:
        """Adds what a reader of the game's result should know of it."""
        ((disputes, imported),) = self._database.rows(
            "SELECT json_extract(result, '$.sheet.disputes'),"
            " trains IS NULL OR json_extract(trains, '$.came_finished') FROM games WHERE id = ?",
            (summary.id,),
        )
        marks = self._database.rows(
            "SELECT body FROM entries WHERE game = ? AND kind = ? ORDER BY number",
            (summary.id, Kind.MARK),
        )
        return replace(
            summary,
            marks=tuple(Mark.model_validate_json(body) for (body,) in marks),
            disputes=tuple(_value(disputes) or ()),
            imported=bool(imported),
        )

    def game_that_ended(self, result: Result) -> int | None:
        rows = self._database.rows("SELECT id FROM games WHERE outcome = ?", (result.outcome,))
        return int(rows[0][0]) if rows else None

    def game(self, game: int) -> StoredGame:
        rows = self._database.rows(
            "SELECT definition, setup, played, result, trains FROM games"
            " JOIN editions ON editions.id = edition WHERE games.id = ?",
            (game,),
        )
        if not rows:
            raise NotFound(f"There is no game {game}.")
        definition, setup_text, played, result, trains = rows[0]
        entries = self._database.rows(
            "SELECT kind, body, target, after FROM entries WHERE game = ? ORDER BY number", (game,)
        )
        setup = json.loads(setup_text)
        return StoredGame(
            game,
            json.loads(definition),
            Setup(tuple(Player(**player) for player in setup["players"]), setup["options"]),
            tuple(Entry(Kind(kind), _value(body), *places) for kind, body, *places in entries),
            played,
            _value(result),
            _value(trains),
        )


def _text(value: object) -> str | None:
    return None if value is None else json.dumps(value, separators=(",", ":"))


def _value(text: str | None) -> Any:
    return None if text is None else json.loads(text)
