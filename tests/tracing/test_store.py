"""Tracings on disk: undo and redo, repeated and stale writes, damage and limits."""

import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from companion.errors import CompanionError, Illegal, Malformed, NotFound, Unavailable
from companion.store.store import Receipt
from companion.tracing import limits
from companion.tracing.store import Stale, Tracings, Unreadable, Write
from tests.tracing.drafts import lake


@pytest.fixture
def kept(tmp_path):
    return Tracings(tmp_path)


def seen(tracing, receipt=None):
    return Write(tracing.id, tracing.revision, receipt)


def titled(title):
    return lambda draft: draft | {"title": title}


def file_of(kept, tracing):
    return kept.folder / f"{tracing.id}.sqlite3"


@pytest.mark.parametrize("seed", range(2))
def test_edits_undo_and_redo_go_as_a_list_does(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(limits, "UNDO_STEPS", 8)
    dice, tracing = Random(seed), Tracings(tmp_path).create(lake())
    steps, at = [("Lake", None)], 0
    for number in range(80):
        # A new store each time, as after a restart.
        kept, move = Tracings(tmp_path), dice.choice(["edit", "edit", "photo", -1, -1, 1])
        if move in (-1, 1):
            go = kept.undo if move < 0 else kept.redo
            if not 0 <= at + move < len(steps):
                with pytest.raises(Illegal, match="nothing to"):
                    go(seen(tracing))
                continue
            changed, at = go(seen(tracing)), at + move
        else:
            jpeg = b"photo %d" % number if move == "photo" else None
            changed = kept.change(seen(tracing), titled(str(number)), jpeg)
            steps = [*steps[: at + 1], (str(number), jpeg or steps[at][1])][-9:]
            while len({photo for _, photo in steps if photo}) > limits.PHOTOS:
                del steps[0]
            at = len(steps) - 1
        assert changed.revision > tracing.revision
        tracing = kept.load(tracing.id)
        photo = tracing.picture and kept.load_with_picture(tracing.id)[1]
        assert (tracing, (tracing.draft["title"], photo)) == (changed, steps[at])
        assert (tracing.can_undo, tracing.can_redo) == (at > 0, at < len(steps) - 1)


def test_a_save_that_changes_nothing_keeps_the_redo(kept):
    tracing = kept.undo(seen(kept.change(seen(kept.create(lake())), titled("Pond"))))
    assert kept.change(seen(tracing), titled("Lake")) == tracing
    assert tracing.can_redo


def test_a_stale_write_is_refused_with_the_tracing_as_it_stands(kept):
    first = kept.create(lake())
    second = kept.change(seen(first), titled("One tab"))
    for write in lambda w: kept.change(w, titled("Another")), kept.undo:
        with pytest.raises(Stale) as stale:
            write(seen(first))
        assert stale.value.current == second == kept.load(first.id)


def test_a_key_is_carried_out_once(kept):
    first = kept.create(lake(), Receipt("new", "a"))
    second = kept.change(seen(kept.change(seen(first), titled("1"))), titled("2"))
    undone = kept.undo(seen(second, Receipt("undo", "b")))
    assert kept.undo(seen(second, Receipt("undo", "b"))) == undone
    assert kept.create(lake(), Receipt("new", "a")) == undone
    assert (kept.ids(), undone.draft["title"]) == ([first.id], "1")
    with pytest.raises(Malformed, match="another request"):
        kept.redo(seen(undone, Receipt("undo", "c")))


def test_a_change_that_fails_leaves_neither_its_photo_nor_its_key(kept):
    tracing, key = kept.create(lake()), Receipt("key", "a")
    with pytest.raises(CompanionError):
        kept.change(seen(tracing, key), titled("x" * 9999), b"unwanted")
    assert kept.load(tracing.id) == tracing
    assert b"unwanted" not in file_of(kept, tracing).read_bytes()
    assert kept.change(seen(tracing, key), titled("Pond")).draft["title"] == "Pond"


def test_photos_that_no_undo_reaches_give_their_room_back(kept):
    tracing, dice = kept.create(lake()), Random(1)
    for _ in range(limits.PHOTOS + 3):
        tracing = kept.change(seen(tracing), titled("Lake"), dice.randbytes(200_000))
    assert file_of(kept, tracing).stat().st_size < (limits.PHOTOS + 0.5) * 200_000
    kept.delete(tracing.id)
    kept.delete(tracing.id)
    assert list(kept.folder.iterdir()) == []
    with pytest.raises(NotFound):
        kept.load(tracing.id)


def test_large_drafts_keep_fewer_steps(kept, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_BYTES", 2000)
    tracing, undone = kept.create(lake()), 0
    for number in range(12):
        tracing = kept.change(seen(tracing), titled(str(number)))
    while tracing.can_undo:
        tracing, undone = kept.undo(seen(tracing)), undone + 1
    assert 3 <= undone <= 8
    assert tracing.draft["title"] == str(11 - undone)


def test_a_power_cut_in_the_middle_of_a_change_loses_only_that_change(kept, tmp_path):
    tracing = kept.change(seen(kept.create(lake())), titled("Saved"), b"photo")
    after = Tracings(tmp_path / "after")
    after.folder.mkdir(parents=True)
    with closing(sqlite3.connect(file_of(kept, tracing))) as link:
        # With no cache, the half-made change reaches the file, and only the journal undoes it.
        link.execute("PRAGMA cache_size = 1")
        link.execute("UPDATE steps SET draft = zeroblob(300000)")
        for file in kept.folder.iterdir():
            (after.folder / file.name).write_bytes(file.read_bytes())
    assert file_of(after, tracing).stat().st_size > 300_000
    assert after.load_with_picture(tracing.id) == (tracing, b"photo")


def test_a_changed_byte_gives_a_refusal_or_leaves_the_work_as_saved(kept):
    tracing = kept.change(seen(kept.create(lake())), titled("Saved"), b"photo" * 20)
    file, dice, refused = file_of(kept, tracing), Random(1), 0
    sound = file.read_bytes()
    for at in dice.sample([at for at, byte in enumerate(sound) if byte], 500):
        file.write_bytes(sound[:at] + bytes([sound[at] ^ dice.randint(1, 255)]) + sound[at + 1 :])
        refused += 1
        with suppress(CompanionError):
            loaded, photo = kept.load_with_picture(tracing.id)
            assert (loaded.draft, photo) == (tracing.draft, b"photo" * 20)
            refused -= 1
    assert refused > 100


@pytest.mark.parametrize("content", [b"", b"not a database" * 99])
def test_a_damaged_tracing_says_so_and_can_be_deleted(kept, content):
    damaged, sound = kept.create(lake()), kept.create(lake())
    file_of(kept, damaged).write_bytes(content)
    with pytest.raises(Unreadable, match="damaged"):
        kept.load(damaged.id)
    kept.delete(damaged.id)
    assert [kept.load(id_) for id_ in kept.ids()] == [sound]


def test_a_newer_tracing_is_refused_untouched(kept):
    tracing = kept.create(lake())
    with closing(sqlite3.connect(file_of(kept, tracing))) as link:
        link.execute("PRAGMA user_version = 2")
    before = file_of(kept, tracing).read_bytes()
    with pytest.raises(Unreadable, match="newer"):
        kept.change(seen(tracing), titled("Pond"))
    assert file_of(kept, tracing).read_bytes() == before


def test_a_folder_that_cannot_be_written_is_the_machines_fault(kept):
    kept.folder.write_text("A file is in the way.")
    with pytest.raises(Unavailable):
        kept.create(lake())


def test_the_number_of_tracings_is_limited(kept):
    for _ in range(limits.TRACINGS):
        last = kept.create(lake())
    with pytest.raises(Illegal, match=f"at most {limits.TRACINGS}"):
        kept.create(lake())
    kept.delete(last.id)
    kept.create(lake())
