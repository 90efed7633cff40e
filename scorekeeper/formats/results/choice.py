"""The one check: reads a table in each way that it allows, and keeps the readings whose games look like 1000.

Headings only break ties. Where more than one reading is left, or the one left does not fit, the reader is asked.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.scoring.refusal import Text, quoted
from scorekeeper.scoring.text import name_key

from .. import checks
from ..cells import dates, headings, values
from ..cells.headings import Hint
from ..cells.worksheets import column_place
from ..reading import NOT_A_GAME, Findings, Found, Question
from . import readings, table_games
from .answers import Said, column_field, field_name
from .columns import Column
from .layout import ABSENT, READ, ROLE_LABELS, ROUND_BY_ROUND, ROWS_LABELS, WRITTEN, Role, Rows
from .readings import Reading
from .tables import Table

TRIED_LINES = 400
"""A reading is judged by so many of the first lines."""
CLOSE = 0.15
"""Readings whose scores differ by no more are tied."""
_EXPECTED = {Role.NAME: Hint.PLAYER, Role.SCORE: Hint.SCORE, Role.GAME: Hint.GAME, Role.PLACE: Hint.PLACE}


@dataclass
class Trial:
    reading: Reading
    games: list[Found]
    lost: int
    """The games that it cannot read, or that have too many or too few players."""
    support: int

    @property
    def score(self) -> float:
        """From 0 to 1. It is a third for a reading that gives games, none of which looks like 1000."""
        return len(self.games) / max(1, len(self.games) + self.lost) * (1 + 2 * checks.likeness(self.games)) / 3


class Chooser:
    """Chooses the reading of tables with the same headings. `most_lines` limits what its trials read."""

    def __init__(self, tables: Sequence[Table], columns: Sequence[Column], found: Findings, most_lines: int) -> None:
        self.first, self.said, self.found = tables[0], Said(found.answers, tables), found
        self.columns = {column.index: column for column in columns}
        self.sample, left = list[Table](), TRIED_LINES
        for table in (each for each in tables if left > 0):
            self.sample.append(replace(table, lines=table.lines[:left]))
            left -= len(table.lines)
        self.most_trials = max(2, most_lines // (TRIED_LINES - max(0, left) + len(columns) + 10))

    def choose(self, rows_field: str) -> Reading:
        """Return the reading, which is provisional if a question was added. `rows_field` names the one about rows."""
        every = list(map(self._as_said, readings.of_columns(list(self.columns.values()))))
        valid = sorted((each for each in every if not each.layout.fault), key=self._support, reverse=True)
        trials, answer = self._try([each for each in valid if each.rows not in ROUND_BY_ROUND]), self.said.rows
        sure = {each.reading.rows for each in trials if each.score > 2 / 3 and self._fits(each)}
        if not sure:
            trials += self._try([each for each in valid if each.rows in ROUND_BY_ROUND])
        if len(sure) != 1 and (answered := [t for t in trials if t.reading.rows == self.found.answers.get("rows")]):
            trials, answer = answered, answered[0].reading.rows
        if not any(each.reading.rows not in ROUND_BY_ROUND or answer or checks.likeness(each.games) for each in trials):
            return (valid or every)[0]
        trials.sort(key=lambda each: -each.score)
        close = [each for each in trials if each.score >= trials[0].score - CLOSE]
        tied = _different([each for each in close if each.support == max(other.support for other in close)])
        fits = answer or self.said.sheet == READ or self._fits(tied[0])
        kinds = [each.reading.rows for each in (tied if fits else _different([*tied, *trials]))]
        if not fits or len(set(kinds)) > 1:
            choices = {each.value: Text(ROWS_LABELS[each]) for each in kinds}
            self.found.ask(Question(rows_field, Text("What is one row?"), choices), "")
        elif tied[1:]:
            self._ask_about_a_column([each.reading.roles for each in tied])
        return self._with_winners(tied[0])

    def _as_said(self, reading: Reading) -> Reading:
        roles = {column: self.said.role(column) or reading.roles.get(column, Role.LEFT_OUT) for column in self.columns}
        one_name = [*roles.values()].count(Role.NAME) == 1 and reading.rows is Rows.GAMES
        return replace(reading, roles=roles, rows=self.said.rows or (Rows.PLAYERS if one_name else reading.rows))

    def _support(self, reading: Reading) -> int:
        """Count the headings that agree with the reading, less those that do not."""
        count = 2 * reading.seats_alike * [*reading.roles.values()].count(Role.NAME)
        for index, role in reading.roles.items():
            column = self.columns[index]
            if role is Role.PLAYER and dates.could_be_a_date(column.heading):
                count += 1 if reading.rows is Rows.COLUMNS else -1
            elif role is Role.PLAYER:
                count -= column.hint is Hint.SCORE
            elif role in _EXPECTED:
                count += column.hint is _EXPECTED[role] or (role is Role.GAME and column.rises)
        return count

    def _try(self, some: Sequence[Reading]) -> list[Trial]:
        distinct = {(*each.roles.items(), each.rows): each for each in some}
        trials = map(self._trial, [*distinct.values()][: self.most_trials])
        return [trial for trial in trials if any(game.rounds != 1 for game in trial.games)]

    def _trial(self, reading: Reading) -> Trial:
        """Read the first lines, and pass over whatever would be a question of its own."""
        zeros, found = ABSENT if reading.rows is Rows.GAMES else WRITTEN, Findings({})
        for table in self.sample:
            found.take(table_games.read(table, replace(reading.layout, words=ABSENT, zeros=zeros), {}), [])
        lost = len(found.faults) + sum(each.cause.message == NOT_A_GAME for each in found.skipped)
        return Trial(reading, found.games, lost, self._support(reading))

    def _fits(self, trial: Trial) -> bool:
        """Return whether a reading is sure enough to be used unasked. One or two games may have been stopped early."""
        reading, games = trial.reading, trial.games
        names = [self.columns[index] for index, role in reading.roles.items() if role is Role.NAME]
        if reading.rows is Rows.PLACES:  # A list of names or of numbers may be in any order.
            return bool(names) and all(headings.place_in(each.heading) for each in names[1:])
        # In a list of people and their ratings, nobody comes twice.
        played = Counter(name_key(name) for game in games for name in game.record.game.players)
        if len(names) == 1 and max(played.values()) == 1 and checks.likeness(games) and not trial.lost:
            rounded = all((total or 0) % 5 == 0 for game in games for total in game.record.game.totals or ())
            unused = sum(self.columns[at].holds_numbers for at in reading.layout.having(Role.LEFT_OUT))
            return rounded and (Role.DATE in reading.roles.values() or (len(games) < 3 and unused < 2))
        few = len(games) < 3 and reading.rows not in ROUND_BY_ROUND
        return trial.support >= 0 and (few or checks.likeness(games) > 0.5)

    def _ask_about_a_column(self, tied: Sequence[dict[int, Role]]) -> None:
        differing = (each for each in self.columns.values() if len({roles[each.index] for roles in tied}) > 1)
        column = max(differing, key=lambda each: each.holds_totals)
        choices = {roles[column.index].value: Text(ROLE_LABELS[roles[column.index]]) for roles in tied}
        text = Text("What does %(heading)s hold?", heading=quoted(column.heading))
        question = Question(field_name(self.first, column_field(column.index)), text, choices)
        self.found.ask(question.within(column_place(column.index)), "")

    def _with_winners(self, trial: Trial) -> Reading:
        """Add a column of winners or places under an unknown heading, if it mostly agrees with the totals."""
        reading = trial.reading
        free = [c for c in self.columns.values() if reading.roles[c.index] is Role.LEFT_OUT and not c.hint]
        marks = [c for c in free if c.holds_words or (c.holds_places and reading.rows is Rows.PLAYERS)]
        for column in () if any(game.marked for game in trial.games) else marks[: readings.MOST_OF_A_KIND]:
            role = Role.WINNER if column.holds_words or all(map(values.is_yes_or_no, column.values)) else Role.PLACE
            marked = self._trial(self._as_said(replace(reading, roles=reading.roles | {column.index: role})))
            agreeing = sum(game.marked and not any(doubt.odd for doubt in game.doubts) for game in marked.games)
            if checks.likeness(marked.games) and 10 * agreeing >= 9 * len(trial.games):
                return marked.reading
        return reading


def _different(trials: Sequence[Trial]) -> list[Trial]:
    """Return the first of the readings that give the same games."""
    found: dict[object, Trial] = {}
    for trial in trials:
        found.setdefault(tuple(game.facts for game in trial.games), trial)
    return list(found.values())
