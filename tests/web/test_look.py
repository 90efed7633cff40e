"""The navigation, the reader's preferences, and how players are told apart outside the game page."""

from itertools import pairwise

import pytest

from scorekeeper.web.display.people import badges

from ..support.games import EXAMPLE, conceded, game, result
from ..support.phone import Phone
from ..support.players import address

LONG = ["Олександра", "Aleksandra-Katarzyna", "Aleksandra-Karolina"]
ZONE_LINK = "a[href^='/zone']"


def colours(page, selector):
    return [name for each in page.soup.select(selector) for name in each["class"] if name.startswith("player-")]


@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("/", ["Play"]),
        ("/games/new", ["Play"]),
        ("/games", ["History"]),
        ("/players", ["Players"]),
        *((path, ["More"]) for path in ("/more", "/rules", "/table", "/import", "/results/new", "/zone")),
        ("/nowhere", []),
    ],
)
def test_an_ordinary_page_has_the_navigation_with_its_place_marked(phone, path, current):
    page = phone.get(path)
    assert (page.all("nav a"), page.all("nav [aria-current]")) == (["Play", "History", "Players", "More"], current)


def test_more_leads_to_everything_else(phone):
    page = phone.get("/more")
    links = [link["href"] for link in page.soup.select(".menu a")]
    assert links == ["/rules", "/table", "/link", "/import", "/results/new", "/zone?next=/more"]
    assert page.all(".segments a") == ["English", "Polski", "Русский", "Українська"]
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


def test_a_games_menu_leads_to_the_language_and_the_zone_and_back_to_the_sheet(phone):
    url = phone.new_game()
    menu = phone.get(f"{url}/options")
    assert not menu.all("nav")
    assert phone.get(menu.link("[lang=uk]")).location == url
    assert phone.get(menu.link(ZONE_LINK)).fields("form")["next"] == url


def test_a_watchers_pages_lead_only_to_the_sheet(app, phone):
    (url,) = phone.load(game(conceded(0)))
    watch = phone.shared(url, "watch")
    for path in (f"{watch}/rules", f"{watch}/rounds/1"):
        assert [each.get("href") for each in Phone(app).get(path).soup.select("a, form")] == [watch]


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
    moved, review = [celina, anna, bartek], phone.get(f"{url}/review")
    assert colours(phone.get("/games"), ".scores > span") == [*moved, anna, bartek, celina]
    assert [colours(review, each) for each in (".chart g", ".legend li", ".figures [scope=col]")] == [moved] * 3
    assert colours(phone.get(f"{url}/rounds/1"), ".result") == moved
    assert colours(phone.get("/players"), ".leaders li") == [anna, bartek, celina]
    assert colours(phone.get(address(phone, "Anna")), ".duel rect") == [anna, bartek, anna, celina]


def test_the_chart_has_whole_names_and_badges_that_differ_and_never_overlap(phone):
    (url,) = phone.load(game(players=LONG))
    page = phone.get(f"{url}/review")
    assert page.all(".legend .name") == LONG
    assert page.all(".chart g text") == page.all(".legend .badge")
    assert len(set(page.all(".legend .badge"))) == 3
    circles = sorted((float(each["cy"]), float(each["r"])) for each in page.soup.select(".chart circle:not(.end)"))
    assert all(upper + radius <= lower - radius for (upper, radius), (lower, _) in pairwise(circles))


def test_equal_records_share_a_rank(phone):
    phone.load(result(1000, 0, 0, id="a"), result(0, 1000, 0, id="b"))
    assert phone.get("/players?by=wins").all(".rank") == ["1", "1", "3"]


def test_only_a_win_is_celebrated(phone):
    urls = [phone.load(each)[0] for each in (EXAMPLE, game(id="open"))]
    assert [phone.get(f"{url}/review").all(".victory") for url in urls] == [["Anna wins"], []]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Anna", "Bartek"], ["A", "B"]),
        (["Marek", "Małgorzata", "ola"], ["Mr", "Mł", "O"]),
        (["Aleksander", "Aleksandra"], ["Ae", "Ar"]),
        (["Ola", "Olaf"], ["O", "Of"]),
        (["Ol", "Ola", "Olaf"], ["O", "O2", "Of"]),
    ],
)
def test_names_that_start_alike_get_different_badges(names, expected):
    assert badges(names) == expected
