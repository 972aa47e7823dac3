"""Files that are not Unicode are read rightly, or refused with the way to settle it."""

import json

import pytest

from companion.config import load_config
from companion.errors import Malformed
from companion.rules.schema import read_json
from tests.editions.folders import edition, example, mistakes
from tests.games import FINISH, claim, record
from tests.served import Served

WESTERN = (
    "José, Zoë, Søren, Þór, Ægir, François, Müller, É, Å Ø, ÆØÅ, äöüß, Guðrún Ýr, Hafþór, Íñigo, "
    "Þalía, Aþena, Þeódís, Dufþakur, Ýja, Mêda, Rîle, Teñhe, Crespìns, Cairistìona, "
    "João Simões, Tõnu, Niccolò, Mòrag, Hélène, Anaïs, Benoît, Çelik, Šárka, Žofie, Œdipe, MÜLLER, "
    "“Zoë”, D’Arcy, „Jörg“, l´Été, €, 5 €, £5, €€€, Mª José, ¿Qué?, Renée…, Bob™, Ann–Léa, ½, Nº 1"  # noqa: RUF001
)
OTHERS = {
    "cp1250": "Łukasz, Paweł, Łódź, Dvořák, Jiří, Plzeň, Petrović, Răzvan, Bożena, Mureş",
    "cp1251": "Саша, Анна, Ян, Москва, Їжак",
    "cp1253": "Νίκος, Αθήνα",
    "cp1254": "Ayşe, Işık, Oğuz, Şükrü",  # noqa: RUF001
    "cp1255": "דניאל",
    "cp1257": "Pēteris",
    "cp932": "さくら, 太郎, ソラ, 東京",
    "cp949": "민준",
    "gbk": "北京",
}
MISREAD = [(page, name) for page, names in OTHERS.items() for name in names.split(", ")]


def saved(page, raw):
    return json.dumps(raw, ensure_ascii=False, indent=1).encode(page)


@pytest.mark.parametrize("name", [*WESTERN.split(", "), WESTERN])
def test_windows_1252_opens_unasked(name):
    assert read_json(saved("cp1252", {"name": name})) == {"name": name}


@pytest.mark.parametrize(("page", "name"), MISREAD)
def test_another_code_page_is_read_rightly_or_asked_for(page, name):
    try:
        found = read_json(saved(page, {"name": name}))
    except Malformed as error:
        found = str(error)
    assert found == {"name": name} or f"“{name}” in {page}" in found
    assert read_json(saved(page, {"name": name, "encoding": page})) == {"name": name}


def test_a_file_saved_again_as_unicode_is_read_so_whatever_it_states():
    assert read_json(saved("utf-8", {"encoding": "cp1251", "name": "Саша"})) == {"name": "Саша"}


@pytest.mark.parametrize("stated", ["cp9999", "punycode", "hex", "ascii"])
def test_a_stated_encoding_that_cannot_be_right_is_named(stated):
    with pytest.raises(Malformed, match=f"not text in {stated}"):
        read_json(saved("cp1251", {"encoding": stated, "name": "Саша"}))


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_an_editions_settings_are_read_in_the_encoding_that_they_state(tmp_path, newline):
    text = f'format = 1{newline}title = "Łódź"{newline}'
    (mistake,) = mistakes(example(tmp_path, toml=text.encode("cp1250")))
    assert "line 2 has “Łódź” in cp1250" in mistake
    assert mistake.endswith('encoding = "cp1250"')
    stated = f"{text}encoding = 'cp1250'".encode("cp1250")
    assert edition(example(tmp_path, toml=stated)).title == "Łódź"


def test_a_comment_may_be_in_any_code_page(tmp_path):
    path = tmp_path / "config.toml"
    path.write_bytes('# Стол\nformat = 1\nhosts = ["table.lan"]  # дома'.encode("cp1251"))
    assert list(load_config(path).hosts) == ["table.lan"]


def test_a_request_states_its_code_page_in_a_field_or_a_header(tmp_path):
    raw = record(claim("red", "Denver-Omaha"), FINISH)
    raw["players"][0]["name"] = "Саша"
    with Served(tmp_path) as served:

        def send(path, body, charset="utf-8"):
            kind = {"Content-Type": f"application/json; charset={charset}"}
            return served.http.post(path, content=saved("cp1251", body), headers=kind)

        for path in "/api/games", "/api/games/import":
            refused = send(path, raw, "ISO-8859-1")
            assert refused.status_code == 422
            assert "“Саша” in cp1251" in refused.json()["detail"]
        assert send("/api/games/import", raw | {"encoding": "cp1251"}).is_success
        assert served.get("/api/games")["games"][0]["players"][0]["name"] == "Саша"
        assert send("/api/games", raw, "windows-1251").json()["players"][0]["name"] == "Саша"
