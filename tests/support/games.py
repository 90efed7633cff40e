"""Games as the game file writes them, for tests and benchmarks."""

import json
from pathlib import Path

from scorekeeper import gamefile
from scorekeeper.scoring import replay

ROOT = Path(__file__).parents[2]
CATALOGS = ROOT / "scorekeeper/translations"
NAMES = ["Anna", "Bartek", "Celina", "Darek"]
CASES = json.loads((ROOT / "tests/scoring/cases.json").read_text("utf-8"))
ADDITIONS = json.loads((ROOT / "tests/scoring/additions.json").read_text("utf-8"))
PAIRS = json.loads((ROOT / "tests/scoring/pairs.json").read_text("utf-8"))
EXAMPLE = json.loads((ROOT / "scorekeeper/example.json").read_text("utf-8"))["games"][0]


def played(bidder, bid, cards, **more):
    """`hearts=0` is a marriage; `dealer`, `dark` and `talon` are the round's own keys."""
    own = {key: more.pop(key) for key in ("dealer", "dark", "talon") if key in more}
    return {"kind": "played", "bidder": bidder, "bid": bid, "cards": cards, "marriages": more, **own}


def called(bidder, bid, made, scores, **more):
    own = {key: more.pop(key) for key in ("dealer", "dark") if key in more}
    return {"kind": "called", "bidder": bidder, "bid": bid, "made": made, "scores": scores, "marriages": more, **own}


def result(*totals, **more):
    return {"players": NAMES[: len(totals)], "totals": totals, **more}


def conceded(bidder, bid=100, **more):
    return {"kind": "conceded", "bidder": bidder, "bid": bid, **more}


def adjustment(seat, points, **more):
    return {"kind": "adjustment", "seat": seat, "points": points, **more}


def game(*rounds, players=3, totals=None, **more):
    names = NAMES[:players] if isinstance(players, int) else players
    start = {"start": [{"total": total} for total in totals]} if totals else {}
    return {"players": names, "rounds": list(rounds), **start, **more}


def pairs(*rounds, players=4, **more):
    return game(*rounds, players=players, pairs=True, **more)


def seated(seat, name, role="takes_over"):
    """The fields that put a new name in a seat, on the page Players."""
    return {f"players-{seat}": name, f"roles-{seat}": role}


def file_of(*games, version=2):
    return json.dumps({"format": "scorekeeper", "version": version, "games": games}, ensure_ascii=False).encode()


def sheet_of(game):
    return replay(gamefile.loads(file_of(game))[0].whole_game)


def endless_rounds(count):
    """Rounds that nobody wins: over every six, each player gains 140 + 30 + 25 + 30 + 25 and loses 250."""
    rounds = []
    for number in range(count):
        bidder = number % 3
        cards = [66, 31, 23][-bidder:] + [66, 31, 23][:-bidder] if bidder else [66, 31, 23]
        rounds.append(played(bidder, 140 if number % 6 < 3 else 250, cards, hearts=bidder))
    return rounds


def form_fields(round):
    """A round as the entry posts it."""
    fields = {key: value for key, value in round.items() if key not in ("cards", "scores", "marriages", "talon")}
    for name in ("cards", "scores"):
        fields |= {f"{name}-{seat}": points for seat, points in enumerate(round.get(name, [])) if points is not None}
    fields |= {f"talon_{key}": value for key, value in round.get("talon", {}).items()}
    return fields | round.get("marriages", {})
