"""The map as a template shows it, in the layout's own units."""

from collections.abc import Callable

from companion.geometry import layout
from companion.geometry.shapes import CITY_RADIUS, Place, Space
from companion.printing.template_pen import BLACK, GREY, WHITE, Pen, box
from companion.rules.board import Board, Track

# Pale, to spare ink and to let a pixel shine through.
TINTS = {
    "red": "#f7b0b0",
    "orange": "#fbcf9c",
    "yellow": "#fbf19a",
    "green": "#b4e2b0",
    "blue": "#aecff5",
    "purple": "#e3bdee",
    "white": WHITE,
    "black": "#a6a6a6",
    "grey": "#e4e4e4",
}
PIXEL_RADIUS = 2.6
SENSOR_SIDE = 4.4
# How far along a space, from its middle, the words and a displaced pixel go.
ASIDE = 0.3


def draw_map(pen: Pen, board: Board, shown: Callable[[complex, float], bool]) -> None:
    """Draws the part of the map that is on one page.

    `shown(point, reach)` says whether anything that near the point can be on this page.
    """
    laid = layout(board)
    for track, where in zip(board.tracks, laid.tracks, strict=True):
        pen.line(where.start, where.spaces[0].centre, GREY)
        pen.line(where.end, where.spaces[-1].centre, GREY)
        for number, space in enumerate(where.spaces):
            if shown(space.centre, space.length):
                _space(pen, board, track, number, space)
    for place in laid.places:
        _place(pen, place, shown)


def draw_outline(pen: Pen, board: Board) -> None:
    """Draws the spaces and cities with no sensors or pixels, for a small picture."""
    laid = layout(board)
    for track, where in zip(board.tracks, laid.tracks, strict=True):
        for space in where.spaces:
            pen.shape(space.corners(), TINTS[track.colour], colour=GREY)
    for place in laid.places:
        _place(pen, place, lambda _point, _reach: True)


def mark_pixel(pen: Pen, at: complex) -> None:
    pen.circle(at, PIXEL_RADIUS, WHITE)
    pen.line(at - 1, at + 1)
    pen.line(at - 1j, at + 1j)


def mark_sensor(pen: Pen, at: complex) -> None:
    size = complex(SENSOR_SIDE, SENSOR_SIDE)
    pen.shape(box(at - size / 2, size), BLACK)


def _space(pen: Pen, board: Board, track: Track, number: int, space: Space) -> None:
    weight, dash = (0.9, 2) if track.tunnel else (0.4, 0)
    pen.shape(space.corners(), TINTS[track.colour], weight=weight, dash=dash)
    aside = ASIDE * space.length
    words = ["loco"] if number < track.ferry else []
    # Turned so that the words are never upside down.
    with pen.moved(space.centre, heading=space.heading * (-1 if space.heading.real < 0 else 1)):
        if number == (track.length - 1) // 2:
            # The sensor takes the middle, under the magnet whichever way round the train stands.
            mark_sensor(pen, 0)
            mark_pixel(pen, aside)
            words.append(track.colour)
            if sum(other.colour == track.colour for other in board.beside(track)) > 1:
                words.append(f"track {track.number}")
        else:
            mark_pixel(pen, 0)
        for row, word in enumerate(words):
            at = complex(-aside, 3.2 * (row - (len(words) - 1) / 2))
            pen.text(at, word, 3, align=0.5, room=0.36 * space.length)


def _place(pen: Pen, place: Place, shown: Callable[[complex, float], bool]) -> None:
    label = place.label
    if label.leader:
        pen.line(label.leader[0], label.leader[-1], GREY)
    for dot in place.dots:
        if shown(dot, CITY_RADIUS):
            pen.circle(dot, CITY_RADIUS, GREY)
    if shown(label.centre, label.width + label.height):
        for row, line in enumerate(label.lines):
            at = label.centre + 1j * label.size * (row - (len(label.lines) - 1) / 2)
            pen.text(at, line, 0.7 * label.size, align=0.5, room=label.line_widths[row])
