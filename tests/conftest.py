import gc
import signal

import pytest

from tests.evening import Evening


def pytest_configure():
    # A background job ignores Ctrl+C, and so would the processes to which tests send it.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    # Or every full collection would go through all the tests' imports again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def table(tmp_path):
    """A fresh two-player game on a board that is wired throughout."""
    evening = Evening(tmp_path)
    evening.start()
    yield evening
    evening.store.close()
