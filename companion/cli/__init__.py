"""The `ttr-companion` command. Each subcommand imports what it needs only when it runs."""

import gc
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.cli.sizes import one_size
from companion.cli.terminal import print_anything, read_names_as_utf8
from companion.errors import CompanionError

app = typer.Typer(
    help="An unofficial scorekeeper that lives under a Ticket to Ride board.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PDF to write.")]
FontFiles = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A TrueType font, for letters that the others lack."),
]
LanguageTag = Annotated[
    str | None, typer.Option(metavar="TAG", help="Such as de. Default: the locale’s.")
]
ConfigFile = Annotated[Path | None, typer.Option(metavar="FILE", help="The config file.")]
DataFolder = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="Where games and your own editions are kept. Default: your user data folder.",
    ),
]


@app.command()
def serve(
    sim: Annotated[bool, typer.Option("--sim", help="Wire in the simulated board.")] = False,
    config: ConfigFile = None,
    data: DataFolder = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "0.0.0.0",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    code: Annotated[
        str | None, typer.Option(help="The table code. Default: a random one, made once.")
    ] = None,
    camera: Annotated[
        str | None,
        typer.Option(
            metavar="SOURCE",
            help="A camera over the table: pi, a webcam’s number or path, "
            "an MJPEG stream’s address, or with --sim, sim.",
        ),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open the table in this computer’s browser.")
    ] = False,
) -> None:
    """Run the table."""
    # Imported objects are never freed, so garbage-collecting them only slows start-up and claims.
    gc.disable()
    from companion.cli.serve import run_table

    gc.freeze()
    gc.enable()
    run_table(
        sim=sim,
        config_file=config,
        data=data,
        host=host,
        port=port,
        code=code,
        camera=camera,
        browser=not no_browser,
    )


@app.command()
def replay(
    record: Annotated[Path, typer.Argument(help="A record file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the state as JSON.")] = False,
    data: DataFolder = None,
) -> None:
    """Score a record and print its score sheet."""
    from companion.cli.replay import replay_file

    replay_file(record, as_json=as_json, data=data)


@app.command()
def photo(
    file: Annotated[Path, typer.Argument(help="A JPEG, PNG, WebP or HEIC picture of the board.")],
    edition: Annotated[
        str | None, typer.Option(metavar="ID", help="Whose board. Default: the one that it shows.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the reading as JSON.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Draw the reading over the picture."),
    ] = None,
    data: DataFolder = None,
) -> None:
    """Read the trains and stations in a photo of the board."""
    from companion.photo.limits import use_one_core

    use_one_core()
    # The command is too short for garbage collection to pay, even at its exit.
    gc.disable()
    from companion.cli.photo import read_photo

    read_photo(file, edition, as_json=as_json, output=output, data=data)
    gc.freeze()


@app.command()
def selfplay(
    edition: Annotated[str, typer.Argument(help="What to play, such as north-america.")],
    players: Annotated[int, typer.Option(min=0, max=20, help="How many take a seat.")] = 4,
    seed: Annotated[int | None, typer.Option(help="The same seed plays the same game.")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many, on the seeds that follow.")] = 1,
    data: DataFolder = None,
) -> None:
    """Let computer players play a dealt game, and print its record."""
    from companion.cli.selfplay import print_games

    print_games(edition, players, seed, games, data)


@app.command("config")
def print_config() -> None:
    """Print the commented config of the reference build."""
    from companion.config import reference_config

    print(reference_config(), end="")


@app.command()
def doctor(
    config: ConfigFile = None,
    data: DataFolder = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The companion’s port.")] = 8000,
) -> None:
    """Check the Pi and its devices, and say what to do about each failure.

    On an installed Pi, the config and the data folder are the service’s by default.
    """
    from companion.cli.doctor import run_doctor

    run_doctor(config, data, port)


@app.command()
def bench(
    quick: Annotated[bool, typer.Option("--quick", help="Take only a few samples.")] = False,
    scratch: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A folder on the disk to measure. Default: /var/tmp."),
    ] = None,
) -> None:
    """Measure this machine’s speed, beside that of a bare web server."""
    from companion.cli.bench import run_bench

    run_bench(scratch, quick=quick)


@app.command()
def strip(
    config: Annotated[Path, typer.Option(metavar="FILE", help="The config file.")],
    dark: Annotated[bool, typer.Option("--dark", help="Only darken the strip.")] = False,
) -> None:
    """Drive the lights for a running companion. Up to the Pi 4 this needs root."""
    from companion.cli.strip import run_strip

    run_strip(config, dark=dark)


@app.command()
def template(
    edition: Annotated[str, typer.Argument(help="Whose map.")] = "north-america",
    output: Output = Path("template.pdf"),
    paper: Annotated[Literal["a4", "letter", "a3"], typer.Option(case_sensitive=False)] = "a4",
    long_side: Annotated[
        str | None, typer.Option(metavar="MM", help="The map’s long side. Default: full size.")
    ] = None,
    font: FontFiles = None,
    data: DataFolder = None,
) -> None:
    """Write the lit board’s drill plan, to print at full size."""
    from companion.cli.template import write_template

    write_template(edition, output, paper, _long_side(long_side), data, font or ())


@app.command()
def panel(
    edition: Annotated[str, typer.Argument(help="Whose map.")] = "north-america",
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.")
    ] = Path("panel"),
    bed: Annotated[
        str, typer.Option(metavar="WxH", help="The laser cutter’s bed, in millimetres.")
    ] = "600x400",
    buttons: Annotated[
        bool, typer.Option("--buttons", help="Cut for push buttons instead of sensors.")
    ] = False,
    long_side: Annotated[
        str | None, typer.Option(metavar="MM", help="The map’s long side. Default: full size.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """Write the lit board’s sheets for a laser cutter, and say what to buy."""
    from companion.cli.panel import write_panel

    write_panel(edition, output, bed, _long_side(long_side), data, buttons=buttons)


@app.command()
def jig(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The STL to write.")
    ] = Path("jig.stl"),
    train: Annotated[
        str, typer.Option(metavar="LxW", help="A train’s base, in millimetres.")
    ] = "26x9",
    magnet: Annotated[str, typer.Option(metavar="DxH", help="Its diameter and height.")] = "3x2",
    play: Annotated[str, typer.Option(metavar="MM", help="Room on each side of them.")] = "0.15",
    pockets: Annotated[int, typer.Option(help="How many trains it holds.")] = 5,
) -> None:
    """Write a jig to print in 3D, which centres a magnet in a train."""
    from companion.cli.panel import write_jig

    write_jig(output, train, magnet, one_size("--play", play, "0.15"), pockets)


@app.command()
def play_map(
    edition: Annotated[str, typer.Argument(help="Whose map.")] = "north-america",
    output: Output = Path("play-map.pdf"),
    paper: Annotated[
        Literal["sheet", "a4", "letter", "a3"],
        typer.Option(case_sensitive=False, help="One sheet for a print shop, or pages to tile."),
    ] = "sheet",
    long_side: Annotated[
        str | None, typer.Option(metavar="MM", help="As for the cut files. Default: full size.")
    ] = None,
    windows: Annotated[bool, typer.Option(help="Leave a window for each light.")] = True,
    buttons: Annotated[bool, typer.Option("--buttons", help="Mark the push buttons.")] = False,
    reader: Annotated[bool, typer.Option(help="Mark the card reader.")] = True,
    language: LanguageTag = None,
    font: FontFiles = None,
    data: DataFolder = None,
) -> None:
    """Write the map to play on, with its score track, to print at full size."""
    from companion.cli.play_map import write_play_map

    write_play_map(
        edition,
        output,
        paper,
        long_side=_long_side(long_side),
        windows=windows,
        buttons=buttons,
        reader=reader,
        language=language,
        font_files=font or (),
        data=data,
    )


@app.command()
def card(
    output: Output = Path("join-card.pdf"),
    data: DataFolder = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The companion’s port.")] = 8000,
    address: Annotated[
        str | None, typer.Option(metavar="HOST", help="How phones reach it. Default: its IP.")
    ] = None,
    wifi: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The hotspot’s settings file.")
    ] = None,
    language: LanguageTag = None,
    font: FontFiles = None,
) -> None:
    """Write a card to print, with the Wi-Fi and join QR codes."""
    from companion.cli.card import write_card

    write_card(output, data, port, address, wifi, language, font or ())


@app.command()
def files() -> None:
    """Print the folder that holds firmware/, hardware/ and systemd/."""
    from companion.shipped import shipped_folder

    print(shipped_folder())


edition_app = typer.Typer(help="Make your own map, tickets or house rules.", no_args_is_help=True)
app.add_typer(edition_app, name="edition")
EditionFolder = Annotated[Path, typer.Argument(help="The edition’s folder.")]


@edition_app.command("new")
def edition_new(folder: EditionFolder, data: DataFolder = None) -> None:
    """Start an edition from a small example."""
    from companion.cli.edition import new_edition

    new_edition(folder, data)


@edition_app.command("check")
def edition_check(
    folder: EditionFolder,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The SVG. Default: FOLDER/map.svg."),
    ] = None,
    data: DataFolder = None,
) -> None:
    """Name each mistake in an edition by file and row, or draw its map if there is none."""
    from companion.cli.edition import check_edition

    check_edition(folder, output, data)


def _long_side(typed: str | None) -> float | None:
    return one_size("--long-side", typed, "790")


def main() -> None:
    read_names_as_utf8()
    print_anything()
    try:
        app()
    except CompanionError as error:
        # A refusal may quote a file, whose escape codes must not reach the terminal.
        words = "".join(c if c.isprintable() or c == "\n" else "?" for c in str(error))
        print(words, file=sys.stderr)
        sys.exit(2)
