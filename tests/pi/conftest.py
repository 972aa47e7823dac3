import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.pi.fake_pi import FakePi


@pytest.fixture
def fake_pi(monkeypatch):
    # Not tmp_path, which can be too long for a socket's address.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, ExitStack() as stack:
        yield FakePi(Path(folder), monkeypatch, stack)
