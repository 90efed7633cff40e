from dataclasses import replace

import pytest

from scorekeeper.scoring.hints import called_hints, rules_hints

from ..support.games import called, conceded, game, played, sheet_of


@pytest.mark.parametrize(
    ("round", "possible"),
    [
        (called(0, 120, True, [None, 90, 20]), True),
        (called(0, 100, False, [None, 400, 0]), True),  # Every card and every marriage.
        (called(0, 100, False, [None, 300, 200]), False),  # A deal holds 400.
        (called(0, 100, False, [None, 0, 0]), False),  # The bidder took 110 at least.
        (called(0, 300, True, [None, 100, 50]), False),
        (called(0, 100, True, [None, 20, 20], hearts=1), False),  # Hearts alone are 100.
    ],
)
def test_called_scores_that_no_deal_gives_get_a_hint(round, possible):
    checked = sheet_of(game(round)).game
    assert bool(list(called_hints(checked.rounds[0], checked))) != possible


def warnings(entry, **changes):
    checked = sheet_of(entry).game
    return [hint.word() for hint in rules_hints(checked, replace(checked.rules, **changes))]


@pytest.mark.parametrize(
    ("old", "new", "first"),
    [
        ("nothing", "cards", "The talon's card points are missing in these rounds: 1–2, 5."),
        ("aces-40", "cards", "The talon's card points are missing in these rounds: 1–2."),
        ("cards", "aces-50", "The talon's aces are missing in these rounds: 1, 4."),
        ("nothing", "marriage", "The talon's marriage is missing in these rounds: 1, 5."),
        ("aces-40", "aces-50", None),
        ("cards", "marriage", None),
        ("cards", "nothing", None),
    ],
)
def test_a_change_of_rules_names_the_rounds_that_lack_what_it_scores(old, new, first):
    def deal(**more):
        return played(1, 100, [None, 100, 10, 10], dealer=0, **more)

    rounds = deal(), deal(talon={"aces": 1}), conceded(1, dealer=0), deal(talon={"cards": 14})
    entry = game(*rounds, called(1, 100, True, [None, None, 10, 10], dealer=0), players=4, rules={"talon": old})
    assert next(iter(warnings(entry, talon=new)), None) == first


@pytest.mark.parametrize(("change", "warned"), [({"barrel": 900}, 1), ({"barrel": 0}, 1), ({"target": 1001}, 0)])
def test_a_change_of_rules_names_who_was_carried_over_on_the_barrel(change, warned):
    said = warnings(game(totals=[870, 880, 0]), **change)
    assert [each.startswith("Bartek was carried over on the barrel") for each in said] == [True] * warned
