import random

import pytest

from scorekeeper.gamefile import Record
from scorekeeper.scoring import Game, Refusal, Rules, Start
from scorekeeper.storage import groups
from scorekeeper.storage.games import change_kinds as kinds
from scorekeeper.storage.games import changes, games
from scorekeeper.storage.games.conflicts import Ticket
from scorekeeper.storage.games.details import Date
from scorekeeper.storage.models import WON, new_key

from ..support.games import NAMES
from ..support.strategies import random_round


def random_change(chance, game, ticket):
    players, entry = len(game.players), chance.choice([each.id for each in game.rounds] or [None])
    round, seat, word = random_round(chance, game.rules, game.seating), chance.randrange(players), f"W{chance.random()}"
    choices = [
        *[kinds.AddRound(ticket, round)] * 4,
        kinds.InsertRound(ticket, round, entry),
        kinds.SetDealer(ticket, seat),
        kinds.SetRules(ticket, Rules.from_preset(chance.choice(["classic", "polish", "russian"]))),
        kinds.SetStart(ticket, [Start(total=chance.choice([0, 800])) for _ in game.players], chance.randrange(3)),
        kinds.End(ticket, chance.random() < 0.5) if chance.random() < 0.3 else kinds.Reopen(ticket),
        *([kinds.CorrectRound(ticket, round, entry), kinds.RemoveRound(ticket, entry)] if entry else []),
        kinds.SetTitle(ticket, word),
        kinds.SetDateAndNote(ticket, Date(chance.randrange(10**9), False), word),
        chance.choice([kinds.GiveSeat, kinds.Respell])(ticket, seat, word),
        *[kinds.Delete(ticket)] * (chance.random() < 0.3),
    ]
    return chance.choice(choices)


def state(stored):
    return stored.game, stored.state, stored.outcome, stored.title, stored.note, stored.started_at, stored.deleted


@pytest.mark.parametrize("players", [4, *(pytest.param(count, marks=pytest.mark.slow) for count in (2, 3))])
def test_undo_and_redo_restore_the_exact_state(app, players):
    """A seeded walk through every kind of change, beside two plain stacks."""
    chance = random.Random(players)
    with app.app_context():
        stored = games.start(groups.create(""), Record(game=Game(players=NAMES[:players])), "a")
        past, future = [], []
        for _ in range(400):
            before, ticket = state(stored), Ticket(stored.revision, new_key())
            if (roll := chance.random()) < 0.5:
                step, source, target = (
                    (kinds.Undo, past, future) if roll < 0.3 or stored.deleted else (kinds.Redo, future, past)
                )
                changes.apply(stored, step(ticket))
                target += [before] if source else []
                assert state(stored) == (source.pop() if source else before)
                continue
            try:
                changes.apply(stored, random_change(chance, stored.game, ticket))
            except Refusal:
                assert stored.revision == ticket.revision
            if stored.revision != ticket.revision:
                past, future = [*past, before], []
            assert (stored.state == WON) == bool(stored.replay().winners)
        assert len(past) > 20
