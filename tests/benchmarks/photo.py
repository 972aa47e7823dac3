"""What `ttr-companion photo` costs on a 12-megapixel picture of each kind, from start to exit."""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from companion.bench.figure import HEADING, Figure

KINDS = {"JPEG": "jpg", "PNG": "png", "WebP": "webp", "HEIC": "heic"}
ROUNDS = 5


def save_pictures(folder):
    from PIL import Image

    import companion.photo.picture  # noqa: F401 (it teaches Pillow HEIC)
    from companion.sim.photograph import Shot, photograph
    from tests.photo.boards import EUROPE, laid_out

    shot = Shot(size=(4032, 3024), tilt=30, turn=170, harshness=0.5)
    image = Image.fromarray(photograph(EUROPE, *laid_out(EUROPE, 0), 0, shot=shot))
    for suffix in KINDS.values():
        # A phone's HEIC of this size has 2 or 3 MB, and its JPEG 3 or 4.
        image.save(folder / f"board.{suffix}", quality=50 if suffix == "heic" else 90)


def cost(path):
    command = Path(sys.executable).with_name("ttr-companion")
    arguments = [command, "photo", path, "--edition", "europe", "--json", "--data", path.parent]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return usage.ru_utime + usage.ru_stime, peak / 1e6


def run():
    print(HEADING)
    with TemporaryDirectory() as scratch:
        # A child's peak memory starts at its parent's size, so this process stays small.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(save_pictures, Path(scratch)).result()
        for kind, suffix in KINDS.items():
            path = Path(scratch, f"board.{suffix}")
            seconds, megabytes = zip(*(cost(path) for _ in range(ROUNDS)), strict=True)
            name = f"A {kind} of {path.stat().st_size / 1e6:.1f} MB"
            print(Figure(f"{name}: CPU time", median(seconds), "s", most=1.5))
            print(Figure(f"{name}: peak memory", max(megabytes), "MB", most=250))
