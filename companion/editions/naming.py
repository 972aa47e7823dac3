"""The rule for the name of an edition's folder, wherever one is made, checked or offered."""

import logging
import os
from collections.abc import Collection
from pathlib import Path

from companion.editions import limits, shipped
from companion.editions.folder import edition_id
from companion.rules.names import Named, Names
from companion.words import tr

log = logging.getLogger(__name__)

_PASSED_OVER = (".", "_")


def why_misnamed(name: str, beside: Collection[str]) -> str:
    """Says why a folder of this name would not be offered, or returns "" if it would be.

    `beside` names the folders of the user's other editions, as `folders_in` does.
    """
    id_ = edition_id(name)
    if name.startswith(_PASSED_OVER):
        return tr("An edition’s name cannot start with “{mark}”.", mark=name[0])
    if not 1 <= len(id_) <= limits.FOLDER_NAME:
        return tr("An edition’s name takes 1 to {most} letters or digits.", most=limits.FOLDER_NAME)
    if taken := Names(Named.EDITION, [*shipped.ids(), *map(edition_id, beside)]).fitting(id_):
        return tr("There is already an edition “{taken}”.", taken=taken[0])
    if len(beside) >= limits.FOLDERS:
        return tr(
            "“{edition}” is past the limit of {most} editions.", edition=id_, most=limits.FOLDERS
        )
    return ""


def folders_in(shelf: Path) -> list[str]:
    """Names the editions' folders in `editions/`. Of two with one id, the first has it."""
    try:
        paths = sorted(shelf.iterdir())
    except FileNotFoundError:
        return []
    except OSError as error:
        log.warning("Cannot read %s: %s.", shelf, error.strerror)
        return []
    return [p.name for p in paths if os.path.isdir(p) and not p.name.startswith(_PASSED_OVER)]  # noqa: PTH112 (it never raises)
