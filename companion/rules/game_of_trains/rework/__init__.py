"""Works out a whole correction from what people say is true, such as “this 37 is really 73”."""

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
