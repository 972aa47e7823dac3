"""Passing editions on as zips, over HTTP."""

import base64
import io
import shutil
from urllib.parse import quote
from zipfile import ZipFile

import httpx
import pytest

from companion.editions import zips
from tests.editions.test_zips import LAKE, SHEETS, under, zipped
from tests.games import record

OWN = "/api/own-editions"


@pytest.fixture
def shelf(server):
    yield server.data / "editions"
    shutil.rmtree(server.data / "editions", ignore_errors=True)


def upload(server, content, **headers):
    return server.http.post(f"{OWN}/zip?name=sent.zip", content=content, headers=headers)


def put(folder, files):
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def test_a_download_has_only_the_editions_files_and_uploads_as_the_same(server, shelf):
    name = 'Łódź "x";\r\ny'
    put(shelf / name, LAKE | {"photo.jpg": b"x", "bank.csv": b"x", "map.svg": b"x"})
    answer = server.http.get(f"{OWN}/{quote(name)}/zip")
    assert answer.headers["Content-Disposition"] == (
        "attachment; filename=\"edition.zip\"; filename*=UTF-8''%C5%82%C3%B3d%C5%BA-x-y.zip"
    )
    with ZipFile(io.BytesIO(answer.content)) as archive:
        assert {n: archive.read(n) for n in archive.namelist()} == dict(under("łódź-x-y/"))
    assert upload(server, answer.content).json()["outcome"] == "unchanged"


def test_a_download_follows_no_link_and_no_path(server, shelf):
    put(shelf / "lake", SHEETS)
    (shelf / "lake/edition.toml").symlink_to(server.folder / "config.toml")
    answer = server.http.get(f"{OWN}/lake/zip")
    assert answer.status_code == 422
    assert "edition.toml is a link" in answer.text
    for name in "%2E%2E", "..%2Feditions%2Flake", "europe":
        assert server.http.get(f"{OWN}/{name}/zip").status_code == 404
        server.http.post(f"{OWN}/{name}/remove")
    assert (shelf / "lake").is_dir()


def test_an_upload_plays_at_once_and_its_game_outlives_it(server, shelf):
    answer = upload(server, zipped(*under("lake/"), ("board.pdf", bytes(10)))).json()
    assert (answer["outcome"], answer["passed_over"]) == ("added", ["board.pdf"])
    game = server.post("/api/games", record(edition="lake"))["game"]
    for _ in "12":
        assert server.post(f"{OWN}/lake/remove")["editions"] == []
    assert list(shelf.iterdir()) == []
    assert server.get(f"/api/games/{game}/edition")["title"] == "My map"


def test_loose_files_are_taken_like_a_zip(server, shelf):
    files = [{"name": n, "content": base64.b64encode(c).decode()} for n, c in SHEETS.items()]
    assert server.post(f"{OWN}/files?title=Lake", {"files": files})["id"] == "lake"
    files[0]["name"] = "../cities.csv"
    assert server.http.post(f"{OWN}/files?title=Far", json={"files": files}).status_code == 422
    assert [path.name for path in shelf.iterdir()] == ["lake"]


def test_a_folder_that_cannot_be_played_is_listed_with_its_reason(server, shelf):
    put(shelf / "caf\udce9", {"edition.toml": LAKE["edition.toml"]})
    (listed,) = server.get(OWN)["editions"]
    assert "The file is missing." in listed["problem"]
    assert server.post(f"{OWN}/{quote(listed['folder'])}/remove")["editions"] == []


def test_changes_need_the_code(server, shelf):
    put(shelf / "lake", LAKE)
    for path in "zip", "files", "lake/remove":
        answer = httpx.post(f"{server.url}{OWN}/{path}", content=b"{}", trust_env=False)
        assert answer.status_code == 401


def test_a_zip_has_a_limit_of_its_own(server, shelf):
    with_picture = zipped(*under("lake/"), ("board.png", bytes(2_000_000)), method=0)
    assert upload(server, with_picture).json()["outcome"] == "added"
    answer = upload(server, bytes(zips.ZIP_BYTES + 1))
    assert answer.status_code == 413
    assert "limit of 10 MB" in answer.text


def test_findings_are_in_the_callers_language(server, shelf):
    content = zipped(("edition.toml", LAKE["edition.toml"]))
    assert "fehlt" in upload(server, content, **{"Accept-Language": "de"}).json()["mistakes"][0]
    renamed = LAKE | {"tickets.csv": LAKE["tickets.csv"].replace(b"points", b"Value", 1)}
    notes = upload(server, zipped(*renamed.items()), **{"Accept-Language": "de"}).json()["notes"]
    # A file that is wholly in our own headings is no news.
    (note,) = (note for note in notes if "Gelesen" in note)
    assert note.startswith("tickets.csv: Gelesen: ")
    assert note.count(" als ") == 3
