"""A watcher over a rendered table, on a virtual clock."""

from dataclasses import replace

from companion import editions
from companion.camera.frame import Frame
from companion.camera.watcher import GLANCE, Watcher
from companion.sim.photograph.film import Film, Still
from companion.table.sights import Brief

FIVE = ("red", "blue", "green", "yellow", "black")


class Filmed:
    def __init__(self, edition="north-america", players=FIVE, seed=0, size=(1440, 900), **film):
        game = editions.load(edition) if isinstance(edition, str) else edition
        self.board = game.board
        self.film, self.still = Film(self.board, seed, size, **film), Still()
        self.watcher, self.now = Watcher(), 0.0
        self.brief = Brief(self.board, players, game.edition.stations is not None, game=1)
        self.watcher.brief(self.brief)
        # Everything that it has said since this was last emptied.
        self.said = []

    def track(self, route, number=1):
        return self.board.find(tuple(route.split("-")), number=number)[0].id

    def show(self, seconds=1.0, **changes):
        self.still = replace(self.still, **changes)
        for _ in range(round(seconds / GLANCE)):
            self.now += GLANCE
            self.watcher.see(Frame(self.film.shoot(self.still)), self.now)
            self.said.append(self.watcher.sights)
        return self.watcher.sights

    def trains(self, track, colour, spaces=None):
        """Returns the table's trains, with so many of this colour on a track."""
        length = self.board.tracks[track].length
        spaces = length if spaces is None else spaces
        return {**self.still.trains, track: (colour,) * spaces + (None,) * (length - spaces)}

    def place(self, track, colour, spaces=None):
        self.show(GLANCE, hand=self.film.space(track), trains=self.trains(track, colour, spaces))
        return self.show(hand=None)

    def tell(self, **changes):
        self.brief = replace(self.brief, **changes)
        self.watcher.brief(self.brief)
        return self.watcher.sights

    def confirm(self, place, colour):
        return self.tell(owners={**self.brief.owners, place: colour})
