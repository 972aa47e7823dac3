"""`ttr-companion selfplay`."""

import json
import secrets
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from companion.cli.folders import data_folder
from companion.computers.selfplay import selfplay
from companion.editions import Shelf
from companion.rules.record import write_record
from companion.rules.view_types import Level


def print_games(
    edition: str, players: int, seed: int | None, games: int, data: Path | None
) -> None:
    """Plays the games and prints one record a line, so that they can be read as they come."""
    game = Shelf(data_folder(data)).load(edition)
    first = secrets.randbits(32) if seed is None else seed
    errors = Console(stderr=True)
    quiet = games == 1 or not errors.is_terminal
    with Progress(console=errors, disable=quiet, redirect_stdout=False) as progress:
        for number in progress.track(range(games), description="Playing"):
            match = selfplay(game, [Level.STRONG] * players, first + number)
            print(json.dumps(write_record(match, with_cards=False)), flush=True)
