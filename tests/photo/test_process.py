"""The real picture process: when it runs, and what becomes of a job when it fails."""

import asyncio
import io
import os
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

from companion.errors import Malformed, Unavailable
from companion.photo.jobs import Show
from companion.photo.process import PictureProcess
from tests.pictures import blank

SHOW = Show(name="board.png")


async def shown_width(pictures, width):
    _, jpeg = await pictures.do(SHOW, blank(width, "PNG"))
    return Image.open(io.BytesIO(jpeg)).width


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def stuck_job(pictures):
    """A job that the process has been given, and does not get to."""
    await shown_width(pictures, 400)
    os.kill(pictures.pid, signal.SIGSTOP)
    job = asyncio.create_task(shown_width(pictures, 401))
    await asyncio.sleep(0)
    return job


def run(scenario, **limits):
    async def main():
        pictures = PictureProcess(**limits)
        try:
            await scenario(pictures)
        finally:
            await pictures.close()

    asyncio.run(main())


def test_one_process_does_jobs_in_turn_and_outlasts_a_refusal():
    async def scenario(pictures):
        assert pictures.pid is None
        widths = [400, 500, 600]
        assert await asyncio.gather(*(shown_width(pictures, w) for w in widths)) == widths
        pid = pictures.pid
        with pytest.raises(Malformed, match=r"board\.png"):
            await pictures.do(SHOW, b"no picture" * 100_000)
        assert (await shown_width(pictures, 700), pictures.pid) == (700, pid)

    run(scenario)


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_it_gives_way_to_the_game_and_dumps_no_core():
    async def scenario(pictures):
        await shown_width(pictures, 4000)
        process = Path(f"/proc/{pictures.pid}")
        assert os.getpriority(os.PRIO_PROCESS, pictures.pid) == min(19, os.nice(0) + 5)
        assert (process / "oom_score_adj").read_text() == "1000\n"
        assert len(list((process / "task").iterdir())) == 1
        assert resource.prlimit(pictures.pid, resource.RLIMIT_CORE) == (0, 0)

    run(scenario)


def test_it_ends_when_idle_and_starts_again():
    async def scenario(pictures):
        await shown_width(pictures, 400)
        await until(lambda: pictures.pid is None)
        assert await shown_width(pictures, 500) == 500

    run(scenario, idle=0)


@pytest.mark.parametrize(
    ("cause", "words"), [(signal.SIGKILL, "memory"), (signal.SIGSEGV, "crashed")]
)
def test_its_death_is_explained_and_the_next_job_works(cause, words):
    async def scenario(pictures):
        job, pid = await stuck_job(pictures), pictures.pid
        os.kill(pid, cause)
        # SIGKILL ends even a stopped process, which may then be gone already.
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)
        with pytest.raises(Unavailable, match=words):
            await job
        assert await shown_width(pictures, 500) == 500

    run(scenario)


def test_a_job_that_hangs_is_ended_and_the_next_works():
    async def scenario(pictures):
        await shown_width(pictures, 400)
        pid, limit = pictures.pid, pictures.time_limit
        os.kill(pid, signal.SIGSTOP)
        pictures.time_limit = 0.05
        with pytest.raises(Unavailable, match="not done within"):
            # More than a pipe holds.
            await pictures.do(SHOW, bytes(5_000_000))
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
        pictures.time_limit = limit
        assert await shown_width(pictures, 500) == 500

    run(scenario)


def test_an_abandoned_job_does_not_answer_the_next():
    async def scenario(pictures):
        (await stuck_job(pictures)).cancel()
        assert await shown_width(pictures, 500) == 500

    run(scenario)


def test_closing_refuses_the_job_in_hand_and_those_that_wait():
    async def scenario(pictures):
        jobs = [await stuck_job(pictures), asyncio.create_task(shown_width(pictures, 500))]
        await pictures.close()
        for job in jobs:
            with pytest.raises(Unavailable, match="shutting down"):
                await job
        assert pictures.pid is None

    run(scenario)
