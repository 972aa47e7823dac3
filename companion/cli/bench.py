"""`ttr-companion bench`."""

import os
import platform
import signal
from pathlib import Path

from companion.bench.run import SCRATCH, run


def run_bench(scratch: Path | None, *, quick: bool) -> None:
    # Leave the CPU to any game that is being played on this machine.
    os.nice(10)
    # Treat SIGTERM as Ctrl+C, which ends the measured servers and removes the scratch files.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}.")
    print("Measuring with scratch games and simulated chips. Your own are left alone.")
    print("The targets in ms a frame and in % are a PC’s: a Pi may miss them and play well.\n")
    run(within=scratch or SCRATCH, effort=0.05 if quick else 1)
