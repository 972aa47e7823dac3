"""The colour of each light. Values are what the strip is sent, before its current cap."""

from dataclasses import dataclass

RGB = tuple[int, int, int]

DARK: RGB = (0, 0, 0)


@dataclass(frozen=True)
class Palette:
    """The colour of each player and signal. Change any with `dataclasses.replace`."""

    red: RGB = (255, 0, 0)
    blue: RGB = (0, 50, 255)
    green: RGB = (0, 220, 0)
    yellow: RGB = (255, 190, 0)
    # An LED cannot shine black, and a dim white would pass for the white player's.
    black: RGB = (0, 210, 200)
    white: RGB = (255, 255, 255)
    purple: RGB = (150, 0, 255)

    free: RGB = DARK
    waiting: RGB = (255, 225, 180)
    # Pink says "not here": red or amber would pass for a player's light.
    refused: RGB = (255, 0, 170)
    stray: RGB = (255, 0, 170)
    final_round: RGB = (150, 150, 150)

    def player(self, colour: str) -> RGB:
        light: RGB = getattr(self, colour)
        return light


# Players who can share a table differ in lightness as well as hue.
COLOUR_SAFE = Palette(
    red=(165, 0, 0),
    blue=(0, 0, 200),
    green=(0, 220, 120),
    yellow=(255, 180, 0),
    black=(85, 135, 220),
    purple=(120, 0, 240),
)

PRESETS = {"default": Palette(), "colour-safe": COLOUR_SAFE}
