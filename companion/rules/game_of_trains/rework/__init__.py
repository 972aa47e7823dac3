"""Works out a whole correction from what people say is true, such as “this 37 is really 73”.

A train starts sorted by its true numbers, and each later turn keeps the cards that it named, at
their true positions. A removal takes the cars that truly lay there, with the refills that were
typed. Pairs and the win follow from the true cards, and turns after an earlier win are taken back.

A turn that does not fit the true table is reported, and taken as follows:

- a swap of two cars that did not lie so: a swap of the first, which a sticker would name;
- a car that was elsewhere or gone: the same position as on the screen;
- an ability that the screen gave the wrong number: played so, this once;
- one that cannot have happened at all: taken back, with all later turns.
"""

from companion.rules.game_of_trains.rework.questions import UnansweredError
from companion.rules.game_of_trains.rework.replay import Replay
from companion.rules.game_of_trains.rework.truth import Told
from companion.rules.match import Match
from companion.rules.rework import Rework, ReworkQuestion
from companion.rules.schema import Json


def rework(match: Match, truth: Json) -> Rework | ReworkQuestion:
    told = Told(match, truth)
    try:
        replay = Replay(match, told, as_shown=False).run()
        if replay.stuck:
            # People may have gone by the ability that the screen showed, and not by the card.
            other = Replay(match, told, as_shown=True).run()
            replay = other if other.turns > replay.turns else replay
    except UnansweredError as unanswered:
        return unanswered.question
    return replay.outcome()
