"""A change applies to the game as it stands once its turn has come, not as it was first loaded."""

import pytest

from scorekeeper.gamefile import Record
from scorekeeper.scoring import Conceded, Game, Refusal
from scorekeeper.storage import turns
from scorekeeper.storage.games import changes, games
from scorekeeper.storage.games.conflicts import Stale, Ticket
from scorekeeper.storage.games.patch import Action

from ..support.games import conceded, game
from ..support.phone import Phone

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


@pytest.mark.parametrize("refill", [False, True])
def test_a_game_that_an_imports_undo_removed_meanwhile_takes_no_round(app, phone, loaded, refill):
    stored, _ = loaded
    with app.app_context():
        phone.follow(phone.send(phone.get("/import").link("a[href^='/imports/']") + "/undo"))
        if refill:
            phone.new_game()  # SQLite gives it the removed game's id.
    with pytest.raises(turns.REMOVALS):
        changes.apply(stored, RECORD)


def test_a_write_follows_its_group_into_a_join(app, phone):
    other = Phone(app)
    family, url = phone.new_game(), other.new_game()
    phone.invite(family, other)
    with app.app_context():
        stored = games.by_code(url.split("/")[-1])
        group = stored.group
        with app.app_context():
            other.follow(other.send("/tables/1/join/2"))
        games.start(group, Record(game=Game(players=("Anna", "Darek"))), "late")
        changes.apply(stored, RECORD)
    assert [len(each["rounds"]) for each in phone.export()] == [0, 1, 0]
