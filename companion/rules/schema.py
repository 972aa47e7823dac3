"""Reads JSON from outside into frozen models, or says in plain words what is wrong with it."""

import json
import math
import re
import unicodedata
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictInt,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import from_json

from companion.errors import Malformed
from companion.rules.decoding import decode, stated_in
from companion.rules.problems import explain, plain_words, plainly
from companion.words import Text, tr

Json = dict[str, Any]
MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_NAME = 24
MAX_POINTS = 999
_TOO_DEEP = tr(
    "It is not valid JSON here: brackets may be nested at most {most} deep.", most=MAX_DEPTH
)
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def _tidy_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME:
        raise ValueError(tr("a name has at most {most} characters", most=MAX_NAME))
    # These would affect text outside the name: a terminal, or the sentence around it.
    if any(
        unicodedata.category(c) == "Cc" or unicodedata.bidirectional(c) in _BIDI_CONTROLS
        for c in name
    ):
        raise ValueError(tr("a name cannot contain control characters"))
    return name


Word = Annotated[str, StringConstraints(min_length=1, max_length=80)]
PlayerName = Annotated[
    str,
    StringConstraints(max_length=200),
    AfterValidator(_tidy_name),
    plainly(
        tr(
            "A name can have up to {most} letters, and no hidden marks. Type it again.",
            most=MAX_NAME,
        )
    ),
]
Points = Annotated[
    StrictInt,
    Field(ge=0, le=MAX_POINTS),
    plainly(
        tr("Type the points printed on the ticket: a whole number up to {most}.", most=MAX_POINTS)
    ),
]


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
            raise ValueError(
                tr(
                    "the format is {found}, and this ttr-companion reads {known}",
                    found=found,
                    known=cls.FORMAT,
                )
            )
        return raw


M = TypeVar("M", bound=BaseModel)


def read(model: type[M], raw: object, what: str) -> M:
    """Validates parsed JSON against a model, or raises Malformed.

    `what` names the thing in the message, as in "the record".
    """
    if not isinstance(raw, dict):
        raise Malformed(_within(what, tr("a JSON object is expected, in braces.")))
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        problems = error.errors()
        named = _within(what, explain(problems, _field_names(model)))
        raise Malformed(named, plain_words(problems)) from None


def _within(what: str, problems: str) -> str:
    # Translators: {place} is a file, an action in quotes, or words such as “the record”.
    return tr("In {place}, {problems}", place=what, problems=problems)


def _field_names(model: type[BaseModel]) -> list[str]:
    schema = model.model_json_schema()
    parts = [schema, *schema.get("$defs", {}).values()]
    return [name for part in parts for name in part.get("properties", ())]


def read_json(content: bytes, charset: str | None = None) -> object:
    """Parses JSON from outside. If it is not Unicode, its `encoding` field names its code page.

    That field is then left out. `charset` names the code page of JSON that has no such field.
    """
    if len(content) > MAX_BYTES:
        raise Malformed(
            tr("It is larger than the limit of {most} MB.", most=MAX_BYTES // 1_000_000)
        )
    text = decode(content, stated_in(content) or charset, advice=_state_it)
    if not text.strip():
        raise Malformed(tr("It is empty."))
    try:
        # This parser refuses deep nesting, NaN and broken escapes; the next, repeated keys.
        from_json(text, allow_inf_nan=False)
        found = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_finite)
    except ValueError as error:
        raise Malformed(_why_not_json(str(error))) from None
    _check_depth(found)
    if isinstance(found, dict) and isinstance(found.get("encoding"), str):
        del found["encoding"]
    return found


def _state_it(page: str) -> str:
    field = f'"encoding": "{page}"'
    return tr("Save it as UTF-8, or add the right one to it, as in: {setting}", setting=field)


def _why_not_json(reason: str) -> str:
    """Rewords the parser's reason, which would be English in any language."""
    if isinstance(reason, Text):
        return tr("It is not valid JSON: {why}.", why=reason)
    if re.match("recursion limit", reason):
        return _TOO_DEEP
    if re.match("EOF", reason):
        return tr("It is not valid JSON: a bracket or a quotation mark is never closed.")
    if not (found := re.search(r"line (\d+) column (\d+)", reason)):
        return tr("It is not valid JSON.")
    at = tr("line {line}, column {column}", line=found[1], column=found[2])
    if re.match("trailing comma", reason):
        return tr("It is not valid JSON: there is a comma too many before {place}.", place=at)
    return tr("It is not valid JSON: the mistake is at {place}.", place=at)


def _finite(digits: str) -> float:
    if math.isinf(number := float(digits)):
        raise ValueError(tr("a number is too large"))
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
            raise ValueError(tr("“{field}” is given twice", field=key[:80]))
        found[key] = value
    return found
