"""Films a random game with everything that happens at a table, and counts what is read wrongly."""

from collections import Counter
from random import Random

from tests.camera.evening import FIVE, Filmed


def anywhere(dice):
    return dice.uniform(60, 730), dice.uniform(60, 470)


def disturbance(dice):
    return dice.choice(
        [
            {"hand": anywhere(dice), "sleeve": tuple(dice.uniform(10, 240) for _ in "rgb")},
            {"things": tuple((anywhere(dice), dice.randrange(9999)) for _ in range(4))},
            {"shadow": anywhere(dice)},
            {"light": dice.choice([(1, 1, 1), (0.75, 0.62, 0.5), (0.6, 0.62, 0.7), (1.1, 1, 0.8)])},
            {"nudge": (dice.uniform(-12, 12), dice.uniform(-8, 8), dice.uniform(-1.5, 1.5))},
        ]
    )


def play(seed, turns, edition="north-america", players=FIVE, **film):
    """Returns how many claims were `sure`, `asked` or `missed`, and lists what was `wrong`.

    `needless` counts the empty places that were asked about.
    """
    dice, counts, wrong = Random(seed), Counter(), []
    table = Filmed(edition, players, seed, **film)
    truth, needless = {}, set()

    def check(what):
        for place, sight in {(p, s) for said in table.said if said for p, s in said.pieces.items()}:
            if sight.sure and truth.get(place) != sight.colour:
                wrong.append(f"{what}: {sight.colour} on {place}, not {truth.get(place)}")
            if not sight.sure and place not in truth:
                needless.add(place)
        if any(said and not said.pieces.keys() >= seen for said in table.said):
            wrong.append(f"{what}: trains went missing")
        table.said.clear()

    seen = set(table.show(1.2).pieces)
    check("the empty board")
    places = [track.id for track in table.board.tracks]
    places += [city.name for city in table.board.cities[::3]] if table.brief.has_stations else []
    for turn, place in enumerate(dice.sample(places, turns)):
        colour, changes = players[turn % len(players)], disturbance(dice)
        table.show(**changes)
        check(changes)
        table.show(0.2, hand=None, things=())
        if isinstance(place, int):
            table.place(place, colour, table.board.tracks[place].length // 2)
            check(f"half of {place}")
            truth[place], sights = colour, table.place(place, colour)
        else:
            truth[place] = colour
            sights = table.show(stations={**table.still.stations, place: colour})
        check(f"{colour} on {place}")
        sight = sights and sights.pieces.get(place)
        counts["missed" if not sight else "sure" if sight.sure else "asked"] += 1
        seen |= {place} if sight else set()
        table.confirm(place, colour)
    counts["needless"] = len(needless)
    return counts, wrong
