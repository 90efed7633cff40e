"""Two against two, on the plain pages."""

import csv
import json

import pytest

from ..support.database import sql
from ..support.games import NAMES, adjustment, called, conceded, form_fields, game, pairs, played, result, seated
from ..support.phone import Phone
from ..support.players import address, leaders

SIDES = ["Anna + Celina", "Bartek + Darek"]
SEATED = {f"players-{seat}": name for seat, name in enumerate(NAMES)}


def chosen(page):
    return page.fields(".new-game")["pairs"]


def test_new_game_remembers_how_four_played_and_three_are_never_in_pairs(phone):
    assert chosen(phone.get("/games/new")) == "false"
    url = phone.new_game(NAMES, pairs="true")
    assert phone.get(url).all(".tiles .name") == SIDES
    three = phone.new_game(pairs="true")  # The hidden choice is posted all the same.
    assert (phone.get(three).totals, chosen(phone.get("/games/new"))) == ([0, 0, 0], "true")
    assert phone.get(phone.new_game(NAMES)).totals == [0, 0, 0, 0]
    assert chosen(phone.get("/games/new")) == "false"
    again = phone.get(f"/games/new?rematch={url.split('/')[-1]}")
    assert (chosen(again), again.all(".pair-names b")) == ("true", SIDES)


def test_totals_from_paper_are_one_for_each_pair(phone):
    url = phone.new_game(NAMES, pairs="true", **{"start-1-total": 500})
    assert phone.get(url).totals == [0, 500]
    assert phone.get(f"{url}/rules").all(".across b") == SIDES
    assert phone.follow(phone.act(url, "start", **{"start-0-total": 35})).totals == [35, 0]
    refused = phone.send("/games/new", **SEATED, pairs="true", **{"start-2-total": 500})
    assert (refused.status, "A pair has one total" in refused.text) == (422, True)


def test_one_pile_is_enough_and_the_sheet_says_who_deals(phone):
    url = phone.new_game(NAMES, pairs="true")
    assert phone.get(url).all(".bidder-links a") == ["Anna", "Celina", "Bartek", "Darek"]
    page = phone.record(url, played(2, 140, [None, 54], hearts=0, spades=3), conceded(3))
    assert page.totals == [200, 95]
    assert page.all(".sheet tbody tr:first-child td") == ["140 +140 ♥", "95 +95 ♠"]
    assert page.all(".tiles small") == ["Celina deals", "zeros ●○○"]
    assert phone.get(phone.entry(url, 1)).all(".result h3") == SIDES
    assert Phone(phone.client.application).get(phone.shared(url, "board")).all(".tiles .name") == SIDES


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({}, "card points of one pair"), ({"cards-2": 54}, "once for each pair"), ({"talon_aces": 1}, "not scored")],
)
def test_a_wrong_round_is_refused_with_its_cause(phone, fields, cause):
    page = phone.act(phone.new_game(NAMES, pairs="true"), "rounds", kind="played", bidder=0, bid=100, **fields)
    assert (page.status, cause in page.text) == (422, True)


def test_a_correction_can_give_a_marriage_to_the_partner_and_can_be_called(phone):
    (url,) = phone.load(pairs(played(2, 140, [66, 54], hearts=2)))
    fields = phone.get(f"{phone.entry(url, 1)}/edit").fields("#entry")
    assert (fields["cards-0"], fields["cards-1"], "cards-2" in fields) == ("", "54", False)
    phone.post(f"{phone.entry(url, 1)}/edit", fields | {"hearts": 0})
    assert "It was: Celina plays 140 · Anna + Celina 66 ♥ (Celina)," in phone.get(phone.entry(url, 1)).text
    calling = phone.follow(phone.post(f"{phone.entry(url, 1)}/edit", fields | phone.tokens(url) | {"as_called": 1}))
    page = phone.follow(phone.post(f"{phone.entry(url, 1)}/edit", calling.fields(".called") | {"scores-1": 70}))
    assert page.totals == [140, 70]


def test_the_hand_counts_a_partners_marriage_and_either_may_bid_from_the_barrel(phone):
    (url,) = phone.load(pairs(totals=[0, 880]))
    page = phone.follow(phone.act(url, "draft", bidder=3, bid=120, diamonds=1))
    assert page.one("#draft .needs") == "Needs 40 in cards"
    assert page.one("#standing") == "Bartek + Darek have to bid and make 120. 3 rounds left."


def test_a_win_is_both_partners_everywhere(phone):
    (url,) = phone.load(pairs(played(3, 120, [80, 40], diamonds=1), totals=[700, 880]))
    assert phone.get("/games").all(".scores") == ["Bartek + Darek 1000 Anna + Celina 780"]
    review = phone.get(url)
    assert (review.one(".sentence"), len(review.all(".chart .curve"))) == ("Bartek + Darek win by 220", 2)
    assert review.all(".moments small") == ["Round 1 · Darek makes 120 ♦"]
    assert leaders(phone)[:2] == ["Bartek 1 of 1", "Darek 1 of 1 100% 1/1"]
    assert phone.get("/players").all(".leaders tbody td:last-child") == ["1", "1", "0", "0"]
    assert "220 Bartek + Darek" in phone.get("/players").one(".records")
    assert phone.get(f"{url}/picture.png").status == 200


def test_a_pair_is_rated_by_its_mean_and_partners_are_no_rivals(phone):
    """Anna beats Bartek alone: 1516 and 1484. Her pair then has 1508 against 1492, and a loss costs 16.74."""
    lost = result(5, 1000, players=NAMES, pairs=True, started_at="2026-01-02")
    phone.load(result(1000, 5, started_at="2026-01-01"), lost)
    page = phone.get("/players?by=rating")
    assert dict(zip(page.all(".leaders .name"), page.all("td.rating"), strict=True)) == {
        "Darek": "1517",
        "Bartek": "1501",
        "Anna": "1499",
        "Celina": "1483",
    }
    phone.load(result(1000, 5, players=["Anna", "Celina", "Bartek", "Darek"], pairs=True, started_at="2026-01-03"))
    anna = phone.get(address(phone, "Anna"))
    assert anna.all("#partners tr") == ["Bartek 100% 1/1", "Celina 0% 0/1"]
    assert dict(zip(anna.all(".rivals .name"), anna.all(".rivals small"), strict=True)) == {
        "Bartek": "Games: 2",
        "Darek": "Games: 2",
        "Celina": "Games: 1",
    }
    assert anna.all(".form b") == ["1", "2", "1"]


def test_a_rematch_has_the_same_pairs_and_a_double_tap_starts_one(phone):
    (url,) = phone.load(pairs(adjustment(0, 1000)))
    first, second = (phone.act(url, "rematch") for _ in range(2))
    page = phone.follow(second)
    assert (first.location, page.all(".tiles .name"), "started already" in page.text) == (second.location, SIDES, False)


@pytest.mark.parametrize(
    ("fields", "sides"),
    [
        ({"players-2": "Darek", "players-3": "Celina"}, ["Anna + Darek", "Bartek + Celina"]),
        ({"pairs": ""}, NAMES),
        ({"players-3": "", "first_dealer": 0}, NAMES[:3]),
    ],
)
def test_anything_can_change_in_a_rematch_before_its_first_round(phone, fields, sides):
    (url,) = phone.load(pairs(adjustment(0, 1000)))
    again = phone.act(url, "rematch").location
    assert phone.act(again, "players", **fields).location == again
    assert (phone.get(again).all(".tiles .name"), len(phone.export())) == (sides, 2)


def test_a_seat_is_handed_over_but_not_dropped_and_the_game_counts_for_those_who_finish(phone):
    (url,) = phone.load(pairs(played(0, 100, [100, 20])))
    assert "needs four players" in phone.act(url, "players", **{"players-3": ""}).text
    later = phone.act(url, "players", **seated(3, "Ewa")).location
    assert (phone.get(later).totals, phone.get(later).all(".tiles .name")) == ([100, 20], [SIDES[0], "Bartek + Ewa"])
    assert phone.follow(phone.act(url, "rounds/1/edit", **conceded(0))).status == 200
    assert phone.record(later, adjustment(3, 1000)).totals == [0, 1060]
    assert [row.split()[0] for row in leaders(phone)[:2]] == ["Bartek", "Ewa"]
    assert len(phone.get(later).all(".chart g:has(.curve)")) == 3


def test_a_past_result_in_pairs_is_added_and_corrected(phone):
    typed = phone.get("/results/new").fields("main form") | SEATED | {"totals-0": 640, "totals-1": 995}
    switched = phone.post("/results/new", typed | {"switch": 1})
    assert (switched.status, phone.get("/games").all(".scores")) == (200, [])
    url = phone.post("/results/new", switched.fields("main form") | {"totals-1": 1000}).location
    assert (phone.get(url).all(".tiles .name"), phone.get(url).totals) == (SIDES, [640, 1000])
    phone.post(f"{url}/details", phone.get(f"{url}/details").fields("main form") | {"won-0": "true"})
    (saved,) = phone.export()
    assert (saved["pairs"], saved["totals"], saved["winners"]) == (True, [640, 1000], [0, 2])
    for wrong, cause in [({"players-3": ""}, "needs four"), ({"totals-2": 5}, "once for each pair")]:
        assert cause in phone.post("/results/new", typed | {"pairs": "true", "totals-1": 1000} | wrong).text


def test_switching_a_result_makes_neighbours_partners_and_keeps_their_totals_both_ways(phone):
    rows = {f"players-{row}": name for row, name in enumerate(["Anna", "Celina", "Bartek", "Darek"])}
    rows |= {"totals-0": "1000", "totals-1": "1000", "totals-2": "600", "totals-3": "600"}
    paired = phone.send("/results/new", **rows, switch=1).fields("main form")
    assert paired.items() >= (SEATED | {"totals-0": "1000", "totals-1": "600", "pairs": "true"}).items()
    assert phone.post("/results/new", paired | {"switch": 1}).fields("main form").items() >= rows.items()


@pytest.mark.parametrize("old", [game(played(1, 100, [20, 100]), adjustment(1, 900)), result(20, 1000)])
def test_a_game_between_invented_names_goes_to_the_people_once_and_can_be_undone(phone, old):
    (url,) = phone.load(old | {"players": ["Anna & Celina", "Bartek i Darek"]})
    before, form = phone.export()[0], phone.get(phone.get(url).link("a[href$='/pairs']"))
    fields = form.fields("main form")
    assert fields.items() >= SEATED.items()
    assert "needs four players" in phone.post(f"{url}/pairs", fields | {"players-2": ""}).text
    assert [phone.post(f"{url}/pairs", fields).status for _ in range(2)] == [303, 303]
    assert phone.get("/games").all(".scores") == ["Bartek + Darek 1000 Anna + Celina 20"]
    assert [row.split()[:2] for row in leaders(phone)] == [
        ["Bartek", "1"],
        ["Darek", "1"],
        ["Anna", "0"],
        ["Celina", "0"],
    ]
    assert "in pairs already" in phone.get(f"{url}/pairs").text
    phone.act(url, "undo")
    assert phone.export()[0] | {"changed_at": None} == before | {"changed_at": None}


def test_a_bid_between_invented_names_goes_to_neither_partner_even_if_it_is_corrected(app, phone):
    rounds = played(0, 140, [60, 60], hearts=0), played(1, 150, [20, 100]), adjustment(0, 900)
    (url,) = phone.load(game(*rounds, players=["Anna & Celina", "Bartek i Darek"]))
    phone.act(url, "rounds/1/edit", **form_fields(played(0, 160, [60, 60], hearts=0)))
    phone.act(url, "pairs", **SEATED)
    assert "Anna + Celina plays 160 · Anna + Celina 60 ♥ , Bartek" in phone.get(phone.entry(url, 1)).text
    assert "Bartek + Darek bids 150 and takes 100" in phone.get(url).text
    assert sql(app, "SELECT sum(bids + hearts + best_bid + costliest_bid + rounds_played) FROM results") == 0
    lines = csv.reader(phone.get(f"{url}/export.csv").body.decode().splitlines())
    assert [(line[5], line[8]) for line in lines if line[6] == "160"] == [("Anna", "100"), ("Celina", "100")]
    assert json.loads(phone.get(f"{url}/export.json").body)["version"] == 5
    assert phone.act(url, "rounds/1/edit", **form_fields(played(0, 160, [62, 58], hearts=0))).status == 303
    assert sql(app, "SELECT sum(bids + hearts) FROM results") == 0
    changes = phone.get(f"{url}/changes").text
    assert "Anna & Celina plays 140" in changes
    assert "Anna plays" not in changes + phone.get(phone.entry(url, 1)).text


@pytest.mark.parametrize("entry", [game(players=2), game(adjustment(0, 1000))])
def test_only_a_finished_game_for_two_becomes_one_of_pairs(phone, entry):
    (url,) = phone.load(entry)
    page = phone.act(url, "pairs", **SEATED)
    assert (page.status, "Only a finished game for two" in page.text) == (422, True)


def test_the_rules_page_describes_pairs(phone):
    (url,) = phone.load(pairs(called(0, 100, True, [None, 20]), rules={"preset": "polish"}))
    for path in (f"/rules?game={url.split('/')[-1]}", "/rules?preset=polish&players=pairs"):
        text = phone.get(path).text
        assert ("five cards each" in text, "pays the other pair 60" in text, "sits out" in text) == (True, True, False)
    assert "The dealer's score" not in phone.get(f"{url}/rules").text
