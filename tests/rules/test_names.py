"""Names match whatever their accents, and an exact spelling wins: on the server and on a phone."""

import unicodedata

import pytest

from companion.editions import Shelf
from companion.errors import Malformed
from companion.rules.names import Named, Names
from companion.rules.record import Record, play_record, write_record
from companion.rules.schema import read
from tests.app.test_spellings import on_a_phone
from tests.editions.folders import mistakes, twins
from tests.games import FINISH, claim, figures, hold, record

CITIES = [
    *("Horby", "Hörby", "Åre", "Äre", "Münster", "Muenster", "St. Gießen", "O'Hare", "Łódź"),
    *("かが", "かか", "ぎふ", "पुरी", "ตาก", "น่าน", "Майя", "Маия", "Орёл", "부산", "Άργος"),
]
MEANT = {
    **{city: city for city in CITIES},
    **{unicodedata.normalize("NFD", city.upper()): city for city in CITIES},
    " hör-by ": "Hörby",
    "HOR BY": "Horby",
    "Hoerby": "Hörby",
    "Munster": "Münster",
    "Sankt Giessen": "St. Gießen",
    "O\u00b4Hare": "O'Hare",
    "lodz": "Łódź",
    "Орел": "Орёл",
    "αργοσ": "Άργος",  # noqa: RUF001
    "Ore": "Åre",
    "Oré": "Åre",
    # These fit two equally.
    **dict.fromkeys(["Are", "Hórby"]),
    # A voicing mark, a vowel sign, a tone and a final consonant are no accents.
    **dict.fromkeys(["きふ", "पारा", "นาน", "부사"]),
}


def test_the_server_and_a_phone_find_the_city_that_is_meant():
    names = Names(Named.CITY, CITIES, {"Ore": "Åre"})
    assert {typed: names.get(typed) for typed in MEANT} == MEANT
    cities = [{"name": c, "spellings": ["Ore"] if c == "Åre" else []} for c in CITIES]
    answers = dict(zip(MEANT, on_a_phone(cities, list(MEANT)), strict=True))
    assert {typed: called for typed, (called, _) in answers.items()} == MEANT
    assert all(city in answers[city][1] for city in CITIES)


def test_a_name_that_fits_two_equally_is_refused_with_both():
    with pytest.raises(Malformed, match="“are” could be Åre or Äre"):
        Names(Named.CITY, CITIES).find("are")


def test_cities_that_differ_by_a_mark_are_played_and_recorded_apart(tmp_path):
    assert mistakes(twins(tmp_path / "editions")) == []
    raw = record(
        claim("red", "HÖRBY-horby"),
        claim("red", "Hörby-かが"),
        claim("blue", "かが-かか"),
        hold("red", "Horby-かが"),
        hold("blue", "Horby-かか"),
        FINISH,
        edition="twins",
    )
    for _ in range(2):
        match = play_record(read(Record, raw, "it"), Shelf(tmp_path).load)
        assert figures(match, "ticket_points") == [9, -9]
        raw = write_record(match)
