"""Which pages a phone keeps to look back on. `tests/browser/test_take_it_with_you.py` has the phone's side."""

import json

from ..support.games import EXAMPLE, conceded
from ..support.phone import Phone
from ..support.players import address


def listed(phone, *urls):
    return json.loads(phone.get("/phone/pages?games=" + ".".join(url.split("/")[-1] for url in urls)).body)


def test_the_list_has_the_history_the_standings_the_years_and_the_results_that_the_phone_holds(app, phone):
    days = [f"2020-03-{day:02}T20:00:00Z" for day in range(1, 24)]
    held, _not_held = (phone.load(EXAMPLE | {"id": day, "started_at": day})[0] for day in days[:2])
    on_first_page = phone.load(*(EXAMPLE | {"id": day, "started_at": day} for day in days[2:]))[:19]
    playing, (anothers,) = phone.new_game(), Phone(app).load(EXAMPLE)
    pages = listed(phone, held, playing, anothers)
    assert {"/games", "/players", "/players?by=rating", "/years/2020"} < set(pages)
    assert {path for path in pages if path.startswith("/games/")} == {held, *on_first_page}
    assert len([path for path in pages if path.startswith("/years/")]) == 2
    assert {phone.get(path, Scorekeeper_Kept="1").status for path in pages} == {200}
    other = phone.invite(held, Phone(app))
    other.send("/tables/1/key")
    assert listed(phone, held) == {}


def test_a_stamp_changes_with_its_page_and_not_otherwise(phone):
    (won,) = phone.load(EXAMPLE)
    playing, before = phone.new_game(), {}

    def changed():
        now = listed(phone, won)
        paths = [path for path in ("/games", "/players", won) if now[path] != before.get(path)]
        before.update(now)
        return paths

    everything = changed()
    assert changed() == []
    phone.record(playing, conceded(0))
    assert changed() == ["/games"]
    phone.send(f"{address(phone, 'Anna')}/name", name="Ania")
    assert changed() == everything
    phone.get("/language/pl")
    assert changed() == everything
    phone.act(won, "delete")
    assert won not in listed(phone, won)


def test_a_kept_copy_is_dated_and_leaves_the_readers_message_and_filter_alone(phone):
    (won,) = phone.load(EXAMPLE | {"started_at": "2020-03-14"})
    phone.get("/games?state=won")
    phone.send("/tables/1/name", name="It leaves a message")
    for path in ("/games", won):
        kept = phone.get(path, Scorekeeper_Kept="1")
        assert kept.one("#kept time") and "Saved." not in kept.text and "Set-Cookie" not in kept.headers
        assert not kept.soup.select("#data, #watch")
    page = phone.get(won)
    assert ("Saved." in page.text, page.all("#kept"), page.link("a[href*='state=']")) == (True, [], "/games?state=won")
