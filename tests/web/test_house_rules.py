import pytest

from scorekeeper.scoring.rules import SETTINGS

from ..support.games import ADDITIONS, CASES, NAMES, conceded, game, played


def start(phone, **changes):
    """Post the whole new-game form, as a browser without JavaScript does."""
    fields = phone.get("/games/new").fields("form") | {"players-0": "Anna", "players-1": "Bartek"}
    return phone.post("/games/new", fields | changes)


def rules_of(phone, page):
    return phone.export(page.location)[0]["rules"]


def test_presets_are_labelled_by_their_rules_and_every_setting_is_offered(phone):
    page = phone.get("/games/new")
    labels = [each.contents[0].strip() for each in page.soup.select("[name=preset] + span")]
    assert labels == ["Barrel at 880", "Lock at 800, bombs", "Barrel, 555, ace marriage"]
    assert "At 880 you sit on the barrel, and have three rounds" in page.all("[name=preset] + span")[0]
    assert set(SETTINGS) - {"barrel", "lock"} | {"finish"} <= set(page.fields("form"))


def test_without_javascript_a_preset_and_a_changed_setting_combine(phone):
    rules = rules_of(phone, start(phone, preset="polish", target="1001"))
    assert (rules["lock"], rules["barrel"], rules["rounding"], rules["target"]) == (800, 0, "10-up", 1001)


def test_the_last_rules_are_offered_next_time_but_names_alone_mean_classic(phone):
    first = rules_of(phone, start(phone, preset="russian", dark_bid="true"))
    assert phone.get("/games/new").one("[name=preset][checked] + span") == "Our last house rules"
    assert rules_of(phone, start(phone)) == first
    assert phone.export(phone.new_game())[0]["rules"]["ace_marriage"] is False


@pytest.mark.parametrize(("change", "named"), [({"lock": "800"}, "barrel and lock"), ({"zeros": "some"}, "'zeros'")])
def test_a_wrong_setting_is_refused_by_name(phone, change, named):
    page = start(phone, **change)
    assert (page.status, named in page.one("[role=alert]")) == (422, True)


def test_a_change_of_rules_is_shown_first_then_replayed_and_can_be_undone(phone):
    url = phone.new_game()
    phone.record(url, played(0, 100, [61, 45, 14], spades=0))
    page = phone.post(f"{url}/rules", phone.get(f"{url}/rules").fields("form") | {"rounding": "10-up"})
    assert page.all(".figures tbody tr") == ["A Anna 100 100", "B Bartek 45 50", "C Celina 15 10"]
    assert phone.get(url).totals == [100, 45, 15]
    assert phone.follow(phone.post(f"{url}/rules", page.fields("form.card") | {"confirm": 1})).totals == [100, 50, 10]
    assert phone.follow(phone.act(url, "undo")).totals == [100, 45, 15]


@pytest.mark.parametrize("confirm", [None, 1])
def test_rules_that_would_invalidate_a_round_are_refused_naming_it(phone, confirm):
    rounds = [conceded(0), {"kind": "redeal"}, played(0, 250, [70, 25, 25], aces=0)]
    (url,) = phone.load(game(*rounds, rules={"preset": "russian"}))
    page = phone.act(url, "rules", preset="classic", confirm=confirm)
    assert (page.status, page.one("[role=alert]")) == (422, "Round 2: These rules have no ace marriage.")


def test_the_entry_shows_only_what_the_rules_use(phone):
    def entry(names=NAMES[:3], **rules):
        soup = phone.get(phone.new_game(names, **rules)).soup
        names = {field["name"] for field in soup.select("#entry input")}
        return names & {"aces", "dark", "talon_aces", "talon_cards"}, [
            bid["value"] for bid in soup.select("[name=bid]")
        ]

    assert entry()[0] == entry(NAMES)[0] == entry(preset="polish")[0] == set()
    assert entry(NAMES, preset="polish")[0] == {"talon_aces"}
    assert entry(NAMES, preset="russian", dark_bid="true")[0] == {"aces", "dark", "talon_cards"}
    assert entry()[1][:3] == ["100", "105", "110"]
    assert entry(bid_step=10)[1][:3] == ["100", "110", "120"]


def test_a_golden_round_suggests_120_while_it_lasts(phone):
    url = phone.new_game(NAMES[:2], golden_rounds="true")
    assert phone.record(url, conceded(0)).fields("#entry")["bid"] == "120"
    assert "bid" not in phone.record(url, conceded(0)).fields("#entry")


def test_with_two_players_one_number_is_enough_unless_discards_are_lost(phone):
    fields = {"bidder": 0, "bid": 100, "cards-1": 20}
    assert phone.follow(phone.act(phone.new_game(NAMES[:2]), "rounds", **fields)).totals == [100, 20]
    assert "both players' card points" in phone.act(phone.new_game(NAMES[:2], discards="lost"), "rounds", **fields).text


def test_the_scoreboard_shows_what_matters_under_these_rules(phone):
    start = [{"falls": 1, "concessions": 1, "zeros": 1}, {"total": 800}, {}, {}]
    russian, polish = phone.load(*(game(players=4, start=start, rules={"preset": p}) for p in ("polish", "russian")))
    assert phone.get(polish).all(".tiles small")[:2] == ["deals bombs: 1", "bid 200 to win locked"]
    assert phone.get(russian).all(".tiles small")[:2] == ["deals zeros ●○○ falls ●○○", ""]
    assert phone.get(polish).all(".bidder-links a:not(.out)") == NAMES[1:]


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("russian: no jump, and the arrival knocks the sitter off", "knocked off −120"),
        ("russian: the third fall is back to 0", "3rd fall → 0"),
        ("russian: 555 through a concession is back to 0", "dump truck 555 → 0"),
        ("polish: only the bidder gains from 800; an opponent may cross it", "locked"),
        ("polish: each player's first bomb is free", "free bomb"),
        ("every third concession costs 120", "3rd concession −120"),
        ("a dark bid doubles the bidder only", "−240 dark ×2"),
        ("a failed bid may stay on the barrel", "880 not lost"),
        ("the fifth zero costs 120", "5th zero −120"),
        ("a golden zero counts twice, and the second carries over", "3rd zero −120 zero ×2: 1/3"),
        ("the third redeal in a row costs its dealer 120", "3rd redeal −120"),
        ("golden rounds with no bid made are wiped and begin again", "back to the start"),
    ],
)
def test_a_rule_that_fires_explains_itself_on_the_sheet(phone, case, words):
    (url,) = phone.load(next(each["game"] for each in CASES["scored"] + ADDITIONS["scored"] if each["name"] == case))
    assert words in phone.get(url).one(".sheet")


def test_the_quick_reference_describes_this_games_rules_and_deal(phone):
    url = phone.new_game(NAMES[:2], preset="polish")
    text = phone.get(phone.get(url).link(".bar a[href^='/rules']")).text
    assert "From 800, a player gains only as the bidder." in text
    assert "ten cards each" in text
    assert "Time on the barrel" not in text
    assert "Time on the barrel" in phone.get("/rules").text


def test_a_free_bomb_is_marked_under_the_bomber_alone(phone):
    (url,) = phone.load(game(conceded(1), rules={"preset": "polish"}))
    assert ["free bomb" in cell for cell in phone.get(url).all(".sheet td")] == [False, True, False]


def test_the_quick_reference_leaves_out_extra_rules_that_are_off(phone):
    extras = {"Ace marriage", "Dump truck", "Falls send a player back to 0"}
    assert not extras & set(phone.get("/rules").all(".settings dt"))
    assert extras <= set(phone.get("/rules?preset=russian").all(".settings dt"))


def test_the_quick_reference_has_each_rule_that_is_on_and_none_that_is_off(phone):
    polish = phone.get("/rules?preset=polish")
    assert not {"Barrel", "Zeros", "Round limit", "Penalty for redeals"} & set(polish.all(".settings dt"))
    assert "A concession is called a bomb." in polish.text and "If you cannot, play any card" in polish.text
    on = {name: "true" for name, setting in SETTINGS.items() if setting.is_switch}
    page = phone.get(f"/rules?game={phone.new_game(**on, zeros_limit=5, round_limit=12).split('/')[-1]}")
    assert {SETTINGS[name].title for name in on} <= set(page.all(".settings dt"))
    assert "Every 5 zeros cost 120" in page.text and "after round 12" in page.text
    assert not [words for words in ("119 fails", "Only a bid wins", "not counted on the barrel") if words in page.text]


def test_the_settings_page_sums_the_rules_up_in_closed_groups(phone):
    page = phone.get(f"{phone.new_game(preset='polish', round_limit=12, dark_bid='true')}/rules")
    assert page.all(".section summary")[1:4] == [
        "Double scores Dark bid.",
        "The finish Target: 1000. Round limit: 12. Lock 800.",
        "Zeros and penalties",
    ]
    assert page.all(".section[open]") == []


def test_switches_the_one_finish_and_an_emptied_limit_are_read_as_a_browser_sends_them(phone):
    first = rules_of(phone, start(phone, dark_bid=["false", "true"], barrel_jump="false", round_limit="12"))
    assert (first["dark_bid"], first["barrel_jump"], first["round_limit"]) == (True, False, 12)
    second = rules_of(phone, start(phone, finish="lock-880", round_limit=""))
    assert (second["barrel"], second["lock"], second["dark_bid"], "round_limit" in second) == (0, 880, True, False)
    page = start(phone, round_limit="100")
    assert (page.status, page.fields(".section[open]")["round_limit"], "1 to 99" in page.one(".error")) == (
        422,
        "100",
        True,
    )


def test_a_change_of_rules_warns_before_it_is_applied(phone):
    (url,) = phone.load(game(played(1, 100, [None, 100, 10, 10]), players=4, totals=[0, 0, 880, 0]))
    warning = phone.act(url, "rules", talon="cards", finish="barrel-900").one("form.card [role=alert]")
    assert (
        "card points are missing in these rounds: 1." in warning and "Celina was carried over on the barrel" in warning
    )


def test_the_page_tells_what_the_new_rules_ask_of_the_coming_round(phone):
    rules = {"barrel_opponent_wins": True, "barrel_own_bids": True, "redeal_penalty": True, "zeros_limit": 5}
    start = [{"total": 880, "barrel_rounds": 1}, {"zeros": 4}, {}]
    page = phone.get(phone.load(game(*[{"kind": "redeal"}] * 2, start=start, rules=rules))[0])
    assert page.all("#standing .notice") == [
        "One more redeal costs the dealer 120.",
        "Anna must make 120, or score 120 as an opponent. 2 bids left.",
    ]
    assert page.soup.select(".tiles [role=img]")[1]["aria-label"] == "4 of 5"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"start-0-total": 900}, "A player on the barrel is written as 880"),
        ({"start-0-total": 870, "start-0-barrel_rounds": 1}, "Only a player on the barrel, at 880,"),
        ({"start-0-barrel_rounds": 1}, "This total is 0."),
    ],
)
def test_totals_from_paper_say_what_is_wrong_about_the_barrel(phone, fields, cause):
    for page in (start(phone, **fields), phone.act(phone.new_game(), "start", **fields)):
        assert (page.status, cause in page.one(".error")) == (422, True)
