"""Finds the words on a page in the watermarked language that came from no catalogue."""

import calendar
import re
from functools import cache

from companion import editions
from tests.made_up import WATERMARK, WATERMARKED_TAG

# What is shown, and what a screen reader is told. A language's own name says which it is.
SHOWN = """() => {
  const own = (part) => part.closest("[lang]") === document.documentElement;
  const parts = [...document.querySelectorAll("body *:not(noscript, style, script)")].filter(own);
  const labels = ["aria-label", "aria-valuetext", "alt", "placeholder", "title"];
  return [document.title, ...parts.flatMap((part) => [
    ...[...part.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
    ...labels.map((name) => part.getAttribute(name) ?? ""),
    ...["::before", "::after"].map((at) => getComputedStyle(part, at).content.split('"')[1] ?? ""),
  ])];
}"""
# What people typed is shown as it is: in a box, or as a name in this game or an earlier one.
TYPED = """async () => {
  const get = async (path) => (await fetch(path)).json();
  const [{ players = [], seats = [] }, { games = [] }] =
    await Promise.all([get("/api/state"), get("/api/games")]);
  const people = [...players, ...seats, ...games.flatMap((game) => game.players)];
  const named = people.filter(({ name, colour }) => !name.toLowerCase().startsWith(colour));
  const boxes = [...document.querySelectorAll("input")].filter(({ type }) => type === "text");
  return [...named.map(({ name }) => name), ...boxes.map(({ value }) => value)].join(" ");
}"""
PLAIN_WORD = re.compile(rf"\b[^\W\d]{{2,}}\b(?!{WATERMARK})")
# What is said of an uploaded file quotes its words. Tests over HTTP see that it is translated.
ABOUT_A_FILE = re.compile(r"^\S+\.csv: .*")
ADDRESS = re.compile(r"\S*(?:://|\.(?:test|csv|toml|jpg)\b|\d\.\d+\.\d)\S*")
# The browser writes dates and lists, and knows no more of this language than English.
BROWSERS_OWN = {*calendar.month_name, *calendar.month_abbr, "and", "or"}
NEVER_TRANSLATED = {*BROWSERS_OWN, "Pi", "TRAINS", WATERMARKED_TAG.upper()}


@cache
def city_words():
    """The map puts each word of a city's name on a line of its own, if it must."""
    boards = filter(None, (editions.load(edition).board for edition in editions.ids()))
    return {word for board in boards for city in board.cities for word in words_of(city.name)}


def words_of(text):
    return set(PLAIN_WORD.findall(ADDRESS.sub("", ABOUT_A_FILE.sub("", text))))


def untranslated(page):
    if page.evaluate("document.documentElement.lang") != WATERMARKED_TAG:
        return []
    known = city_words() | NEVER_TRANSLATED | words_of(page.evaluate(TYPED))
    return [
        f"not translated: {text.replace(WATERMARK, '')!r} ({', '.join(sorted(words))})"
        for text in dict.fromkeys(page.evaluate(SHOWN))
        if (words := words_of(text) - known)
    ]
