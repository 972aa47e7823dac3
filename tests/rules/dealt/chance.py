"""Dealt games, and players who do any legal thing."""

from collections import Counter
from random import Random

from companion import editions
from companion.errors import Illegal
from companion.rules.advice import advise
from companion.rules.log import Entry, Kind
from companion.rules.record import Record, play_record
from tests.games import FINISH, record


def deal(edition="north-america", players=2, seed=0, facts=None, **options):
    game = editions.taught(editions.load(edition), facts or {})
    raw = record(edition=edition, seats=game.box.colours[:players], dealt=True, **options)
    return play_record(Record(**raw), lambda _: game, Random(seed))


def stacked_shuffle(top, edition="north-america"):
    shuffle = deal(edition).setup.options["shuffle"]
    return shuffle | {"cards": top + sorted((Counter(shuffle["cards"]) - Counter(top)).elements())}


def do(match, action, player=None, **fields):
    player = player or match.dealer.to_move(match.state)[0]
    return match.amend(Entry(Kind.ADD, {"do": action, "player": player, **fields}))


def every_way(ways):
    return ways["cheapest"] + ways["dearer"] if ways else []


def board_moves(match, player, dice):
    view, own = match.game.view(match.state), match.game.secrets(match.state, player)
    dealt, tracks = view["dealt"], match.game.board.tracks
    mix = None
    if dealt["names_a_mix"]:
        long = dice.randint(0, dealt["tickets_on_offer"])
        mix = {"long": long, "short": dealt["tickets_on_offer"] - long}
    yield from [("name-mix", {"mix": mix})] if mix else []
    numbers = range(1, len(own["offer"] or ()) + 1)
    yield "keep", {"tickets": dice.sample(numbers, dice.randint(own["keep"], len(numbers)))}
    yield "draw-tickets", {"mix": mix}
    yield "pass", {}
    for place in None, dice.randint(1, 5), dice.randint(1, 5):
        yield from [("draw", {"place": place}), ("draw-second", {"place": place})]
    for cards in None, *every_way(own["tunnel_payments"]):
        yield "tunnel", {"cards": cards}
    for number, price in dice.sample(
        list(own["affordable"].items()), min(3, len(own["affordable"]))
    ):
        yield (
            "claim",
            match.game.scorer.tracks.placement(tracks[int(number)], player).plain()
            | {"cards": dice.choice(every_way(own["track_payments"][price]))},
        )
    for cards in every_way(own["station_payments"])[:1]:
        yield "station", {"city": dice.choice(match.game.board.cities).name, "cards": cards}
    for city in next(p for p in view["players"] if p["colour"] == player).get("boarding", ()):
        yield "place-passenger", {"city": city}
    for city in (city for city, owner in view.get("passengers", {}).items() if owner == player):
        asked = {
            "player": player,
            "path": [city],
            "passenger_cards": min(1, own["hand"].get("passenger", 0)),
        }
        yield "move-passenger", {"path": advise(match, asked)["path"]}


def card_moves(match, player, dice):
    hand, face_up = match.state.hands[player], match.state.table.face_up
    yield "draw", {}
    for card in hand:
        yield "open", {"card": card, "position": dice.randint(1, 7)}
        yield "replace", {"position": (card + 11) // 12}
    for card in dice.sample(face_up, min(1, len(face_up))):
        yield "use", {"card": card, "position": dice.choice([None, 1, 4, 7])}


def any_move(match, dice):
    if match.status.phase == "reveal":
        return match.amend(Entry(Kind.ADD, FINISH))
    player = dice.choice(match.dealer.to_move(match.state))
    for _ in range(200):
        moves = list((board_moves if match.game.board else card_moves)(match, player, dice))
        for action, fields in dice.sample(moves, len(moves)):
            try:
                return match.amend(Entry(Kind.ADD, {**fields, "do": action, "player": player}))
            except Illegal:
                continue
    raise AssertionError(f"{player} has no legal action")
