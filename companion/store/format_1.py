"""Vets a database of format 1, which has no checksums, before the migration gives it some.

The only evidence is the shape of each row, and the backup's copy of it.
"""

import hashlib
import json
import re
from collections import Counter
from dataclasses import replace
from functools import cached_property

from companion.rules.log import Kind
from companion.store.facts import Fact
from companion.store.remains import Merged, Remains, Tables, no_rows
from companion.store.rows import COLUMNS, GameRow, Row

_COUNTERS = Fact.COMMITS, Fact.REVISIONS_RESERVED, Fact.MOVED_AT
_NUMBERS = *_COUNTERS, Fact.CURRENT_GAME
_SEAT = {"colour", "name", "token_digest", "ready"}
# What bytes that are not UTF-8 are read as.
_NO_TEXT = re.compile("[\udc80-\udcff]")
_WORD = re.compile("[A-Za-z_-]{3,}")


def can_be_sealed(live: Remains, backup: Remains) -> bool:
    """Says whether the database is well formed, and its backup casts no doubt on it."""
    alike, live = live.rows == backup.rows, vetted(live)
    return live.complete and (alike or reconcile(live, vetted(backup)) == Merged(live.rows))


def vetted(found: Remains) -> Remains:
    """Leaves out the malformed rows of a file without checksums, and fills in its logs' lengths."""
    if found.has_checksums:
        return found
    rows = {
        table: {key: row for key, row in stored.items() if _is_well_formed(table, row)}
        for table, stored in found.rows.items()
    }
    _measure_logs(rows)
    games = [GameRow(*row) for row in rows["games"].values()]
    complete = (
        found.complete
        and all(len(rows[table]) == len(found.rows[table]) for table in COLUMNS)
        and all((game.edition,) in rows["editions"] for game in games)
        and rows["entries"].keys() == {(g.id, n + 1) for g in games for n in range(g.log_length)}
    )
    return replace(found, rows=rows, complete=complete)


def reconcile(latest: Remains, other: Remains) -> Merged:
    """Merges two vetted files, row by row."""
    if latest.complete and not other.complete:
        return Merged(latest.rows)
    return _Comparison(latest, other).merge()


class _Comparison:
    def __init__(self, latest: Remains, other: Remains) -> None:
        self._latest, self._other = latest, other
        # If so, the two should be alike, but for what is saved without a sync.
        self._level = latest.commits in (0, other.commits)
        # If so, any difference is the fault of the latest.
        self._other_is_better = other.complete and not latest.complete
        self._merged = Merged(no_rows())

    def merge(self) -> Merged:
        merged = self._merged
        for table, rows in merged.rows.items():
            ours, theirs = self._latest.rows[table], self._other.rows[table]
            for key in ours.keys() & theirs.keys():
                rows[key] = self._row(table, ours[key], theirs[key])
            if not (self._level and self._other_is_better):
                rows |= {key: ours[key] for key in ours.keys() - theirs.keys()}
            rows |= {k: theirs[k] for k in theirs.keys() - ours.keys() if self._vanished(table, k)}
        _measure_logs(merged.rows)
        if not self._latest.complete and not (self._level and self._other_is_better):
            merged.doubtful_tables |= COLUMNS.keys()
        return merged

    def _vanished(self, table: str, key: Row) -> bool:
        """Says whether a row that only the other file has was lost, rather than deleted."""
        of_a_kept_game = table == "entries" and key[:1] in self._latest.rows["games"]
        return self._level or not self._latest.complete or of_a_kept_game

    def _row(self, table: str, ours: Row, theirs: Row) -> Row:
        if ours == theirs:
            return ours
        columns = zip(COLUMNS[table], ours, theirs, strict=True)
        return tuple(self._value(table, ours[0], *column) for column in columns)

    def _value(self, table: str, key: object, column: str, ours: object, theirs: object) -> object:
        if ours == theirs or column == "log_length" or key in _COUNTERS:
            return ours
        # Damage keeps a value's length, and a real change is seldom of just one character.
        may_be_later = column == "trains" or (table in ("facts", "games") and not self._level)
        if may_be_later and (key == Fact.CURRENT_GAME or not _one_apart(ours, theirs)):
            return ours
        if self._other_is_better:
            return theirs
        if isinstance(key, int) and table in ("games", "entries"):
            self._merged.doubtful_games.add(key)
        else:
            self._merged.doubtful_tables.add(table)
        # Damage breaks a word that is found elsewhere too, as "rad" does "red".
        ours_is_whole = self._has_word(ours, unlike=theirs)
        return ours if ours_is_whole and not self._has_word(theirs, unlike=ours) else theirs

    def _has_word(self, value: object, *, unlike: object) -> bool:
        """Says whether a value has a word that its rival lacks, and that is used elsewhere."""
        own = Counter(_WORD.findall(str(value))) - Counter(_WORD.findall(str(unlike)))
        return any(self._words[word] > 1 for word in own)

    @cached_property
    def _words(self) -> Counter[str]:
        files = self._latest, self._other
        rows = (row for file in files for table in file.rows.values() for row in table.values())
        return Counter(word for row in rows for word in _WORD.findall(str(row)))


def _one_apart(first: object, second: object) -> bool:
    one, two = str(first), str(second)
    return len(one) == len(two) and sum(a != b for a, b in zip(one, two, strict=True)) == 1


def _measure_logs(rows: Tables) -> None:
    lengths = Counter(game for game, _ in rows["entries"])
    for key, row in rows["games"].items():
        rows["games"][key] = (*row[:-1], lengths[row[0]])


def _is_well_formed(table: str, row: Row) -> bool:
    try:
        return all(map(_is_storable, row)) and _has_its_shape(table, row)
    except (ValueError, TypeError, LookupError, AttributeError):
        return False


def _is_storable(value: object) -> bool:
    if isinstance(value, str):
        return value.isascii() or not _NO_TEXT.search(value)
    return value is None or isinstance(value, int)


def _has_its_shape(table: str, row: Row) -> bool:
    match table, row:
        case "facts", (Fact.SEATS, str(value)):
            return all(seat.keys() >= _SEAT for seat in json.loads(value))
        case "facts", (str(name), str(value)):
            return isinstance(json.loads(value), int) == (Fact(name) in _NUMBERS)
        case "editions", (int(), str(digest), str(box), str(title), str(text)):
            definition = json.loads(text)
            found = hashlib.sha256(text.encode()).hexdigest(), definition["id"], definition["title"]
            return found == (digest, box, title)
        case "games", (int(), int(), str() | None, str(), str() | None, str(), *_):
            return _is_a_game(GameRow(*row))
        case "entries", (int(), int(), Kind.RENAME, str(body), None, None):
            return set(json.loads(body)) == {"colour", "name"}
        case "entries", (int(), int(), kind, body, int() | None, int() | None):
            return bool(Kind(kind)) and _is_object(body)
        case "receipts", (int(), str(), str()):
            return True
    return False


def _is_a_game(game: GameRow) -> bool:
    setup = json.loads(game.setup)
    return (
        setup.keys() == {"players", "options"}
        and all(player.keys() == {"colour", "name"} for player in setup["players"])
        and [player["colour"] for player in setup["players"]]
        == [player["colour"] for player in json.loads(game.standings) if "name" in player]
        and _is_object(game.result)
        and _is_object(game.trains)
    )


def _is_object(text: str | None) -> bool:
    return text is None or isinstance(json.loads(text), dict)
