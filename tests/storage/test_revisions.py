import random

import pytest

from scorekeeper.gamefile import Record
from scorekeeper.scoring import Game, Refusal, Rules, Start
from scorekeeper.storage import groups
from scorekeeper.storage.games import games, revisions
from scorekeeper.storage.games.conflicts import Ticket
from scorekeeper.storage.models import WON, new_key

from ..support.games import NAMES
from ..support.strategies import random_round


def random_change(chance, game):
    """A function of `revisions`, and its arguments after the game and the ticket."""
    count, players = len(game.rounds), len(game.players)
    round, at = random_round(chance, game.rules, players), chance.randrange(max(1, count))
    choices = [
        *[(revisions.record, round)] * 4,
        (revisions.insert, at, round),
        (revisions.set_dealer, chance.randrange(players)),
        (revisions.set_rules, Rules.from_preset(chance.choice(["classic", "polish", "russian"]))),
        (revisions.set_start, [Start(total=chance.choice([0, 800])) for _ in game.players]),
        (revisions.end, chance.random() < 0.5) if chance.random() < 0.3 else (revisions.reopen,),
        *([(revisions.correct, at, round), (revisions.remove, at)] if count else []),
    ]
    return chance.choice(choices)


@pytest.mark.parametrize("players", [4, *(pytest.param(count, marks=pytest.mark.slow) for count in (2, 3))])
def test_undo_and_redo_restore_the_exact_state(app, players):
    """A seeded walk through every kind of change, beside two plain stacks."""
    chance = random.Random(players)
    with app.app_context():
        stored = games.start(groups.create(""), Record(game=Game(players=NAMES[:players])), "a")
        past, future = [], []
        for _ in range(400):
            before, ticket = (stored.game, stored.state, stored.outcome), Ticket(stored.revision, new_key())
            if (roll := chance.random()) < 0.5:
                step, source, target = (revisions.undo, past, future) if roll < 0.3 else (revisions.redo, future, past)
                step(stored, ticket)
                target += [before] if source else []
                assert (stored.game, stored.state, stored.outcome) == (source.pop() if source else before)
                continue
            change, *arguments = random_change(chance, stored.game)
            try:
                change(stored, ticket, *arguments)
            except Refusal:
                assert stored.revision == ticket.revision
            if stored.revision != ticket.revision:
                past, future = [*past, before], []
            assert (stored.state == WON) == bool(stored.replay().winners)
        assert len(past) > 20
