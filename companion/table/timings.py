"""How long the table waits, in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timings:
    # A sensor must be steady this long to count.
    settle: float = 0.25
    # A placement is fresh this long. After that its tap was forgotten.
    fresh: float = 15.0
    # A tap that came too early or too late may be for trains placed this far from it.
    reach: float = 60.0
    # A card that claimed a track and taps again within this is only repeating itself.
    repeat: float = 5.0
    # Three tracks changing within this are a bump.
    bump: float = 1.0
    # Trains that leave a claimed track within this of another filling may have moved there.
    moved: float = 60.0
    # A tap's candidates light in turn this long.
    choice: float = 30.0
    # A tap waits at most this long for the camera to see what a hand has left.
    camera_lag: float = 3.0
    # Filling a track by hand takes at least this long.
    placing: float = 1.0
    # A free track that is half filled, or out of the camera's sight, is pointed out after this.
    half_filled: float = 10.0
    out_of_sight: float = 30.0
    # Trains that the camera sees and a sensor does not are asked about after this long.
    disagreement: float = 5.0
    # A move begun with stickers is forgotten after a pause this long.
    stickers: float = 20.0
    # Secret stickers are the last tapped card's until a pause this long.
    secret_stickers: float = 8.0
