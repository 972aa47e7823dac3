"""What reading a picture may take. docs/limits.md lists the sizes."""

import os
import resource
from contextlib import suppress
from pathlib import Path

MAX_BYTES = 30_000_000
# A JPEG is decoded at a fraction of its size, so it may have more pixels than the other kinds.
MAX_JPEG_PIXELS = 110_000_000
MAX_PIXELS = 25_000_000


def use_one_core() -> None:
    """Limits NumPy and OpenCV to one thread, since more would mostly wait for each other.

    Call it before they load.
    """
    for pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ[pool] = "1"


def give_way_to_the_game() -> None:
    """Sets up a process that handles pictures. Call it before NumPy and OpenCV load."""
    use_one_core()
    os.nice(5)
    # A core dump would put the picture on disk.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # When memory runs out, Linux ends this process first.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
