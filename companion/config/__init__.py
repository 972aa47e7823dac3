"""The config file: which devices a table has, and how they behave."""

import stat
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from companion.config.camera import Kind, parse_source
from companion.config.pins import Pi
from companion.config.settings import Camera, Config
from companion.errors import Malformed
from companion.files import read_toml
from companion.rules.schema import read

__all__ = ["Config", "load_config", "reference_config", "with_camera"]


def load_config(path: Path | None) -> Config:
    """Reads and checks a config file. With no file, there are no devices."""
    return Config(format=1) if path is None else read(Config, read_toml(path), str(path))


def with_camera(config: Config, typed: str | None, *, sim: bool) -> Config:
    """Puts the command line's camera, if any, in place of the config's, and checks the result."""
    if typed is not None:
        try:
            camera = Camera.model_construct(source=parse_source(typed))
        except ValueError as error:
            raise Malformed(f"--camera is wrong: {error}.") from None
        config = config.model_copy(update={"camera": camera})
    if config.camera is None:
        return config
    source, path = config.camera.source, Path(config.camera.source.place)
    if source.kind is Kind.SIM and not sim:
        raise Malformed("The camera “sim” films the simulated board, so it needs --sim.")
    if sim and typed is None and source.kind is not Kind.SIM:
        # The simulator opens none of a config's devices.
        return config.model_copy(update={"camera": None})
    # A webcam that is not there may yet be plugged in.
    with suppress(OSError):
        if path.is_absolute() and not stat.S_ISCHR(path.stat().st_mode):
            raise Malformed(f"{path} is not a camera. A webcam’s path is like /dev/video0.")
    return config


def reference_config() -> str:
    """Returns the commented config of the reference build."""
    template = files(__name__).joinpath("template.toml").read_text("utf-8")
    return template.format(**{pin.name: pin.value for pin in Pi})
