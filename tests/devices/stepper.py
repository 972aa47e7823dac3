"""Steps a driver by hand, on a virtual clock, and keeps what it posts."""

from companion.rules.board import Board, Track
from companion.table.readings import Health, Sensed, Tapped


def board_of(tracks, id_="row"):
    """A row of tracks, of three spaces each."""
    return Board(
        id_, 1.5, (), tuple(Track(n, f"C{n}", f"C{n + 1}", 1, 3, "grey") for n in range(tracks))
    )


class Log:
    def __init__(self):
        self.readings = []

    def post(self, reading):
        self.readings.append(reading)

    @property
    def sensed(self):
        return [r.inputs for r in self.readings if isinstance(r, Sensed)]

    @property
    def tapped(self):
        return [r.uid for r in self.readings if isinstance(r, Tapped)]

    @property
    def problems(self):
        return [r.problem for r in self.readings if isinstance(r, Health)]


class Stepper(Log):
    """`build` makes the driver from a clock."""

    def __init__(self, build):
        super().__init__()
        self.now = 100.0
        self.driver = build(lambda: self.now)

    def step(self):
        pause = self.driver.step(self.post)
        self.now += pause or 0
        return pause

    def run(self, seconds):
        end = self.now + seconds
        while self.now < end:
            if self.step() is None:
                self.now = end
