"""What a mistake taught the box goes when the mistake is put right."""

from random import Random

import pytest

from companion import editions
from companion.errors import NotFound
from companion.rules.corrections import Remove, Replace
from companion.rules.record import Record, play_record
from tests.evening import Evening
from tests.games import FINISH, hold, record

CARDS, MARKLIN = "game-of-trains", "marklin"


@pytest.fixture
def table(tmp_path):
    evening = Evening(tmp_path)
    yield evening
    evening.store.close()


def start(table, edition, *actions):
    raw = Record(**record(*actions, edition=edition, seats=["red", "white"]))
    table.host.start(
        play_record(raw, lambda e: table.host.box_facts.taught(editions.load(e)), Random(1))
    )


def act(table, *actions):
    for action in actions:
        table.phone("act", action)


def teach(card, ability, **more):
    return {"do": "teach", "card": card, "ability": ability, **more}


def abilities(table):
    return table.host.box_facts.known.get(CARDS, {}).get("abilities", {})


def tickets(table):
    deck = table.host.box_facts.taught(editions.load(MARKLIN)).edition.deck
    return {"-".join(sorted(ends)): ticket.points for ends, ticket in deck.items()}


def test_a_removed_ability_gives_way_to_the_one_before_also_after_a_restart(table):
    start(table, CARDS)
    act(table, teach(9, "protect"))
    start(table, CARDS)
    act(table, teach(9, "move-left"), teach(10, "move-left"))
    table.phone("correct", Replace(entry=1, action=teach(9, "move-right")))
    assert abilities(table) == {"9": "move-right", "10": "move-left"}
    table.restart()
    table.phone("correct", Remove(entry=1))
    table.phone("correct", Remove(entry=2))
    table.restart()
    assert abilities(table) == {"9": "protect"}


def test_undoing_a_mistyped_card_forgets_the_ability_that_it_was_given(table):
    start(table, CARDS)
    rows = {"red": [37, 60, 52, 40, 30, 20, 10], "white": [71, 61, 51, 41, 31, 21, 11]}
    act(table, *({"do": "deal", "player": colour, "cars": cars} for colour, cars in rows.items()))
    act(table, {"do": "replace", "player": "red", "position": 4, "card": 5})
    act(table, teach(37, "protect", seen=True))
    table.phone("undo")
    assert abilities(table) == {"37": "protect"}, "the card is still in the train"
    table.phone("undo")
    table.phone("undo")
    assert abilities(table) == table.state["abilities"] == {}


def test_a_ticket_removed_after_reopening_goes_and_corrected_points_come_back(table):
    start(table, MARKLIN)
    act(table, hold("red", "Kiel-Ulm", points=17), hold("red", "Berlin-Kiel", points=6), FINISH)
    start(table, MARKLIN)
    act(table, hold("red", "Kiel-Ulm", points=71), hold("red", "Bremen-Ulm", points=12))
    act(table, hold("white", "Berlin-Kiel"), hold("white", "Berlin-Ulm", points=13), FINISH)
    assert tickets(table) == {"Kiel-Ulm": 71, "Berlin-Kiel": 6, "Bremen-Ulm": 12, "Berlin-Ulm": 13}
    table.restart()
    table.phone("undo")
    reopened = table.host.box_facts
    assert tickets(table) == {"Kiel-Ulm": 17, "Berlin-Kiel": 6}

    act(table, hold("red", "Kiel-Ulm", "release"), hold("red", "Bremen-Ulm", "release"))
    act(table, hold("red", "Hamburg-Ulm", points=15))
    assert table.host.box_facts == reopened, "tickets are secret again"
    act(table, FINISH)
    assert tickets(table) == {"Kiel-Ulm": 17, "Berlin-Kiel": 6, "Berlin-Ulm": 13, "Hamburg-Ulm": 15}


def test_the_game_on_the_table_does_not_bring_back_what_the_owner_deleted(table):
    start(table, CARDS)
    act(table, teach(9, "protect"))
    start(table, CARDS)
    act(table, teach(9, "move-left"))
    table.host.forget_fact(CARDS, "abilities", "9")
    table.restart()
    act(table, teach(10, "protect"))
    table.phone("correct", Remove(entry=1))
    assert abilities(table) == {"10": "protect"}
    act(table, teach(9, "move-right"))
    assert abilities(table)["9"] == "move-right"


def test_a_deleted_ticket_is_not_learnt_again_from_the_points_that_it_filled_in(table):
    start(table, MARKLIN)
    act(table, hold("red", "Kiel-Ulm", points=71), FINISH)
    start(table, MARKLIN)
    act(table, hold("red", "Kiel-Ulm"))
    table.host.forget_fact(editions.load(MARKLIN).teachable.topic, "tickets", "Kiel|Ulm")
    act(table, FINISH)
    assert tickets(table) == {}


def test_a_correction_leaves_what_the_owner_has_entered_since(table):
    start(table, CARDS)
    act(table, teach(9, "protect"))
    table.phone("teach", editions.load(CARDS), {"abilities": {"9": "protect"}})
    table.phone("correct", Remove(entry=1))
    assert abilities(table) == {"9": "protect"}


def test_a_game_started_from_a_record_teaches_as_it_is_played_on(table):
    start(table, CARDS, teach(9, "protect"))
    act(table, teach(10, "move-left"))
    assert abilities(table) == {"9": "protect", "10": "move-left"}


def test_only_facts_can_be_deleted(table):
    start(table, CARDS)
    act(table, teach(9, "protect"))
    for topic in table.host.box_facts.topics.keys() - {CARDS}:
        with pytest.raises(NotFound):
            table.host.forget_fact(topic, "abilities", None)
    assert list(table.host.box_facts.known) == [CARDS]
