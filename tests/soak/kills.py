"""Kills a real server at random moments in whole games: no answered action is lost or doubled."""

import itertools
import random
import tempfile
import threading
from contextlib import closing

import httpx

from companion.store.layout import FILE_NAME, open_untouched
from companion.store.progress import Progress
from tests.games import FINISH, FOUR, SIXES, claim, end_turn, hold, record
from tests.served import Served, accepted


def _game(chance):
    """A doubled claim would be refused, so there are drawn turns too, which would not."""
    actions = []
    for route in chance.sample(SIXES, len(SIXES)):
        player = chance.choice(FOUR)
        actions += [claim(player, route), *[end_turn(player)] * chance.randrange(6)]
    return [*actions, hold("red", "Denver-El Paso"), FINISH]


def _requests(chance):
    """Each request, with its idempotency key, and the game and its length once it is done."""
    for game in itertools.count(1):
        yield "/api/games", record(seats=FOUR), f"{game}", (game, 0)
        for number, action in enumerate(_game(chance), 1):
            yield "/api/actions", action, f"{game}-{number}", (game, number)


def _position(served):
    """The game on the table, and how many entries are stored for it."""
    state = served.get("/api/state")
    assert state["warnings"] == [], state["warnings"]
    if state["game"] is None:
        return 0, 0
    with closing(open_untouched(served.data / FILE_NAME)) as link:
        stored = Progress.of(link)
    assert stored.game == stored.games == state["game"]
    assert bool(state["history"]) == bool(stored.entries)
    return stored.game, stored.entries


def run(kills=200, seed=1):
    chance, requests = random.Random(seed), _requests(random.Random(seed))
    request, done, revision, answered, unanswered = next(requests), (0, 0), 0, 0, 0
    with tempfile.TemporaryDirectory() as folder, Served(folder) as served:
        for _ in range(kills):
            # One life in twenty is long enough for the backup to be at work.
            life = chance.uniform(2, 2.2) if chance.random() < 0.05 else chance.uniform(0, 0.12)
            killer = threading.Timer(life, served.process.kill)
            killer.start()
            try:
                while True:
                    path, body, key, after = request
                    answer = served.http.post(path, json=body, headers={"Idempotency-Key": key})
                    state = accepted(answer)
                    assert state["revision"] >= revision
                    revision, done, answered = state["revision"], after, answered + 1
                    request = next(requests)
            except httpx.TransportError:
                pass
            finally:
                killer.join()
            served.restart()
            found = _position(served)
            assert found in (done, request[-1]), f"{done} was answered, but {found} is stored"
            unanswered += found != done
            assert served.get("/api/state")["revision"] > revision
        path, body, key, after = request
        accepted(served.http.post(path, json=body, headers={"Idempotency-Key": key}))
        assert _position(served) == after
    print(
        f"{kills} kills in {after[0]} games: none of {answered} answered actions lost or doubled; "
        f"{unanswered} kills fell between a commit and its answer."
    )


if __name__ == "__main__":
    run()
