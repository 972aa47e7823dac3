"""The table in its own words, with a camera over it. The test posts what the camera sees."""

from dataclasses import replace

import pytest

from companion.errors import Illegal
from companion.table.readings import Seen
from companion.table.sights import Sight, Sights
from tests.evening import Evening
from tests.games import FINISH


class BareCamera:
    def __init__(self):
        self.briefs = []
        self.advice = []

    def brief(self, brief):
        self.briefs.append(brief)


class Filmed(Evening):
    """A table whose only sensor is a camera, unless a test wires some tracks."""

    def __init__(self, folder, board="north-america"):
        self.camera = BareCamera()
        self.sights = Sights(board)
        self.is_filming = True
        super().__init__(folder)

    def _boot(self):
        if self.rig.camera is None:
            self.rig.camera, self.rig.wired = self.camera, lambda track: False
        super()._boot()
        self.show(wait=0)

    def spot(self, name):
        """A route is a track's id, and a city is itself."""
        return self.track(name) if "-" in name else name

    def show(self, wait=2, **changes):
        self.sights = replace(self.sights, **changes)
        self.host.read(Seen(self.now, self.sights if self.is_filming else None))
        self.advance(wait)

    def put(self, colour, *names, sure=True, wait=2):
        pieces = dict.fromkeys(map(self.spot, names), Sight(colour, sure))
        self.show(wait, pieces={**self.sights.pieces, **pieces}, busy=False)

    def take_off(self, *names, wait=2):
        gone = set(map(self.spot, names))
        pieces = {place: s for place, s in self.sights.pieces.items() if place not in gone}
        self.show(wait, pieces=pieces, busy=False)

    def reach_in(self, wait=1):
        self.show(wait, busy=True)

    def camera_fails(self):
        self.is_filming = False
        self.show()

    def camera_recovers(self):
        self.is_filming = True
        self.show()

    def owner(self, route):
        return self.state["owners"].get(str(self.track(route)))

    @property
    def asked(self):
        return [question["kind"] for question in self.state["questions"]]


def refusal(table):
    with pytest.raises(Illegal) as refused:
        table.phone("act", FINISH)
    return str(refused.value)


def together(table, **pieces):
    """Shows several new pieces in one sight. Each keyword is a colour."""
    new = {table.spot(n): Sight(c, True) for c, names in pieces.items() for n in names}
    table.show(pieces={**table.sights.pieces, **new}, busy=False)


def meanwhile(table, **pieces):
    table.camera_fails()
    together(table, **pieces)
    table.camera_recovers()
