"""Runs the phone app's own unit tests: each `*.test.js` under this folder."""

from pathlib import Path

import pytest

from tests.systemd.tools import need, run

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(str(f.relative_to(HERE)) for f in HERE.rglob("*.test.js")))
def test_passes_under_node(name):
    run(need("node"), "--test", HERE / name)
