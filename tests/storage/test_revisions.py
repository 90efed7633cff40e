import random

import pytest

from scorekeeper.scoring import Game, Refusal, Rules, Start
from scorekeeper.storage import edits, games, revisions, tables
from scorekeeper.storage.revisions import Action, Ticket
from scorekeeper.storage.schema import new_key

from ..support.games import NAMES
from ..support.strategies import random_round


def random_edit(chance, stored):
    game, count = stored.game, len(stored.game.rounds)
    round, at = random_round(chance, game.rules, len(game.players)), chance.randrange(max(1, count))
    choices = [
        *[lambda: edits.record(stored, round)] * 4,
        lambda: edits.insert(stored, at, round),
        lambda: edits.set_dealer(stored, chance.randrange(len(game.players))),
        lambda: edits.set_rules(stored, Rules.from_preset(chance.choice(["classic", "polish", "russian"]))),
        lambda: edits.set_start(stored, [Start(total=chance.choice([0, 800])) for _ in game.players]),
        lambda: edits.set_ended(stored, chance.random() < 0.5),
        *([lambda: edits.correct(stored, at, round), lambda: edits.remove(stored, at)] if count else []),
    ]
    return chance.choice(choices)()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_undo_and_redo_restore_the_exact_state(app, players):
    """A seeded walk through every kind of change, beside two plain stacks."""
    chance = random.Random(players)
    with app.extensions["scorekeeper"].store.writing(0) as connection:
        stored = games.create(connection, tables.create(connection, "").id, Game(players=NAMES[:players]), "a")
        past, future = [], []
        for _ in range(400):
            before, ticket, roll = (
                (stored.facts, stored.state, stored.sheet),
                Ticket(stored.revision, new_key()),
                chance.random(),
            )
            if roll < 0.5:
                step, source, target = (revisions.undo, past, future) if roll < 0.3 else (revisions.redo, future, past)
                step(connection, stored, ticket)
                stored = games.load(connection, stored.id)
                target += [before] if source else []
                assert (stored.facts, stored.state, stored.sheet) == (source.pop() if source else before)
                continue
            try:
                if revisions.change(connection, stored, ticket, Action.EDIT, lambda game: random_edit(chance, game)):
                    past, future = [*past, before], []
            except Refusal:
                continue
            stored = games.load(connection, stored.id)
            assert (stored.state == games.WON) == bool(stored.sheet.winners)
        assert len(past) > 20
