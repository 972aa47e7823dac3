"""Draws the wiring diagrams from the pin table. Run `python -m hardware.diagrams`."""

from pathlib import Path

from hardware.diagrams import chain, devices

FOLDER = Path(__file__).parent.parent / "images"
SHEETS = (
    devices.header,
    chain.sensor,
    chain.chain,
    chain.buffer,
    chain.hub,
    devices.reader,
    devices.strip,
    devices.buttons,
)


def drawn() -> dict[str, str]:
    """Draws each diagram as SVG, keyed by the name of its file."""
    return {f"{sheet.__name__}.svg": sheet().svg() for sheet in SHEETS}
