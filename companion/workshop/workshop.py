"""What the companion has learnt of one physical table. It lives in files in the data folder."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.config import Config
from companion.config.settings import Shows
from companion.lights.ring_layout import Ring
from companion.rules.board import Board
from companion.workshop.cards import Cards
from companion.workshop.plan import Parts
from companion.workshop.ring_file import RingFile
from companion.workshop.wiring_file import WiringFile

Stamp = tuple[tuple[str, int, int], ...]


@dataclass(frozen=True)
class Workshop:
    """The wiring files, the cards and the ring's file. Only the game loop's thread uses it.

    `parts` says what lies under a map. A score ring lies under none: `ring_pixels` is its length,
    or 0, and `ring_as_laid` is any calibration that comes with it.
    """

    folder: Path
    parts: Callable[[Board | None], Parts] = lambda board: Parts()
    ring_pixels: Callable[[], int] = lambda: 0
    ring_as_laid: Callable[[], Ring | None] = lambda: None

    @classmethod
    def of(cls, folder: Path, config: Config) -> "Workshop":
        """Makes the workshop of the real devices in a config."""
        pixels = config.lights.pixels if config.lights else 0
        is_ring = config.lights is not None and config.lights.shows is Shows.RING
        parts = Parts(
            inputs=8 * config.sensors.chips if config.sensors else 0,
            pixels=0 if is_ring else pixels,
            reader=config.reader is not None,
        )
        return cls(folder, lambda board: parts, lambda: pixels if is_ring else 0)

    @property
    def cards(self) -> Cards:
        return Cards(self.folder / "cards.toml")

    @property
    def ring(self) -> RingFile:
        return RingFile(self.folder / "ring.toml", self.ring_pixels())

    def strip_length(self, parts: Parts) -> int:
        """Counts the strip's pixels, whether it lies among these parts or is a score ring."""
        return parts.pixels or self.ring_pixels()

    def wiring(self, board: Board) -> WiringFile:
        return WiringFile(self.folder / "wiring" / f"{board.id}.toml", board, self.parts(board))

    def wired_maps(self) -> list[str]:
        return [path.stem for path in self.wiring_files()]

    def stamp(self) -> Stamp:
        """Returns a value that changes whenever one of the files does."""
        stamps = []
        for path in self.cards.path, self.ring.path, *self.wiring_files():
            try:
                status = path.stat()
            except OSError:
                continue
            stamps.append((path.name, status.st_ctime_ns, status.st_size))
        return tuple(stamps)

    def wiring_files(self) -> list[Path]:
        return sorted(self.folder.glob("wiring/[!.]*.toml"))
