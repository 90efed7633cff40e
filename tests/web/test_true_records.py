"""The records, stars, awards and runs of a generated year, under every preset, are checked against its sheets."""

import random
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import takewhile

import pytest

from scorekeeper import gamefile
from scorekeeper.chronicle import awards
from scorekeeper.scoring import Called, Conceded, Played, Why, replay
from scorekeeper.scoring.points import bid_made, points_taken
from scorekeeper.scoring.rules import PRESETS
from scorekeeper.web.history.figure_wording import AWARDS, RECORDS

from ..support.family import any_finished_game
from ..support.phone import Phone, words

NAMES = ["Anna", "Bartek", "Celina", "Darek", "Ewa", "Filip", "Gabi", "Henryk"]
LOWEST = ("shortest", "lowest_total")
EVENINGS, GAMES = 5, 8


def is_made(round, rules):
    return bid_made(round, rules) if isinstance(round, Played) else isinstance(round, Called) and round.made


def figures(sheet, seat):
    """One player's figure for each record, where the game gives one."""
    game, won = sheet.game, seat in sheet.winners
    others = [each for each in range(len(game.players)) if each not in sheet.winners]
    alone = won and len({game.seating.side(each) for each in sheet.winners}) == 1
    totals = [[each.total for each in sheet.start], *(row.totals for row in sheet.rows)]
    deals = [row for row in sheet.rows if row.number and seat != game.seating.out(row.round.dealer)]
    bids = [row for row in deals if row.round.bidder == seat]
    failed = [
        row.cells[seat] for row in bids if not (is_made(row.round, game.rules) or isinstance(row.round, Conceded))
    ]
    costs = [cell.reason(Why.ADDED) for cell in failed]
    whole = won and not game.start and sheet.totals[seat] >= game.rules.target and sheet.rounds_counted
    found = {
        "comeback": alone and max(max(each) - each[seat] for each in totals),
        "margin": alone and sheet.totals[seat] - max(sheet.totals[each] for each in others),
        "best_bid": max((row.round.bid for row in bids if is_made(row.round, game.rules)), default=0),
        "costliest_bid": max((each.before - each.after for each in costs if each), default=0),
        "best_round": max(
            (row.cells[seat].change for row in deals if not row.cells[seat].reason(Why.DUMP_TRUCK)), default=0
        ),
        "shortest": whole,
        "longest": whole,
    }
    return {kind: figure for kind, figure in found.items() if figure > 0} | {"lowest_total": sheet.totals[seat]}


def feats(sheets):
    """(kind, figure, name, game) for every figure of every player. A lower figure that is better is negated."""
    runs = Counter()
    for number, sheet in enumerate(sheets):
        for seat, name in enumerate(sheet.game.players):
            runs[name] = runs[name] + 1 if seat in sheet.winners else 0
            own = figures(sheet, seat) | ({"run": runs[name]} if runs[name] > 1 else {})
            yield from ((kind, -figure if kind in LOWEST else figure, name, number) for kind, figure in own.items())


def best(some, kind):
    return max((figure for each, figure, *_ in some if each == kind), default=None)


def rates(sheets):
    """Each kind of rate, by the name of each player with two games and enough rounds."""
    seen = {name: Counter() for name in NAMES}
    for sheet in sheets:
        game = sheet.game
        for seat, name in enumerate(game.players):
            seen[name]["games"] += 1
            for round in (row.round for row in sheet.rows if row.number and seat != game.seating.out(row.round.dealer)):
                bids, cards = round.bidder == seat, isinstance(round, Played)
                made = bids and is_made(round, game.rules)
                spare = made and cards and max(0, points_taken(round, seat, game.rules) - round.bid)
                married = cards and list(round.marriages.values()).count(seat)
                seen[name].update(
                    rounds=1, bids=bids, made=made, cards=cards, married=married, spare=spare, exact=made and cards
                )
    kinds = {
        "bidding": ("bids", "rounds", 20),
        "made": ("made", "bids", 10),
        "marriages": ("married", "cards", 20),
        "spare": ("spare", "exact", 5),
    }
    return {
        kind: {name: own[part] / own[whole] for name, own in seen.items() if own[whole] >= least and own["games"] >= 2}
        for kind, (part, whole, least) in kinds.items()
    }


def shown_figure(kind, text):
    number = int(re.search(r"−?\d+", text)[0].replace("−", "-"))
    return -number if kind in (*LOWEST, "costliest_bid") else number


def load_year(phone, preset):
    """Return the sheets of a year's games, and their addresses, the oldest first."""
    chance, sheets = random.Random(preset), []
    while len(sheets) < EVENINGS * GAMES:
        sheets += [sheet] if (sheet := replay(any_finished_game(chance, preset, NAMES))).winners else []
    first = datetime(2025, 3, 1, 10, tzinfo=UTC)
    times = [first + timedelta(days=number // GAMES, hours=number % GAMES) for number in range(len(sheets))]
    phone.get("/zone?name=UTC")
    records = (gamefile.Record(game=sheet.game, started_at=at) for sheet, at in zip(sheets, times, strict=True))
    phone.follow(phone.upload(gamefile.dumps(records).encode()))
    rows = [row for page in (1, 2) for row in phone.get(f"/games?page={page}").soup.select(".games a")]
    return sheets, rows[::-1]


def check_records(phone, every, urls):
    shown = {words(card.span): card.select_one(".holder") for card in phone.get("/players").soup.select(".records li")}
    assert len(shown) == len(RECORDS)
    for kind, label in RECORDS.items():
        holder = shown[f"{label}:"]
        figure, game = best(every, kind), urls.index(holder["href"])
        assert shown_figure(kind, words(holder.b)) == figure, kind
        assert {(kind, figure, name, game) for name in words(holder.span).split(" + ")} <= set(every)
        assert game == min(each[3] for each in every if each[:2] == (kind, figure))


def check_stars(phone, every, rows):
    for number, row in enumerate(rows):
        own, earlier = [each for each in every if each[3] == number], [each for each in every if each[3] < number]
        earlier.append(("run", 1, "", 0))
        both = [kind for kind in RECORDS if None not in (best(own, kind), best(earlier, kind))]
        broken = [kind for kind in both if number >= 5 and best(own, kind) > best(earlier, kind)]
        said = words(row.select_one(".broken")).partition(": ")[2].split(", ") if row.select(".star") else []
        assert sorted(said) == sorted(RECORDS[kind].lower() for kind in broken)
        lines = dict(line.split(": ") for line in phone.get(row["href"]).all(".broken small")) if broken else {}
        for kind in broken:
            names, _, figure = lines[RECORDS[kind]].rpartition(", ")
            assert shown_figure(kind, figure) == best(own, kind)
            assert all((kind, best(own, kind), name, number) in own for name in names.split(" + ") if name)


def check_awards(page, sheets):
    every, kinds = list(feats(sheets)), {label: kind for kind, label in AWARDS.items()}
    given = [
        (kinds[words(each.dt)], words(each.b).split(" + "), words(each.dd)) for each in page.soup.select(".awards div")
    ]
    assert max(Counter(name for _, names, _ in given for name in names).values(), default=1) == 1
    for kind, names, text in given:
        if kind in awards.RATES:
            figures = rates(sheets)[kind]
            assert names == [max(figures, key=figures.get)]
        else:
            assert shown_figure(kind, text) == best(every, kind)
            holders = {each[2] for each in every if each[:2] == (kind, best(every, kind))}
            assert holders > set(names) if "jointly" in text else holders >= set(names)
    return {kind for kind, *_ in given}


def check_leads(page, sheets):
    wins, tops = Counter(), []
    for sheet in sheets:
        wins.update(sheet.game.players[seat] for seat in sheet.winners)
        tops.append({name for name in wins if wins[name] == max(wins.values())})
    sentences = page.all(".story p")
    assert 2 <= len(sentences) <= 3
    for sentence in sentences:
        if sentence == "Nobody else draws level.":
            assert all(top == tops[0] for top in tops)
            continue
        at, named = int(re.match(r"Game (\d+):", sentence)[1]) - 1, {name for name in NAMES if name in sentence}
        assert named < tops[at] if "others" in sentence else named == tops[at]
        assert at == 0 or tops[at - 1] != tops[at]
        assert "keeps it" not in sentence or all(top == named for top in tops[at:])
    told = [int(found[1]) - 1 for sentence in sentences if (found := re.match(r"Game (\d+):", sentence))]
    assert told[1:] == [at for at in range(told[0] + 1, len(tops)) if tops[at] != tops[at - 1]]
    rows = {row.split()[0]: row.split()[1:3] for row in page.all(".chronicle tbody tr")}
    games = Counter(name for sheet in sheets for name in sheet.game.players)
    assert rows == {name: [str(wins[name]), str(count)] for name, count in games.items()}


def check_streaks(phone, sheets):
    lengths = {True: {}, False: {}}
    for name in sheets[-1].game.players:
        own = [sheet.game.players.index(name) in sheet.winners for sheet in sheets[::-1] if name in sheet.game.players]
        lengths[own[0]][name] = len([*takewhile(own[0].__eq__, own)])
    said = phone.get("/").all(".news b")
    for won, least, words_ in ((True, 3, "wins in a row"), (False, 6, "games without a win")):
        longest = max(lengths[won].values(), default=0)
        true = {f"{name}: {length} {words_}" for name, length in lengths[won].items() if length == longest >= least}
        assert len(true.intersection(said)) == len([each for each in said if words_ in each]) == bool(true)


@pytest.mark.postgresql
def test_every_record_star_award_lead_and_run_is_true(app, monkeypatch):
    awarded = set()
    for preset in PRESETS:
        phone = Phone(app)
        sheets, rows = load_year(phone, preset)
        every = list(feats(sheets))
        check_records(phone, every, [row["href"] for row in rows])
        check_stars(phone, every, rows)
        check_streaks(phone, sheets)
        for evening in range(EVENINGS):
            page, some = phone.get(f"/evenings/2025-03-0{evening + 1}"), sheets[evening * GAMES :][:GAMES]
            awarded |= check_awards(page, some)
            check_leads(page, some)
            with monkeypatch.context() as patch:  # Feats come first, and leave few players for a rate's award.
                patch.setattr(awards, "FEATS", {})
                awarded |= check_awards(phone.get(f"/evenings/2025-03-0{evening + 1}"), some)
    assert awarded == {*awards.FEATS, *awards.RATES}
