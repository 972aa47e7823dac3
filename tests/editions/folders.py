"""Editions' folders for tests: the example, with some files replaced."""

import shutil

from companion.editions.shelf import read_own
from companion.editions.shipped import EXAMPLE

HEAD = 'format = 1\ntitle = "Lake"\n'
# A measured map: a double route from A to B, and one from B up to the country North.
MEASURED = {
    "toml": "board_mm = [400, 300]\n",
    "cities": "name,kind,x_mm,y_mm\nA,,100,200\nB,,184,200\nNorth,country,250,90\n",
    "routes": "a,b,length,colour\nA,B,2,red\nB,A,2,blue\nB,North,2,grey\n",
    "tickets": "a,b,points\nA,North,4\n",
    "spaces": (
        "a,b,track,space,x_mm,y_mm,angle\n"
        "A,B,1,1,128,195,0\n"
        "A,B,1,2,156,195,178.5\n"
        "B,A,2,1,156,205.5,0\n"
        "B,A,2,2,128,205.5,0\n"
        "B,North,1,1,184,175,90\n"
        "B,North,1,2,184,147,90\n"
    ),
}


def write(folder, **files):
    """A file is text, bytes, or None to leave it out. `toml` follows a sound head."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / ("edition.toml" if name == "toml" else f"{name}.csv")
        if content is None:
            path.unlink()
        elif isinstance(content, bytes):
            path.write_bytes(content)
        else:
            path.write_text(HEAD + content if name == "toml" else content, "utf-8")
    return folder


def example(parent, name="lake", **files):
    shutil.copytree(EXAMPLE, parent / name, dirs_exist_ok=True)
    return write(parent / name, **files)


def twins(parent):
    """The example, with two pairs of cities whose names differ only by a mark."""
    folder = example(parent, "twins")
    names = {"Ashford": "Horby", "Brookvale": "Hörby", "Cliffside": "かが", "Dunmore": "かか"}
    for path in folder.glob("*.csv"):
        text = path.read_text("utf-8")
        for old, new in names.items():
            text = text.replace(old, new)
        path.write_text(text, "utf-8")
    return folder


def plus(name, *rows):
    return (EXAMPLE / f"{name}.csv").read_text("utf-8") + "\n".join(rows)


def mistakes(folder):
    return [str(finding) for finding in read_own(folder).findings.in_order()]


def edition(folder):
    reading = read_own(folder)
    assert reading.edition, reading.findings.in_order()
    return reading.edition
