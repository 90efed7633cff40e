"""A parsed file under the reader's answers: its games, how each table was read, and what is still to be asked."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper import gamefile
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import Text

from . import bgstats
from .cells import charsets
from .cells.headings import NO_RESULTS
from .cells.worksheets import Worksheet
from .reading import NOT_A_GAME, Answers, Findings, Found, Question
from .results import spreadsheet
from .results.answers import check, corrected
from .results.spreadsheet import SetRead
from .source import Source


@dataclass
class Preview:
    games: list[Found]
    """Oldest first, if the file is in order."""
    skipped: list[Refusal]
    questions: list[Question]
    sets: list[SetRead]
    charset: str | None
    """For text that could be in another one."""
    problem: Refusal | None
    """Why there is no game."""
    sheets: Sequence[Worksheet] = ()
    """With the reader's corrections."""

    @property
    def can_be_corrected(self) -> bool:
        """Whether there is a table that another layout might read."""
        tables = (each.table for alike in self.sets if alike.settable for each in alike.tables)
        return any(len(line.cells) > 1 for table in tables for line in table.lines)


def preview(source: Source, answers: Answers) -> Preview:
    """Raises `Refusal` for an answer that is not valid, and for too many games."""
    for name, value in answers.items():
        check(name, value)
    found, sheets, sets, charset = Findings(answers), source.sheets, [], None
    if source.export is None:
        sheets, charset = _in_chosen_charset(source, found)
        sheets = [corrected(sheet, number, answers) for number, sheet in enumerate(sheets, 1)]
        sets = spreadsheet.read(sheets, found)
    else:
        bgstats.read(source.export, found)
    gamefile.check_count(len(found.games))
    problem = None if found.games else _why_none(found, sets)
    _ask_about_faults(found)
    _ask_about_odd_games(found)
    skipped, questions = found.skipped + found.faults, list(found.questions.values())
    return Preview(_in_order(found.games), skipped, questions, sets, charset, None if questions else problem, sheets)


def _in_chosen_charset(source: Source, found: Findings) -> tuple[list[Worksheet], str | None]:
    if source.charset not in (*charsets.CHARSETS[1:], charsets.UNKNOWN):  # Unicode is never read as anything else.
        return source.sheets, None
    chosen = found.answers.get("charset", source.charset)
    if chosen == charsets.UNKNOWN:
        choices = {name: Text("%(names)s", names=names) for name, names in charsets.choices(*source.sheets).items()}
        chosen = found.ask(Question("charset", Text("How are the names written?"), choices), "windows-1252")
    return [charsets.recoded(sheet, source.charset, chosen) for sheet in source.sheets], chosen


def _why_none(found: Findings, sets: list[SetRead]) -> Refusal:
    crowded = [each for each in found.skipped if each.cause.message == NOT_A_GAME]
    whole = [each.left_out for alike in sets for each in alike.tables if each.left_out] if sets else found.skipped
    return next(iter(found.faults + crowded + whole), Refusal(NO_RESULTS))


def _ask_about_faults(found: Findings) -> None:
    """What cannot be read is left out only if the reader says so."""
    if found.faults and found.games:
        ask = Text("Correct what cannot be read, or leave out those games.")
        found.ask(Question("bad-rows", ask, {"skip": Text("Leave them out")}, found.faults), "skip")


def _ask_about_odd_games(found: Findings) -> None:
    odd = [game.remark(doubt.text) for game in found.games for doubt in game.doubts if doubt.odd]
    choices = {"keep": Text("Import them as they are"), "skip": Text("Leave them out")}
    question = Question("odd-games", Text("These games look wrong. Import them all the same?"), choices, odd)
    if odd and found.ask(question, "keep") == "skip":
        found.games = [game for game in found.games if not any(doubt.odd for doubt in game.doubts)]
        found.skipped += odd


def _in_order(games: list[Found]) -> list[Found]:
    """Reverse a list with the newest on top, so that each evening keeps its order."""
    days = [day for game in games if (day := game.record.started_at)]
    return games[::-1] if days and days[0] > days[-1] and days == sorted(days, reverse=True) else games
