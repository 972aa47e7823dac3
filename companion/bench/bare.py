"""The baseline: a FastAPI server that only makes one synced commit and sends a 5 kB state.

It imports nothing of the companion's. Run it as `python -m companion.bench.bare FOLDER PORT`.
"""

import asyncio
import json
import sqlite3
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

_LINES = [{"id": n, "player": "red", "text": "x" * 52, "tracks": [n]} for n in range(50)]


def open_log(folder: Path) -> sqlite3.Connection:
    """Opens the baseline's database. Each statement is one commit, fsynced like the companion's."""
    link = sqlite3.connect(folder / "bare.sqlite3", isolation_level=None, check_same_thread=False)
    for pragma in "journal_mode = WAL", "synchronous = FULL", "fullfsync = ON":
        link.execute(f"PRAGMA {pragma}")
    link.execute("CREATE TABLE IF NOT EXISTS log (body TEXT)")
    return link


def commit(log: sqlite3.Connection, action: object) -> int:
    return log.execute("INSERT INTO log VALUES (?)", (json.dumps(action),)).lastrowid or 0


def make_app(folder: Path) -> FastAPI:
    app, log = FastAPI(), open_log(folder)
    streams: list[asyncio.Queue[bytes]] = []

    def encoded(revision: int) -> bytes:
        return json.dumps({"revision": revision, "lines": _LINES}, separators=(",", ":")).encode()

    @app.get("/api/state")
    async def state() -> Response:
        return Response(encoded(0), media_type="application/json")

    @app.post("/api/actions")
    async def act(action: dict[str, Any]) -> Response:
        text = encoded(await run_in_threadpool(commit, log, action))
        for stream in streams:
            stream.put_nowait(text)
        return Response(text, media_type="application/json")

    async def follow() -> AsyncIterator[bytes]:
        stream: asyncio.Queue[bytes] = asyncio.Queue()
        stream.put_nowait(encoded(0))
        streams.append(stream)
        try:
            while True:
                yield b"data: %s\n\n" % await stream.get()
        finally:
            streams.remove(stream)

    @app.get("/api/events")
    async def events() -> Response:
        return StreamingResponse(follow(), media_type="text/event-stream")

    return app


if __name__ == "__main__":
    served = make_app(Path(sys.argv[1]))
    uvicorn.run(served, host="127.0.0.1", port=int(sys.argv[2]), log_level="warning", ws="none")
