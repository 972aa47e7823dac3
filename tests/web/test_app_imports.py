"""The phone app's modules import one another in one direction only."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import companion.web

STATIC = Path(companion.web.__file__).resolve().with_name("static")
# Types are imported in comments, and never loaded.
JSDOC = re.compile(r"/\*\*.*?\*/", re.DOTALL)
# A path with a variable in it loads a family of games, which the shell does not depend on.
IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.[^"']+)["']""")


def imports(folder):
    return {
        module: {
            (module.parent / path).resolve()
            for path in IMPORT.findall(JSDOC.sub("", module.read_text()))
        }
        for module in folder.rglob("*.js")
    }


def circle(folder):
    try:
        TopologicalSorter(imports(folder)).prepare()
    except CycleError as error:
        return [str(module.relative_to(folder)) for module in reversed(error.args[1])]
    return []


def test_no_modules_import_each_other_in_a_circle():
    assert imports(STATIC)[STATIC / "main.js"]
    assert circle(STATIC) == []


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('import {\n  a,\n} from "./a.js";', True),
        ('export { a } from "./a.js";', True),
        ('import "./a.js";', True),
        ('const later = () => import("./a.js");', True),
        ('/** @import { A } from "./a.js" */', False),
    ],
)
def test_every_kind_of_import_closes_a_circle(tmp_path, source, found):
    (tmp_path / "a.js").write_text('import { b } from "./b.js";')
    (tmp_path / "b.js").write_text(source)
    assert bool(circle(tmp_path.resolve())) == found
