"""A map as an SVG picture, for its maker to look over, with a ring round whatever overlaps."""

# English throughout: only the command line uses it.

import html

from companion.geometry import layout
from companion.geometry.overlaps import overlaps, way_of
from companion.geometry.shapes import CITY_RADIUS, Place
from companion.rules.board import Board, Track

_FILLS = {
    "red": "#d9412f",
    "orange": "#ef8d22",
    "yellow": "#f2cf2e",
    "green": "#4a9e48",
    "blue": "#2f7fd0",
    "purple": "#b565c4",
    "white": "#ffffff",
    "black": "#3a3a3a",
    "grey": "#b3b0a8",
}
_INK, _PAPER, _ALARM = "#26221c", "#f6f0e1", "#ff00aa"


def map_svg(board: Board, title: str) -> str:
    laid = layout(board)
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {laid.width:.0f} {laid.height:.0f}"'
        ' font-family="Arial Narrow, sans-serif" font-weight="bold" text-anchor="middle">',
        f"<title>{html.escape(title)}</title>",
        f'<rect width="100%" height="100%" fill="{_PAPER}"/>',
        *(_track(board, track) for track in board.tracks),
        *(_place(place, country=place.name in board.countries) for place in laid.places),
        *(
            f'<circle {_at(at, "cx", "cy")} r="24" fill="none" stroke="{_ALARM}" stroke-width="3">'
            f"<title>{html.escape(text)}</title></circle>"
            for text, at, _ in overlaps(board)
        ),
        "</svg>\n",
    ]
    return "\n".join(shapes)


def _at(point: complex, x: str = "x", y: str = "y") -> str:
    return f'{x}="{point.real:.1f}" {y}="{point.imag:.1f}"'


def _line(start: complex, end: complex) -> str:
    return f'<line {_at(start, "x1", "y1")} {_at(end, "x2", "y2")} stroke-opacity="0.4"/>'


def _track(board: Board, track: Track) -> str:
    """Draws a track. A tunnel's edge is dashed, and a ferry has a dot for each locomotive."""
    laid = layout(board).tracks[track.id]
    edge = ' stroke-width="2" stroke-dasharray="3 2"' if track.tunnel else ""
    way = way_of(laid)
    shapes = [f"<title>{html.escape(board.name(track))}</title>", *map(_line, way, way[1:])]
    for number, space in enumerate(laid.spaces):
        corners = " ".join(f"{c.real:.1f},{c.imag:.1f}" for c in space.corners())
        shapes.append(f'<polygon points="{corners}" fill="{_FILLS[track.colour]}"{edge}/>')
        if number < track.ferry:
            shapes.append(f'<circle {_at(space.centre, "cx", "cy")} r="3" fill="{_PAPER}"/>')
    return f'<g stroke="{_INK}">{"".join(shapes)}</g>'


def _place(place: Place, *, country: bool) -> str:
    label, fill = place.label, _PAPER if country else _INK
    shapes = [f'<circle {_at(d, "cx", "cy")} r="{CITY_RADIUS}" fill="{fill}"/>' for d in place.dots]
    if label.leader:
        shapes.append(_line(*label.leader))
    for number, (line, width) in enumerate(zip(label.lines, label.line_widths, strict=True)):
        foot = label.centre + 1j * ((number + 0.82) * label.size - label.height / 2)
        shapes.append(
            f'<text {_at(foot)} font-size="{label.size}" textLength="{width:.1f}" stroke="none"'
            f' lengthAdjust="spacingAndGlyphs" fill="{_INK}">{html.escape(line)}</text>'
        )
    return f'<g stroke="{_INK}">{"".join(shapes)}</g>'
