"""Does one job of the picture process. Only that process imports this."""

from collections.abc import Iterable
from random import Random

from companion.computers.selfplay import selfplay
from companion.photo.jobs import (
    Answer,
    Example,
    Follow,
    Job,
    Lay,
    Photograph,
    Read,
    Register,
    Show,
    Straighten,
    Survey,
)
from companion.photo.picture import decode, encode_jpeg
from companion.photo.reader import read_any, straighten
from companion.photo.tracing.answering import answer
from companion.photo.tracing.straightening import straightened
from companion.rules.schema import Json
from companion.rules.ticket_to_ride.edition import Edition
from companion.rules.ticket_to_ride.game import TicketToRide
from companion.rules.view_types import Level
from companion.sim.photograph import photograph

# Sharp enough for a close-up on a phone, in about half a megabyte.
PIXELS_PER_MM = 2


def carry_out(job: Job, content: bytes) -> tuple[Answer, bytes]:
    """Does a job, and returns its answer and its picture as a JPEG."""
    match job:
        case Read():
            return _read(job, content)
        case Register() | Survey() | Follow() | Lay():
            return answer(job, content), b""
        case Show():
            picture = decode(content, job.name)
        case Straighten():
            picture = straightened(decode(content, job.name), job.corners, job.board_mm)
        case Photograph():
            edition = TicketToRide(job.edition).edition
            picture = photograph(edition, job.owners, job.stations, job.seed)
        case Example():
            game = TicketToRide(job.edition)
            end = selfplay(game, [Level.STRONG] * 4, job.seed).status
            # A card lies on one route, so that the example has a doubt to answer.
            hidden = [Random(job.seed).choice(sorted(end.owners))]
            picture = photograph(game.edition, end.owners, end.stations, job.seed, hide=hidden)
    return Answer(), encode_jpeg(picture)


def _editions(definitions: Iterable[Json]) -> list[Edition]:
    return [TicketToRide(definition).edition for definition in definitions]


def _read(job: Read, content: bytes) -> tuple[Answer, bytes]:
    picture = decode(content, job.name)
    editions, others = _editions(job.editions), _editions(job.others)
    wanted = None if job.wanted is None else editions[job.wanted]
    edition, reading, rivals = read_any(
        picture, editions, job.known, job.corners, wanted=wanted, others=others
    )
    board = straighten(picture, edition, reading.corners, PIXELS_PER_MM)
    first, *rest = map(editions.index, (edition, *rivals))
    return Answer(edition=first, rivals=tuple(rest), reading=reading), encode_jpeg(board)
