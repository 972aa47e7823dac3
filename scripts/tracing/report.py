"""Prints the tracer's figures, as docs/reader.md has them."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from companion.photo.jobs import Lay, Straighten, Survey
from companion.photo.picture import encode_jpeg
from companion.photo.process import PictureProcess
from scripts.tracing import measuring, trials
from scripts.tracing.trials import Photo

_RETAKES, _RENDERS = 3, 4
_TRACED = "routes", "right", "parallel", "length", "colour", "tunnel", "ferry", "place"
_JUDGED = "unsure", "wrong and sure"
_COLUMNS = {
    "Survey": (
        "dots",
        "dots found",
        "false dots",
        "spaces",
        "spaces found",
        "false spaces",
        "resized",
    ),
    "Strokes": (*_TRACED, *_JUDGED, "mean mm", "% within 3 mm"),
    "Two touches": (*_TRACED, *_JUDGED),
    "Lay": (
        *("cities", "cities right", "cities unsure"),
        *("routes", "routes right", "routes unsure", "wrong and sure"),
    ),
}


def report(folder: Path) -> None:
    photos = list(trials.real(folder))
    rows = {name: _counted(group) for name, group in _groups(photos)}
    for title, columns in _COLUMNS.items():
        print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
        for name, counts in rows.items():
            print(f"| {name} | {' | '.join(f'{counts[title][column]:g}' for column in columns)} |")
    _time(photos[-1])


def _groups(photos: list[Photo]) -> Iterator[tuple[str, list[Photo]]]:
    for edition in sorted({photo.edition for photo in photos}):
        own, rng = [photo for photo in photos if photo.edition == edition], np.random.default_rng(0)
        yield edition, own
        yield f"{edition}, retaken", [trials.retaken(photo, rng) for photo in own * _RETAKES]
    yield "marklin, rendered", [trials.rendered("marklin", 100 + n) for n in range(_RENDERS)]


def _counted(photos: list[Photo]) -> dict[str, Counter[str]]:
    counts, rng = {title: Counter[str]() for title in _COLUMNS}, np.random.default_rng(0)
    for photo in photos:
        trial = trials.marked(photo, rng)
        counts["Survey"].update(measuring.surveying(trial))
        counts["Strokes"].update(measuring.following(trial, rng))
        counts["Two touches"].update(measuring.following(trial, rng, drawn=False))
        counts["Lay"].update(measuring.laying(trial, rng))
    strokes = counts["Strokes"]
    measured = max(strokes["measured"], 1)
    strokes["mean mm"] = round(strokes["mm"] / measured, 1)
    strokes["% within 3 mm"] = round(100 * strokes["within"] / measured)
    return counts


def _time(photo: Photo) -> None:
    """Does each job in the real picture process, and prints what Linux says that it has used."""
    rng = np.random.default_rng(1)
    trial, corners = trials.marked(photo, rng), tuple(map(tuple, photo.corners.tolist()))
    straighten = Straighten(name="", corners=corners, board_mm=trial.size)
    follows = [(job, trial.content) for _, job in measuring.strokes(trial, rng)]
    lay = Lay(board_mm=trial.size, edition=measuring.unmeasured(photo.edition, rng))
    rounds = {
        "Start, and straighten": [(straighten, encode_jpeg(photo.picture))],
        "Survey": [(Survey(board_mm=trial.size), trial.content)],
        "Follow": follows,
        "Lay": [(lay, trial.content)],
    }

    async def run() -> None:
        process, before = PictureProcess(), 0.0
        for name, jobs in rounds.items():
            for job, content in jobs:
                await process.do(job, content)
            facts = Path(f"/proc/{process.pid}")
            used = int((facts / "schedstat").read_text().split()[0]) / 1e9
            peak = int((facts / "status").read_text().split("VmHWM:")[1].split()[0])
            print(f"| {name} | {(used - before) / len(jobs):.3f} | {peak // 1024} |")
            before = used
        await process.close()

    print("\n| Job | Processor seconds | Most MB so far |\n|---|--:|--:|")
    asyncio.run(run())
