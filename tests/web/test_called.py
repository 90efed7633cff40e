"""Anna bids 120 with hearts, and the opponents call "90" (50 and spades) and "20"."""

from ..support.games import NAMES, called, conceded, form_fields, game, played

CALLED = called(0, 120, True, [None, 90, 20], hearts=0, spades=1)


def test_a_called_round_is_recorded_once_explained_and_exported(phone):
    url = phone.new_game()
    fields = phone.get(f"{url}/called").fields(".called") | form_fields(CALLED)
    assert [phone.follow(phone.post(f"{url}/rounds", fields)).totals for _ in range(2)] == [[120, 90, 20]] * 2
    page = phone.get(phone.entry(url, 1))
    assert "Anna makes 120 ♥ · called: Bartek 90 ♠, Celina 20" in page.text
    assert page.all(".arithmetic li")[:3] == ["Bid 120 made, as called: +120", "0 + 120 = 120", "Called 90 → 90"]
    assert phone.export(url)[0]["rounds"] == [CALLED | {"dealer": 0}]


def test_a_wrong_called_round_comes_back_as_typed_with_its_cause(phone):
    url = phone.new_game()
    for change, cause in [
        ({"made": None}, "Say whether the bid was made."),
        ({"made": "perhaps"}, "'perhaps' is not one of: true, false."),
        ({"scores-0": 100}, "The bidder scores the bid"),
        ({"scores-2": ""}, "Each opponent needs a called score"),
        ({"scores-2": 405}, "from 0 to 400"),
        ({"scores-3": 5}, "no seat 3"),
        ({"bidder": None}, "Choose who won the bidding."),
        ({"aces": 0}, "no ace marriage"),
    ]:
        page = phone.act(url, "rounds", **form_fields(CALLED) | change)
        assert (page.status, page.fields(".called")["scores-1"]) == (422, "90")
        assert cause in page.one(".error")
    assert phone.follow(phone.act(url, "rounds", **form_fields(CALLED) | {"made": "no"})).totals == [-120, 90, 20]


def test_too_many_card_points_mention_marriages_and_lead_to_the_called_form(phone):
    url = phone.new_game()
    for cards in ([None, 150, 20], [None, 150, None], [0, 150, 20]):
        page = phone.act(url, "rounds", **form_fields(played(0, 120, cards, diamonds=1)))
        assert "If they include marriages, record the round as called." in page.one(".strip")
    form = phone.follow(phone.post(f"{url}/rounds", page.fields("#entry") | {"as_called": 1})).fields(".called")
    assert phone.export(url)[0]["rounds"] == []
    assert phone.follow(phone.post(f"{url}/rounds", form | {"made": "false"})).totals == [-120, 150, 20]


def test_a_round_is_changed_to_called_corrected_and_changed_back(phone):
    (url,) = phone.load(game(played(0, 120, [50, 50, 20], hearts=0, spades=1, dealer=2)))
    edit = f"{phone.entry(url, 1)}/edit"
    form = phone.follow(phone.post(edit, phone.get(edit).fields("#entry") | {"as_called": 1})).fields(".called")
    assert phone.follow(phone.post(edit, form)).totals == [120, 90, 20]
    assert phone.export(url)[0]["rounds"] == [CALLED | {"dealer": 2}]
    assert phone.follow(phone.post(edit, phone.get(edit).fields(".called") | {"scores-2": 28})).totals == [120, 90, 30]
    form = phone.get(phone.get(edit).link(".called .more")).fields("#entry")
    assert phone.follow(phone.post(edit, form | {"cards-1": 51, "cards-2": 14})).totals == [120, 90, 15]
    assert phone.export(url)[0]["rounds"] == [played(0, 120, [55, 51, 14], hearts=0, spades=1, dealer=2)]


def test_a_called_round_can_be_inserted(phone):
    (url,) = phone.load(game(conceded(1)))
    insert = f"{phone.entry(url, 1)}/insert"
    form = phone.follow(phone.act(url, "rounds/1/insert", as_called=1, bidder=0, bid=120)).fields(".called")
    page = phone.follow(phone.post(insert, form | {"made": "true", "scores-1": 90, "scores-2": 20}))
    assert page.totals == [180, 90, 80]


def test_impossible_scores_are_saved_with_a_hint(phone):
    url = phone.new_game()
    page = phone.record(url, called(0, 100, True, [None, 300, 200]))
    assert (page.totals, "No deal gives these scores" in page.one("#messages")) == ([100, 300, 200], True)
    assert "No deal gives these scores" in phone.get(phone.entry(url, 1)).text
    assert phone.record(url, CALLED).one("#messages") == ""


def test_a_stale_called_round_is_kept(phone):
    url = phone.new_game()
    mine = phone.tokens(url) | form_fields(CALLED)
    phone.record(url, conceded(1))
    page = phone.post(f"{url}/rounds", mine)
    assert (page.status, "Yours: Anna makes 120" in page.one(".conflict")) == (409, True)
    assert phone.follow(phone.post(f"{url}/rounds", page.fields(".conflict"))).totals == [180, 90, 80]


def test_the_dealer_of_four_is_asked_for_the_talon_only_where_it_scores(phone):
    def asked(**rules):
        return phone.get(f"{phone.new_game(NAMES, **rules)}/called").all(".score")

    assert (asked(), asked(talon="marriage")) == (NAMES[1:], ["Anna (talon)", *NAMES[1:]])
    entry = phone.get(phone.new_game(NAMES, talon="marriage")).soup
    assert {each["name"] for each in entry.select(".talon input")} == {"talon_marriage"}


def test_statistics_follow_the_verdict(phone):
    rounds = CALLED, called(0, 130, False, [None, 60, 0]), played(0, 120, [118, 2, 0])
    (url,) = phone.load(game(*rounds, rules={"bidder_rounded": True}, highest_wins=True))
    assert phone.get(url).all(".figures tbody tr")[0] == "Bids made 2/3 0/0 0/0"


def test_switching_adds_ticked_marriages_to_card_points_but_not_to_what_sounds_called(phone):
    url = phone.new_game()
    for typed, score in [
        (played(0, 120, [None, 30, 20], hearts=1), "130"),
        (played(0, 120, [None, 90, 20], hearts=0, spades=1), "90"),
    ]:
        form = phone.follow(phone.act(url, "rounds", as_called=1, **form_fields(typed))).fields(".called")
        assert (form["scores-1"], "made" in form) == (score, False)


def test_the_page_drops_a_score_typed_for_the_bidder_and_is_stale_after_back(phone):
    url = phone.new_game()
    address = phone.act(url, "rounds", as_called=1).location
    typed = form_fields(CALLED) | {"scores-0": "30"}
    assert phone.follow(phone.post(f"{url}/rounds", phone.get(address).fields(".called") | typed)).totals[0] == 120
    assert phone.post(f"{url}/rounds", phone.get(address).fields(".called") | typed).status == 409
