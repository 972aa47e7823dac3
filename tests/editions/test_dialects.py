"""A true map, written in a random dialect, reads back the same or is refused."""

import csv
import io
import random
from collections import Counter

from companion.editions.shelf import read_own
from tests.editions.folders import write

TOWNS = ["Ash", "Brook", "Cliff", "Dun", "Elm City", "Fen", "Orange", "Höhe", "Isle", "St. Jude"]
COLOURS = ["red", "orange", "yellow", "green", "blue", "purple", "white", "black", "grey"]
SPELLINGS = [
    COLOURS,
    ["Red", "Orange", "Yellow", "Green", "Blue", "Pink", "White", "Black", "wild"],
    ["rouge", "orange", "jaune", "vert", "bleu", "rose", "blanc", "noir", "gris"],
    [*"ROYGBPWKX"],
    [*"roygbpwk-"],
    [*"ROYGUPWB*"],
    [*"ROYGBPWK", ""],
    ["R", "O", "Y", "Gn", "Bu", "P", "W", "Bk", "G"],
    ["re", "or", "ye", "gr", "bl", "pu", "wh", "bk", "any"],
]
ENDS = [("Town 1", "Town 2"), ("source", "target"), ("from", "to"), ("Skąd", "Dokąd"), ("u", "v")]
POINTS = [0, 1, 2, 4, 7, 10, 15, 18, 21, 27]
SEEDS = 200


def true_map(chance):
    """Makes towns on a grid, routes of one or two tracks between neighbours, and tickets."""
    names = chance.sample(TOWNS, chance.randint(5, 10))
    towns = {name: (0.1 + n // 2 * 0.2, 0.2 + n % 2 * 0.5) for n, name in enumerate(names)}
    pairs = [(0, 1), *((n, n + 2) for n in range(len(names) - 2))]
    routes = [
        (names[a], names[b], chance.randint(1, 8), chance.choices(COLOURS, k=1 + (n % 4 == 1)))
        for n, (a, b) in enumerate(pairs)
    ]
    return towns, routes, [(names[0], name, chance.randint(4, 22)) for name in names[2:]]


def saved(chance, columns, *, first=0):
    """Writes `(heading, cells)` columns, with all but the `first` few in any order."""
    columns = columns[:first] + chance.sample(columns[first:], len(columns) - first)
    if chance.random() < 0.2:
        columns.insert(0, (chance.choice(["", "id"]), range(len(columns[0][1]))))
    rows = list(zip(*([heading, *cells] for heading, cells in columns), strict=True))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=chance.choice(",;\t"))
    writer.writerows([["My map"]] * (chance.random() < 0.2) + rows[chance.random() < 0.2 :])
    return text.getvalue()


def routes_file(chance, routes):
    spelled = dict(zip(COLOURS, chance.choice(SPELLINGS), strict=True))
    rows = [(a, b, length, [spelled[c] for c in colours]) for a, b, length, colours in routes]
    # A blank cannot be a second colour, and nor can a dash that is in a column of them.
    layout = chance.choice(["rows"] if spelled["grey"] in ("", "-") else ["rows", "cell", "two"])
    # Under no heading, a column with nothing but Y, or X, is one of ticks.
    if layout == "two" and {c[1] for *_, c in rows if c[1:]} in ({"X"}, {"Y"}):
        layout = "cell"
    if layout == "rows":
        rows = [(a, b, length, [colour]) for a, b, length, colours in rows for colour in colours]
    if chance.random() < 0.25:
        rows += [(b, a, length, colours) for a, b, length, colours in rows]
    a, b, lengths, colours = zip(*rows, strict=True)
    columns = [
        *zip(chance.choice(ENDS), (a, b), strict=True),
        (chance.choice(["Cars", "distance", "weight", "Ile"]), lengths),
    ]
    heading = chance.choice(["color", "Farbe", "Barwa"])
    if layout == "two":
        columns += [
            (f"{heading} {n + 1}", ["".join(c[n : n + 1]) for c in colours]) for n in (0, 1)
        ]
    else:
        columns.append((heading, ["/".join(c) for c in colours]))
    decoys = [
        ("distance (km)", [n * 61 + 17 for n in lengths]),
        ("points", [POINTS[n] for n in lengths]),
        ("name", [f"{start} to {end}" for start, end in zip(a, b, strict=True)]),
        ("checked", [chance.choice(["True", "False"]) for _ in rows]),
    ]
    return saved(chance, columns + chance.sample(decoys, chance.randint(0, 2)))


def test_a_map_reads_back_the_same_or_is_refused(tmp_path):
    read = 0
    for seed in range(SEEDS):
        chance = random.Random(seed)
        towns, routes, tickets = true_map(chance)
        x, y = ([f"{place[n]:.1f}" for place in towns.values()] for n in (0, 1))
        headings = chance.choice([("City", "X", "Y"), ("stop", "pos_x", "pos_y"), ("M", "W", "H")])
        ticket_headings = (*chance.choice(ENDS), chance.choice(["Points", "worth", "Ile"]))
        folder = write(
            tmp_path / f"map{seed}",
            toml="",
            cities=saved(chance, list(zip(headings, (list(towns), x, y), strict=True)), first=3),
            routes=routes_file(chance, routes),
            tickets=saved(
                chance, list(zip(ticket_headings, zip(*tickets, strict=True), strict=True))
            ),
        )
        if (edition := read_own(folder).edition) is None:
            continue
        read += 1
        assert [(c.name, c.x, c.y) for c in edition.cities] == [
            (name, float(across), float(down))
            for name, across, down in zip(towns, x, y, strict=True)
        ], seed
        assert Counter(
            (frozenset((t.a, t.b)), t.length, t.colour) for t in edition.tracks
        ) == Counter(
            (frozenset((a, b)), length, colour)
            for a, b, length, colours in routes
            for colour in colours
        ), seed
        assert [(t.ends, t.points) for t in edition.tickets] == [
            ({a, b}, n) for a, b, n in tickets
        ], seed
    # Refusing everything would pass otherwise. Small maps often leave a letter in doubt.
    assert read > SEEDS / 2
