"""A change applies to the game as it stands once its turn has come, not as it was first loaded."""

import pytest

from scorekeeper.scoring import Conceded, Refusal
from scorekeeper.storage.games import changes, games
from scorekeeper.storage.games.conflicts import Stale, Ticket
from scorekeeper.storage.games.patch import Action

from ..support.games import conceded, game

RECORD = changes.Change(Ticket(0, "mine"), Action.RECORD, {"round": Conceded(dealer=0, bidder=1, bid=100)})


@pytest.fixture
def loaded(app, phone):
    """A game loaded by one request, and a way for another to change it meanwhile."""
    (url,) = phone.load(game(totals=[0, 0, 940], rules={"barrel": 0}))

    def meanwhile(action, **fields):
        with app.app_context():  # Or the request would share this test's session.
            assert phone.post(f"{url}/{action}", tokens | fields).status == 303

    tokens = phone.tokens(url)
    with app.app_context():
        stored = games.by_code(url.split("/")[-1])
        assert stored.names == ("Anna", "Bartek", "Celina")
        yield stored, meanwhile


def test_a_round_recorded_meanwhile_makes_it_stale(loaded):
    stored, meanwhile = loaded
    meanwhile("rounds", **conceded(2))
    with pytest.raises(Stale):
        changes.apply(stored, RECORD)
    assert stored.replay().totals == [60, 60, 940]


def test_a_game_deleted_meanwhile_is_refused(loaded):
    stored, meanwhile = loaded
    meanwhile("delete")
    with pytest.raises(Refusal, match="deleted"):
        changes.apply(stored, RECORD)


def test_a_win_goes_to_whoever_took_the_seat_meanwhile(loaded):
    stored, meanwhile = loaded
    meanwhile("seats/2/player", name="Zosia")
    changes.apply(stored, RECORD)
    (winner,) = [result.player_id for result in stored.results if result.won]
    assert (stored.names[2], stored.seats[2].player_id) == ("Zosia", winner)
