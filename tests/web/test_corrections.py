import pytest

from ..support.games import adjustment, conceded, form_fields, game, played, seated

FIRST, SECOND = played(0, 140, [66, 31, 23], hearts=0), played(1, 100, [10, 100, 10])


@pytest.fixture
def url(phone):
    url = phone.new_game()
    assert phone.record(url, FIRST, SECOND).totals == [150, 130, 35]
    return url


def test_undo_and_redo_walk_the_rounds_and_a_new_round_ends_redo(phone, url):
    steps = ["undo", "undo", "undo", "redo", "redo", "redo", "undo"]
    assert [phone.follow(phone.act(url, step)).totals[0] for step in steps] == [140, 0, 0, 140, 150, 150, 140]
    assert not phone.record(url, conceded(0)).all("#redo")


def test_a_double_tap_on_undo_takes_back_one_round_and_says_which(phone, url):
    fields = phone.tokens(url)
    page = phone.follow([phone.post(f"{url}/undo", fields) for _ in range(2)][1])
    assert page.totals == [140, 30, 25]
    assert page.one(".done").startswith("Undone: Round 2: Bartek plays 100")


def test_an_edit_replays_the_rest_and_shows_what_it_was(phone, url):
    fields = phone.get(f"{phone.entry(url, 1)}/edit").fields("#entry")
    page = phone.follow(phone.post(f"{phone.entry(url, 1)}/edit", fields | {"cards-1": "61"}))
    assert page.totals == [-130, 160, 35]
    assert page.all(".sheet tbody th") == ["1 ✎", "2"]
    text = phone.get(phone.entry(url, 1)).text
    assert "It was: Anna plays 140 · Anna 66 ♥, Bartek 31, Celina 23" in text.replace(" ,", ",")
    assert phone.follow(phone.act(url, "undo")).all(".sheet tbody th") == ["1", "2"]


def test_saving_an_edit_unchanged_marks_nothing(phone, url):
    fields = phone.get(f"{phone.entry(url, 1)}/edit").fields("#entry")
    assert "✎" not in phone.follow(phone.post(f"{phone.entry(url, 1)}/edit", fields)).text


def test_a_round_can_be_removed_and_inserted_and_the_log_keeps_both(phone, url):
    assert phone.follow(phone.act(url, "rounds/1/remove")).totals == [10, 100, 10]
    assert phone.follow(phone.act(url, "rounds/1/insert", **conceded(2))).totals == [70, 160, 10]
    assert [round["bidder"] for round in phone.export(url)[0]["rounds"]] == [2, 1]
    assert phone.get(f"{url}/changes").all(".meta b") == ["Inserted", "Removed", "Recorded", "Recorded"]


def test_an_adjustment_can_be_corrected(phone, url):
    phone.record(url, adjustment(0, -50, note="misdeal"))
    fields = phone.get(f"{phone.entry(url, 3)}/edit").fields("form")
    assert phone.follow(phone.post(f"{phone.entry(url, 3)}/edit", fields | {"seat": 1})).totals == [150, 80, 35]


def test_an_earlier_win_sets_later_rounds_aside_until_it_is_undone(phone):
    (url,) = phone.load(game(played(0, 115, [120, 0, 0]), SECOND, totals=[880, 0, 0]))
    page = phone.follow(phone.act(url, "rounds/1/edit", **form_fields(played(0, 120, [120, 0, 0]))))
    assert (page.totals, page.one(".sentence")) == ([1000, 0, 0], "Anna wins by 1000")
    assert page.one(".uncounted td").startswith("Not counted")
    assert phone.follow(phone.act(url, "undo")).totals == [880, 100, 10]


def test_a_stale_edit_keeps_what_was_typed_even_when_its_round_is_gone(phone, url):
    edit = f"{phone.entry(url, 2)}/edit"
    fields = phone.get(edit).fields("#entry") | {"bid": "110"}
    phone.act(url, "undo")
    page = phone.post(edit, fields)
    assert (page.status, page.fields("#entry")["bid"]) == (409, "110")
    assert phone.get(url).totals == [140, 30, 25]


def test_a_changed_dealer_moves_the_rotation_and_survives_undo(phone, url):
    def dealer(page):
        return page.all(".tiles small").index("deals")

    assert dealer(phone.get(url)) == 2
    assert dealer(phone.follow(phone.act(url, "players", first_dealer=1))) == 1
    assert dealer(phone.record(url, SECOND)) == 2
    assert [dealer(phone.follow(phone.act(url, "undo"))) for _ in range(2)] == [1, 2]


def test_a_spelling_changes_everywhere_and_a_seat_in_one_game(phone, url):
    other = phone.new_game()
    phone.act(url, "players", **seated(0, "Ania", "spelling"))
    phone.act(url, "players", **seated(1, "Darek", "sat"))
    assert phone.get(url).all(".tiles .name") == ["Ania", "Darek", "Celina"]
    assert phone.get(other).all(".tiles .name") == ["Ania", "Bartek", "Celina"]
    page = phone.act(url, "players", **seated(0, "bartek", "spelling"))
    assert (page.status, "already a player called" in page.text) == (422, True)


@pytest.mark.parametrize(
    ("meanwhile", "bids"),
    [("1/remove", [110, 105]), ("2/remove", [140, 110, 105]), ("2/insert", [140, 125, 110, 105])],
)
def test_a_stale_edit_follows_its_round(phone, url, meanwhile, bids):
    phone.record(url, conceded(0, 105))
    edit = f"{phone.entry(url, 2)}/edit"
    fields = phone.get(edit).fields("#entry") | {"bid": "110"}
    phone.act(url, f"rounds/{meanwhile}", **conceded(0, 125))
    page = phone.post(edit, fields)
    phone.follow(phone.post(page.soup.select_one("#entry")["action"], page.fields("#entry")))
    assert [round["bid"] for round in phone.export(url)[0]["rounds"]] == bids


def test_a_correction_that_wins_the_game_earlier_says_that_the_rest_is_not_counted(phone):
    (url,) = phone.load(game(conceded(1), conceded(2), totals=[880, 0, 0]))
    page = phone.follow(phone.act(url, "rounds/1/edit", **form_fields(played(0, 120, [120, 0, 0]))))
    assert "not counted" in page.one("#standing .notice")


def dealer(page):
    return next(tile.split()[0] for tile in page.all(".tiles li") if "deals" in tile)


def test_an_insertion_moves_the_next_dealer_says_so_and_is_named_by_undo_and_redo(phone):
    (url,) = phone.load(game(*[conceded(0)] * 5))
    page = phone.follow(phone.act(url, "rounds/3/insert", **conceded(1, 130)))
    assert (dealer(page), page.one(".offer")) == ("Anna", "The next deal has moved. Dealer: Anna. Change")
    assert phone.get(page.link(".offer a")).fields("main form")["first_dealer"] == "0"
    for step, said, deals in [("undo", "Undone", "Celina"), ("redo", "Redone", "Anna"), ("undo", "Undone", "Celina")]:
        page = phone.follow(phone.act(url, step))
        assert (page.one(".done"), dealer(page)) == (f"{said}: Inserted · Round 3: Bartek concedes 130", deals)


def test_a_removal_says_so_once_also_on_a_double_tap_and_offers_the_way_back(phone):
    (url,) = phone.load(game(conceded(0), conceded(1, 130), conceded(2)))
    fields, remove = phone.tokens(url), f"{phone.entry(url, 2)}/remove"
    phone.post(remove, fields)
    for _ in range(2):
        page = phone.follow(phone.post(remove, fields))
        assert page.all(".offer p") == [
            "Removed · Round 2: Bartek concedes 130",
            "The next deal has moved. Dealer: Celina.",
        ]
    page = phone.follow(phone.post(page.soup.select_one(".offer form")["action"], page.fields(".offer form")))
    assert (page.totals, dealer(page)) == ([120, 120, 120], "Anna")
    assert phone.follow(phone.act(url, "redo")).one(".done") == "Redone: Removed · Round 2: Bartek concedes 130"


def test_a_stale_round_of_four_keeps_the_dealer_who_sat_out(phone):
    (url,) = phone.load(game(players=4))
    mine = phone.get(url).fields("#entry") | form_fields(played(1, 100, [None, 100, 10, 10]))
    phone.act(url, "players", first_dealer=2)
    page = phone.follow(phone.post(f"{url}/rounds", phone.post(f"{url}/rounds", mine).fields(".conflict")))
    assert (page.totals, dealer(page)) == ([0, 100, 10, 10], "Bartek")


@pytest.mark.parametrize("action", ["e0/edit", "end/insert", "e0/insert", "e0/remove"])
def test_a_stale_post_to_an_entry_of_an_empty_game_is_a_conflict(phone, action):
    url = phone.new_game()
    stale = phone.tokens(url)
    phone.act(url, "players", first_dealer=1)
    assert phone.post(f"{url}/rounds/{action}", stale | conceded(1)).status == 409


def test_an_insertion_that_leaves_the_dealer_claims_no_move(phone):
    (url,) = phone.load(game(conceded(0), conceded(0), next_dealer=0))
    page = phone.follow(phone.act(url, "rounds/3/insert", **conceded(1, dealer=2)))
    assert (dealer(page), page.all(".offer")) == ("Anna", [])


@pytest.mark.parametrize("watching", [False, True])
def test_a_saved_link_that_gives_a_rounds_number_opens_that_round(phone, url, watching):
    first, second = (phone.entry(url, number).rpartition("/")[2] for number in (1, 2))
    rounds = f"{phone.shared(url, 'watch') if watching else url}/rounds"
    assert "Bartek plays 100" in phone.get(f"{rounds}/2").text
    phone.act(url, "rounds/1/remove")
    assert "Bartek plays 100" in phone.get(f"{rounds}/2?id={second}").text
    assert [phone.get(f"{rounds}/{gone}").status for gone in (f"1?id={first}", "2", "0")] == [404, 404, 404]


def test_a_post_never_names_a_round_by_its_number(phone, url):
    assert phone.post(f"{url}/rounds/1/remove", phone.tokens(url)).status == 404
    assert phone.get(url).totals == [150, 130, 35]
