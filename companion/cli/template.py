"""`ttr-companion template`."""

from pathlib import Path

from companion.cli.folders import data_folder
from companion.editions import Shelf
from companion.errors import Malformed, Unavailable
from companion.printing.template import template


def write_template(
    edition: str, output: Path, paper: str, long_side: float | None = None, data: Path | None = None
) -> None:
    game = Shelf(data_folder(data)).load(edition)
    if game.board is None:
        raise Malformed(f"{game.box.title} has no map to print.")
    pdf = template(game.board, game.box.title, paper, long_side)
    try:
        output.write_bytes(pdf)
    except OSError as error:
        raise Unavailable(
            f"Could not save {output}: {error.strerror}. "
            "Name a file in a folder that exists and may be written to."
        ) from error
    print(f"Wrote {output}. Print it at 100%, on one side, and measure the rulers on page 1.")
