"""`ttr-companion bench` runs to its end. How fast anything is, is no test's business."""

import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from companion.bench.figure import Figure


def bench(scratch):
    command = [Path(sys.executable).with_name("ttr-companion"), "bench", "--quick"]
    command += ["--scratch", scratch]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True) as it:
        try:
            output = it.communicate(timeout=300)
        finally:
            # Ctrl+C, unlike a kill, lets it stop its servers.
            it.send_signal(signal.SIGINT)
    return subprocess.CompletedProcess(it.args, it.returncode, *output)


def test_it_gives_every_figure_and_leaves_nothing_behind(tmp_path):
    done = bench(tmp_path)
    assert done.returncode == 0, done.stderr
    judged = [line for line in done.stdout.splitlines() if line.endswith(("holds", "MISSED"))]
    for name in "Start", "A claim", "Resident", "Reader", "Frames sent", "Animation", "Idle":
        assert any(line.startswith(name) for line in judged), done.stdout
    assert not list(tmp_path.iterdir())


def test_a_missing_scratch_folder_is_named(tmp_path):
    done = bench(tmp_path / "nowhere")
    assert done.returncode == 2
    assert "nowhere" in done.stderr


@pytest.mark.parametrize(
    ("target", "verdict"),
    [
        ({"baseline": 2, "times": 2}, "2.00×, at most 2×: holds"),
        ({"baseline": 1, "times": 2}, "4.00×, at most 2×: MISSED"),
        ({"most": 3}, "at most 3 ms: MISSED"),
        ({"most": 4}, "at most 4 ms: holds"),
        ({"least": 5}, "at least 5 ms: MISSED"),
    ],
)
def test_a_figure_says_whether_its_target_holds(target, verdict):
    assert str(Figure("A claim", 4, "ms", **target)).endswith(verdict)
