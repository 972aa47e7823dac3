"""What the companion has learnt of one physical table. It lives in files in the data folder."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.config import Config
from companion.rules.board import Board
from companion.workshop.cards import Cards
from companion.workshop.plan import Parts
from companion.workshop.wiring_file import WiringFile

Stamp = tuple[tuple[str, int, int], ...]


@dataclass(frozen=True)
class Workshop:
    """The wiring files and the cards. Only the game loop's thread uses it.

    `parts` says what lies under a map.
    """

    folder: Path
    parts: Callable[[Board | None], Parts] = lambda board: Parts()

    @classmethod
    def of(cls, folder: Path, config: Config) -> "Workshop":
        """Makes the workshop of the real devices in a config."""
        parts = Parts(
            inputs=8 * config.sensors.chips if config.sensors else 0,
            pixels=config.lights.pixels if config.lights else 0,
            reader=config.reader is not None,
        )
        return cls(folder, lambda board: parts)

    @property
    def cards(self) -> Cards:
        return Cards(self.folder / "cards.toml")

    def wiring(self, board: Board) -> WiringFile:
        return WiringFile(self.folder / "wiring" / f"{board.id}.toml", board, self.parts(board))

    def wired_maps(self) -> list[str]:
        return [path.stem for path in self.wiring_files()]

    def stamp(self) -> Stamp:
        """Returns a value that changes whenever one of the files does."""
        stamps = []
        for path in self.cards.path, *self.wiring_files():
            try:
                status = path.stat()
            except OSError:
                continue
            stamps.append((path.name, status.st_ctime_ns, status.st_size))
        return tuple(stamps)

    def wiring_files(self) -> list[Path]:
        return sorted(self.folder.glob("wiring/[!.]*.toml"))
