"""Headlines, search, named evenings, what the home page says, and what the pictures hold."""

import json
from datetime import UTC, date, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import ImageDraw

from scorekeeper.web.history import news

from ..support.games import EXAMPLE, adjustment, called, conceded, game, result, seated
from ..support.phone import Phone

WIN = adjustment(0, 1000)


def wins(*winners, first="2026-03-01", players=("Anna", "Bartek")):
    """A result on each day from the first, won by each of these seats in turn."""
    days = (date.fromisoformat(first) + timedelta(days=number) for number in range(len(winners)))
    return [
        result(*(1000 if seat == winner else 500 for seat in range(len(players))), players=players, started_at=str(day))
        for winner, day in zip(winners, days, strict=True)
    ]


def name_evening(phone, day, name):
    page = phone.get(f"/evenings/{day}")
    return phone.post(page.soup.select_one("main form")["action"], page.fields("main form") | {"name": name})


def test_each_game_leads_with_its_verdict_and_its_note_is_quoted(phone):
    phone.load(
        EXAMPLE | {"started_at": "2026-03-04", "note": "Never bid <200> before coffee", "title": ""},
        game(conceded(0), adjustment(1, 5), ended=True, started_at="2026-03-03"),
        game(conceded(0), started_at="2026-03-02"),
        result(1000, 1000, started_at="2026-03-01"),
    )
    page = phone.get("/games")
    assert page.all(".headline") == [
        "Anna wins from 410 behind",
        "Stopped with no winner, Bartek ahead",
        "Resume at round 2",
        "Anna, Bartek share the win",
    ]
    assert page.one(".quote") == "“Never bid <200> before coffee”"


def test_a_headline_follows_a_correction_and_a_new_name(phone):
    (url,) = phone.load(game(WIN, totals=[0, 880, 0]))
    assert phone.get("/games").one(".headline") == "Anna wins from 880 behind"
    phone.act(url, "rounds/1/edit", **adjustment(1, 120))
    phone.send("/players/2/name", name="Bartosz")
    assert phone.get("/games").one(".headline") == phone.get(url).one(".sentence") == "Bartosz wins by 1000"


@pytest.mark.postgresql
def test_search_finds_names_titles_notes_and_evenings_in_any_case_and_without_accents(app, phone):
    Phone(app).load(result(5, 0, title="Święta"))
    phone.load(
        result(1000, 0, title="Święta", started_at="2026-03-04"),
        result(1000, 0, players=["Łucja", "Борис"], title="two", started_at="2026-03-03"),
        result(1000, 0, title="three", note="На ДАЧЕ, 100% pewne", started_at="2026-03-02"),
        result(1000, 0, players=["Łucja", "Anna"], title="four", started_at="2026-03-01"),
    )
    name_evening(phone, "2026-03-01", "Easter at the lake")
    for words, titles in {
        "SWIETA": ["Święta"],
        "łuc": ["two", "four"],
        "борис": ["two"],
        "даче": ["three"],
        "lake": ["four"],
        "anna lucja": ["four"],
        "%25": ["three"],
        "_": [],
    }.items():
        assert phone.get(f"/games?q={words}").all(".games .title") == titles, words
    assert phone.get("/games?q=lucja&from=2026-03-02").all(".games .title") == ["two"]


@pytest.mark.postgresql
def test_an_evenings_name_is_shown_exported_imported_and_taken_away(app, phone):
    phone.load(*wins(0))
    assert phone.follow(name_evening(phone, "2026-03-01", " <Easter> ")).one("h1") == "<Easter>"
    assert phone.get("/games").one(".evening h2") == "<Easter> 1 Mar 2026 ›"
    refused = name_evening(phone, "2026-03-01", "x" * 81)
    assert (refused.status, refused.fields("main form")["name"]) == (422, "x" * 81)
    file, other = phone.get("/export.json").body, Phone(app)
    assert (json.loads(file)["version"], json.loads(file)["evenings"]) == (5, {"2026-03-01": "<Easter>"})
    other.upload(file)
    assert other.get("/export.json").body == file
    other.follow(other.send(other.get("/imports").link(".menu a[href^='/import']") + "/undo"))
    assert "evenings" not in json.loads(other.get("/export.json").body)
    name_evening(phone, "2026-03-01", "Ours")
    phone.upload(file)
    assert phone.get("/evenings/2026-03-01").one("h1") == "Ours"
    assert phone.follow(name_evening(phone, "2026-03-01", "")).one("h1") == "The evening of 1 Mar 2026"
    wrong = phone.upload(file.replace(b'{"2026-03-01"', b'{"Easter"'))
    assert (wrong.status, "is not a date" in wrong.text) == (422, True)


@pytest.mark.postgresql
def test_a_join_keeps_the_names_of_both_groups_evenings(app, phone):
    other = Phone(app)
    (url,), _ = phone.load(*wins(0)), other.load(*wins(1, 1))
    for who, day, name in ((phone, 1, "Lake"), (other, 1, "Easter"), (other, 2, "Monday")):
        name_evening(who, f"2026-03-0{day}", name)
    other.get(phone.shared(url, "invite").partition("?")[0])
    offer = other.get("/").link(".offer a")
    other.follow(other.post(offer, other.get(offer).fields("form")))
    assert phone.get("/games").all(".evening h2 b") == ["Monday", "Lake · Easter"]


@pytest.fixture
def today(monkeypatch, phone):
    phone.get("/zone?name=UTC")
    return lambda day: monkeypatch.setattr(news, "this_evening", lambda: date.fromisoformat(day))


@pytest.mark.postgresql
def test_home_has_the_tallies_and_is_silent_when_there_is_nothing_to_say(phone, today):
    today("2026-03-03")
    phone.send("/example")
    assert phone.get("/").all(".news") == []
    phone.load(*wins(1, first="2025-06-01"), *wins(0, 1, 0))
    page = phone.get("/")
    assert page.all(".news li") == ["Tonight Anna 1 · Bartek 0", "2026 Anna 2 · Bartek 1"]
    assert [each["href"] for each in page.soup.select(".news a")] == ["/evenings/2026-03-03", "/years/2026"]
    today("2027-01-02")
    assert phone.get("/").all(".news li") == ["2026 Anna 2 · Bartek 1"]


@pytest.mark.postgresql
def test_home_tells_at_most_two_things_and_each_leads_to_its_games(phone, today):
    today("2026-05-01")
    phone.load(*wins(0, 1, *[0] * 6), *wins(1, first="2024-02-29"), *wins(0, first="2023-05-02"))
    page = phone.get("/")
    assert page.all(".news li")[1:] == [
        "Anna: 6 wins in a row The last defeat was on 2 Mar 2026",
        "Bartek: 6 games without a win The last win was on 2 Mar 2026",
    ]
    for link in page.soup.select(".news a")[1:]:
        assert phone.get(link["href"]).all(".headline") == ["Anna wins by 500"] * 6 + ["Bartek wins by 500"]
    for day, ago, evening in (("2026-05-02", 3, "2023-05-02"), ("2028-02-29", 4, "2024-02-29")):
        today(day)
        page = phone.get("/")
        assert page.all(".news b")[1:] == [f"{ago} years ago today", "Anna: 6 wins in a row"]
        assert page.soup.select(".news a")[1]["href"] == f"/evenings/{evening}"


@pytest.mark.postgresql
def test_a_new_game_says_how_exactly_its_players_stand_until_its_first_round(phone):
    phone.load(*wins(1, 1, 0), *wins(0, 0, first="2026-04-01", players=("Anna", "Bartek", "Celina")))
    url = phone.new_game(["Anna", "Bartek"])
    page = phone.get(url)
    assert page.one(".rivalry") == "Wins with these players Bartek 2 · Anna 1"
    assert len(phone.get(page.link(".rivalry")).all(".headline")) == 3
    assert phone.get(phone.shared(url, "watch")).all(".rivalry") == phone.record(url, conceded(0)).all(".rivalry") == []
    assert phone.get(phone.new_game(["Anna", "Celina"])).all(".rivalry") == []


def test_the_year_under_a_filter_is_the_filters_own(phone):
    phone.load(*wins(0, first="2025-03-01"), *wins(0))
    for query, expected in {
        "": ["Our 2026 ›"],
        "from=2025-01-01&to=2025-12-31": ["Our 2025 ›"],
        "evening=last": ["The evening of 1 Mar 2026 ›"],
        "from=2025-02-01": [],
        "players=2": [],
    }.items():
        assert phone.get(f"/players?{query}").all("a:is([href^='/years/'], [href^='/evenings/'])") == expected


@pytest.mark.parametrize(("annas", "barteks", "close"), [(19, 7, False), (6, 4, True), (5, 0, False), (2, 1, False)])
def test_only_close_rivals_with_five_games_are_called_the_closest(phone, annas, barteks, close):
    phone.load(*wins(*[0] * annas, *[1] * barteks))
    assert ("Closest rivals" in phone.get("/players").text) == close


def test_level_players_and_rivals_keep_their_order_through_an_export_and_an_import(app, phone):
    names = ["Zosia", "Łucja", "Bartek", "Anna"]
    phone.load(*wins(*[0, 1, 2, 3] * 2, first="2026-04-01", players=names))
    phone.load(*wins(0, 1, 2, 3, players=names[::-1]))
    other = Phone(app)
    other.upload(phone.get("/export.json").body)

    def order(who):
        own = who.get(who.get("/players").link(".leaders a"))
        return [
            who.get("/players").all(".leaders .name, .closest .name"),
            own.all(".rivals .name"),
            who.get("/").all(".news small"),
        ]

    assert order(phone) == order(other)
    assert order(phone)[0] == ["Anna", "Bartek", "Zosia", "Łucja", "Anna", "Bartek"]


def test_a_year_has_last_year_beside_it_and_also_those_who_finished_no_game(phone):
    phone.load(*wins(0, 0, first="2025-03-01"), *wins(0, first="2020-03-01", players=("Ewa", "Anna")))
    phone.load(*wins(1, players=("Anna", "Darek", "Ewa")))
    url = phone.load(game(conceded(0), players=["Anna", "Filip"], started_at="2026-05-01T12:00:00Z"))[0]
    phone.record(phone.act(url, "players", **seated(1, "Darek")).location, WIN)
    assert phone.get("/years/2026").all(".chronicle tr") == [
        *("Wins Games Wins in 2025", "Anna 1 2 2", "Darek 1 2 new", "Ewa 0 1 –", "Filip 0 0 –")
    ]


def test_an_evening_of_one_game_tells_the_lead_round_by_round(phone):
    rounds = called(1, 100, True, [10, None]), *[called(0, 400, True, [None, 10])] * 3
    phone.load(game(*rounds, players=2, started_at="2026-03-01"))
    assert phone.get("/evenings/2026-03-01").all(".story p") == [
        "Round 1: Bartek takes the lead.",
        "Round 2: Anna takes the lead, and keeps it.",
        "Anna wins in just 4 rounds.",
    ]


@pytest.mark.parametrize("language", ["en", "pl", "ru", "uk"])
@pytest.mark.parametrize("count", [2, 4, 12, 40])
def test_a_picture_has_everyone_within_its_edges_and_no_character_that_its_font_lacks(
    app, monkeypatch, count, language
):
    phone, drawn, draw = Phone(app, language), [], ImageDraw.ImageDraw.text
    names = ["Babcia Ola 👵🏻", "李明", *(f"Małgorzata Ґ{number:02}" for number in range(count - 2))]
    said = {"title": "Wigilia 🎄", "note": "Kawa ☕", "started_at": "2026-03-01"}
    urls = phone.load(*(result(1000, 0, players=names[at : at + 2], **said) for at in range(0, count, 2)))

    def text(self, place, words, colour, font, anchor):
        left, top, right, bottom = self.textbbox(place, words, font, anchor)
        assert min(left, top) >= 0 and right <= self.im.size[0] and bottom <= self.im.size[1], words
        assert not any(
            bytes(font.getmask(char)) == bytes(font.getmask("\uffff")) != b"" for char in set(words) - {" ", "\xa0"}
        ), words
        drawn.append(words)
        draw(self, place, words, colour, font, anchor)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", text)
    stand_in = {"en": "Player 1", "pl": "Gracz 1", "ru": "Игрок 1", "uk": "Гравець 1"}[language]
    for path, expected in (("/years/2026", names[2:]), ("/evenings/2026-03-01", names[2:]), (urls[-1], [])):
        drawn.clear()
        assert phone.get(f"{path}/picture.png").status == 200
        assert [name for name in ("Babcia Ola", stand_in, *expected) if name not in " ".join(drawn)] == []


def bg_stats_play(page):
    return json.loads(parse_qs(urlsplit(page.link("[href*=bgstats]")).query)["data"][0])


def test_bg_stats_is_sent_the_end_in_utc(phone):
    phone.get("/zone?name=Asia/Tokyo")
    (url,) = phone.load(game(WIN, started_at="2026-03-14T23:30:00Z", changed_at="2026-03-15T01:00:00Z"))
    assert bg_stats_play(phone.get(url)).items() >= {"playDate": "2026-03-15 01:00:00", "durationMin": 90}.items()
    began = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=2)
    url = phone.load(game(totals=[880, 0, 0], started_at=began.isoformat()))[0]
    play = bg_stats_play(phone.record(url, called(0, 120, True, [None, 0, 0])))
    ended = datetime.fromisoformat(play["playDate"]).replace(tzinfo=UTC)
    assert (began + timedelta(hours=2) <= ended <= datetime.now(UTC), play["durationMin"]) == (True, 120)


@pytest.mark.postgresql
def test_a_record_is_held_by_whoever_set_it_even_if_they_then_left_the_game(phone):
    phone.load(
        *(game(called(0, 200, True, [None, 0]), WIN, players=2, started_at=f"2026-03-0{day}") for day in range(1, 6))
    )
    url = phone.load(game(called(1, 300, True, [10, None]), players=["Anna", "Ola"], started_at="2026-04-01"))[0]
    later = phone.act(url, "players", **seated(1, "Zosia")).location
    page = phone.record(later, called(0, 120, True, [None, 10]), adjustment(1, 700))
    assert "Highest bid made: Ola, 300" in page.all(".broken small")
    assert "Highest bid made Ola 300" in phone.get("/evenings/2026-04-01").all(".awards div")
    assert "Highest bid made: 300 Ola 1 Apr 2026 200 Anna" in phone.get("/players").text
    assert "Highest bid made 200" in phone.get("/players/1").all(".facts tr")


@pytest.mark.postgresql
def test_a_run_is_over_after_a_later_defeat_on_the_same_bare_date(phone):
    phone.load(*(each | {"id": str(at), "started_at": "2020-03-01"} for at, each in enumerate(wins(0, 0, 0, 1, 1, 1))))
    assert [each for each in phone.get("/").all(".news b") if "in a row" in each] == ["Bartek: 3 wins in a row"]
