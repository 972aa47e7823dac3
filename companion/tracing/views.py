"""What the tracer's page is sent."""

from typing import Literal

from typing_extensions import TypedDict

from companion.editions import limits as edition_limits
from companion.editions.settings import PLAYER_COLOURS
from companion.rules.board import CARD_COLOURS, GREY
from companion.tracing import limits, starts
from companion.tracing.draft import Draft, DraftRules, Size
from companion.words import shipped_text


class TracedEdition(TypedDict):
    """The edition that finishing has made."""

    id: str
    # False once the draft has changed again.
    up_to_date: bool


class TracingView(TypedDict):
    id: str
    revision: int
    draft: Draft
    # The address of its photo, which is another for each photo.
    picture: str | None
    can_undo: bool
    can_redo: bool
    edition: TracedEdition | None


class TracingSummary(TypedDict):
    id: str
    title: str
    based_on: str | None
    cities: int
    tracks: int
    edition: TracedEdition | None
    # Why it cannot be opened. It can still be deleted.
    problem: str | None


class KeptTicket(TypedDict):
    """A ticket of a shipped map, by its cities' names."""

    a: str
    b: str
    points: int
    deck: str


class TraceableMap(TypedDict):
    id: str
    title: str
    board_mm: Size
    tickets: list[KeptTicket]
    stand_in_tickets: bool


class RuleSet(TypedDict):
    id: str
    title: str
    about: str
    rules: DraftRules


class TracingLimits(TypedDict):
    """The most that an edition may have of each, and what it may choose from."""

    tracings: int
    board_mm: tuple[int, int]
    cities: int
    city_name: int
    tracks: int
    spaces: int
    track_length: int
    side_by_side: int
    tickets: int
    points: int
    title: int
    about: int
    trains: tuple[int, int]
    stations: int
    passengers: int
    player_colours: list[str]
    track_colours: list[str]


class TracingList(TypedDict):
    tracings: list[TracingSummary]
    maps: list[TraceableMap]
    rule_sets: list[RuleSet]
    # What a new board has for each key that its draft leaves out.
    default_rules: DraftRules
    limits: TracingLimits


class OnMap(TypedDict):
    kind: Literal["city", "track"]
    id: int


class OnTicket(TypedDict):
    kind: Literal["ticket"]
    index: int


class OnRule(TypedDict):
    kind: Literal["rule"]
    # A key of the draft's `rules`, or `title`.
    key: str


class OnAll(TypedDict):
    kind: Literal["cities", "tracks", "tickets"]


FindingPlace = OnMap | OnTicket | OnRule | OnAll


class TracingFinding(TypedDict):
    text: str
    place: FindingPlace


class TracingCheck(TypedDict):
    """The mistakes, which keep a tracing from being finished, and the warnings, which do not."""

    revision: int
    mistakes: list[TracingFinding]
    warnings: list[TracingFinding]


def tracing_list(tracings: list[TracingSummary]) -> TracingList:
    return {
        "tracings": tracings,
        "maps": [
            {
                "id": edition.id,
                "title": shipped_text(edition.title),
                "board_mm": starts.usual_size(edition),
                "tickets": [
                    {"a": t.a, "b": t.b, "points": t.points, "deck": t.deck}
                    for t in edition.tickets
                ],
                "stand_in_tickets": edition.stand_in_tickets,
            }
            for edition in starts.traceable()
        ],
        "rule_sets": [
            {
                "id": edition.id,
                "title": shipped_text(edition.title),
                "about": shipped_text(edition.about),
                "rules": starts.rules_of(edition),
            }
            for edition in starts.shipped_editions()
        ],
        "default_rules": starts.default_rules(),
        "limits": {
            "tracings": limits.TRACINGS,
            "board_mm": edition_limits.BOARD_MM,
            "cities": edition_limits.CITIES,
            "city_name": edition_limits.CITY_NAME,
            "tracks": edition_limits.TRACKS,
            "spaces": edition_limits.SPACES,
            "track_length": edition_limits.TRACK_LENGTH,
            "side_by_side": edition_limits.SIDE_BY_SIDE,
            "tickets": edition_limits.TICKETS,
            "points": edition_limits.POINTS,
            "title": edition_limits.TITLE,
            "about": edition_limits.ABOUT,
            "trains": (edition_limits.FEWEST_TRAINS, edition_limits.TRAINS),
            "stations": edition_limits.STATIONS,
            "passengers": edition_limits.PASSENGERS,
            "player_colours": list(PLAYER_COLOURS),
            "track_colours": [*CARD_COLOURS, GREY],
        },
    }
