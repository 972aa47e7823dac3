"""Corrections, and the log entries by which they undo, remove, replace, insert or move actions."""

from abc import abstractmethod
from itertools import compress
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from companion.errors import Illegal
from companion.rules.cards import cards_of
from companion.rules.game import Line, Role, parse_action
from companion.rules.log import Entry, Kind
from companion.rules.match import Match, Move
from companion.rules.schema import Json, Model
from companion.words import listed, sentences, tr, trn

MAX_TOGETHER = 1000
# With more changes than this, an announcement counts them and leaves the words to the history.
_QUOTED = 3


def undoing(match: Match, last: Move) -> list[Entry]:
    """Lists the entries that undo a move, with its parts and whatever else must go too."""
    moves = cards_of(match).undone_with(last)
    ids = [target for move in moves for target in with_its_parts(match, move)]
    return [Entry(Kind.VOID, target=target) for target in ids]


def check_correctable(match: Match) -> None:
    if why := cards_of(match).why_uncorrectable:
        raise Illegal(why)


def with_its_parts(match: Match, move: Move) -> list[int]:
    """Lists the ids of a move and of whatever depends on it, such as a claim's passenger."""
    ids = [move.id]
    moves = match.moves()
    next(earlier for earlier in moves if earlier.id == move.id)
    for later in moves:
        role, same_player = later.action.role, later.action.by == move.action.by
        if move.action.role is Role.FINISH and role is Role.RULING:
            ids.append(later.id)
        elif move.action.role is Role.TURN and same_player:
            if role is Role.TURN:
                break
            if role is Role.PART_OF_TURN:
                ids.append(later.id)
    return ids


class Fix(Model):
    """The base class of corrections."""

    @abstractmethod
    def entries(self, match: Match) -> list[Entry]: ...


class Remove(Fix):
    """A correction that takes back an entry, with its parts."""

    fix: Literal["remove"] = "remove"
    entry: StrictInt

    def entries(self, match: Match) -> list[Entry]:
        ids = with_its_parts(match, match.move(self.entry))
        return [Entry(Kind.VOID, target=target) for target in ids]

    def words(self, before: Match, after: Match) -> str:
        return tr("Taken back: {move}.", move=_words(before, self.entry))


class Replace(Fix):
    """A correction that replaces an entry's action. With `after`, it also moves the entry."""

    fix: Literal["replace"] = "replace"
    entry: StrictInt
    action: Json
    after: StrictInt | None = None

    def entries(self, match: Match) -> list[Entry]:
        replaced = Entry(Kind.REPLACE, _not_a_finish(match, self.action), target=self.entry)
        if self.after is None:
            return [replaced]
        return [replaced, *Reorder(entry=self.entry, after=self.after).entries(match)]

    def words(self, before: Match, after: Match) -> str:
        was, now = (match.line(match.move(self.entry)) for match in (before, after))
        return tr(
            "Corrected: “{old}” is now “{new}”.", old=was.text, new=told_apart(after, was, now)
        )


class Insert(Fix):
    """A correction that adds an action. With no `after`, the action goes last."""

    fix: Literal["insert"] = "insert"
    # An entry, or 0 for the start.
    after: StrictInt | None = None
    action: Json

    def entries(self, match: Match) -> list[Entry]:
        return [Entry(Kind.ADD, _not_a_finish(match, self.action), after=self.after)]

    def words(self, before: Match, after: Match) -> str:
        return tr("Added to the history: {move}.", move=_words(after, len(before.log) + 1))


class Reorder(Fix):
    """A correction that moves an entry, with its parts, to follow another."""

    fix: Literal["move"] = "move"
    entry: StrictInt
    after: StrictInt

    def entries(self, match: Match) -> list[Entry]:
        ids = with_its_parts(match, match.move(self.entry))
        return [
            Entry(Kind.MOVE, target=target, after=after)
            for target, after in zip(ids, [self.after, *ids], strict=False)
        ]

    def words(self, before: Match, after: Match) -> str:
        return tr("Moved in the history: {move}.", move=_words(after, self.entry))


Single = Remove | Replace | Insert | Reorder


class Together(Fix):
    """Several corrections, all made or none. Only the history that they leave has to be legal.

    Each names entries of the history as it was before any of them.
    """

    fix: Literal["together"] = "together"
    fixes: Annotated[
        tuple[Annotated[Single, Field(discriminator="fix")], ...],
        Field(min_length=1, max_length=MAX_TOGETHER),
    ]
    source: Literal["photo"] | None = None

    def entries(self, match: Match) -> list[Entry]:
        entries = [entry for fix in self.fixes for entry in fix.entries(match)]
        # Voids go last and once each, since two fixes may void one entry, such as a passenger's.
        voids = {entry.target: entry for entry in entries if entry.kind is Kind.VOID}
        return [*(entry for entry in entries if entry.kind is not Kind.VOID), *voids.values()]

    def words(self, before: Match, after: Match) -> str:
        was, now = ({move.id: move for move in match.moves()} for match in (before, after))
        edited = {fix.entry for fix in self.fixes if isinstance(fix, Replace | Reorder)}
        added = [after.line(now[id_]).text for id_ in now if id_ not in was]
        corrected = [after.line(now[id_]).text for id_ in now if id_ in edited]
        removed = [before.line(was[id_]).text for id_ in was if id_ not in now]
        if len(added) + len(corrected) + len(removed) > _QUOTED:
            return self._in_numbers(len(added), len(corrected), len(removed))
        return sentences(
            tr("Put right from a photo.") if self.source else tr("Put right."),
            *(tr("Added: {move}.", move=move) for move in added),
            *(tr("Corrected: {move}.", move=move) for move in corrected),
            *(tr("Taken back: {move}.", move=move) for move in removed),
        )

    def _in_numbers(self, added: int, corrected: int, removed: int) -> str:
        counts = (
            trn("{n} move added", "{n} moves added", added),
            trn("{n} move corrected", "{n} moves corrected", corrected),
            trn("{n} move taken back", "{n} moves taken back", removed),
        )
        changes = listed(compress(counts, (added, corrected, removed)))
        if self.source:
            return tr("Put right from a photo: {changes}.", changes=changes)
        return tr("Put right: {changes}.", changes=changes)


Correction = Annotated[Single | Together, Field(discriminator="fix")]


def told_apart(match: Match, was: Line, now: Line) -> str:
    """Returns a corrected line's text, naming its track if that is all that changed."""
    board = match.game.board
    if board and was.text == now.text and was.tracks != now.tracks and len(now.tracks) == 1:
        return tr(
            "{move}, on track {number}", move=now.text, number=board.tracks[now.tracks[0]].number
        )
    return now.text


def _words(match: Match, move_id: int) -> str:
    return match.line(match.move(move_id)).text


def _not_a_finish(match: Match, action: Json) -> Json:
    if parse_action(match.game, action).role is Role.FINISH:
        raise Illegal(tr("A correction cannot finish the game, because that shows every secret."))
    return action
