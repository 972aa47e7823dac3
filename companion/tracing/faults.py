"""What is wrong with one name, track or rule of a draft, for someone who sees no files."""

from companion.editions import cells, limits
from companion.errors import Malformed
from companion.rules.board import TRACK_COLOURS
from companion.tracing.draft import DraftTicket, DraftTrack
from companion.words import tr


def name_fault(typed: str) -> str | None:
    """Says why a name would not come back the same from an edition's files, if it would not."""
    name = cells.tidy(typed)
    if not name:
        return tr("A city has no name yet.")
    if len(name) > limits.CITY_NAME:
        return tr(
            "{cell} is longer than the limit of {most} letters.",
            cell=cells.quoted(name),
            most=limits.CITY_NAME,
        )
    # The reader takes these for a comment, and for a spreadsheet's wrapping round the real name.
    misread = name.startswith("# ") or cells.tidy(f"{typed} .") != f"{name} ."
    try:
        if not misread and cells.name(name):
            return None
    except Malformed:
        pass
    shown = "".join(c if c.isprintable() else "?" for c in " ".join(typed.split()))
    return tr(
        "{name} cannot be a name. Use letters or digits, and no “?”.", name=cells.quoted(shown)
    )


def track_fault(track: DraftTrack) -> str | None:
    if not 1 <= len(track["spaces"]) <= limits.TRACK_LENGTH:
        return tr("A track has 1 to {most} spaces.", most=limits.TRACK_LENGTH)
    if not 0 <= track["ferry"] <= len(track["spaces"]):
        return tr("A ferry needs at most one locomotive for each space.")
    try:
        TRACK_COLOURS.find(track["colour"])
    except Malformed as error:
        return str(error)
    return None


def ticket_fault(ticket: DraftTicket) -> str | None:
    if not 1 <= ticket["points"] <= limits.POINTS:
        return tr("A ticket is worth 1 to {most} points.", most=limits.POINTS)
    return name_fault(ticket["deck"]) if cells.tidy(ticket["deck"]) else None


def what_a_rule_takes(key: str) -> str | None:
    """Says what a key of edition.toml may be, without naming it."""
    return {
        "title": tr("Give the board a title of up to {most} letters.", most=limits.TITLE),
        "about": tr("The description has at most {most} letters.", most=limits.ABOUT),
        "colours": tr("Choose at least two colours for the players, each once."),
        "trains": tr(
            "Each player has {least} to {most} trains.",
            least=limits.FEWEST_TRAINS,
            most=limits.TRAINS,
        ),
        "track_points": tr("A track of each length scores 0 to {most} points.", most=limits.POINTS),
        "bonuses": tr(
            "A bonus is worth 1 to {most} points. One for stations needs stations, "
            "and one for merchandise needs passengers.",
            most=limits.POINTS,
        ),
        "tie_breaks": tr(
            "Each tie-break counts once. One by stations needs stations, "
            "and one by merchandise needs passengers."
        ),
        "stations": tr(
            "Each player has 1 to {most} stations, worth 0 to {points} points if unbuilt.",
            most=limits.STATIONS,
            points=limits.POINTS,
        ),
        "passengers": tr("Each player has 1 to {most} passengers.", most=limits.PASSENGERS),
        "dealing": tr("These cards cannot be dealt. Start again from a shipped edition’s rules."),
    }.get(key)
