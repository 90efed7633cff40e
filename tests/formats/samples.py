"""Two games, as people keep them: Ola wins on 14 March 2026, and Piet a week later."""

import json
from io import BytesIO
from types import SimpleNamespace

import pytest
import xlsxwriter

from scorekeeper.formats import previews, source
from scorekeeper.formats.reading import Question
from scorekeeper.scoring import replay

FIRST = ("2026-03-14", {"Ola": 1000, "Piet": 640, "Runa": -85})
SECOND = ("2026-03-21", {"Piet": 1010, "Runa": 555, "Sven": 880})
BOTH = [FIRST, SECOND]
WIDE = "Date,Ola,Piet,Runa,Sven\n2026-03-14,1000,640,-85,\n2026-03-21,,1010,555,880\n"


def reading(data, **answers):
    answers = {name.replace("_", "-"): value for name, value in answers.items()}
    shown = previews.preview(source.parse(data.encode() if isinstance(data, str) else data), answers)
    if obstacle := next(iter(shown.questions), shown.problem):
        raise obstacle
    return SimpleNamespace(records=[game.record for game in shown.games], skipped=shown.skipped)


def results(data, **answers):
    return [
        (each.started_at and str(each.started_at.date()), dict(zip(each.game.players, each.game.totals, strict=True)))
        for each in reading(data, **answers).records
    ]


def winners(data, **answers):
    games = (each.game for each in reading(data, **answers).records)
    return [[game.players[seat] for seat in replay(game).winners] for game in games]


def question(data):
    with pytest.raises(Question) as asked:
        reading(data)
    return asked.value


def doubts(data):
    shown = previews.preview(source.parse(data.encode() if isinstance(data, str) else data), {})
    return [doubt.text.word() for game in shown.games for doubt in game.doubts]


def xlsx(**sheets):
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "mm/dd/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(at, 0, row)
    return file.getvalue()


def play(*scores, game=1, winner=0, **more):
    seats = [
        {"playerRefId": seat + 1, "seatOrder": seat + 1, "score": score, "winner": seat == winner}
        for seat, score in enumerate(scores)
    ]
    return {"gameRefId": game, "playDate": "2026-03-14 21:30:00", "playerScores": seats[::-1], **more}


def bg_stats(*plays):
    players = [{"id": number, "name": name} for number, name in enumerate(["Ola", "Piet", "Runa"], 1)]
    games = [{"id": 1, "name": "Tysiąc"}, {"id": 2, "name": "Catan"}]
    return json.dumps({"players": players, "games": games, "plays": plays, "locations": []}).encode()
