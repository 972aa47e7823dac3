"""Holds the game on the table, the seats and the devices. Only one thread calls it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from companion import editions
from companion.devices.rig import Rig
from companion.errors import CompanionError, Illegal, OutOfDate, Unavailable
from companion.lights.scene import Scene
from companion.rules.board import Board
from companion.rules.cards import cards_of
from companion.rules.corrections import Correction
from companion.rules.dealing import with_dealer
from companion.rules.game import AnyGame
from companion.rules.match import Match
from companion.rules.schema import Json
from companion.rules.views import public_view
from companion.runtime.as_of import AsOf
from companion.runtime.autoplay import Autoplay
from companion.runtime.box_facts import TaughtFacts
from companion.runtime.finale import Finale
from companion.runtime.hardware import Hardware
from companion.runtime.journal import Journal
from companion.runtime.replay_lights import ReplayLights, replay_lights
from companion.runtime.seating import Seating
from companion.runtime.snapshot import Snapshot, prepare
from companion.runtime.state import NO_MATCH, CameraState, HostView, IdleState, PlayingState, State
from companion.store.facts import Fact
from companion.store.store import Store, StoredGame
from companion.store.summary import result_of
from companion.table import actions, questions
from companion.table.notices import Notices, Tone
from companion.table.readings import (
    CAMERA,
    SENSORS,
    UNDO,
    Health,
    Pressed,
    Reading,
    Seen,
    Sensed,
    Tapped,
)
from companion.table.referee import Referee
from companion.table.table import Table
from companion.table.timings import Timings
from companion.table.views import NO_TABLE, TableView, scene, table_view
from companion.words import sentences, tr
from companion.workshop.workshop import Workshop


def reopen(stored: StoredGame) -> Match:
    game = with_dealer(editions.build(stored.definition), stored.setup.options)
    return Match.open(game, stored.setup, stored.log)


class Host:
    def __init__(
        self,
        store: Store,
        rig: Rig,
        clock: Callable[[], float],
        timings: Timings,
        *,
        workshop: Workshop,
        sim: bool = False,
        power_off: Callable[[], None] = lambda: None,
    ) -> None:
        self.store = store
        self.journal = Journal(store, clock)
        self.game_id: int | None = None
        self.table: Table | None = None
        self.box_facts = TaughtFacts(store.fact(Fact.BOX_FACTS, {}))
        # Starting from the revision keeps the ids growing across a restart.
        self.notices = Notices(self.journal.revision)
        self.seating = Seating(self.journal, self.notices, clock)
        self.faults: dict[str, str] = {}
        if recovery := store.recovery:
            self.faults["recovery"] = recovery
        self.hardware = Hardware(rig, workshop, self.notices, clock, timings.settle)
        # Takes pure work that another thread may do while this one waits for the disk.
        self.meanwhile: Callable[[Callable[[], None]], object] = lambda work: None
        self._autoplay = Autoplay()
        self._finale = Finale()
        self._replay_lights: ReplayLights | None = None
        self._clock = clock
        self._timings = timings
        self._sim = sim
        self._power_off = power_off
        self._remembered: Json | None = None
        self._synced: tuple[Referee, int] | None = None
        self._snapshot: Snapshot | None = None

    @property
    def match(self) -> Match | None:
        return self.table.match if self.table else None

    @property
    def board(self) -> Board | None:
        """The map of the game on the table."""
        return self.match.game.board if self.match else None

    @property
    def due(self) -> float | None:
        times = (
            self.journal.due,
            self.notices.due,
            self.seating.presence.due,
            self.hardware.due,
            self._autoplay.due,
            self._finale.due,
            self._replay_lights.until if self._replay_lights else None,
            self.table.due if self.table else None,
        )
        return min((time for time in times if time is not None), default=None)

    def resume(self) -> None:
        game = self.store.fact(Fact.CURRENT_GAME)
        if game is None:
            self.hardware.connect(None)
            return
        try:
            stored = self.store.game(game)
            match = reopen(stored)
        except CompanionError as error:
            self.faults["game"] = sentences(
                tr("The last game is kept, but could not be opened."), error
            )
            self.hardware.connect(None)
            return
        self.table = self._lay_table(game, match, stored.trains)
        self.game_id, self._finale = game, Finale(match)
        self.seating.serve(game, self.table.referee, self.seating.seats)

    def read(self, reading: Reading) -> None:
        match reading:
            case Sensed(at, inputs):
                self.hardware.sense(at, inputs)
            case Seen(at, sights):
                self.hardware.camera.see(at, sights)
            case Tapped(at, uid):
                self.hardware.tap(at, uid)
            case Pressed(at, button):
                self._pressed(at, button)
            case Health(_, device, None):
                self.faults.pop(device, None)
            case Health(at, device, str(problem), only_partly):
                self.faults[device] = problem
                if device == SENSORS and not only_partly:
                    self.hardware.lose_sensors(at)

    def advance(self, now: float) -> None:
        self.journal.advance(now)
        self.notices.advance(now)
        self.seating.presence.advance(now)
        self.hardware.advance(now)
        if self.table:
            self.table.advance(now)
            self._autoplay.advance(self.table, now)
            self._finale.follow(self.table.match, now, self.journal.revision)
        if self._replay_lights and (now >= self._replay_lights.until or self._lights_are_busy()):
            self._replay_lights = None

    def snapshot(self) -> Snapshot:
        """Updates the lights and sounds, and returns a snapshot: the last one, if unchanged."""
        table = table_view(self.table) if self.table else NO_TABLE
        self.hardware.show(self._scene(), asking=bool(table["questions"]))
        self._remember_trains()
        # A slow-write warning used up a revision, so the state then counts as changed.
        state, seats, last = self._state(table), self.seating.seats, self._snapshot
        if last and last.public == state and last.match is self.match and last.seats == seats:
            return last
        state["revision"] = self.journal.next_revision()
        self._snapshot = Snapshot(state, self.match, seats)
        return self._snapshot

    def start(self, match: Match, earlier: Json | None = None, resumed: int | None = None) -> None:
        """Puts a game on the table.

        If it is resumed, `earlier` is the table's memory of it, and `resumed` its id until now.
        """
        # Keep only the evidence for its doubts: the trains have moved since.
        memory = {"evidence": earlier.get("evidence")} if earlier else None
        try:
            with self.journal.writing(moves_game=True) as writer:
                game = writer.add_game(match.game.definition, match.setup)
                writer.add_entries(game, match.log, 0)
                writer.set_result(game, result_of(match))
                writer.set_fact(Fact.CURRENT_GAME, game)
                writer.forget_fact(Fact.RECOVERY)
                writer.forget_fact(Fact.RECOVERY_WORDING)
                seats = self.seating.for_game(match, resumed, writer)
                table = self._lay_table(game, match, memory)
                # Saved with the game, or a power cut would turn leftovers into claims.
                writer.set_trains(game, table.referee.remember())
        except Unavailable:
            self.hardware.connect(self.table)
            raise
        self._tell_of_change(match)
        self.game_id, self.table = game, table
        self.seating.serve(game, table.referee, seats)
        self._finale, self._replay_lights = Finale(match), None
        self.faults.pop("game", None)
        self.faults.pop("recovery", None)
        self.notices.current = [n for n in self.notices.current if n.tone is Tone.ANNOUNCEMENT]

    def announce(self, words: str) -> None:
        self.notices.say(Tone.ANNOUNCEMENT, words, self._clock())

    def act(self, action: object, token: str | None = None) -> None:
        table = self._playing()
        self.seating.hear(token)
        self.seating.check_sender(table.match, action, token)
        colours = table.match.setup.colours
        unready = tuple(colour for colour in self.seating.seats.unready if colour in colours)
        actions.act(table, action, self._clock(), unready)
        self.seating.after_action(table.match, action, token)

    def rename(self, typed: str, name: str) -> None:
        self.seating.rename(self._playing().referee, typed, name)

    def undo(self, revision: int | None = None, turn: str | None = None) -> None:
        """Takes back the turn entered last. It is refused if `revision` or `turn` is stale."""
        table = self._playing()
        self.journal.check_unmoved(revision)
        if turn not in (None, self._undo_turn()):
            raise OutOfDate(tr("That is no longer the last turn. Check the history first."))
        table.referee.undo(self._clock())

    def correct(self, correction: Correction) -> None:
        self._playing().referee.correct(correction, self._clock())

    def answer(self, question: str, answer: str) -> None:
        questions.answer(self._playing(), question, answer, self._clock())

    def play_finale(self) -> None:
        self._playing()
        self._finale.play(self._clock(), self.journal.revision)

    def skip_finale(self) -> None:
        self._finale.skip(self._clock())

    def light_replay(self, match: Match, after: int) -> None:
        """Lights a stored game as it stood after that entry."""
        if why := self._lights_are_busy():
            raise Illegal(why)
        lit = self.hardware.lit_map
        self._replay_lights = replay_lights(match, after, lit, self._replay_lights, self._clock())

    def teach(self, game: AnyGame, lesson: Json) -> None:
        self._keep_facts(self.box_facts.after_lesson(game, lesson))

    def forget_fact(self, topic: str, section: str, key: str | None) -> None:
        """Deletes what was taught. The game on the table keeps it, so its history still replays."""
        self._keep_facts(self.box_facts.without(topic, section, key))

    def take_seat(self, typed: str, name: str | None, held: str | None, *, take_over: bool) -> str:
        return self.seating.sit(typed, name, held, take_over=take_over)

    def _keep_facts(self, facts: TaughtFacts) -> None:
        with self.journal.writing() as writer:
            writer.set_fact(Fact.BOX_FACTS, facts.topics)
        self.box_facts = facts

    def _tell_of_change(self, coming: Match) -> None:
        """Announces a dispute in the game that leaves the table, and the marks on the next."""
        sheet = public_view(self.match)["sheet"] if self.match else None
        if sheet and sheet["disputes"]:
            self.announce(
                tr(
                    "Game {game} still has a disputed ticket. Settle it under Past games.",
                    game=self.game_id,
                )
            )
        for mark in public_view(coming).get("marks", ()):
            self.announce(mark["text"])

    def _playing(self) -> Table:
        if self.table is None:
            raise Illegal(tr("No game is being played. Start one first."))
        return self.table

    def _undo_turn(self) -> str | None:
        """Names the turn that undo would take back. Correcting that turn gives it a new name."""
        match = self.match
        if match is None or (last := cards_of(match).entered_last()) is None:
            return None
        source = next(s.slot.source for s in reversed(match.steps) if s.slot.id == last.id)
        return f"{self.game_id}-{source}"

    def _lay_table(self, game: int, match: Match, memory: Json | None) -> Table:
        save = partial(self._save, game)
        referee = Referee(match, self.notices, save, self._timings, memory, self._clock())
        table = Table(referee, self._timings, momentary=self.hardware.rig.momentary)
        self.hardware.connect(table)
        return table

    def _save(self, game: int, match: Match) -> None:
        referee = self._playing().referee
        before, facts = referee.match, self.box_facts.after_playing(referee.match, match)
        with self.journal.writing(moves_game=True) as writer:
            writer.on_commit(lambda: self.meanwhile(partial(prepare, match, self.seating.seats)))
            writer.add_entries(game, match.log, len(before.log))
            # In the same transaction, or a power cut could turn a guess into a fact.
            if not self._is_synced(referee):
                writer.set_trains(game, referee.remember())
            if match.finished or before.finished:
                writer.set_result(game, result_of(match))
            if facts != self.box_facts:
                writer.set_fact(Fact.BOX_FACTS, facts.topics)
        self.box_facts, self._synced = facts, (referee, referee.evidence.lasting_version)

    def _is_synced(self, referee: Referee) -> bool:
        """Whether the evidence from taps and answers has been fsynced."""
        return self._synced == (referee, referee.evidence.lasting_version)

    def _remember_trains(self) -> None:
        if self.game_id is None or self.table is None or self.store.failing:
            return
        referee = self.table.referee
        memory = referee.remember()
        if memory == self._remembered and self._is_synced(referee):
            return
        # Train positions alone need no fsync, since the sensors report them again.
        write = self.journal.writing_unsynced if self._is_synced(referee) else self.journal.writing
        with suppress(Unavailable):
            with write() as writer:
                writer.set_trains(self.game_id, memory)
            self._remembered, self._synced = memory, (referee, referee.evidence.lasting_version)

    def _pressed(self, at: float, button: str) -> None:
        self.advance(at)
        try:
            if button == UNDO:
                self.undo()
            else:
                self._power_off()
                words = tr(
                    "Shutting down. The game is saved; unplug when the Pi’s light is steady."
                )
                self.notices.say(Tone.ANNOUNCEMENT, words, at)
        except CompanionError as refusal:
            self.notices.say(Tone.REFUSED, str(refusal), at)
        else:
            self.hardware.rig.sound(accepted=True)
            self.advance(at)

    def _lights_are_busy(self) -> str | None:
        if self.table and not self.table.match.finished:
            return tr("A game is under way, and the lights are showing it.")
        return tr("The lights are showing the finale.") if self._finale.playing else None

    def _scene(self) -> Scene:
        if self._replay_lights:
            return self._replay_lights.scene
        return self._finale.staged(scene(self.table)) if self.table else Scene()

    def _camera(self) -> CameraState | None:
        if self.hardware.rig.camera is None:
            return None
        return {"following": self.hardware.camera.is_following, "trouble": self.faults.get(CAMERA)}

    def _state(self, table: TableView) -> State:
        faults = [*self.store.warnings, *self.faults.values(), *self._autoplay.warnings]
        common: HostView = {
            # First, so that a stream's reader can find it without parsing the rest.
            "revision": self.journal.revision,
            **table,
            "game": self.game_id,
            "as_of": str(AsOf.of(self.game_id, self.match)),
            "undo_turn": self._undo_turn(),
            "warnings": [*faults, *self.hardware.warnings, *table["warnings"]],
            "notices": self.notices.view(),
            "finale": self._finale.view() if self.table else None,
            "seats": self.seating.view(),
            "sim": self._sim,
            "camera": self._camera(),
        }
        if self.match is None:
            return IdleState(**common, **NO_MATCH)
        return PlayingState(**common, **public_view(self.match))
