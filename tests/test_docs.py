"""The manual's examples run, its links lead somewhere, and its buttons are on the screens."""

import doctest
import json
import re
from pathlib import Path

import pytest

from scripts.translations import read
from tests.games import figures, replay

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("[a-z]*/*.md"), *ROOT.glob("hardware/*/*.md")]

# On these pages, bold type is for the words on a screen.
FOR_PLAYERS = (
    *("playing", "photos", "corrections", "tracing"),
    *("table-screen", "history", "dealt", "game-of-trains", "lit-board"),
)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_example_record_scores():
    assert figures(replay(json.loads(blocks("docs/records.md", "json")[0]))) == [18, 0]


def test_the_python_example_runs():
    (example,) = blocks("docs/architecture.md", "python")
    test = doctest.DocTestParser().get_doctest(example, {}, "example", None, 0)
    assert doctest.DocTestRunner().run(test) == (0, 2)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_a_players_pages_name_buttons_that_exist():
    def plain(label):
        return re.sub(r" \(\{\w+\}\)$", "", label).rstrip(".…")

    shown = {plain(message.id) for message in read("de") if isinstance(message.id, str)}
    text = " ".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in FOR_PLAYERS)
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(text.split()))
    named = {plain(label) for path in bold for label in path.split(" → ")}
    assert len(named) > 50
    assert named - shown == set()
