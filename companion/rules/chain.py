"""An immutable list that grows at its end, and shares all that came before."""

from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Chain(Generic[T]):
    """A match keeps every state, so a tuple in each would take memory as the length squared."""

    __slots__ = ("_link",)

    def __init__(self, link: "tuple[Chain[T], T] | None" = None) -> None:
        self._link = link

    def plus(self, item: T) -> "Chain[T]":
        return Chain((self, item))

    def __iter__(self) -> Iterator[T]:
        items, link = [], self._link
        while link:
            items.append(link[1])
            link = link[0]._link
        return reversed(items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chain) and list(self) == list(other)
