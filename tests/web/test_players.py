"""Figures against a small history, worked out from the rules."""

import pytest

from ..support.games import conceded, form_fields, game, played, seated
from ..support.phone import words
from ..support.players import address, leaders


def on(day):
    return {"id": f"day-{day}", "started_at": f"2026-03-{day:02}T12:00:00Z"}


MAX = played(0, 400, [120, 0, 0], hearts=0, diamonds=0, clubs=0, spades=0)
HISTORY = [
    # Anna: 400, 800, 1200. The others take their third zero: −120.
    game(MAX, MAX, MAX, **on(1)),
    # Anna concedes, which uses a barrel round and is no zero there, then wins from the barrel: 1000, 90, 90.
    game(conceded(0), played(0, 120, [60, 30, 30], clubs=0), totals=[880, 0, 0], **on(2)),
    # Anna falls to 750 and Bartek goes 830, 1030.
    game(
        played(0, 130, [60, 30, 30]),
        played(1, 200, [0, 100, 20], hearts=1),
        players=["Anna", "Bartek", "Darek"],
        totals=[880, 800, 0],
        **on(3),
    ),
    game(played(0, 120, [120, 0]), players=["Ania", "Celina"], totals=[880, 0], **on(4)),
    game(MAX, **on(5)),
    game(MAX, ended=True, **on(6)),
]


@pytest.fixture
def urls(phone):
    return phone.load(*HISTORY)[::-1]


def test_the_leaderboard_counts_only_won_games_and_shows_each_count(phone, urls):
    assert leaders(phone) == [
        "Anna 2 of 3 67% 4/6",
        "Ania 1 of 1 100% 1/1",
        "Bartek 1 of 3 100% 1/1",
        "Celina 0 of 3",
        "Darek 0 of 1",
    ]
    assert leaders(phone, "?from=2026-03-03&to=2026-03-03")[0] == "Bartek 1 of 1 100% 1/1"
    assert "Every game with a winner counts" in phone.get("/players").text


def test_records_have_runners_up_and_link_to_their_games(phone, urls):
    page = phone.get("/players")
    found = {
        words(card.span): [(words(link.b), words(link.span), link["href"]) for link in card.select("a")]
        for card in page.soup.select(".records li")
    }
    one, two, three, four = urls[:4]
    assert found == {
        "Biggest comeback:": [("80", "Bartek", three)],
        "Longest run of wins:": [("2", "Anna", two)],
        "Highest bid made:": [("400", "Anna", one), ("200", "Bartek", three), ("120", "Anna", two)],
        "Costliest bid:": [("−130", "Anna", three)],
        "Best round:": [("400", "Anna", one), ("200", "Bartek", three), ("120", "Anna", two)],
        "Widest winning margin:": [("1320", "Anna", one), ("1000", "Ania", four), ("910", "Anna", two)],
        "Shortest game:": [("3 rounds", "Anna", one)],
        "Longest game:": [("3 rounds", "Anna", one)],
        "Lowest total:": [("−120", "Bartek", one), ("−120", "Celina", one), ("0", "Celina", four)],
    }


def test_a_players_page(phone, urls):
    page = phone.get(address(phone, "Anna"))
    assert page.all(".facts tbody tr, .facts > tr") == [
        "Mean total 983 452",  # 2950 in 3 games, and everyone's 4970 in 11.
        *("All bids 67% 4/6", "100–120 50% 1/2", "125–160 0% 0/1", "165–200 –", "205+ 100% 3/3"),
        *("Games played 3", "Games won 67% 2/3", "Games since the last win 1", "Most wins in a row 2"),
        *("Barrels won 1", "Barrels lost 1", "Zeros 1", "Concessions 1", "Highest bid made 400"),
    ]
    assert page.all(".by-suit div") == ["♥ 3", "♦ 3", "♣ 4", "♠ 3"]
    assert page.all(".rivals :is(.name, small, b)") == [
        *("Bartek", "Games: 3", "2", "1"),
        *("Celina", "Games: 2", "2", "0"),
        *("Darek", "Games: 1", "0", "0"),
    ]


def test_figures_follow_a_correction_a_deletion_and_a_change_of_seat_at_once(phone, urls):
    before = leaders(phone)
    phone.act(urls[1], "rounds/2/edit", **form_fields(played(0, 115, [60, 30, 30], clubs=0)))
    assert "Anna 1 of 2 75% 3/4" in leaders(phone)
    phone.act(urls[1], "undo")
    phone.act(urls[0], "delete")
    assert "Anna 1 of 2 33% 1/3" in leaders(phone)
    phone.act(urls[0], "restore")
    assert leaders(phone) == before
    phone.act(urls[3], "players", **seated(0, "Darek", "sat"))
    assert "Darek 1 of 2 100% 1/1" in leaders(phone)


def test_a_merge_joins_two_spellings_and_can_be_undone(phone, urls):
    before, ania, anna = leaders(phone), address(phone, "Ania"), address(phone, "Anna")
    page = phone.follow(phone.send(f"{ania}/merge", into=anna.split("/")[-1]))
    assert (page.one("h1"), leaders(phone)[0]) == ("Anna", "Anna 3 of 4 71% 5/7")
    assert phone.get(urls[3]).all(".tiles .name") == ["Anna", "Celina"]
    later = phone.new_game(["ania", "Darek"])
    assert phone.get(later).all(".tiles .name") == ["Anna", "Darek"]
    assert "the same player" in phone.send("/games/new", **{"players-0": "Anna", "players-1": "Ania"}).text
    phone.send(f"{ania}/unmerge")
    assert leaders(phone) == before
    assert phone.get(later).all(".tiles .name") == ["Ania", "Darek"]


@pytest.mark.postgresql
def test_merges_in_a_chain_come_apart_one_at_a_time(phone, urls):
    phone.new_game(["Anka", "Zosia"])
    ania, anna, anka = (address(phone, name) for name in ("Ania", "Anna", "Anka"))
    phone.send(f"{ania}/merge", into=anka.split("/")[-1])
    phone.send(f"{anka}/merge", into=anna.split("/")[-1])
    phone.send(f"{anka}/unmerge")
    assert "Anka 1 of 1 100% 1/1" in leaders(phone)
    assert phone.follow(phone.send(f"{anka}/name", name="Ania")).one("h1") == "Ania"


def test_two_who_shared_a_game_cannot_be_merged(phone, urls):
    page = phone.send(f"{address(phone, 'Darek')}/merge", into=address(phone, "Anna").split("/")[-1])
    assert (page.status, page.one("[role=alert]")) == (
        422,
        "Darek and Anna shared a game, so they cannot be one person.",
    )


def test_taking_a_merged_spellings_name_leaves_each_their_own_games(phone, urls):
    before, ania, anna = leaders(phone), address(phone, "Ania"), address(phone, "Anna")
    phone.send(f"{ania}/merge", into=anna.split("/")[-1])
    page = phone.follow(phone.send(f"{anna}/name", name="Ania"))
    assert leaders(phone)[0] == "Ania 3 of 4 71% 5/7"
    phone.send(page.soup.select_one(".card.inline form")["action"])
    assert leaders(phone) == before


def test_a_long_list_is_paged_with_the_unranked_last(phone):
    results = [{"players": [f"W{number}", f"L{number}"], "totals": [1000, 0]} for number in range(30)]
    phone.load(*results, *({"players": [f"A{number}", f"B{number}"], "rounds": []} for number in range(25)))
    pages = [phone.get("/players?by=wins")]
    while pages[-1].all("[rel=next]"):
        pages.append(phone.get(pages[-1].link("[rel=next]")))
    assert [(len(page.all(".leaders tbody tr")), len(page.all(".chips a"))) for page in pages] == [
        (50, 0),
        (10, 40),
        (0, 10),
    ]
    assert len({name for page in pages for name in page.all(".leaders .name, .chips .name")}) == 110
    assert set(pages[1].all(".rank")) == {"31"}
    standings = phone.get(pages[0].link("a[href^='/board/']"))
    assert len(phone.get(standings.link("[rel=next]")).all(".leaders tbody tr")) == 10
