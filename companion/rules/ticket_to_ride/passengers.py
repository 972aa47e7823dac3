"""Passengers, and the merchandise that they collect."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Literal, Self

from companion.errors import Illegal, Malformed
from companion.rules.game import Line, Phase, Role
from companion.rules.names import counted
from companion.rules.schema import Json, Word
from companion.rules.ticket_to_ride.action import PlayerAction
from companion.rules.ticket_to_ride.edition import PassengerRules
from companion.rules.ticket_to_ride.part import Item, Part, Section
from companion.rules.ticket_to_ride.state import State, Turns
from companion.rules.ticket_to_ride.tokens import HoldTokens
from companion.rules.ticket_to_ride.trips import Cities, plan
from companion.rules.ticket_to_ride.turns import check_unfinished


def why_no_boarding(state: State, colour: str, city: str) -> str | None:
    hand, name = state.hands[colour], state.name(colour)
    if not hand.passengers:
        return f"{name} has no passenger left."
    if hand.boarding is None:
        return f"One passenger boards with each claim, and {name} has no claim waiting for one."
    if city not in hand.boarding.route:
        return (
            f"A passenger boards at an end of the route just claimed, {hand.boarding.route_name}."
        )
    if city in state.board.countries:
        return f"{city} is a country, and a passenger boards in a city."
    if owner := state.passengers.get(city):
        return f"{city} already has {state.name(owner)}’s passenger."
    return None


def boarding_cities(state: State, colour: str) -> list[str]:
    track = state.hands[colour].boarding
    ends = track.route if track and state.phase is not Phase.FINISHED else ()
    return [city for city in ends if why_no_boarding(state, colour, city) is None]


class PlacePassenger(PlayerAction):
    role = Role.PART_OF_TURN
    do: Literal["place-passenger"] = "place-passenger"
    city: Word

    def resolve(self, state: State) -> Self:
        city = state.board.city_names.find(self.city)
        return super().resolve(state).model_copy(update={"city": city})

    def apply(self, state: State) -> State:
        check_unfinished(state)
        if why := why_no_boarding(state, self.player, self.city):
            raise Illegal(why)
        hand = state.hands[self.player]
        hand = replace(hand, passengers=hand.passengers - 1, boarding=None)
        state = state.with_hand(self.player, hand)
        return replace(state, passengers={**state.passengers, self.city: self.player})

    def describe(self, before: State, *, secrets: bool) -> Line:
        return Line(f"{before.name(self.player)} put a passenger in {self.city}")


class MovePassenger(PlayerAction):
    role = Role.TURN
    do: Literal["move-passenger"] = "move-passenger"
    path: Cities

    def resolve(self, state: State) -> Self:
        path = tuple(map(state.board.city_names.find, self.path))
        return super().resolve(state).model_copy(update={"path": path})

    def apply(self, state: State) -> State:
        trip = plan(state, self.player, self.path)
        if not trip.tracks:
            raise Illegal("A trip goes to at least one other city.")
        hand = state.hands[self.player]
        taken = {token.city: state.merchandise[token.city][1:] for token in trip.tokens}
        return replace(
            state.with_hand(self.player, replace(hand, tokens=hand.tokens + trip.tokens)),
            passengers={
                city: who for city, who in state.passengers.items() if city != self.path[0]
            },
            merchandise={**state.merchandise, **taken},
        )

    def describe(self, before: State, *, secrets: bool) -> Line:
        trip = plan(before, self.player, self.path)
        text = (
            f"{before.name(self.player)}’s passenger rode from {self.path[0]} to {self.path[-1]} "
            f"for {counted(trip.points, 'point')}"
        )
        if trip.passenger_cards:
            text += f", paying {counted(trip.passenger_cards, 'passenger card')}"
        return Line(text, tuple(track.id for track in trip.tracks), self.path)


class Passengers(Part):
    actions = (PlacePassenger, MovePassenger, HoldTokens)

    def __init__(self, rules: PassengerRules) -> None:
        self._rules = rules

    def prepare(self, state: State, shuffler: Random) -> Json:
        if state.options.merchandise is not None or state.options.turns is Turns.TALLY:
            return {}
        cities = [city.name for city in state.board.cities if not city.country]
        stacks = self._rules.stacks
        printed = state.edition.taught.city_colours
        if self._rules.printed_layout and printed:
            by_colour = {stack.colour: stack for stack in stacks}
            laid = {city: by_colour[printed.get(city, stacks[-1].colour)] for city in cities}
        else:
            pile = [stack for stack in stacks for _ in range(stack.cities)]
            laid = dict(zip(shuffler.sample(cities, len(cities)), pile, strict=False))
        return {"merchandise": {city: list(laid[city].tokens) for city in sorted(laid)}}

    def start(self, state: State) -> State:
        merchandise: dict[str, tuple[int, ...]] = {}
        for typed, tokens in (state.options.merchandise or {}).items():
            city = state.board.city_names.find(typed)
            if city in state.board.countries:
                raise Malformed(f"{city} is a country, and merchandise lies in cities.")
            if city in merchandise:
                raise Malformed(f"The merchandise of {city} is given twice.")
            merchandise[city] = tokens
        hands = {c: replace(hand, passengers=self._rules.each) for c, hand in state.hands.items()}
        return replace(state, hands=hands, merchandise=merchandise)

    def scored_at_once(self, state: State, colour: str) -> list[Section]:
        tokens = state.hands[colour].tokens
        items = [Item(token.city, token.points) for token in tokens if token.city]
        for value, number in Counter(_entered(state, colour)).items():
            items.append(Item(f"{counted(number, 'token')} of {value}", number * value))
        return [Section("Merchandise", tuple(items))]

    def figures(self, state: State, colour: str) -> Json:
        hand = state.hands[colour]
        return {
            "merchandise_points": sum(token.points for token in hand.tokens),
            "merchandise_tokens": len(hand.tokens),
            "passengers_left": hand.passengers,
            "boarding": boarding_cities(state, colour),
        }

    def view(self, state: State) -> Json:
        return {
            "passengers": dict(state.passengers),
            "merchandise": {city: list(tokens) for city, tokens in state.merchandise.items()},
            "tokens": {colour: _entered(state, colour) for colour in state.hands},
        }


def _entered(state: State, colour: str) -> list[int]:
    return [token.points for token in state.hands[colour].tokens if not token.city]
