"""Each file in `releases` is a release's own transcript. Never edit one: add the next release's."""

import json
from pathlib import Path

import pytest

from tests.golden.transcript import RECORDS, transcript

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.json"))


def cut_to(pinned, found):
    """Leaves out of `found` the fields that were added since `pinned`."""
    if isinstance(pinned, dict) and isinstance(found, dict):
        # Only an object with named fields may grow, and not one keyed by track, card or city.
        grows = pinned and all(name.islower() for name in pinned)
        kept = (name for name in found if name in pinned or not grows)
        return {name: cut_to(pinned.get(name), found[name]) for name in kept}
    if isinstance(pinned, list) and isinstance(found, list) and len(pinned) == len(found):
        return list(map(cut_to, pinned, found))
    return found


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_it_answers_and_stores_as_the_release_did(release, tmp_path):
    pinned, today = json.loads(release.read_bytes()), transcript(tmp_path)
    assert pinned.keys() > {path.stem for path in RECORDS}
    released = {edition["id"] for edition in pinned["editions"]}
    today["editions"] = [edition for edition in today["editions"] if edition["id"] in released]
    for record in RECORDS:
        # A later format is reached by a migration, which tests/store holds to the fixtures.
        stored, version = today[record.stem]["stored"], pinned[record.stem]["stored"]["version"]
        stored["version"] = min(stored["version"], version)
    for part in pinned:
        assert cut_to(pinned[part], today[part]) == pinned[part], part
