"""Takes every measurement that needs only the companion itself, and prints it."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.bench.figure import HEADING, Figure
from companion.bench.lighting import animating, tapping
from companion.bench.serving import idling, serving
from companion.errors import Unavailable

# A measurement is given a scratch folder, and the share of its usual samples to take.
Measurement = Callable[[Path, float], Iterator[Figure]]
EVERYTHING = serving, tapping, animating, idling
# On a disk, as games are. /tmp may be in memory, where a sync costs nothing.
SCRATCH = Path("/var/tmp")


def run(
    measurements: Iterable[Measurement] = EVERYTHING, within: Path = SCRATCH, effort: float = 1
) -> None:
    try:
        scratch = TemporaryDirectory(prefix="ttr-bench-", dir=within.resolve())
    except OSError as error:
        raise Unavailable(
            f"Cannot make scratch files in {within}: {error.strerror}. "
            "Choose another folder with --scratch."
        ) from error
    with scratch as folder:
        print(HEADING, flush=True)
        for measure in measurements:
            for figure in measure(Path(folder), effort):
                print(figure, flush=True)
