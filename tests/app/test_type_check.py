"""A field that the server does not send fails `tsc`, whichever side misspelt it."""

import shutil
import subprocess
import sys

import pytest

from tests.systemd.tools import ROOT, need, run

PAGE = "companion/web/static/shell/warnings.js"


@pytest.fixture
def project(tmp_path):
    need("node")
    need(str(ROOT / "node_modules/.bin/tsc"))
    litter = shutil.ignore_patterns("__pycache__", "api.d.ts")
    for folder in "companion", "scripts", "types":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=litter)
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    return tmp_path


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def errors(project):
    run(sys.executable, "-m", "scripts.api_types", cwd=project)
    done = subprocess.run(["node_modules/.bin/tsc"], cwd=project, capture_output=True, text=True)
    assert done.returncode, "tsc found nothing wrong"
    return [line for line in done.stdout.splitlines() if line.startswith(PAGE)]


def test_a_field_misspelt_in_a_page_and_one_renamed_in_python(project):
    edit(project / PAGE, "{ length } = app.state.warnings", "{ length } = app.state.warnigns")
    edit(project / "companion/table/views.py", "warnings: list[str]", "cautions: list[str]")
    found = "\n".join(errors(project))
    assert "Property 'warnigns' does not exist" in found
    assert "Property 'warnings' does not exist" in found
