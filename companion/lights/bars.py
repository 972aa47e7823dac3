"""The strip in a game with no map: a bar for each player, in seat order from the first pixel."""

from companion.lights import rhythms
from companion.lights.canvas import dim
from companion.lights.layers import CELEBRATION_SECONDS, FAINT
from companion.lights.palette import DARK, RGB, Palette
from companion.lights.scene import Scene

# The brightness of the part of a bar that is still to be filled.
EMPTY = 0.06


def bars(scene: Scene, count: int, now: float, palette: Palette) -> list[RGB]:
    if (age := _celebration_age(scene, now)) is not None:
        colours = [palette.player(player) for player in scene.winners]
        waves = (age / 1.5 - pixel / 15 for pixel in range(count))
        return [dim(colours[round(turns) % len(colours)], rhythms.wave(turns)) for turns in waves]
    share = count // max(1, len(scene.progress))
    # A dark pixel parts the bars, where one can be spared.
    length = share - (share > 2)
    pixels: list[RGB] = []
    for player, progress in scene.progress.items():
        levels = _levels(scene, player, progress, length, now)
        pixels += [dim(palette.player(player), level) for level in levels]
        pixels += [DARK] * (share - length)
    return pixels + [DARK] * (count - len(pixels))


def bars_move(scene: Scene, now: float) -> bool:
    return scene.turn is not None or _celebration_age(scene, now) is not None


def _levels(scene: Scene, player: str, progress: float, length: int, now: float) -> list[float]:
    # Only a winner's bar is full, however few pixels it has.
    filled = length if progress >= 1 else min(round(progress * length), length - 1)
    full = FAINT if scene.winners and player not in scene.winners else 1.0
    empty = EMPTY
    if player == scene.turn:
        # The filled part stays the brighter, so the bar can still be read.
        breath = rhythms.wave(now / 2)
        full, empty = 0.5 + 0.5 * breath, EMPTY + 0.14 * breath
    return [full if pixel < filled else empty for pixel in range(length)]


def _celebration_age(scene: Scene, now: float) -> float | None:
    """Returns how long the celebration has run, or None if it is not running."""
    if scene.finished_at is None or not scene.winners:
        return None
    age = max(0.0, now - scene.finished_at)
    return age if age < CELEBRATION_SECONDS else None
