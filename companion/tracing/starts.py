"""What a tracing can start from: nothing, a shipped map with no measurements, or shipped rules."""

from typing import cast

from companion.editions import shipped
from companion.errors import Malformed
from companion.rules.schema import Json
from companion.rules.ticket_to_ride.edition import Edition
from companion.tracing.draft import RETAIL_MM, Draft, DraftPassengers, DraftRules, Size
from companion.words import shipped_text, tr


def shipped_editions() -> list[Edition]:
    """Lists the shipped editions that have a map."""
    found = (shipped.base(id_).edition for id_ in shipped.ids() if shipped.load(id_).board)
    return [edition for edition in found if edition]


def traceable() -> list[Edition]:
    """Lists the shipped maps with no measurements, each as the edition that bears its id."""
    return [e for e in shipped_editions() if e.id == e.map and not e.measurements]


def base_of(draft: Draft) -> Edition | None:
    return shipped.base(draft["based_on"]).edition if draft["based_on"] else None


def check_base(based_on: str | None) -> None:
    """Refuses a base that is no shipped map. A measured one passes: an upgrade may measure it."""
    if based_on and not (based_on in shipped.ids() and shipped.load(based_on).board):
        raise Malformed(tr("There is no map “{map}” to trace.", map=based_on))


def usual_size(edition: Edition) -> Size:
    return RETAIL_MM if edition.aspect >= 1 else RETAIL_MM[::-1]


def new_draft(title: str, based_on: str | None) -> Draft:
    """Makes a draft with no cities. Those of a shipped map come when it is laid on a photo."""
    check_base(based_on)
    base = shipped.base(based_on).edition if based_on else None
    return {
        "format": 1,
        "title": title
        or (tr("{edition} (traced)", edition=shipped_text(base.title)) if base else ""),
        "based_on": based_on,
        "board_mm": usual_size(base) if base else RETAIL_MM,
        "cities": [],
        "tracks": [],
        "tickets": None if base else [],
        "rules": {},
    }


def rules_of(edition: Edition) -> DraftRules:
    """Returns an edition's rules, without all that belongs to its map or its tickets."""
    plain: Json = edition.plain()
    rules = {key: plain[key] for key in DraftRules.__annotations__ if key in plain}
    del rules["about"]
    if passengers := rules.get("passengers"):
        rules["passengers"] = {key: passengers[key] for key in DraftPassengers.__annotations__}
    return cast(DraftRules, rules)


def default_rules() -> DraftRules:
    return rules_of(Edition(id="", title="", map="", cities=(), tracks=(), tickets=()))
