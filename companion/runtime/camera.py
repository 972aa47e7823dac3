"""Passes the camera's sights to the table, and tells the camera what is known of the game."""

from collections.abc import Mapping

from companion.devices.rig import Rig
from companion.errors import Illegal
from companion.photo.reading import TRACE_IT
from companion.rules.game import AnyGame
from companion.table.sights import Brief, Place, Sights
from companion.table.table import Table
from companion.words import sentences, shipped_text, tr


class CameraLink:
    """The runtime's side of the camera. With no camera on the rig, it does nothing."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._table: Table | None = None
        # The latest sights, of whichever board it was told to watch.
        self.sights: Sights | None = None
        # What it was last told.
        self.brief: Brief | None = None
        self._chosen: Brief | None = None
        # Counts the games on the table, which is all that the camera needs to tell them apart.
        self._games = 0
        self._briefed: object = None

    @property
    def why_unused(self) -> str | None:
        """Says why it cannot follow the game being played, if that is so."""
        match = self._table.match if self._rig.camera and self._table else None
        if match is None or match.finished or match.game.is_measured:
            return None
        edition = shipped_text(match.game.box.title)
        if not match.game.board:
            return tr("{edition} has no board for the camera to watch.", edition=edition)
        return tr(
            "The camera cannot follow {edition}, because its map has not been measured. "
            "Enter claims on a phone, and trace the board from a photo for next time.",
            edition=edition,
        )

    @property
    def warnings(self) -> list[str]:
        # Nobody expects it to follow a card game.
        why = self._table and self._table.match.game.board and self.why_unused
        return [why] if why else []

    def connect(self, table: Table | None, now: float) -> None:
        """Gives a new game the latest sights, so that it knows which trains were there before."""
        self._table, self._chosen = table, None
        self._games += 1
        if table:
            table.see(now, self.sights)

    def see(self, at: float, sights: Sights | None) -> None:
        self.sights = sights
        if self._table:
            self._table.see(at, sights)

    def choose(self, game: AnyGame) -> None:
        """Has the camera watch this edition's map, for setting it up, until a game begins."""
        if game.board is None or not game.is_measured:
            why = tr(
                "The camera cannot follow {edition}: it has no measured map.",
                edition=shipped_text(game.box.title),
            )
            raise Illegal(sentences(why, game.board and TRACE_IT))
        if self.is_following and self._table and self._table.referee.board.id != game.board.id:
            raise Illegal(tr("The camera is following the game on the table, on another map."))
        self._chosen = Brief(game.board, game.box.colours)

    def update(self) -> None:
        """Briefs the camera afresh, if the game or its evidence has changed."""
        camera, table, game = self._rig.camera, self._table, self._games
        if camera is None:
            return
        # Matches are compared by their logs' lengths, which is quicker.
        known = table and (len(table.match.log), table.referee.evidence.version)
        if (state := (game, known, id(self._chosen))) == self._briefed:
            return
        self._briefed, brief = state, None if self.is_following else self._chosen
        if brief is None and table and table.camera:
            match = table.match
            has_stations, owners = match.status.has_stations, _confirmed(table)
            brief = Brief(table.referee.board, match.setup.colours, has_stations, game, owners)
        self.brief = brief
        camera.brief(brief)

    @property
    def is_following(self) -> bool:
        """Whether it watches the game on the table."""
        return bool(self._table and self._table.camera and not self._table.match.finished)


def _confirmed(table: Table) -> Mapping[Place, str]:
    """Picks the claims from which colours may be learnt: seen, and in no doubt."""
    owners, looks = table.referee.owners, table.referee.evidence.looks
    doubted = {*table.claiming.unconfirmed, *looks.disputed(owners)}
    return {p: owner for p, owner in owners.items() if looks.standing(p) and p not in doubted}
