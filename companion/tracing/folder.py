"""Writes a draft as the files of an ordinary edition folder."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import tomli_w

from companion.csv_text import Row, as_csv
from companion.editions.cells import tidy
from companion.editions.columns import CITIES, ROUTES, SPACES, TICKETS
from companion.editions.settings import FILE, Head
from companion.rules.schema import Json
from companion.rules.ticket_to_ride.edition import Edition, Stack
from companion.tracing.draft import Draft
from companion.tracing.faults import name_fault
from companion.tracing.starts import base_of, shipped_editions
from companion.tracing.views import FindingPlace, OnMap

# It keeps a cell as text in a spreadsheet, is not seen there, and is dropped when it is read.
_WORD_JOINER = "\u2060"

# Each row of a file, with what it was made from.
_Rows = Iterator[tuple[Row, FindingPlace]]


@dataclass(frozen=True)
class Written:
    """A draft as files. `origins` says, for each CSV file, what each row was made from."""

    files: dict[str, bytes]
    origins: dict[str, dict[int, FindingPlace]]


def written(draft: Draft, separator: str = ",") -> Written:
    """Writes any draft, sound or not. Whatever names a city that is gone is left out."""
    names = city_names(draft)
    sheets = {
        CITIES: (("name", "kind", "x_mm", "y_mm"), _cities(draft, names)),
        ROUTES: (("a", "b", "length", "colour", "tunnel", "ferry"), _routes(draft, names)),
        SPACES: (("a", "b", "track", "space", "x_mm", "y_mm", "angle"), _spaces(draft, names)),
        TICKETS: (("a", "b", "points", "deck"), _tickets(draft, names)),
    }
    if draft["tickets"] is None and draft["based_on"]:
        del sheets[TICKETS]
    made = Written({FILE: tomli_w.dumps(_settings(draft)).encode()}, {})
    for file, (headings, found) in sheets.items():
        rows = list(found)
        made.files[file] = as_csv([headings, *(row for row, _ in rows)], separator, _WORD_JOINER)
        made.origins[file] = {number: origin for number, (_, origin) in enumerate(rows, 2)}
    return made


def city_names(draft: Draft) -> dict[int, str]:
    """Returns the names by id. One that cannot be used becomes a number, so the check can go on."""
    return {
        city["id"]: f"#{number}" if name_fault(city["name"]) else tidy(city["name"])
        for number, city in enumerate(draft["cities"], 1)
    }


def _tenths(number: float) -> float:
    return round(float(number), 1)


def _cities(draft: Draft, names: Mapping[int, str]) -> _Rows:
    for city in draft["cities"]:
        kind = "country" if city["country"] else "city"
        row = names[city["id"]], kind, _tenths(city["x"]), _tenths(city["y"])
        yield row, {"kind": "city", "id": city["id"]}


def _routes(draft: Draft, names: Mapping[int, str]) -> _Rows:
    for track in draft["tracks"]:
        if (a := names.get(track["a"])) and (b := names.get(track["b"])):
            tunnel = "yes" if track["tunnel"] else "no"
            row = a, b, len(track["spaces"]), track["colour"], tunnel, track["ferry"]
            yield row, {"kind": "track", "id": track["id"]}


def _spaces(draft: Draft, names: Mapping[int, str]) -> _Rows:
    beside: Counter[frozenset[str]] = Counter()
    for track in draft["tracks"]:
        if (a := names.get(track["a"])) and (b := names.get(track["b"])):
            beside[route := frozenset((a, b))] += 1
            for number, (x, y, angle) in enumerate(track["spaces"], 1):
                row = a, b, beside[route], number, _tenths(x), _tenths(y), _tenths(angle % 180)
                yield row, OnMap(kind="track", id=track["id"])


def _tickets(draft: Draft, names: Mapping[int, str]) -> _Rows:
    for index, ticket in enumerate(draft["tickets"] or ()):
        if (a := names.get(ticket["a"])) and (b := names.get(ticket["b"])):
            row = a, b, ticket["points"], tidy(ticket["deck"]) or None
            yield row, {"kind": "ticket", "index": index}


def _settings(draft: Draft) -> Json:
    base = base_of(draft)
    settings: Json = {"format": Head.FORMAT, "title": tidy(draft["title"])}
    if base:
        settings["based_on"] = base.id
    settings |= {"board_mm": draft["board_mm"], **draft["rules"]}
    if "passengers" in settings or (base and base.passengers):
        stacks = _stacks(sum(not city["country"] for city in draft["cities"]) or 1)
        settings["passengers"] = settings.get("passengers", {}) | {"stacks": stacks}
    if draws := draws_without_piles(draft, base):
        settings["dealing"] = settings.get("dealing", {}) | draws
    return settings


def _stacks(cities: int) -> list[Json]:
    """Shares the shipped kinds of merchandise among this many cities, in their proportions."""
    kinds: tuple[Stack, ...] = next(e.passengers.stacks for e in shipped_editions() if e.passengers)
    whole, left, stacks = sum(kind.cities for kind in kinds), cities, []
    for kind in kinds:
        share = left if kind is kinds[-1] else max(1, round(cities * kind.cities / whole))
        if share := min(share, left):
            stacks.append(kind.plain() | {"cities": share})
            left -= share
    return stacks


def draws_without_piles(draft: Draft, base: Edition | None) -> Json:
    """Turns each draw from a pile that no ticket is in into a draw of as many from any."""
    own = draft["tickets"]
    if own is None and base:
        decks = {ticket.deck for ticket in base.tickets}
    else:
        decks = {tidy(ticket["deck"]).lower() for ticket in own or ()}
    dealing: Json = dict(draft["rules"].get("dealing") or (base.dealing.plain() if base else {}))
    changed = {}
    for key in "first_tickets", "later_tickets":
        draw = dict(dealing.get(key, {}))
        if (piles := draw.pop("piles", None)) and not decks.issuperset(piles):
            changed[key] = draw | {"count": sum(piles.values())}
    return changed
