"""The table in its own words, on a virtual clock: the real host, rules, store and lights."""

from companion.devices.wiring import Wiring
from companion.lights.bars import bars
from companion.lights.palette import DARK, Palette
from companion.lights.render import render
from companion.lights.scene import Scene
from companion.runtime.host import Host
from companion.store.store import Store
from companion.table.readings import SENSORS, Health, Sensed, Tapped
from companion.table.timings import Timings
from companion.workshop.plan import Parts
from companion.workshop.workshop import Workshop
from tests.games import play


class BareRig:
    """A rig with no threads: the test posts its readings."""

    def __init__(self):
        self.cards = {c: c for c in ("red", "blue", "green", "yellow", "black", "white")}
        self.inputs = frozenset()
        self.scene = Scene()
        self.momentary = False
        self.camera = None
        self.signal = None
        self.sounds = []
        self.comes_wired = True
        self.wired = lambda track: True

    def fit(self, board, learnt=None):
        if board is None or learnt or not self.comes_wired:
            return learnt
        whole = Wiring.in_order(board)
        sensors = {n: t for n, t in whole.sensors.items() if self.wired(board.tracks[t])}
        return Wiring(sensors, whole.pixels, whole.pixel_count)

    def sensed(self):
        return self.inputs

    def sound(self, *, accepted):
        self.sounds.append("accepted" if accepted else "refused")

    def show(self, scene, signal=None):
        self.scene, self.signal = scene, signal


class Evening:
    def __init__(self, folder, parts=None):
        """With `parts`, the board has those, and its wiring is yet to be learnt."""
        self.workshop = Workshop(folder, lambda board: parts or Parts())
        self.folder = folder
        self.now = 1000.0
        self.rig = BareRig()
        self.rig.comes_wired = parts is None
        self._boot()

    def _boot(self):
        self.store = Store(self.folder)
        self.host = Host(self.store, self.rig, lambda: self.now, Timings(), workshop=self.workshop)
        self.host.resume()
        self.advance(0)

    def restart(self, meanwhile=lambda: None):
        self.store.close()
        meanwhile()
        # The monotonic clock starts again at a boot.
        self.now = 5.0
        self._boot()

    def start(self, *actions, **setup):
        self.host.start(play(*actions, **setup))
        self.advance(2)

    def advance(self, seconds):
        self.host.advance(self.now)
        self.run_until(self.now + seconds)
        self.state = self.host.snapshot().public

    def run_until(self, end):
        """Wakes the host only when it asks to be woken, as the game loop does."""
        while (due := self.host.due) is not None and due <= end:
            self.now = max(self.now, due)
            self.host.advance(self.now)
        self.now = end

    def track(self, route):
        """ "Dallas-Houston#2" is the second of two."""
        cities, _, number = route.partition("#")
        return self.host.table.referee.board.find(cities.split("-"), None, int(number or 1))[0].id

    def sense(self, inputs, wait):
        self.rig.inputs = frozenset(inputs)
        self.host.read(Sensed(self.now, self.rig.inputs))
        self.advance(wait)

    def place(self, *routes, wait=1.5):
        self.sense(self.rig.inputs | set(map(self.track, routes)), wait)

    def lift(self, *routes, wait=1.5):
        self.sense(self.rig.inputs - set(map(self.track, routes)), wait)

    def tap(self, player, wait=1.5):
        self.host.read(Tapped(self.now, player))
        self.advance(wait)

    def play(self, player, route):
        self.place(route)
        self.tap(player)

    def sensors_fail(self):
        self.host.read(Health(self.now, SENSORS, "The chain is cut."))
        self.advance(1)

    def phone(self, command, *args, **more):
        """Like the game loop, it brings the host up to date before and after."""
        self.host.advance(self.now)
        try:
            return getattr(self.host, command)(*args, **more)
        finally:
            self.advance(0)

    def question(self, kind):
        return next((q for q in self.state["questions"] if q["kind"] == kind), None)

    def answer(self, kind, answer):
        self.phone("answer", self.question(kind)["id"], str(answer))

    @property
    def totals(self):
        return [player["total"] for player in self.state["players"]]

    @property
    def waiting(self):
        return ["-".join(track["route"]) for track in self.state["waiting"]]

    @property
    def turns(self):
        return [line["text"] for line in self.state["history"]]

    @property
    def said(self):
        return self.state["notices"][-1]["text"]

    def light(self, route, later=0.0):
        frame = render(self.rig.scene, self.now + later, Palette())
        return frame.get(self.track(route), (DARK,))[0]

    def strip(self, later=0.0):
        """The pixels, in a game with no map."""
        return bars(self.rig.scene, self.rig.signal.count, self.now + later, Palette())

    def colours(self, route, seconds=3):
        """Every colour that the track's first pixel takes from now on."""
        return {self.light(route, tick / 40) for tick in range(int(seconds * 40))}
