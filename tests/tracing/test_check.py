"""Each finding points at its city, track, ticket or rule, and speaks of no file."""

import re
from random import Random

import pytest

from companion import editions, languages
from companion.tracing.check import check
from companion.tracing.starts import new_draft
from companion.words import translated
from tests.tracing.drafts import city, draft_of, lake, track

FILE_WORDS = re.compile(r"\.csv|\.toml|\brows?\b|column|\bline\b|_|\[|file", re.IGNORECASE)
ONE_MORE = [(204, 124, 90)]


def changed(part, index, **values):
    draft = lake()
    (draft[part] if index is None else draft[part][index]).update(values)
    return draft


def added(part, *things):
    return lake() | {part: lake()[part] + list(things)}


def found(findings):
    return [(" ".join(map(str, one["place"].values())), one["text"]) for one in findings]


def test_sound_boards_have_no_findings():
    europe = draft_of(editions.load("europe"))
    assert check(lake()) == ([], [])
    assert check(europe | {"based_on": "europe", "tickets": None}) == ([], [])


MISTAKES = [
    (changed("cities", 1, name=" "), "city 2", "no name"),
    (changed("cities", 1, name="Where?"), "city 2", "cannot be a name"),
    (changed("cities", 1, name="# 1"), "city 2", "cannot be a name"),
    (changed("cities", 1, name='="x"'), "city 2", "cannot be a name"),
    (changed("cities", 1, name="x" * 41), "city 2", "40 letters"),
    (changed("cities", 2, name="ASH"), "city 3", "Two places are called Ash"),
    (added("cities", city(4, "Far", 900, 50)), "city 4", "Far is off the board"),
    (added("cities", city(4, "Twin", 101, 101)), "city 4", "Twin lies on top of Ash"),
    (changed("tracks", 2, spaces=[]), "track 13", "Birch–Cedar: A track has 1 to 9"),
    (changed("tracks", 2, spaces=ONE_MORE * 10), "track 13", "1 to 9"),
    (changed("tracks", 2, spaces=ONE_MORE * 2), "track 13", "on top of"),
    (changed("tracks", 2, spaces=[(204, 124, 0), (300, 152, 0)]), "track 13", "too far from"),
    (changed("tracks", 0, a=2, b=1), "track 11", "wrong end"),
    (changed("tracks", 2, ferry=3), "track 13", "one locomotive for each space"),
    (changed("tracks", 2, colour="mauve"), "track 13", "no track colour “mauve”"),
    (changed("tracks", 0, b=99), "track 11", "Ash–?: One of its cities has been deleted"),
    (changed("tracks", 0, b=1), "track 11", "to itself"),
    (changed("tickets", 0, points=0), "ticket 0", "Ash–Cedar: A ticket is worth 1 to"),
    (changed("tickets", 0, b=99), "ticket 0", "deleted"),
    (changed("tickets", 0, deck="?"), "ticket 0", "cannot be a name"),
    (changed("cities", 1, country=True), "ticket 0", "no way leads through a country"),
    (added("tickets", {"a": 3, "b": 1, "points": 2, "deck": ""}), "ticket 1", "two tickets"),
    (added("tickets", *lake()["tickets"] * 200), "tickets", "at most 200"),
    (lake() | {"title": ""}, "rule title", "title"),
    (changed("rules", None, about="x" * 201), "rule about", "200 letters"),
    (changed("rules", None, trains=2), "rule trains", "5 to 200 trains"),
    (changed("rules", None, colours=["red"]), "rule colours", "at least two"),
    (changed("rules", None, bonuses={"stations-left": 3}), "rule bonuses", "needs stations"),
    (changed("rules", None, tie_breaks=["luck"]), "rule tie_breaks", "tie-break"),
    (changed("rules", None, stations={"each": 9, "unbuilt_points": 4}), "rule stations", "1 to 3"),
    (
        draft_of(editions.load("europe")) | {"rules": {"trains": 200}, "based_on": "europe"},
        "rule trains",
        "On this map",
    ),
]


@pytest.mark.parametrize(("draft", "place", "words"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_one_slip_is_one_mistake_at_its_place(draft, place, words):
    mistakes = check(draft).mistakes
    ((at, text),) = found(mistakes)
    assert (at, words in text, FILE_WORDS.search(text)) == (place, True, None), text
    assert found(translated(mistakes, languages.language("de")))[0][1] != text


def test_a_track_that_scores_nothing_is_pointed_at():
    mistakes = found(check(changed("rules", None, track_points=[1, 2])).mistakes)
    assert [place for place, _ in mistakes] == ["track 11", "track 12"]


CROSSED = added("cities", city(4, "West", 160, 138), city(5, "East", 250, 138))
CROSSED["tracks"].append(track(14, 4, 5, [(185, 138, 0), (225, 138, 0)]))
WARNINGS = [
    (changed("cities", 0, sure=False), "city 1", "Ash is still marked as unsure"),
    (changed("tracks", 1, sure=False), "track 12", "Ash–Birch is still marked as unsure"),
    (added("cities", city(4, "Lone", 400, 300)), "city 4", "No route reaches Lone"),
    (changed("tracks", 1, spaces=[(135, 105, 0), (165, 105, 0)]), "track 12", "differ in length"),
    (CROSSED, "track 13", "Birch–Cedar and West–East overlap"),
    (lake() | {"tickets": []}, "tickets", "There are no tickets"),
]


@pytest.mark.parametrize(("draft", "place", "words"), WARNINGS, ids=[w[2] for w in WARNINGS])
def test_a_doubt_is_a_warning_at_its_place(draft, place, words):
    mistakes, warnings = check(draft)
    ((at, text),) = found(warnings)
    assert (mistakes, at, words in text) == ([], place, True)


def test_a_shipped_map_says_how_it_has_been_changed():
    draft = draft_of(editions.load("europe"), "europe")
    next(track for track in draft["tracks"] if track["colour"] == "red")["colour"] = "blue"
    ((place, text),) = found(check(draft).warnings)
    assert (place, "differs from the shipped Ticket to Ride: Europe map" in text) == (
        "tracks",
        True,
    )
    next(city for city in draft["cities"] if city["name"] == "Wien")["name"] = "Beč"
    ((place, text),) = found(check(draft).mistakes)
    assert (place, "no city “Wien”" in text, "own tickets" in text) == ("tickets", True, True)


def test_a_map_that_is_not_laid_yet_lacks_only_its_cities():
    assert [place for place, _ in found(check(new_draft("", "marklin")).mistakes)] == ["cities"]


@pytest.mark.parametrize("seed", range(60))
def test_no_muddle_is_told_in_files_and_rows(seed):
    dice, draft = Random(seed), lake()
    for _ in range(dice.randint(1, 5)):
        other = dice.choice(MISTAKES[:-1] + WARNINGS)[0]
        part = dice.choice(["cities", "tracks", "tickets", "rules"])
        draft[part] = other[part] if other[part] != lake()[part] else draft[part]
    for part in "cities", "tracks":
        draft[part] = dice.sample(
            draft[part], dice.randint(len(draft[part]) // 2, len(draft[part]))
        )
    ids = {"city": draft["cities"], "track": draft["tracks"]}
    for finding in (finding for findings in check(draft) for finding in findings):
        assert not FILE_WORDS.search(finding["text"])
        if things := ids.get(finding["place"]["kind"]):
            assert finding["place"]["id"] in [thing["id"] for thing in things]


def test_a_deal_from_piles_that_the_tickets_lack_is_a_warning():
    draft = lake() | {"rules": {"dealing": editions.load("europe").edition.dealing.plain()}}
    ((place, text),) = found(check(draft).warnings)
    assert (place, "from one pile" in text) == ("tickets", True)
    draft["tickets"][0]["deck"] = "short"
    draft["tickets"].append({"a": 1, "b": 2, "points": 3, "deck": "long"})
    assert "from one pile" not in str(check(draft).warnings)
