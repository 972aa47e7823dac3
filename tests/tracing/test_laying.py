"""A shipped map fills an empty draft, and laying it again spares the owner's work."""

import pytest

from companion import editions
from companion.errors import Illegal
from companion.photo.tracing.seen import Laid, LaidCity, LaidTrack
from companion.tracing.laying import lay_job, with_laid
from companion.tracing.starts import new_draft
from tests.tracing.drafts import city, lake

BOARD = editions.load("marklin").board


def laid_at(y, *, sure=True):
    """Everything on one level, with each space's x telling its track and its number."""
    cities = {c.name: LaidCity(point=(n, y), sure=sure) for n, c in enumerate(BOARD.cities)}
    spaces = ([(10 * t.id + n, y, 0) for n in range(t.length)] for t in BOARD.tracks)
    return Laid(cities=cities, tracks=[LaidTrack(spaces=s, sure=sure) for s in spaces], fits=True)


def test_an_empty_draft_gets_the_whole_map():
    draft = with_laid(new_draft("", "marklin"), laid_at(5, sure=False))
    names = {city["id"]: city["name"] for city in draft["cities"]}
    assert {c["name"] for c in draft["cities"] if c["country"]} == BOARD.countries
    assert [
        (names[t["a"]], names[t["b"]], t["colour"], t["spaces"][-1]) for t in draft["tracks"]
    ] == [(t.a, t.b, t.colour, (10 * t.id + t.length - 1, 5, 0)) for t in BOARD.tracks]
    assert not any(thing["sure"] for thing in draft["cities"] + draft["tracks"])


def test_laying_again_keeps_what_the_owner_pinned_added_or_removed():
    draft = with_laid(new_draft("", "marklin"), laid_at(5))
    draft["cities"][0] |= {"x": 77, "pinned": True}
    draft["cities"].append(city(999, "Sylt", 9, 9) | {"pinned": True})
    first, second, longer, removed, beside, turned = draft["tracks"][:6]
    first["pinned"] = True
    longer["spaces"].append((1, 1, 1))
    draft["tracks"].remove(removed)
    turned |= {"a": turned["b"], "b": turned["a"]}
    assert lay_job(draft).pinned == {"Augsburg": (77, 5)}

    again = with_laid(draft, laid_at(6))
    assert [c["name"] for c in again["cities"] if c["y"] != 6] == ["Augsburg", "Sylt"]
    assert [t for t in again["tracks"] if t["spaces"][0][1] != 6] == [first, second, longer, beside]
    assert len(again["tracks"]) == len(BOARD.tracks) - 1
    assert again["tracks"][4]["spaces"][-1] == (50, 6, 0)


def test_what_the_owner_agreed_to_is_doubted_again_only_if_it_moves():
    draft = with_laid(new_draft("", "marklin"), laid_at(5))
    for y, sure in (5, True), (6, False):
        again = with_laid(draft, laid_at(y, sure=False))
        assert {thing["sure"] for thing in again["cities"] + again["tracks"]} == {sure}


def test_a_new_board_has_no_map_to_lay():
    with pytest.raises(Illegal, match="new board"):
        lay_job(lake())
