"""A large file is read an entry at a time, and arrives in short turns."""

import json
from random import Random

import pytest
from sqlalchemy import select

from scorekeeper import gamefile
from scorekeeper.gamefile import large_json
from scorekeeper.scoring import Refusal
from scorekeeper.storage.db.connection import db
from scorekeeper.storage.imports import jobs, run, staging
from scorekeeper.storage.models import Group
from scorekeeper.storage.reports import ratings

from ..support.games import EXAMPLE, conceded, file_of, game, result
from ..support.phone import Phone
from ..support.players import address


def parse(data):
    return large_json.parse(data, lambda _key, entry, _text: entry, None)


def test_it_reads_and_refuses_what_the_json_module_does_wherever_its_window_ends(monkeypatch):
    monkeypatch.setattr(large_json, "LARGEST", 200)
    random = Random(1)
    text = json.dumps(
        {"a": 1, "games": [{"n": "żó🎉" * at, "x": [at]} for at in range(9)] * 5, "b": []}, indent=1, ensure_ascii=False
    )
    assert [parse(text.encode(each)) for each in ("utf-8", "utf-8-sig", "utf-16")] == [json.loads(text)] * 3
    for at in random.sample(range(1, len(text)), 300):
        changed = text[:at] + random.choice(["", ",", "]", "x"]) + text[at + 1 :]
        try:
            expected = json.loads(changed)
        except json.JSONDecodeError as error:
            with pytest.raises(Refusal, match=f"line {error.lineno}, column {error.colno}"):
                parse(changed)
        else:
            assert parse(changed) == expected


@pytest.mark.parametrize(
    "games",
    [b"[]," * 200_000 + b"[]", b'{"rounds": [' + b"[]," * 3_000_000 + b"[]]}"],
    ids=["many entries", "one huge entry"],
)
def test_json_far_beyond_any_group_is_refused(phone, games):
    page = phone.upload(b'{"format": "scorekeeper", "version": 1, "games": [' + games + b"]}")
    assert (page.status, "holds far more than games of 1000 do" in page.text) == (422, True)


def test_too_many_rounds_are_refused_before_any_is_scored():
    data = file_of(*[game(*[conceded(0)] * 10)] * 3)
    assert len(gamefile.Games(data, most_rounds=30)) == 3
    with pytest.raises(Refusal, match="may hold 29 rounds"):
        gamefile.Games(data, most_rounds=29)


def test_an_export_of_the_shortest_entries_stays_within_the_limit_on_rounds(make_app):
    phone = Phone(make_app(MAX_IMPORT_MB=1))
    for turn in range(2):
        phone.load(*(game(*[{"kind": "redeal"}] * 1000, id=f"{turn}-{at}") for at in range(12)))
    parts = [each["href"] for each in phone.get("/import").soup.select("a[href*='part=']")]
    assert [phone.upload(phone.get(part).body).status for part in parts] == [303, 303]


@pytest.mark.postgresql
def test_the_results_of_many_games_follow_them_also_after_an_interruption(app, phone, monkeypatch):
    monkeypatch.setattr(staging, "GAMES_MOVED_WHOLE", 2)
    monkeypatch.setattr(staging, "RESULTS_IN_A_BATCH", 2)
    with monkeypatch.context() as killed:
        killed.setattr(staging, "clear", lambda *_: None)
        phone.load(*(result(1000, 5, players=["Ania" if at % 2 else "Anna", "Piet"], id=f"g{at}") for at in range(7)))
    phone.send(address(phone, "Ania") + "/merge", into=address(phone, "Anna").split("/")[-1])
    with app.app_context():
        jobs.sweep()
        rated = ratings.of_group(db.session.scalar(select(Group.id)))
    assert (len(rated), len({each.player_id for results in rated.values() for each in results})) == (7, 2)


@pytest.mark.postgresql
def test_many_differences_are_all_offered(phone, monkeypatch):
    monkeypatch.setattr(run, "OFFERS_IN_A_BATCH", 2)
    games = [EXAMPLE | {"id": f"g{at}"} for at in range(5)]
    phone.load(*games)
    assert len(phone.follow(phone.upload(file_of(*(each | {"title": "Snow"} for each in games)))).all(".versions")) == 5
