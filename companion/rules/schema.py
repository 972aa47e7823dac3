"""Reads JSON from outside into frozen models, or says in plain words what is wrong with it."""

import difflib
import json
import math
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    StrictInt,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import from_json

from companion.errors import Malformed

Json = dict[str, Any]
MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_NAME = 24
_TOO_DEEP = f"It is not valid JSON here: brackets may be nested at most {MAX_DEPTH} deep."
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def _tidy_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME:
        raise ValueError(f"a name has at most {MAX_NAME} characters")
    # These would affect text outside the name: a terminal, or the sentence around it.
    if any(
        unicodedata.category(c) == "Cc" or unicodedata.bidirectional(c) in _BIDI_CONTROLS
        for c in name
    ):
        raise ValueError("a name cannot contain control characters")
    return name


Word = Annotated[str, StringConstraints(min_length=1, max_length=80)]
PlayerName = Annotated[str, StringConstraints(max_length=200), AfterValidator(_tidy_name)]


class Model(BaseModel):
    """The base class of input models: frozen, and refusing unknown fields."""

    # Built on first use, because start-up time counts on a Pi.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def plain(self) -> Json:
        return self.model_dump(mode="json", exclude_none=True)


class Versioned(Model):
    """The top-level model of a stored file, which has a `format` number."""

    FORMAT: ClassVar[int] = 1
    format: StrictInt

    @model_validator(mode="before")
    @classmethod
    def _known_format(cls, raw: object) -> object:
        # Checked first, since another format may differ in anything else.
        found = raw.get("format") if isinstance(raw, dict) else None
        if type(found) is int and found != cls.FORMAT:
            raise ValueError(f"the format is {found}, and this ttr-companion reads {cls.FORMAT}")
        return raw


M = TypeVar("M", bound=BaseModel)


def read(model: type[M], raw: object, what: str) -> M:
    """Validates parsed JSON against a model, or raises Malformed.

    `what` names the thing in the message, as in "the record".
    """
    if not isinstance(raw, dict):
        raise Malformed(f"Expected {what} to be a JSON object, in braces.")
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        problems = explain(error.errors(), _field_names(model))
        raise Malformed(f"In {what}, {problems}") from None


def _field_names(model: type[BaseModel]) -> list[str]:
    schema = model.model_json_schema()
    parts = [schema, *schema.get("$defs", {}).values()]
    return [name for part in parts for name in part.get("properties", ())]


def explain(errors: Iterable[Mapping[str, Any]], fields: Iterable[str] = ()) -> str:
    """Words Pydantic's first few errors as a sentence. Never repeats a value: it may be secret."""
    # An unknown field comes first: a misspelling also causes a missing one.
    ordered = sorted(errors, key=lambda error: error["type"] != "extra_forbidden")
    text = "; ".join(_problem(error, list(fields)) for error in ordered[:3])
    return text if text.endswith("?") else f"{text}."


def _problem(error: Mapping[str, Any], fields: list[str]) -> str:
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:80]}" for part in error["loc"])
    place = "".join(parts).removeprefix(".")
    if error["type"] == "extra_forbidden":
        close = difflib.get_close_matches(str(error["loc"][-1])[:80].lower(), fields, n=1)
        if close == [error["loc"][-1]]:
            return f"“{place}” belongs in another section"
        return f"“{place}” is unknown" + (f": did you mean “{close[0]}”?" if close else "")
    if error["type"] == "missing":
        return f"“{place}” is missing"
    reason = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    reason = reason.replace("Tuple", "List").replace("tuple", "list")
    reason = reason.replace(" after validation", "")
    return f"“{place}” is wrong: {reason[0].lower()}{reason[1:]}" if place else reason


def decode(content: bytes) -> str:
    """Decodes text as editors save it: UTF-8, -16 or -32, BOM or not, or else Windows-1252."""
    for encoding in json.detect_encoding(content), "cp1252":
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Malformed("It is not text in a known encoding. Save it as UTF-8.")


def read_json(content: bytes) -> object:
    if len(content) > MAX_BYTES:
        raise Malformed(f"It is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    text = decode(content)
    if not text.strip():
        raise Malformed("It is empty.")
    try:
        # This parser refuses deep nesting, NaN and broken escapes; the next, repeated keys.
        from_json(text, allow_inf_nan=False)
        found = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_finite)
    except ValueError as error:
        if str(error).startswith("recursion limit"):
            raise Malformed(_TOO_DEEP) from None
        raise Malformed(f"It is not valid JSON: {error}.") from None
    _check_depth(found)
    return found


def _finite(digits: str) -> float:
    if math.isinf(number := float(digits)):
        raise ValueError("a number is too large")
    return number


def _check_depth(value: object) -> None:
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH + 1):
        nests = [nest for nest in level if isinstance(nest, dict | list)]
        if not nests:
            return
        level = [x for nest in nests for x in (nest.values() if isinstance(nest, dict) else nest)]
    raise Malformed(_TOO_DEEP)


def _without_repeats(pairs: list[tuple[str, object]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"“{key[:80]}” is given twice")
        found[key] = value
    return found
