"""The editions that can be played. `ids` and `load` know the shipped ones; a `Shelf`, all."""

from companion.editions.shelf import Shelf
from companion.editions.shipped import build, ids, load, taught

__all__ = ["Shelf", "build", "ids", "load", "taught"]
