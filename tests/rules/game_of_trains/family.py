"""A family that plays Game of Trains with real cards, and now and then mistypes a number.

The real table is kept here in plain lists, and shares no code with the rules.
"""

from companion.errors import Illegal
from companion.rules.corrections import Together
from companion.rules.log import Entry, Kind
from companion.rules.rework import worked_out
from companion.rules.views import public_view
from tests.games import FOUR, play

REMOVALS = {"remove-first": 0, "remove-middle": 3, "remove-last": 6}
# Where the chosen car goes, from where it is.
STEPS = {"swap-adjacent": 1, "swap-over-one": 2, "move-right": 2, "move-left": -2}
ABILITIES = [*REMOVALS, *STEPS, "protect"]


class RealTable:
    """A turn is told in cards: (player, card used, cars touched, {colour: card drawn})."""

    def __init__(self, dice):
        self.dice = dice
        self.seats = FOUR[: dice.randint(2, 4)]
        self.printed = {card: dice.choice(ABILITIES) for card in range(1, 85)}
        self.pile, self.discards = dice.sample(range(1, 85), 84), []
        self.trains = {c: sorted((self.draw() for _ in range(7)), reverse=True) for c in self.seats}
        self.discards += [self.draw() for _ in range(sum(range(len(self.seats))))]
        self.under, self.face_up, self.turns = {}, [], 0

    @property
    def winners(self):
        return [colour for colour, train in self.trains.items() if train == sorted(train)]

    def seen(self):
        rows = [(train, [self.under.get(car) for car in train]) for train in self.trains.values()]
        return rows, sorted(self.face_up), self.winners

    def draw(self):
        if not self.pile:
            self.pile, self.discards = self.dice.sample(self.discards, len(self.discards)), []
        return self.pile.pop()

    def take_turn(self):
        player = self.seats[self.turns % len(self.seats)]
        opening, self.turns = self.turns < len(self.seats), self.turns + 1
        if self.face_up and not opening and self.dice.random() < 0.45:
            card = self.dice.choice(self.face_up)
            if turn := self.use(player, card):
                return player, card, *turn
        card = self.draw()
        place = (card - 1) // 12 if self.dice.random() < 0.8 else self.dice.randrange(7)
        return player, None, [self.replace(player, place, card)], {player: card}

    def replace(self, colour, place, card):
        old, self.trains[colour][place] = self.trains[colour][place], card
        self.unprotect(old)
        twins = [other for other in self.face_up if self.printed[other] == self.printed[old]]
        self.face_up = [
            other for other in [*self.face_up, old] if not twins or other not in [*twins, old]
        ]
        self.discards += [*twins, old] if twins else []
        return old

    def unprotect(self, car):
        if car in self.under:
            self.discards.append(self.under.pop(car))

    def use(self, player, card):
        ability, train = self.printed[card], self.trains[player]
        bare = [car for car in train[::3] if car not in self.under]
        if ability == "protect" and not bare:
            return None
        self.face_up.remove(card)
        if ability == "protect":
            self.under[car := self.dice.choice(bare)] = card
            return [car], {}
        self.discards.append(card)
        if ability in REMOVALS:
            return [], self.remove(player, REMOVALS[ability])
        step, before = STEPS[ability], train.copy()
        at = self.dice.choice([place for place in range(7) if 0 <= place + step < 7])
        if ability.startswith("swap"):
            train[at], train[at + step] = train[at + step], train[at]
        else:
            train.insert(at + step, train.pop(at))
        for car, was in zip(train, before, strict=True):
            if car != was:
                self.unprotect(car)
        return [before[at], before[at + step]] if ability.startswith("swap") else [before[at]], {}

    def remove(self, player, place):
        first, refills = self.seats.index(player), {}
        for colour in self.seats[first:] + self.seats[:first]:
            if not self.winners and self.trains[colour][place] not in self.under:
                refills[colour] = self.draw()
                self.replace(colour, place, refills[colour])
        return refills


class Family:
    """They enter the cards that they really touch, each under the number that the screen has."""

    def __init__(self, dice, slips):
        """`slips` says which of the cards entered, counting from 0, are mistyped."""
        self.dice, self.slips, self.table = dice, slips, RealTable(dice)
        share = dice.choice([0, 0.5, 1])
        known = {str(c): a for c, a in self.table.printed.items() if dice.random() < share}
        self.match = play(edition="game-of-trains", seats=self.table.seats, abilities=known)
        # Each card entered, as {entry, player, card, really}.
        self.entered = []
        self.asked, self.doubts, self.corrections = set(), [], 0
        for colour, cars in self.table.trains.items():
            typed = [self.type(colour, card) for card in dice.sample(cars, 7)]
            self.add({"do": "deal", "player": colour, "cars": typed})

    @property
    def wrong(self):
        return [card for card in self.entered if card["card"] != card["really"]]

    @property
    def screen(self):
        return public_view(self.match)

    def seen(self):
        view = self.screen
        rows = [(player["cars"], player["protections"]) for player in view["players"]]
        return rows, sorted(view["face_up"]), view["winners"]

    def add(self, action):
        self.match = self.match.amend(Entry(Kind.ADD, action))

    def type(self, colour, card):
        typed = card
        if len(self.entered) in self.slips:
            typed = self.slip(card)
        elif swapped := [w["really"] for w in self.wrong if w["card"] == card]:
            # Two numbers are typed for each other, as they must be to get past the deal's keypad.
            typed = swapped[0] if self.dice.random() < 0.5 or not self.table.turns else card
        entry = len(self.match.log) + 1
        self.entered.append({"entry": entry, "player": colour, "card": typed, "really": card})
        return typed

    def slip(self, card):
        rows, face_up, _ = self.seen()
        showing = {*face_up, *(n for cars, under in rows for n in cars + under)}
        showing |= {e["card"] for e in self.entered[-7:]} | {e["really"] for e in self.wrong}
        return self.dice.choice([n for n in range(1, 85) if n != card and n not in showing])

    def on_screen(self, card, entered):
        return next(e["card"] for e in reversed(entered) if e["really"] == card)

    def enter(self, turn, *, carefully=False):
        """Answers whether the screen offered that turn. If not, nothing is entered."""
        player, used, touched, drawn = turn
        before, view, slips = self.entered.copy(), self.screen, self.slips
        cars = next(p["cars"] for p in view["players"] if p["colour"] == player)
        named = [self.on_screen(card, before) for card in touched]
        places = sorted(cars.index(card) + 1 for card in named if card in cars)
        ability = self.table.printed.get(used)
        apart = STEPS[ability] if len(named) == 2 else 0
        if len(places) < len(named) or (places and places[-1] - places[0] != apart):
            return False
        self.slips = () if carefully else slips
        typed = {colour: self.type(colour, card) for colour, card in drawn.items()}
        self.slips = slips
        action = {"player": player, "position": places[0] if places else None}
        if used:
            action |= {"do": "use", "card": self.on_screen(used, before), "refills": typed}
        else:
            action |= {"do": "replace", "card": typed[player]}
        try:
            if used and view["abilities"].get(str(action["card"])) != ability:
                raise Illegal("The screen shows another ability.")
            if ability in REMOVALS:
                # The phone asks about each car before it asks for the refill.
                rows = [p["cars"] for p in view["players"] if p["colour"] in drawn]
                self.teach([cars[REMOVALS[ability]] for cars in rows], before)
                for card in self.entered[len(before) :]:
                    card["entry"] = len(self.match.log) + 1
            self.add(action)
        except Illegal:
            self.entered = before
            return False
        self.teach(self.match.state.laid, before)
        return True

    def teach(self, cards, entered):
        for card in cards:
            if card not in self.match.state.abilities:
                real = next(e["really"] for e in reversed(entered) if e["card"] == card)
                ability = self.table.printed[real]
                self.add({"do": "teach", "card": card, "ability": ability, "seen": True})

    def correct(self, wrong):
        """Says what those cards really are, and answers each question truthfully."""
        truth = {"numbers": [self.number(card) for card in wrong], "abilities": {}, "refills": []}
        while question := (found := worked_out(self.match, truth))["question"]:
            self.asked.add(question["ask"])
            self.answer(question, truth)
        self.match = self.match.amend(*Together(**found["fix"]).entries(self.match))
        for card in self.entered:
            if self.number(card) in truth["numbers"]:
                card["card"] = card["really"]
        self.doubts += found["doubts"]
        self.corrections += 1

    def answer(self, question, truth):
        if question["ask"] == "ability":
            truth["abilities"][str(question["card"])] = self.table.printed[question["card"]]
        elif question["ask"] == "number":
            at = question["entry"], question["card"]
            card = next(e for e in self.entered if (e["entry"], e["card"]) == at)
            truth["numbers"].append(self.number(card))
        else:
            at = question["entry"], question["player"]
            drawn = [e["really"] for e in self.entered if (e["entry"], e["player"]) == at]
            # If they stopped at the screen's false win, they draw it now.
            card = drawn[0] if drawn else self.table.draw()
            truth["refills"].append({"entry": at[0], "player": at[1], "card": card})

    @staticmethod
    def number(card):
        return {name: card[name] for name in ("entry", "card", "really")}
