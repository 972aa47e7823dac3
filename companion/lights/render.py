"""What the strip shows at one moment."""

from companion.lights.canvas import Canvas, Frame
from companion.lights.layers import STACK
from companion.lights.palette import Palette
from companion.lights.scene import Scene


def render(scene: Scene, now: float, palette: Palette) -> Frame:
    """Paints a frame: for each track id, one colour a space, from the track's `a` to its `b`.

    A track that is left out is dark.
    """
    if scene.board is None:
        return {}
    canvas = Canvas(scene.board, palette)
    for layer in STACK:
        layer.paint(canvas, scene, now)
    return canvas.frame


def is_still(scene: Scene, now: float) -> bool:
    """Returns True only when every later frame of this scene equals the one at `now`."""
    return scene.board is None or not any(layer.moves(scene, now) for layer in STACK)
