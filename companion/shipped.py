"""Finds the shipped files that are not Python, in a checkout or an installed package."""

from pathlib import Path


def shipped_folder() -> Path:
    """Returns the folder that holds firmware/, hardware/ and systemd/: in a checkout, its root."""
    package = Path(__file__).resolve().parent
    packed = package / "_shipped"
    return packed if packed.is_dir() else package.parent
