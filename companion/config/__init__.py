"""The config file: which devices a table has, and how they behave."""

from importlib.resources import files
from pathlib import Path

from companion.config.pins import Pi
from companion.config.settings import Config
from companion.files import read_toml
from companion.rules.schema import read

__all__ = ["Config", "load_config", "reference_config"]


def load_config(path: Path | None) -> Config:
    """Reads and checks a config file. With no file, there are no devices."""
    return Config(format=1) if path is None else read(Config, read_toml(path), str(path))


def reference_config() -> str:
    """Returns the commented config of the reference build."""
    template = files(__name__).joinpath("template.toml").read_text("utf-8")
    return template.format(**{pin.name: pin.value for pin in Pi})
