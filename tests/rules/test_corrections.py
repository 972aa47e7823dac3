import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import Illegal
from companion.rules.cards import cards_of
from companion.rules.corrections import Insert, Remove, Reorder, Replace
from companion.rules.log import MAX_ENTRIES, Entry, Kind
from companion.rules.match import Conflict, Match
from companion.rules.record import write_record
from companion.rules.views import history, public_view
from tests.games import FINISH, FOUR, SIXES, claim, claims, end_turn, figures, hold, play, replay

TWO = claim("red", "Denver-Omaha"), claim("blue", "El Paso-Houston")


def fixed(match, correction):
    return match.amend(*correction.entries(match))


def order(match):
    return [line["id"] for line in history(match)]


def test_a_correction_only_adds_to_the_log():
    match = play(*TWO)
    removed = fixed(match, Remove(entry=1))
    assert figures(removed) == [0, 15]
    assert removed.log == (*match.log, Entry(Kind.VOID, target=1))


def test_a_claim_can_be_reassigned_inserted_or_moved():
    match = play(*TWO)
    assert figures(fixed(match, Replace(entry=1, action=claim("blue", "Denver-Omaha")))) == [0, 22]
    assert order(fixed(match, Insert(after=0, action=end_turn("red")))) == [3, 1, 2]
    assert order(fixed(match, Reorder(entry=1, after=2))) == [2, 1]


def test_a_removed_entry_still_anchors_others():
    match = fixed(play(*TWO), Remove(entry=1))
    assert order(fixed(match, Insert(after=1, action=end_turn("red")))) == [4, 2]


def test_removing_a_claim_leaves_its_neighbour_on_its_own_track():
    match = play(claim("red", "Dallas-Houston"), claim("blue", "Dallas-Houston"), seats=FOUR)
    (track,) = fixed(match, Remove(entry=1)).status.owners
    assert match.game.board.tracks[track].number == 2


def test_a_correction_that_spoils_a_later_entry_names_it():
    with pytest.raises(Conflict, match=r"Blue claimed El Paso–Houston.*already Red’s"):
        fixed(play(*TWO), Insert(after=1, action=claim("red", "El Paso-Houston")))


def test_no_correction_finishes_the_game():
    with pytest.raises(Illegal, match="cannot finish"):
        fixed(play(*TWO), Replace(entry=2, action=FINISH))


@pytest.mark.parametrize("correction", [Remove(entry=9), Insert(after=9, action=end_turn("red"))])
def test_a_correction_to_no_entry(correction):
    with pytest.raises(Illegal, match="9"):
        fixed(play(*TWO), correction)


def test_undo_takes_the_turn_entered_last_and_passes_over_tickets():
    late = fixed(play(*TWO), Insert(after=0, action=claim("blue", "Dallas-Houston")))
    assert cards_of(late.amend(Entry(Kind.ADD, hold("red", "Boston-Miami")))).entered_last().id == 3


def test_undoing_the_finish_takes_its_rulings_too():
    named = hold("red", "Boston-Miami"), hold("blue", "Boston-Miami")
    match = play(*named, FINISH, hold("red", "Boston-Miami", do="settle"))
    assert order(fixed(match, Remove(entry=cards_of(match).entered_last().id))) == [1, 2]


def test_play_goes_on_from_the_last_sound_entry_of_a_spoilt_log():
    start = play()
    log = [Entry(Kind.ADD, a) for a in (TWO[0], claim("red", "Atlantis-Miami"), TWO[1])]
    broken = Match.open(start.game, start.setup, log)
    assert (figures(broken), len(broken.lost)) == ([7, 0], 2)
    played_on = broken.amend(Entry(Kind.ADD, claim("blue", "Dallas-Houston")))
    reopened = Match.open(start.game, start.setup, played_on.log)
    assert (figures(reopened), reopened.failure) == ([7, 1], None)


def test_a_log_has_a_limit():
    with pytest.raises(Illegal, match="at most 10,000"):
        play().amend(*[Entry(Kind.ADD, end_turn("red"))] * (MAX_ENTRIES + 1))


_entry = st.integers(1, 20)
_route = st.sampled_from(["Dallas-Houston", "Denver-Omaha", "Denver-Santa Fe", "Boston-New York"])
_action = st.builds(claim, st.sampled_from(FOUR), _route)
_correction = st.one_of(
    st.builds(Remove, entry=_entry),
    st.builds(Replace, entry=_entry, action=_action),
    st.builds(Insert, after=st.integers(0, 20), action=_action),
    st.builds(Reorder, entry=_entry, after=_entry),
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(_correction, max_size=25))
def test_after_any_corrections_the_log_and_the_record_replay_to_the_same_state(corrections):
    match = play(*claims("red", *SIXES), seats=FOUR)
    for correction in corrections:
        try:
            match = fixed(match, correction)
        except Illegal:
            continue
    view = public_view(match)
    assert public_view(Match.open(match.game, match.setup, match.log)) == view
    assert public_view(replay(write_record(match))) == view
    placed = sum(match.game.board.tracks[track].length for track in match.status.owners)
    assert placed + sum(figures(match, "trains_left")) == 45 * 4
