"""The cities that one file has named, by which the others' columns of cities are recognised."""

from collections.abc import Collection, Iterable, Mapping

from companion.rules.names import Named, Names


class KnownCities:
    """The cities' names, and `keys`: for each column that may hold their ids, the names by id."""

    def __init__(
        self, names: Iterable[str] = (), keys: Mapping[str, Mapping[str, str]] | None = None
    ) -> None:
        self._all = tuple(names)
        self._names = Names(Named.CITY, self._all)
        self._keys = keys or {}

    def __bool__(self) -> bool:
        return bool(self._all)

    def name_of(self, cell: str) -> str | None:
        return self._names.get(cell)

    def keys_for(self, cells: Collection[str]) -> dict[str, Mapping[str, str]]:
        """Finds the columns of ids that have the most of these cells, and at least half."""
        hits = {label: sum(c in names for c in cells) for label, names in self._keys.items()}
        enough = max([1, len(cells) / 2, *hits.values()])
        return {label: self._keys[label] for label, count in hits.items() if count >= enough}
