"""`python -m scripts.tracing fit PHOTOS` or `measure PHOTOS`, from the project's root."""

import argparse
import logging
from pathlib import Path

from companion.photo.limits import use_one_core


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.tracing")
    parser.add_argument(
        "job", choices=["fit", "measure"], help="`fit` replaces the shipped network"
    )
    parser.add_argument("photos", type=Path, help="a folder of photos, with photos.json")
    parser.add_argument("--verbose", action="store_true", help="name what is wrong or unsure")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    logging.getLogger("scripts").setLevel(logging.DEBUG if arguments.verbose else logging.INFO)
    use_one_core()
    # Imported here, since the libraries size their thread pools as they load.
    if arguments.job == "fit":
        from scripts.tracing.fitting import fit

        fit(arguments.photos)
    else:
        from scripts.tracing.report import report

        report(arguments.photos)


if __name__ == "__main__":
    main()
