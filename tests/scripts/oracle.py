"""The Python side of the scripts' tests. It reads a line of JSON, a function's name and arguments, and answers one."""

import gc
import json
import random
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from flask_babel import force_locale
from sqlalchemy import select

from scorekeeper.formats.cells import values
from scorekeeper.scoring import Played, Refusal, Rules, Why, edits, next_game, replay
from scorekeeper.scoring.continuation import NewSeat, continued
from scorekeeper.scoring.draft import Draft
from scorekeeper.scoring.hints import called_hints, rules_hints
from scorekeeper.scoring.plain_data import game_facts, round_facts
from scorekeeper.scoring.rules import SETTINGS
from scorekeeper.scoring.validity import check_round
from scorekeeper.storage import models, replaced_keys
from scorekeeper.storage.backup import verify
from scorekeeper.storage.db.connection import db
from scorekeeper.web.app import close
from scorekeeper.web.common import i18n, people
from scorekeeper.web.play.phone import script_words
from scorekeeper.web.play.sheet import hand, reasons, rows, tiles, wording

from ..support.database import sql
from ..support.games import ADDITIONS, CASES, PAIRS, ROOT, sheet_of
from ..support.phone import Phone
from ..support.strategies import random_round, seeded_game
from ..support.templates import create_cached_app


def scored(sheet):
    def cell(each):
        return {"standing": each.standing._asdict(), "change": each.change, "reasons": each.reasons}

    return {
        "game": facts(sheet.game),
        "rows": [
            {"number": row.number, "counted": row.counted, "cells": [*map(cell, row.cells)]} for row in sheet.rows
        ],
        "standing": [each._asdict() for each in sheet.standing],
        "winners": sheet.winners,
        "dealer": sheet.game.dealer,
    }


def worded(sheet):
    """What the page says of the sheet, and of its last entry."""
    rules, playing = sheet.game.rules, not sheet.winners
    said = {"headline": wording.headline(sheet), "duties": list(wording.duties(sheet)) if playing else None}
    said |= {"finish": wording.early_finish(sheet), "rules": wording.rules_label(rules)}
    said["win"] = None if playing else wording.win_line(sheet)
    said["tiles"] = [
        {
            "gold": tile.gold,
            "marks": [[each.label] if each.used is None else [each.label, each.used, each.most] for each in tile.marks],
            "deals": tile.deals,
        }
        for tile in tiles.tiles(sheet, playing)
    ]
    if not sheet.rows:
        return said
    row = sheet.rows[-1]
    cells = [
        [text.label, text.tone, text.tags, reasons.arithmetic(cell, rules)]
        for text, cell in zip(rows.cells(row, sheet.game), row.cells, strict=False)
    ]
    story = wording.with_note(row.round, sheet.game.players)
    said["spoken"] = wording.spoken(sheet)
    said["counts"] = [
        [label, [each.number for each in earlier], elsewhere]
        for side in range(sheet.game.seating.sides)
        for label, earlier, elsewhere in reasons.counted_before(sheet.rows, side)
    ]
    said["hints"] = [*map(i18n.say, called_hints(row.round, sheet.game))]
    return said | {"cells": cells, "story": story, "announcement": wording.announcement(sheet, False)}


def checked(sheet, chance):
    """What is said of the last played round, as if it came next with a pile that may be miscounted."""
    round = next((each for each in reversed(sheet.game.rounds) if isinstance(each, Played)), None)
    if round is None or sheet.winners:
        return None
    game, cards, side = sheet.game, list(round.cards), sheet.game.seating.side(round.bidder)
    cards[side] = max(0, cards[side] + chance.choice([0, 0, -60, -1, 1, 7]))
    if chance.random() < 0.3:
        cards = [each and each // 5 * 5 for each in cards]
    round = replace(round, cards=cards, bid=chance.choice([round.bid, round.bid, 103, 405, 605]))
    try:
        fault = check_round(round, game.rules, game.seating)
    except Refusal as refusal:
        fault = i18n.say(refusal)
    draft = Draft(bidder=round.bidder, bid=round.bid, marriages=round.marriages, dark=round.dark)
    said = {"fault": fault, "hand": hand.hand(draft, sheet)._asdict()}
    return said | {"round": round_facts(round), "ticked": list(round.marriages.items())}


def facts(game):
    return game_facts(game) | {"players": game.players}


def edited(chance):
    first = game = seeded_game(chance)
    players, steps = len(game.players), []
    for _ in range(6):
        round, at = random_round(chance, game.rules, game.seating), chance.randrange(len(game.rounds) or 1)
        choices = [("record", round), ("insert", at, round), ("set_dealer", chance.randrange(players))]
        noted = "set_note", at, chance.choice(["", "A note"])
        name, *arguments = chance.choice(choices + [("correct", at, round), ("remove", at), noted] * bool(game.rounds))
        game = getattr(edits, name)(game, *arguments)
        steps.append([name, [round_facts(each) if each is round else each for each in arguments], facts(game)])
    rules = seeded_game(chance).rules
    try:
        edits.set_rules(first, rules)
        said = [*map(i18n.say, rules_hints(first, rules))]
    except Refusal:
        said = None
    places = [NewSeat(name, seat) for seat, name in enumerate(game.players)]
    if game.pairs:
        places[3] = NewSeat("Zosia", 3)
    else:
        places = places[chance.randrange(2) :][:3]
        places.insert(chance.randrange(len(places)), NewSeat("Zosia", None, 50))
    later = None if (sheet := replay(game)).winners else facts(continued(sheet, places, 1))
    places = [each._asdict() for each in places]
    return {
        "game": facts(first),
        "steps": steps,
        "rules": rules.as_dict(),
        "said": said,
        "places": places,
        "later": later,
        "rematch": facts(next_game.rematch(game)),
    }


class Oracle:
    now = int(time.time())

    def __init__(self, app):
        self.app, self.phone = app, Phone(app)
        self.browsers = {"first": self.phone}
        models.time = SimpleNamespace(time=lambda: self.now)
        self.database, self.backups = f"{app.instance_path}/scorekeeper.sqlite", {}

    def vocabulary(self):
        """The source names a message by its English, where the bundle has its position."""
        english = [
            each if isinstance(each, str) else each[0] for each in json.loads(script_words.MESSAGES.read_bytes())
        ]
        words = {}
        for code in i18n.LANGUAGES:
            with self.app.test_request_context(headers={"Accept-Language": code}):
                catalog = script_words.catalog()
                words[code] = catalog | {"messages": dict(zip(english, catalog["messages"], strict=True))}
        return {
            "words": words,
            "classic": Rules().as_dict(),
            "whys": list(Why),
            "settings": {name: [*each.choices] for name, each in SETTINGS.items()},
        }

    def cases(self):
        return [
            case | scored(sheet_of(case["game"])) for case in CASES["scored"] + ADDITIONS["scored"] + PAIRS["scored"]
        ]

    def games(self, count, language):
        found = []
        with self.app.test_request_context(), force_locale(language):
            for seed in range(count):
                chance = random.Random(f"{language} {seed}")
                game = seeded_game(chance)
                sheet = replay(game)
                # The words are for a moment at which an entry has just been saved.
                counted = [at + 1 for at, row in enumerate(sheet.rows) if row.counted]
                length = chance.choice([0, *counted, *counted[-1:] * 3, sum(row.counted for row in sheet.rows)])
                early = replay(replace(game, rounds=game.rounds[:length], highest_wins=False))
                found.append(scored(sheet) | {"length": length, "said": worded(early), "check": checked(early, chance)})
        return found

    def edits(self, count):
        """Seeded games, each with what the engine makes of a run of corrections, other rules, and other players."""
        with self.app.test_request_context():
            return [edited(random.Random(seed)) for seed in range(count)]

    def people(self, names):
        return {"badges": people.badges(names), "sizes": [*map(people.name_class, names)]}

    def new_game(self, fields):
        """The game that the form starts, or None if it is refused."""
        page = self.phone.send("/games/new", **fields)
        return self.phone.export(page.location)[0] if page.status == 303 else None

    def start(self, names, settings):
        return self.phone.new_game(names, **settings)

    def wait(self, seconds):
        """The app's clock moves only by this. Returns the time."""
        self.now += seconds
        return self.now

    def ask(self, path, body, browser="first"):
        """The request that a page makes, with this browser's cookies. Without a `body` it is a GET."""
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        page = self.browsers[browser].open("GET" if body is None else "POST", path, body, headers=headers)
        return {"status": page.status, "text": page.body.decode()}

    def invite(self, browser, group):
        """Give a browser of its own the group's key."""
        key = sql(self.app, f"SELECT key FROM tables WHERE id = {group}")
        self.browsers.setdefault(browser, Phone(self.app)).get(f"/join/{key}")

    def send(self, path):
        """The first browser posts a form that is only a button."""
        return self.phone.send(path).status

    def codes(self, group):
        """Of all the group's games, the deleted ones too."""
        with self.app.app_context():
            return db.session.scalars(select(models.StoredGame.code).filter_by(group_id=group).order_by("id")).all()

    def post(self, url, action, fields):
        """A plain form's post, from the game's current revision."""
        return self.phone.act(url, action, **fields).status

    def upload(self, text):
        return self.phone.follow(self.phone.upload(text.encode())).text

    def undo_import(self):
        return self.send(self.phone.get("/import").link("a[href^='/imports/']") + "/undo")

    def export(self):
        return self.phone.export()

    def back_up(self, name):
        self.backups[name] = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.database)) as live:
            live.backup(self.backups[name])

    def restore(self, name):
        """As the command does it, but under the running app."""
        successors = verify.replaced_keys(Path(self.database))
        with closing(sqlite3.connect(self.database)) as live:
            self.backups[name].backup(live)
        with self.app.app_context(), db.engine.begin() as connection:
            replaced_keys.carry_into(connection, successors)

    def open_fixture(self, name, whose=None):
        """Serve a copy of a release's data folder to its scorer's browser. Returns what that browser held."""
        fixture, folder = ROOT / "tests/fixtures" / name, tempfile.mkdtemp(dir=Path(self.app.instance_path).parent)
        shutil.copytree(fixture / "data", folder, dirs_exist_ok=True)
        held = json.loads((fixture / "browsers.json").read_text("utf-8"))
        close(self.app)
        self.__init__(new_app(folder))
        for cookie, value in (held["cookies"][whose] if whose else held["cookies"]).items():
            self.phone.client.set_cookie(cookie, value)
        return held

    def wholes(self, texts):
        return [*map(values.whole, texts)]


def new_app(folder):
    return create_cached_app({"DATA_DIR": folder, "RATE_LIMITS": "off", "TESTING": True})


if __name__ == "__main__":
    gc.freeze()
    gc.set_threshold(10_000)
    with tempfile.TemporaryDirectory() as folder:
        oracle = Oracle(new_app(Path(folder) / "data"))
        for line in sys.stdin:
            name, *arguments = json.loads(line)
            print(json.dumps(getattr(oracle, name)(*arguments)), flush=True)
        close(oracle.app)
