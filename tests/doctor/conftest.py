from tests.pi.conftest import fake_pi  # noqa: F401
