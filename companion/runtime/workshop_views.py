"""What the workshop's page is told. It never has a UID: cards can be copied, and tickets secret."""

from typing_extensions import TypedDict

from companion.rules.game import AnyGame
from companion.runtime.host import Host
from companion.runtime.score_ring import RingView
from companion.runtime.stickers import enrolled_in, stickers_of
from companion.table.notices import NoticeView
from companion.workshop.cards import COLOURS, PLAYER
from companion.workshop.visit import VisitView


class WorkshopView(TypedDict):
    """What the workshop's page is told. Anyone may read it, so it holds no card's UID."""

    visit: VisitView | None
    inputs: int
    pixels: int
    ring: RingView | None
    reader: bool
    momentary: bool
    played_map: str | None
    wired_maps: list[str]
    folder: str
    # The colours that have a card, and those among them whose card was enrolled.
    players: list[str]
    enrolled: list[str]
    colours: list[str]
    notices: list[NoticeView]
    problems: list[str]


class StickerView(TypedDict):
    kind: str
    value: str
    name: str
    secret: bool
    points: int | None
    asks_points: bool
    enrolled: bool


class StickersView(TypedDict):
    """An edition's stickers. Anyone may read it, so it holds no UID."""

    stickers: list[StickerView]
    reader: bool
    visit: VisitView | None
    # Mistakes in the workshop's files.
    problems: list[str]


class InputsView(TypedDict):
    count: int
    # None without a good scan.
    active: list[int] | None


def workshop_view(host: Host) -> WorkshopView:
    hardware, visit = host.hardware, host.hardware.visits.current
    return {
        "visit": visit.view() if visit else None,
        "inputs": hardware.parts.inputs,
        "pixels": hardware.parts.pixels,
        "ring": hardware.ring.view(),
        "reader": hardware.parts.reader,
        "momentary": hardware.rig.momentary,
        "played_map": host.board.id if host.board else None,
        "wired_maps": hardware.workshop.wired_maps(),
        "folder": str(hardware.workshop.folder),
        "players": sorted({m.value for m in hardware.cards.known.values() if m.kind == PLAYER}),
        "enrolled": sorted({m.value for m in hardware.cards.enrolled.values() if m.kind == PLAYER}),
        "colours": list(COLOURS),
        "notices": host.notices.view(),
        "problems": [*host.faults.values(), *hardware.problems],
    }


def stickers_view(host: Host, game: AnyGame) -> StickersView:
    hardware, visit = host.hardware, host.hardware.visits.current
    # Sorted, as the order of enrolment says something of the UIDs.
    found = sorted(enrolled_in(game, hardware.cards.enrolled.values()), key=lambda s: s.value)
    enrolled = {(sticker.kind, sticker.value): sticker for sticker in found}
    every = {(s.kind, s.value): s for s in stickers_of(game).every()} | enrolled
    stickers = [
        StickerView(
            kind=sticker.kind,
            value=sticker.value,
            name=sticker.name,
            secret=sticker.secret,
            points=sticker.points,
            asks_points=sticker.asks_points,
            enrolled=key in enrolled,
        )
        for key, sticker in every.items()
    ]
    return {
        "stickers": stickers,
        "reader": hardware.parts.reader,
        "visit": visit.view() if visit else None,
        "problems": hardware.problems,
    }


def inputs_view(host: Host) -> InputsView:
    active, count = host.hardware.rig.sensed(), host.hardware.parts.inputs
    return {"count": count, "active": None if active is None else sorted(active)}
