"""Everything that people read is marked, extracted and translated."""

from string import Formatter

import pytest

from companion import languages
from scripts import translations, unmarked
from scripts.marked import marked_in

TAGS = list(languages.files())


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_three_languages_ship():
    assert {"de", "es", "fr"} <= set(TAGS)


@pytest.mark.parametrize("tag", TAGS)
def test_a_catalogue_has_every_message_with_its_placeholders(tag):
    catalogue = translations.read(tag)
    current = languages.files()[tag].read_bytes() == translations.written(catalogue)
    assert current, "Run `make translations`, and translate what is new."
    faults = []
    for message in filter(lambda message: message.id, catalogue):
        english, said = forms(message.id), forms(message.string or "")
        needed = set().union(*map(placeholders, english))
        # A form for one thing alone may spell the number out.
        optional = {"n"} if message.pluralizable else set()
        if message.fuzzy or not all(said):
            faults.append(f"Not translated: {english[0]}")
        elif any(placeholders(form) | optional != needed | optional for form in said):
            faults.append(f"Other placeholders: {english[0]}")
    assert faults == []


def test_no_sentence_in_the_python_source_is_unmarked():
    assert unmarked.findings([translations.ROOT]) == []


def test_an_unmarked_sentence_is_found(tmp_path):
    lines = [
        '"""A docstring is not shown."""',
        'raise Illegal(f"{name} has none left.")',
        'raise Illegal(tr("It is {name}’s turn.", name="the other player"))',
        "tr(key)",
        'print("Only a terminal shows this.")',
        'header = "Basic auth"  # English: a protocol',
    ]
    (source := tmp_path / "sample.py").write_text("\n".join(lines), encoding="utf-8")
    assert [line for line, _ in unmarked.unmarked(source)] == [2, 3, 4]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "sample.py",
            """# Translators: a note
tr("It’s \\"{it}\\" " "here", it=trn("{n} car", "{n} cars", 2, more=trc("verb", "Claim")))
other.tr("No")""",
        ),
        (
            "sample.js",
            """// Translators: a note
`${tr('It’s "{it}" ' + "here", {
  it: trn("{n} car", "{n} cars", 2, { more: trc("verb", "Claim") }) })}`;
/** tr("No") */ other.tr("No");""",
        ),
    ],
)
def test_calls_are_extracted_however_they_are_nested(tmp_path, name, source):
    (tmp_path / name).write_text(source, encoding="utf-8")
    assert list(marked_in(tmp_path / name)) == [
        (None, 'It’s "{it}" here', ["a note"]),
        (None, ("{n} car", "{n} cars"), []),
        ("verb", "Claim", []),
    ]


@pytest.mark.parametrize("tag", TAGS)
def test_the_tracer_counts_tracks_and_routes_by_different_words(tag):
    catalogue = translations.read(tag)
    tracks, routes = (catalogue[one].string[-1] for one in ("{cities} · {n} track", "{n} route"))
    assert routes not in tracks
