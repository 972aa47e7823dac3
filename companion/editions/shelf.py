"""The shipped editions and the user's own, which are read again whenever their files change."""

import hashlib
import logging
import threading
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from companion.editions import limits, shipped
from companion.editions.findings import Findings, Where
from companion.editions.folder import Reading, edition_id, files_in, read_folder
from companion.editions.naming import folders_in, why_misnamed
from companion.errors import Malformed
from companion.files import read_limited
from companion.rules.game import AnyGame
from companion.rules.names import Named, Names
from companion.words import sentences, tr

log = logging.getLogger(__name__)


def read_own(folder: Path, neighbours: Collection[str] = ()) -> Reading:
    """Reads an edition of the user's, and checks its name.

    `neighbours` name the folders of the user's other editions.
    """
    id_ = edition_id(folder.name)
    try:
        # No shipped map, now or later, has this prefix. Wiring and box facts go by a map's id.
        reading = read_folder(folder, id_, f"own-{id_}", shipped.base)
    except Malformed as error:
        reading = Reading(Findings())
        reading.findings.mistake(Where(folder.name), str(error))
    if not (problem := why_misnamed(folder.name, neighbours)):
        return reading
    reading.findings.mistake(Where(folder.name), sentences(problem, tr("Rename the folder.")))
    return replace(reading, edition=None)


@dataclass(frozen=True)
class OwnEdition:
    """A user's edition as last read: a game or a problem. `seen` fingerprints its files."""

    seen: object
    id: str
    game: AnyGame | None = None
    problem: str = ""


class Shelf:
    """The shipped editions and those in a data folder. Thread-safe.

    A typed name is looked up among the folders, never made into a path.
    """

    def __init__(self, data: Path) -> None:
        self.folder = data / "editions"
        # Held while a folder is read, and by whoever changes one.
        self.lock = threading.RLock()
        self._known: dict[str, OwnEdition] = {}

    def games(self) -> list[AnyGame]:
        """Returns every game that can be played, the shipped ones first."""
        own = (own.game for own in self.own().values() if own.game)
        return [*map(shipped.load, shipped.ids()), *own]

    def problems(self) -> list[str]:
        """Returns, for each folder that cannot be played, the reason."""
        return [own.problem for own in self.own().values() if own.problem]

    def load(self, typed: str) -> AnyGame:
        if Names(Named.EDITION, shipped.ids()).get(typed):
            return shipped.load(typed)
        # Of two folders with one name, the first has it.
        by_id = {own.id: own for own in reversed(self.own().values())}
        names = Names(Named.EDITION, [*shipped.ids(), *by_id], nicknames=shipped.NICKNAMES)
        own = by_id[names.find(typed)]
        if own.game is None:
            raise Malformed(own.problem)
        return own.game

    def own(self) -> dict[str, OwnEdition]:
        """Returns the user's editions, playable or not, by the names of their folders."""
        with self.lock:
            found: dict[str, OwnEdition] = {}
            for name in folders_in(self.folder):
                found[name] = self._current(self.folder / name, list(found))
            self._known = found
            return found

    def _current(self, folder: Path, earlier: list[str]) -> OwnEdition:
        id_ = edition_id(folder.name)
        misnamed = why_misnamed(folder.name, earlier)
        if len(earlier) >= limits.FOLDERS:
            return OwnEdition(None, id_, problem=misnamed)
        seen = _fingerprint(folder), misnamed
        known = self._known.get(folder.name)
        if known and known.seen == seen:
            return known
        reading = read_own(folder, earlier)
        if reading.edition:
            return OwnEdition(seen, id_, shipped.build(reading.edition.plain()))
        problem = tr(
            "The edition “{edition}” cannot be played. {summary} “ttr-companion edition "
            "check” on its folder lists every mistake.",
            edition=id_,
            summary=reading.findings.summary(),
        )
        log.warning("%s", problem)
        return OwnEdition(seen, id_, problem=problem)


def _fingerprint(folder: Path) -> object:
    """Hashes a folder's files, to notice a change.

    Their times will not do: a Pi has no clock of its own, and copying can keep them.
    """
    try:
        files = files_in(folder)
    except Malformed as error:
        return str(error)
    return {name: _digest(path) for name, path in files.items()}


def _digest(path: Path) -> str:
    try:
        return hashlib.sha256(read_limited(path, limits.FILE_BYTES)).hexdigest()
    except Malformed as error:
        return str(error)
