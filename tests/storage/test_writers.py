"""A change applies to the game as it stands once its turn has come, not as it was first loaded."""

import pytest

from scorekeeper.gamefile import Record
from scorekeeper.scoring import Conceded, Game, Refusal
from scorekeeper.storage import turns
from scorekeeper.storage.games import changes, games
from scorekeeper.storage.games.change_kinds import AddRound, InsertRound
from scorekeeper.storage.games.conflicts import Stale, Ticket

from ..support.games import conceded, game, seated
from ..support.phone import Phone

RECORD = AddRound(Ticket(0, "mine"), Conceded(dealer=0, bidder=1, bid=100))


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


def test_a_seat_given_away_meanwhile_makes_it_stale(loaded):
    stored, meanwhile = loaded
    meanwhile("players", **seated(2, "Zosia", "sat"), **{"players-0": "Anna", "players-1": "Bartek"})
    with pytest.raises(Stale):
        changes.apply(stored, RECORD)


def test_a_change_is_not_carried_into_a_later_part_that_changed_meanwhile(app, phone):
    link = {"continues": {"id": "first", "seats": [0, 1, 2]}}
    (later,) = phone.load(game(id="first", ended=True), game(id="later", **link))
    with app.app_context():
        first = games.by_uid(1, "first")
        prepared = changes.Prepared(first, InsertRound(Ticket(0, "mine"), RECORD.round, None))
        with app.app_context():
            phone.record(later, conceded(2))
        with pytest.raises(Stale), turns.changing(first):
            prepared.write()
    assert phone.get(later).totals == [60, 60, 0]


def test_nothing_is_parsed_or_scored_under_the_write_lock(app, phone, monkeypatch):
    parts = [game(conceded(0), id=f"p{part}", ended=True) for part in range(3)]
    parts[-1] = game(conceded(0), id="p2", highest_wins=True)
    phone.load(
        parts[0], *(each | {"continues": {"id": f"p{at}", "seats": [0, 1, 2]}} for at, each in enumerate(parts[1:]))
    )
    with app.app_context():
        first = games.by_uid(1, "p0")
        prepared = changes.Prepared(first, InsertRound(Ticket(0, "mine"), RECORD.round, None))
        for name in ("db.game_text.replay_valid", "db.game_text.round_from", "games.derived.results_of"):
            monkeypatch.setattr(f"scorekeeper.storage.{name}", lambda *_: pytest.fail("It ran under the lock."))
        with turns.changing(first):
            prepared.write()
        monkeypatch.undo()
        # The first part gives 60, 60 and 120, and each later concession 0, 60 and 60. Anna's third zero costs 120.
        by_seat = {each.seat: (each.total, each.won) for each in games.by_uid(1, "p2").results}
        assert by_seat == {0: (-60, 0), 1: (180, 0), 2: (240, 1)}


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
