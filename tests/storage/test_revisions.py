import random

import pytest

from scorekeeper.gamefile import Record
from scorekeeper.scoring import Game, Refusal, Rules, Start
from scorekeeper.storage import groups
from scorekeeper.storage.games import changes, games
from scorekeeper.storage.games.conflicts import Ticket
from scorekeeper.storage.games.patch import Action
from scorekeeper.storage.models import WON, new_key

from ..support.games import NAMES
from ..support.strategies import random_round


def random_change(chance, game):
    """An action and its arguments."""
    players, entry = len(game.players), chance.choice([each.id for each in game.rounds] or [None])
    round = random_round(chance, game.rules, game.seating)
    choices = [
        *[(Action.RECORD, {"round": round})] * 4,
        (Action.INSERT, {"before": entry, "round": round}),
        (Action.DEALER, {"dealer": chance.randrange(players)}),
        (Action.RULES, {"rules": Rules.from_preset(chance.choice(["classic", "polish", "russian"]))}),
        (Action.START, {"start": [Start(total=chance.choice([0, 800])) for _ in game.players]}),
        (Action.END, {"highest_wins": chance.random() < 0.5}) if chance.random() < 0.3 else (Action.REOPEN, {}),
        *([(Action.EDIT, {"entry": entry, "round": round}), (Action.REMOVE, {"entry": entry})] if entry else []),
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
                step, source, target = (Action.UNDO, past, future) if roll < 0.3 else (Action.REDO, future, past)
                changes.apply(stored, changes.Change(ticket, step, {}))
                target += [before] if source else []
                assert (stored.game, stored.state, stored.outcome) == (source.pop() if source else before)
                continue
            try:
                changes.apply(stored, changes.Change(ticket, *random_change(chance, stored.game)))
            except Refusal:
                assert stored.revision == ticket.revision
            if stored.revision != ticket.revision:
                past, future = [*past, before], []
            assert (stored.state == WON) == bool(stored.replay().winners)
        assert len(past) > 20
