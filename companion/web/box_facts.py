"""Routes for what the owner has taught of each box."""

from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import StringConstraints
from typing_extensions import TypedDict

from companion.rules.capabilities import BoxFacts
from companion.rules.schema import Json, Model, Word
from companion.runtime.state import State
from companion.web.routing import Encoded, TableRoute, services, write

router = APIRouter(prefix="/api", route_class=TableRoute)


class Forget(Model):
    """A request to forget one taught fact, or with no `key` a whole section."""

    topic: Word
    section: Word
    # A ticket's key names two cities.
    key: Annotated[str, StringConstraints(max_length=200)] | None = None


class TaughtBox(TypedDict):
    topic: str
    title: str
    sections: BoxFacts


@router.get("/lore")
def list_facts(request: Request) -> list[TaughtBox]:
    # The first edition in a box names it. A user's own may have been removed since.
    games = reversed(services(request).shelf.games())
    titles = {game.teachable.topic: game.box.title for game in games if game.teachable}
    return [
        {"topic": topic, "title": titles.get(topic, topic), "sections": sections}
        for topic, sections in services(request).loop.box_facts.known.items()
    ]


@router.post("/lore/forget")
async def forget_fact(request: Request, body: Forget) -> Encoded[State]:
    return await write(request, lambda host: host.forget_fact(body.topic, body.section, body.key))


@router.post("/editions/{edition}/lore")
async def teach(request: Request, edition: Word, lesson: Json) -> Encoded[State]:
    """Replaces sections of what was taught of this box, from its next game on.

    The lesson's model is in its family's `box_facts.py`.
    """
    game = await run_in_threadpool(services(request).edition, edition)
    return await write(request, lambda host: host.teach(game, lesson))
