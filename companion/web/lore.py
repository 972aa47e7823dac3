"""Routes for what the owner has taught of each box."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import StringConstraints

from companion.rules.schema import Json, Model, Word
from companion.runtime.forgetting import forget
from companion.web.routing import TableRoute, services, write

router = APIRouter(prefix="/api", route_class=TableRoute)


class Forget(Model):
    topic: Word
    section: Word
    # A ticket's key names two cities.
    key: Annotated[str, StringConstraints(max_length=200)] | None = None


@router.get("/lore")
def list_lore(request: Request) -> list[Json]:
    # The first edition in a box names it. A user's own may have been removed since.
    titles = {game.lore_topic: game.box.title for game in reversed(services(request).shelf.games())}
    return [
        {"topic": topic, "title": titles.get(topic, topic), "sections": lore}
        for topic, lore in services(request).loop.lore.known.items()
    ]


@router.post("/lore/forget")
async def forget_lore(request: Request, body: Forget) -> Response:
    return await write(request, lambda host: forget(host, body.topic, body.section, body.key))


@router.post("/editions/{edition}/lore")
async def teach(request: Request, edition: Word, lesson: Json) -> Response:
    game = await run_in_threadpool(services(request).edition, edition)
    return await write(request, lambda host: host.teach(game, lesson))
