"""The card that lies on the table: scan to join the Wi-Fi, scan to join the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

import segno
from reportlab.lib.colors import HexColor, black
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from segno.helpers import make_wifi_data

_INK, _FAINT = HexColor("#1f3a4d"), HexColor("#5c6670")
# Narrow and short enough to print at full size on US Letter too.
_WIDTH, _MARGIN = 170 * mm, 10 * mm
_HEAD, _ROW, _FOOT = 30 * mm, 92 * mm, 16 * mm
_CODE = 46 * mm
_COLUMN = (_WIDTH - 2 * _MARGIN) / 2


@dataclass(frozen=True)
class Instruction:
    """One QR code, with the same in words for a phone that cannot scan."""

    title: str
    scanned: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Way:
    """The steps that lead to the table over one network, and a note to fill a free column."""

    title: str
    steps: tuple[Instruction, ...]
    note: tuple[str, ...] = ()


def wifi_step(title: str, name: str, password: str | None, *, hidden: bool = False) -> Instruction:
    scanned = make_wifi_data(name, password, "WPA" if password else None, hidden)
    return Instruction(
        title, scanned, (name, f"password {password}" if password else "no password")
    )


def join_card(code: str, ways: Sequence[Way]) -> bytes:
    """Draws the card as a PDF of one page, with room for two ways."""
    pdf = BytesIO()
    page = Canvas(pdf, pagesize=A4, invariant=True)
    page.setTitle("Join the table")
    height = _HEAD + _ROW * len(ways) + _FOOT
    # From here on, the origin is the card's top left corner.
    page.translate((A4[0] - _WIDTH) / 2, (A4[1] + height) / 2)
    page.setStrokeColor(_FAINT)
    page.setLineWidth(0.5)
    page.roundRect(0, -height, _WIDTH, height, 5 * mm)
    page.setFillColor(_INK)
    page.setFont("Helvetica-Bold", 28)
    page.drawString(_MARGIN, -20 * mm, "All aboard")
    _line(page, _MARGIN + _COLUMN * 1.5, -20 * mm, code, "Courier-Bold", 24)
    page.setFillColor(_FAINT)
    _line(page, _MARGIN + _COLUMN * 1.5, -12 * mm, "Table code", "Helvetica", 10)
    for row, way in enumerate(ways):
        _draw_way(page, -_HEAD - row * _ROW, way)
    page.setFillColor(_FAINT)
    footer = "Point a phone’s camera at a square. Anyone with this card can join the table."
    _line(page, _WIDTH / 2, 8 * mm - height, footer, "Helvetica", 10, _WIDTH)
    page.save()
    return pdf.getvalue()


def _draw_way(page: Canvas, top: float, way: Way) -> None:
    page.line(_MARGIN, top, _WIDTH - _MARGIN, top)
    page.setFillColor(_INK)
    page.setFont("Helvetica-Bold", 15)
    page.drawString(_MARGIN, top - 9 * mm, way.title)
    for column, step in enumerate(way.steps):
        middle = _MARGIN + _COLUMN * (column + 0.5)
        page.setFillColor(_INK)
        _line(page, middle, top - 19 * mm, step.title, "Helvetica", 12)
        page.setFillColor(black)
        _draw_code(page, middle - _CODE / 2, top - 26 * mm, step.scanned)
        for number, words in enumerate(step.lines):
            _line(page, middle, top - (81 + 5 * number) * mm, words, "Courier", 11)
    page.setFillColor(_FAINT)
    page.setFont("Helvetica", 11)
    for number, words in enumerate(way.note):
        page.drawString(_MARGIN + _COLUMN + 6 * mm, top - (42 + 5.5 * number) * mm, words)


def _draw_code(page: Canvas, left: float, top: float, scanned: str) -> None:
    rows = segno.make(scanned, micro=False, error="m", encoding="utf-8").matrix
    size = _CODE / len(rows)
    # One path, so that no seams show between the modules.
    path = page.beginPath()
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark:
                path.rect(left + x * size, top - (y + 1) * size, size, size)
    page.drawPath(path, stroke=0, fill=1)


def _line(
    page: Canvas, middle: float, y: float, words: str, font: str, size: float, room: float = _COLUMN
) -> None:
    """Draws a line of text, centred and shrunk to fit."""
    width = stringWidth(words, font, size) + 4 * mm
    page.setFont(font, size * min(1, room / width))
    page.drawCentredString(middle, y, words)
