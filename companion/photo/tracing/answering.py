"""Answers the tracer's jobs about a straightened picture, and keeps its survey between them."""

from functools import lru_cache

from companion.photo.jobs import Answer, Follow, Lay, Register, Survey
from companion.photo.picture import decode
from companion.photo.reading import Point
from companion.photo.tracing import survey
from companion.photo.tracing.following import follow
from companion.photo.tracing.laying import lay, turns_to_fit
from companion.photo.tracing.registering import registered
from companion.photo.tracing.seen import Laid, Surveyed
from companion.photo.tracing.sizing import true_size
from companion.photo.tracing.spaces import LIKELY, plain_point
from companion.photo.tracing.trains import Trains, trains_on
from companion.rules.ticket_to_ride.game import TicketToRide

_NAME = "board.jpg"


def answer(job: Register | Survey | Follow | Lay, content: bytes) -> Answer:
    match job:
        case Register():
            old, new = content[: job.old_bytes], content[job.old_bytes :]
            return Answer(registered=registered(decode(old, _NAME), decode(new, _NAME)))
        case Survey():
            return Answer(surveyed=_surveyed(content, job.board_mm))
        case Follow():
            route = follow(_seen(content, job.board_mm), job)
            return Answer(followed=_trains(content, job.board_mm).doubting(route))
        case Lay():
            return Answer(laid=_laid(job, content))


@lru_cache(maxsize=2)
def _seen(content: bytes, board_mm: Point) -> survey.Survey:
    return survey.survey(decode(content, _NAME), board_mm)


@lru_cache(maxsize=2)
def _trains(content: bytes, board_mm: Point) -> Trains:
    return trains_on(decode(content, _NAME), _seen(content, board_mm))


@lru_cache(maxsize=2)
def _surveyed(content: bytes, board_mm: Point) -> Surveyed:
    seen = _seen(content, board_mm)
    return Surveyed(
        dots=tuple(map(plain_point, seen.dots[seen.dot_chances > LIKELY])),
        spaces=seen.spaces[seen.spaces.chances > LIKELY].plain(),
        board_mm=true_size(decode(content, _NAME), seen),
        trains=_trains(content, board_mm).are_there,
    )


def _laid(job: Lay, content: bytes) -> Laid:
    board, seen = TicketToRide(job.edition).edition.board, _seen(content, job.board_mm)
    laid = lay(seen, board, job.pinned)
    if laid.fits:
        return laid
    # A board on its side may have been squeezed into the upright size.
    turns = turns_to_fit(seen, board, (1, 2, 3)) or turns_to_fit(
        _seen(content, job.board_mm[::-1]), board, (1, 3)
    )
    return laid.model_copy(update={"turns": turns})
