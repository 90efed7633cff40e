"""The navigation, the reader's preferences, and how players are told apart outside the game page."""

from itertools import pairwise

import pytest

from scorekeeper.web.common.people import badges

from ..support.games import conceded, game, result
from ..support.phone import Phone
from ..support.players import address

LONG = ["Олександра", "Aleksandra-Katarzyna", "Aleksandra-Karolina"]
ZONE_LINK = "a[href^='/zone']"


def colours(page, selector):
    return [name for each in page.soup.select(selector) for name in each["class"] if name.startswith("player-")]


@pytest.mark.postgresql
@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("/", ["Play"]),
        ("/games", ["History"]),
        ("/players", ["Players"]),
        *(
            (path, ["More"])
            for path in ("/more", "/rules", "/table", "/import", "/results/new", "/tournaments", "/zone")
        ),
        ("/nowhere", []),
    ],
)
def test_an_ordinary_page_has_the_navigation_with_its_place_marked(phone, path, current):
    page = phone.get(path)
    assert (page.all("nav a"), page.all("nav [aria-current]")) == (["Play", "History", "Players", "More"], current)


def test_more_leads_to_everything_else(phone):
    page = phone.get("/more")
    links = [link["href"] for link in page.soup.select(".menu a")]
    assert links == [
        "/rules?next=/more",
        "/table",
        "/link",
        "/import",
        "/results/new",
        "/tournaments",
        "/zone?next=/more",
    ]
    assert page.all(".segments a[lang]") == ["English", "Polski", "Русский", "Українська"]
    assert page.soup.select_one("#install").has_attr("hidden")


@pytest.mark.parametrize("start", ["/", "/more", "/players?from=2026-01-01&to=2026-02-01", "/rules?players=2"])
def test_a_change_of_language_or_zone_returns_to_where_the_reader_was(phone, start):
    more = phone.get(phone.get(start).link("nav a:last-child"))
    assert phone.get(more.link("[lang=pl]")).location == start
    form = phone.get(more.link(ZONE_LINK)).fields("form")
    assert phone.client.get("/zone", query_string=form | {"name": "Asia/Tokyo"}).location == start
    assert phone.get("/more").one(ZONE_LINK) == "Strefa czasowa Asia/Tokyo"


@pytest.mark.parametrize("target", ["//example.org", "https://example.org", "javascript:alert(1)"])
def test_cancel_on_the_zone_page_leads_nowhere_else(phone, target):
    assert phone.get(f"/zone?next={target}").link("form a") == "/more"


def test_a_games_menu_has_five_items_and_its_heading_leads_to_the_title(phone):
    url = phone.new_game()
    menu = phone.get(f"{url}/options")
    assert len(menu.all(".menu:not(#switches) li")) == 5
    assert menu.link("h1 a") == f"{url}/details"


def test_the_text_size_is_one_phones_own_also_on_a_page_that_many_watch(app, phone):
    url = phone.new_game()
    watch, other = phone.shared(url, "watch"), Phone(app)
    phone.invite(url, other)
    assert phone.get("/text/150?next=/games").location == "/more?next=/games#text-size"
    for path in ("/", url, watch, phone.get(url).link(".caption a")):
        assert ["text-150" in each.get(path).soup.html.get("class", ()) for each in (other, phone)] == [False, True]
    assert phone.get("/text/7").status == 404


def test_the_rules_lead_back_to_where_they_were_opened_and_work_one_round(phone):
    page = phone.get(phone.get("/more").link("a[href^='/rules']"))
    other_rules = phone.get(page.link("a[href*='preset=polish']"))
    assert [each.link(".bar a") for each in (page, other_rules)] == ["/more", "/more"]
    assert all(score in page.one(".worked") for score in ("+140", "+30", "+20"))
    assert not phone.get("/rules?next=//example.org").all("a[href^='//']")


def test_a_watchers_pages_lead_only_to_the_sheet_and_the_languages(app, phone):
    (url,) = phone.load(game(conceded(0)))
    watch = phone.shared(url, "watch")
    for path in (f"{watch}/rules", phone.get(watch).link(".sheet a")):
        assert [each.get("href") for each in Phone(app).get(path).soup.select("a:not([lang]), form")] == [watch]


def test_the_script_is_asked_for_the_zone_unless_the_reader_picked_one(phone):
    def asked():
        return [each["data-zone"] for each in phone.get("/games").soup.select("[data-zone][data-zone-url]")]

    phone.get("/zone?name=Asia/Tokyo")
    assert asked() == ["Asia/Tokyo"]
    phone.client.get("/zone", query_string=phone.get("/zone").fields("form") | {"name": "Europe/Kyiv"})
    assert asked() == []
    assert phone.get("/zone?name=Nowhere&pick=1").status == 422
    assert asked() == []
    phone.get(phone.get("/zone").link("a[href*=follow]"))
    assert asked() == ["Europe/Kyiv"]


def test_a_player_keeps_one_colour_in_any_seat_and_on_every_page(phone):
    anna, bartek, celina = (f"player-{number}" for number in range(3))
    phone.load(result(1000, 0, 0, started_at="2020-01-01"))
    url = phone.load(game(conceded(0), players=["Celina", "Anna", "Bartek"], id="moved"))[0]
    moved = [celina, anna, bartek]
    assert colours(phone.get("/"), ".card .scores > span") == moved
    review = phone.follow(phone.act(url, "end", winner="none"))
    assert [colours(review, each) for each in (".chart g:has(.curve)", ".figures [scope=col]")] == [moved] * 2
    assert colours(phone.get(phone.entry(url, 1)), ".result") == moved
    assert colours(phone.get("/players"), ".leaders tbody tr") == [anna, bartek, celina]
    assert colours(phone.get(address(phone, "Anna")), ".duel rect") == [anna, bartek, anna, celina]


def test_the_charts_lines_end_in_names_or_in_explained_badges_that_never_overlap(phone):
    (url,) = phone.load(game({"kind": "redeal"}, players=LONG, ended=True))
    page = phone.get(url)
    assert page.all(".legend .name") == LONG[1:]
    assert page.all(".chart .label") == [LONG[0], *page.all(".legend .badge")]
    assert len(set(page.all(".chart .label"))) == 3
    heights = sorted(float(each["y"]) for each in page.soup.select(".chart .label"))
    assert [lower - upper >= 13 for upper, lower in pairwise(heights)] == [True, True]


def test_equal_records_share_a_rank(phone):
    phone.load(result(1000, 0, 0, id="a"), result(0, 1000, 0, id="b"))
    assert phone.get("/players?by=wins").all(".rank") == ["1", "1", "3"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Anna", "Bartek"], ["A", "B"]),
        (["Maria Wójcik", "Marek Nowak", "Anna-Maria"], ["MW", "MN", "AM"]),
        (["Maria Wójcik", "Marek Woźniak"], ["MWó", "MWo"]),
        (["Marek", "Małgorzata", "ola"], ["Mar", "Mał", "O"]),
        (["Aleksander", "Aleksandra"], ["Ar", "Aa"]),
        (["Ol", "Ola", "Olaf"], ["Ol", "Ola", "Olaf"]),
    ],
)
def test_names_that_start_alike_get_different_badges(names, expected):
    assert badges(names) == expected


def test_everyone_has_a_badge_of_their_own_however_alike_the_names():
    names = ["A 4", "Aa", "Aa.", "Aa!"]  # The last has no abbreviation left, and its place's is the first one's.
    assert len(set(badges(names))) == len(names)
