"""Pairs and the settings of version 3, beyond their worked cases. Expected values follow docs/scoring.md."""

import json

import pytest

from scorekeeper import cli, gamefile
from scorekeeper.chronicle import story
from scorekeeper.chronicle.game_figures import tally
from scorekeeper.chronicle.whole_game import WholeGame
from scorekeeper.scoring import Refusal, edits, next_game
from scorekeeper.scoring.continuation import NewSeat, continued
from scorekeeper.scoring.hints import called_hints
from scorekeeper.scoring.needs import needs
from scorekeeper.scoring.seating import partners_in

from ..support.games import NAMES, PAIRS, adjustment, called, conceded, file_of, game, pairs, played, result, sheet_of

TAKEN = {"bidder_scores": "taken"}


def test_the_deal_goes_round_four_and_a_third_redeal_costs_the_dealers_pair():
    sheet = sheet_of(
        pairs(*[conceded(1)] * 3, *[{"kind": "redeal"}] * 3, rules={"redeal_penalty": True, "zeros": "off"})
    )
    assert [row.round.dealer for row in sheet.rows] == [0, 1, 2, 3, 3, 3]
    assert sheet.totals == [180, -120, 180, -120]


def test_the_talons_setting_has_no_effect():
    sheet = sheet_of(pairs(played(1, 100, [20, 100]), rules={"talon": "cards"}))
    assert sheet.totals == [20, 100, 20, 100]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (pairs(played(0, 100, [100, 20], talon={"aces": 1})), "talon is not scored"),
        (pairs(called(0, 100, True, [None, 20, None, 20])), "once for each pair"),
        (pairs(called(2, 100, True, [20, None])), "has no called score"),
        (pairs(totals=[5, 5, 5, 5]), "once for each pair"),
        (result(1000, 5, 1000, 5, pairs=True), "once for each pair"),
        (result(1000, 5, pairs=True), "needs four players"),
        (game(called(0, 100, False, [90, 20, 10]), rules=TAKEN), "A failed bid costs the bid"),
        (game(called(0, 100, True, [405, 20, 10]), rules=TAKEN), "from 0 to 400"),
    ],
)
def test_a_refusal_names_its_cause(entry, cause):
    with pytest.raises(Refusal, match=cause):
        sheet_of(entry)


@pytest.mark.parametrize(("more", "winners"), [({}, (1, 3)), ({"winners": [2]}, (0, 2)), ({"winners": [0, 2]}, (0, 2))])
def test_both_partners_win_a_result(more, winners):
    sheet = sheet_of(result(5, 1000, players=NAMES, pairs=True, **more))
    assert (sheet.totals, sheet.winners) == ([5, 1000, 5, 1000], winners)


def test_a_copy_cannot_change_the_pairs():
    assert edits.take_copy(sheet_of(pairs()).game, sheet_of(game(players=4)).game).pairs


def test_the_points_taken_can_win_from_the_barrel():
    assert sheet_of(game(played(0, 100, [118, 2, 0]), totals=[880, 0, 0], rules=TAKEN)).winners == (0,)


def test_a_round_alone_keeps_the_classic_values_and_counts_a_partners_marriage():
    (round,) = sheet_of(pairs(played(2, 160, [66, 54], clubs=0), rules={"marriage_values": "clubs-high"})).game.rounds
    assert (round.points_taken(2), round.made) == (66 + 60, False)


def test_needs_go_by_the_pair_and_by_the_games_values():
    clubs = sheet_of(pairs(played(2, 160, [62, 58], clubs=0), rules={"marriage_values": "clubs-high"})).game
    assert needs(2, 160, {"clubs": 0, "hearts": 1}, clubs) == (60, 61, True)


@pytest.mark.parametrize(("scores", "possible"), [([170, 50], True), ([None, 50], True), ([300, 200], False)])
def test_a_bidders_called_number_must_fit_a_deal(scores, possible):
    checked = sheet_of(pairs(called(2, 140, True, scores), rules=TAKEN)).game
    assert bool(list(called_hints(checked.rounds[0], checked))) != possible


def test_a_bid_and_a_marriage_count_for_their_maker_and_zeros_and_barrels_for_both():
    rounds = played(1, 100, [0, 120]), played(2, 120, [40, 80], hearts=0)
    whole = WholeGame.of(sheet_of(pairs(*rounds, totals=[880, 0], rules={"zeros_on_barrel": True})))
    figures = [[tally(whole, seat)[name] for name in ("bids", "hearts", "zeros", "barrels_won")] for seat in range(4)]
    assert figures == [[0, 1, 1, 1], [1, 0, 0, 0], [1, 0, 1, 1], [0, 0, 0, 0]]


def test_a_pair_has_a_margin_a_comeback_and_each_moment_once():
    rounds = played(3, 120, [20, 100]), adjustment(2, 980)
    whole = WholeGame.of(sheet_of(pairs(*rounds, totals=[0, 880])))
    assert (story.margin(whole), story.verdict(whole)) == (240, ("comeback", 880))
    assert [(each.kind, each.player) for each in story.highlights(whole)] == [
        ("deficit", 0),
        ("near_win", 3),
        ("win", 0),
    ]


def test_a_seat_is_handed_over_and_the_pairs_keep_their_totals():
    sheet = sheet_of(pairs(played(0, 100, [100, 20])))
    places = [NewSeat(name, seat) for seat, name in enumerate([*NAMES[:3], "Ewa"])]
    later = continued(sheet, places, 1)
    assert (later.side_names, [each.total for each in later.start]) == (["Anna + Celina", "Bartek + Ewa"], [100, 20])
    for others, cause in [(places[:3], "needs four"), ([places[1], places[0], *places[2:]], "pairs stay")]:
        with pytest.raises(Refusal, match=cause):
            continued(sheet, others, 1)


def test_a_game_for_two_becomes_one_of_pairs_only_with_the_same_totals():
    rounds = [played(number % 2, 100, [100, 20][:: -1 if number % 2 else 1]) for number in range(5)]
    paired = next_game.in_pairs(sheet_of(game(*rounds, players=2)).game, NAMES)
    assert ([round.dealer for round in paired.rounds], paired.dealer) == ([0, 1, 2, 3, 0], 1)
    with pytest.raises(Refusal, match="four golden rounds"):
        next_game.in_pairs(sheet_of(game(*rounds, players=2, rules={"golden_rounds": True})).game, NAMES)


@pytest.mark.parametrize("name", ["Ola + Piet", "Ola+Piet", "Ola & Piet", "Ola/Piet", "Ola i Piet", "Ola and Piet"])
def test_a_pairs_name_is_two_people(name):
    assert partners_in(name) == ("Ola", "Piet")


@pytest.mark.parametrize("name", ["Ola", "Sandra", "Anna-Maria", "Nowak, Jan", "C++", "Ola + 1", "A + B + C"])
def test_any_other_name_is_not(name):
    assert partners_in(name) is None


@pytest.mark.parametrize("case", PAIRS["scored"], ids=lambda case: case["name"])
def test_each_addition_makes_version_3_and_leaves_the_other_games_as_they_were(case):
    records = gamefile.loads(file_of(game(), case["game"]))
    text = gamefile.dumps(records)
    assert (json.loads(text)["version"], gamefile.loads(text)) == (3, records)
    assert json.loads(text)["games"][0] == json.loads(gamefile.dumps(records[:1]))["games"][0]


def test_the_command_prints_two_columns_and_json_with_a_figure_for_each_player(tmp_path, capsys):
    (tmp_path / "file").write_bytes(file_of(pairs(played(0, 140, [66, 54], hearts=2)), game()))
    cli.main(["score", str(tmp_path / "file"), "--json"])
    paired, plain = json.loads(capsys.readouterr().out)["games"]
    assert (paired["pairs"], paired["rows"][0]["totals"], "pairs" in plain) == (True, [140, 55, 140, 55], False)
    assert [each["total"] for each in paired["standing"]] == [140, 55, 140, 55]
    cli.main(["score", str(tmp_path / "file")])
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[:2]] == [
        "Anna + Celina Bartek + Darek",
        "1 140 55 Anna plays 140 · Anna + Celina 66 ♥ (Celina), Bartek + Darek 54.",
    ]
