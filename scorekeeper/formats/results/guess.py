"""Guesses each column's role. A heading is only a hint: what the column holds, and the game itself, decide."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from scorekeeper.scoring import Game
from scorekeeper.scoring.refusal import N_, Text, quoted
from scorekeeper.scoring.text import name_key

from .. import checks
from ..cells import dates, headings, values
from ..cells.headings import Hint
from . import columns, entries, sums, table_games
from .columns import Column
from .layout import Layout, Role, Rows
from .tables import Table

_NO_TOTALS = N_("%(heading)s holds no totals.")
_NOT_NEEDED = N_("%(heading)s does not seem to be a player's totals.")
_BESIDE = N_("%(heading)s is in another table, beside the games.")
_CONSTANT = N_("%(heading)s never changes. Is it a player?")
_TINY = N_("%(heading)s has only small numbers. Is it a player?")
_SPLITS = N_("Does %(heading)s tell one game from another?")
TRIED_LINES = 200
TRIED_COLUMNS = 10


@dataclass
class Guess:
    roles: dict[int, Role]
    reasons: dict[int, Text] = field(default_factory=dict)
    """Why a column that holds something is left out."""
    unsure: dict[int, tuple[Text, Role]] = field(default_factory=dict)
    """The columns to ask about, with the question and the role that each would have if it were not left out."""


def roles(tables: Sequence[Table]) -> Guess:
    """Guess one set of roles for tables with the same headings."""
    return _Guesser(tables).guess()


class _Guesser:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.first, self.lines = tables[0], [line for table in tables for line in table.lines]
        self.columns = columns.of_lines(self.first.header, self.lines)
        self.free = {column.index: column for column in self.columns}
        """The columns that are not yet decided."""
        self.found = Guess(dict.fromkeys(self.free, Role.LEFT_OUT))

    def guess(self) -> Guess:
        self._leave_out(_beside_the_games(self.columns), _BESIDE)
        self._find_date()
        self._give(Role.GAME, [each for each in self._hinted(Hint.GAME, None) if _names_the_game(each)])
        if names := self._name_columns():
            self._find_seats(names)
        else:
            self._find_players()
        self._give(Role.NOTE, self._hinted(Hint.NOTE))
        self._give(
            Role.WINNER, [each for each in self._hinted(Hint.WINNER) if each.holds_places or not each.holds_numbers]
        )
        self._try_as_winner()
        self._leave_out([each for each in self.free.values() if each.holds_numbers], _NOT_NEEDED)
        self._leave_out(list(self.free.values()), _NO_TOTALS)
        return self.found

    def _hinted(self, *hints: Hint | None) -> list[Column]:
        return [column for column in self.free.values() if column.hint in hints]

    def _give(self, role: Role, chosen: Iterable[Column]) -> None:
        for column in chosen:
            self.found.roles[self.free.pop(column.index).index] = role

    def _leave_out(self, chosen: Iterable[Column], message: str) -> None:
        for column in chosen:
            if self.free.pop(column.index).filled:
                reason = Text(message, heading=quoted(column.heading)) if column.heading else Text("It has no heading.")
                self.found.reasons[column.index] = reason

    def _ask(self, column: Column, message: str, role: Role) -> None:
        self.found.unsure[self.free.pop(column.index).index] = Text(message, heading=quoted(column.heading)), role

    def _find_date(self) -> None:
        """Choose the columns of the date, by their content first. A heading such as Day may also be a player's name."""
        hinted = [each for each in self._hinted(Hint.DATE) if not each.holds_totals]
        dated = [each for each in (*hinted, *self._hinted(None)) if each.holds_dates]
        self._give(Role.DATE, chosen := (dated or hinted)[:1])
        if any(map(dates.readings, chosen[0].filled.values() if chosen else ())):
            return
        years = [each for each in self._hinted(None, Hint.OTHER) if each.holds_years][:1]
        before = [each for each in self.columns if years and not dated and 0 < years[0].index - each.index < 3]
        # Day, month and year may have a column each.
        if (
            len(before) == 2
            and before[0].numbers
            and all(1 <= n <= 31 for each in before for n in each.numbers.values())
        ):
            self._give(Role.DATE, [each for each in (*before, *years) if each.index in self.free])
        elif dated or not chosen:
            self._give(Role.DATE, years)

    # A column of names and a column of scores for each seat, or one of each and a row for each player.

    def _name_columns(self) -> list[Column]:
        """Return the columns of names, or none if the players are the headings."""
        numeric = [each for each in self._hinted(None, Hint.PLAYER, Hint.SCORE) if each.holds_numbers]
        players = {name_key(each.heading) for each in numeric}
        worded = [each for each in self.free.values() if not each.holds_numbers and not each.values & players]
        totals = [each for each in numeric if each.holds_totals]
        ranked = [each for each in worded if headings.is_ordinal(each.heading)]
        if ranked and (first := [each for each in worded if each.hint is Hint.WINNER and _apart([each, *ranked])]):
            ranked = first[:1] + ranked
        if len(ranked) > 1:
            return ranked
        named = [each for each in worded if each.hint is Hint.PLAYER]
        if any(each.filled for each in named):
            has_scores = self._hinted(Hint.SCORE) or len(totals) <= len(named)
            return named if has_scores else []
        return _names_beside(totals, [each for each in worded if each.hint is None and each.holds_words])

    def _find_seats(self, names: list[Column]) -> None:
        self._give(Role.NAME, names)
        scores = self._hinted(Hint.SCORE)
        if len(scores) != len(names) or all(each.holds_places for each in scores):
            scores = [each for each in scores if not each.holds_places and (each.filled or len(names) > 1)]
        if len(scores) < len(names):
            scores += [each for each in self._hinted(None, Hint.PLAYER, Hint.WINNER) if each.holds_totals]
        if len(scores) > len(names):
            scores = _nearest(names, [each for each in scores if each.holds_totals or not each.filled] or scores)
        self._give(Role.SCORE, scores)
        places = [each for each in self._hinted(Hint.PLACE, *([] if scores else [Hint.SCORE])) if each.holds_places]
        self._give(Role.PLACE, places if len(places) == len(names) else [])
        if len(names) == 1:
            self._find_game_numbers(names[0])
        else:
            self._give(Role.GAME, self._hinted(Hint.GAME)[:1])

    def _find_game_numbers(self, name: Column) -> None:
        """Choose the columns that tell one day's games apart, without leaving games of one player."""
        taken = [each for each in self.columns if self.found.roles[each.index] in (Role.DATE, Role.GAME)]
        games = _games_by(name, taken)
        hinted = self._hinted(Hint.GAME)
        others = [each for each in self._hinted(Hint.ROUND, None, Hint.OTHER) if len(each.filled) >= len(name.filled)]
        for column in [*hinted, *others][:TRIED_COLUMNS]:
            finer = _games_by(name, [*taken, column])
            alone = sum(len(each) == 1 for each in finer)
            splits = len(finer) > len(games) and not alone
            crowded = any(len(each) > 4 or len(set(each)) < len(each) for each in games)
            if (column in hinted and 2 * alone <= len(finer)) or (splits and crowded):
                self._give(Role.GAME, [column])
                taken, games = [*taken, column], finer
            elif splits and column.holds_numbers and column.hint is not Hint.OTHER:
                self._ask(column, _SPLITS, Role.GAME)

    # A column for each player.

    def _find_players(self) -> None:
        players = [each for each in self._hinted(None, Hint.PLAYER) if each.heading and not each.holds_dates]
        players = [each for each in players if not each.holds_words or each.holds_totals_and_absences]
        if not _are_places(players):
            players = [each for each in players if not each.counts]
        players = sorted([*players, *self._players_called_like_headings(players)], key=lambda each: each.index)
        named = {value for each in self.columns if each.holds_words for value in each.values}  # Such as the winners.
        unnamed = (each for each in players if name_key(each.heading) not in named)
        doubtful = {each.index: message for each in unnamed if (message := _why_doubtful(each, players))}
        tried = players if len(players) <= sums.MOST_COMPARED else [*players[:2], *players[-4:]]
        for column in reversed(tried):
            others = [each for each in players if each is not column]
            sure = [each for each in others if each.index not in doubtful]
            if figure := sums.figure_of(column, others) or (sums.figure_of(column, sure) if doubtful else None):
                self._leave_out([column], figure)
                players = others
        seated = Counter(row for each in players if each.index not in doubtful for row in each.filled)
        for column in (each for each in players if each.index in doubtful):
            if 2 * sum(seated[row] > 1 for row in column.filled) > len(column.filled):  # The games can do without it.
                self._ask(column, doubtful[column.index], Role.PLAYER)
        self._give(Role.PLAYER, [each for each in players if each.index in self.free])
        self._give(Role.GAME, [each for each in self._hinted(Hint.GAME) if _is_in_order(each)])

    def _players_called_like_headings(self, players: list[Column]) -> list[Column]:
        """Return the players' columns whose names look like headings, such as Day or N. Their totals reveal them."""
        won = {row for each in players for row, total in each.numbers.items() if total >= checks.TARGET}

        def is_player(column: Column) -> bool:
            if column.hint in (Hint.OTHER, Hint.PLACE, Hint.ROUND):  # Minutes can look like totals, but never win.
                return any(total >= checks.TARGET and row not in won for row, total in column.numbers.items())
            if column.hint is Hint.GAME:
                return headings.may_be_a_name(column.heading) and all(each % 5 == 0 for each in column.numbers.values())
            return column.hint in (Hint.DATE, Hint.NOTE, Hint.WINNER)

        return [column for column in self.free.values() if column.holds_totals and is_player(column)]

    # Any shape.

    def _try_as_winner(self) -> None:
        """Look for a column of winners under an unknown heading, and take one whose winners agree with the totals."""
        roles = self.found.roles
        if {Role.WINNER, Role.PLACE} & set(roles.values()):
            return
        rows = Rows.PLAYERS if Counter(roles.values())[Role.NAME] == 1 else Rows.GAMES
        sample = replace(self.first, lines=self.lines[:TRIED_LINES])
        marks = [each for each in self._hinted(None, Hint.OTHER) if each.holds_words or each.holds_places]
        for column in [each for each in marks if each.hint is None or each.holds_places][:TRIED_COLUMNS]:
            role = Role.WINNER if column.holds_words or all(map(values.is_yes_or_no, column.values)) else Role.PLACE
            if role is Role.PLACE and rows is not Rows.PLAYERS:
                continue
            games = table_games.read(sample, Layout(roles | {column.index: role}, rows, dates.LEAP_YEAR), {}).games
            borne_out = sum(game.marked and _could_have_won(game.record.game) for game in games)
            if games and 5 * borne_out >= 4 * len(games):
                self._give(role, [column])
                return


def _could_have_won(game: Game) -> bool:
    """Return whether the highest total won, or else one other player who reached 1000."""
    return not game.winners or [((game.totals or ())[seat] or 0) >= checks.TARGET for seat in game.winners] == [True]


def _beside_the_games(all_columns: list[Column]) -> list[Column]:
    """Return the columns of side tables, which an empty column separates from the main table."""
    runs = groupby(enumerate(all_columns), lambda each: each[1].index - each[0])
    parts = [[column for _, column in run] for _, run in runs]
    main = max(parts, key=lambda part: (any(each.holds_dates for each in part), _size(part)), default=[])
    rows, titles = {row for each in main for row in each.filled}, {name_key(each.heading) for each in main}
    dated = any(each.holds_dates for each in main)

    def is_apart(part: list[Column]) -> bool:
        if dated and len(part) > 1 and part[0].holds_dates:
            return True
        label, *figures = part
        if not label.holds_words or not any(each.holds_numbers for each in figures):
            return False
        is_a_seat = any(map(str.isdigit, label.heading)) or label.filled.keys() == rows
        return bool(label.values & titles) or not is_a_seat

    return [column for part in parts if part is not main and is_apart(part) for column in part]


def _size(part: list[Column]) -> int:
    return sum(len(column.filled) for column in part)


def _names_the_game(column: Column) -> bool:
    """Return whether the column says what was played. Under an unknown heading, a lone 1000 is a total."""
    return (headings.names_games(column.heading) or column.holds_words) and entries.holds_titles(list(column.values))


def _apart(names: Sequence[Column]) -> bool:
    """Return whether no row has one name in two of the columns."""
    seen = [(row, name_key(cell)) for column in names for row, cell in column.filled.items()]
    return len(set(seen)) == len(seen)


def _names_beside(totals: list[Column], worded: list[Column]) -> list[Column]:
    """Find columns of names under unknown headings: one for each column of totals, and filled in the same rows."""
    if len(totals) == 1:
        return [each for each in worded if each.index < totals[0].index and len(each.values) > 1][-1:]
    if not 2 <= len(totals) <= min(4, len(worded)):
        return []
    names = _nearest(totals, worded, leftwards=True)
    in_step = all(name.filled.keys() >= total.filled.keys() for name, total in zip(names, totals, strict=True))
    seats_alike = len({headings.key(each.heading) for each in names}) == 1 or names[0].values & names[1].values
    return names if in_step and seats_alike and _apart(names) else []


def _nearest(anchors: Sequence[Column], others: Sequence[Column], leftwards: bool = False) -> list[Column]:
    """Choose a different one of `others` for each anchor: the nearest, preferring its right, or its left if asked."""
    chosen: list[Column] = []
    for anchor in anchors[: len(others)]:
        steps = {each: anchor.index - each.index for each in others if each not in chosen}
        chosen.append(min(steps, key=lambda each: ((steps[each] > 0) != leftwards, abs(steps[each]))))
    return sorted(chosen, key=lambda each: each.index)


def _games_by(name: Column, keys: Sequence[Column]) -> list[list[str]]:
    """Return the names in each game, if these columns told the games apart. A blank cell repeats the one above."""
    games, key = defaultdict(list), [""] * len(keys)
    for row, cell in name.filled.items():
        key = [column.filled.get(row, above) for column, above in zip(keys, key, strict=True)]
        games[tuple(key)].append(name_key(cell))
    return list(games.values())


def _are_places(players: Sequence[Column]) -> bool:
    return all(each.holds_places or not each.filled for each in players)


def _is_in_order(column: Column) -> bool:
    numbers = list(column.numbers.values())
    return column.counts or numbers in (sorted(numbers), sorted(numbers, reverse=True)) or column.holds_places


def _why_doubtful(column: Column, players: Sequence[Column]) -> str | None:
    """Return the question to ask about a column that does not behave as a player's totals do."""
    numbers = list(column.numbers.values())
    if len(numbers) < 2:
        return None
    # Stakes, minutes and bids stay low and never go below 0. A player's totals do that only for a game or two.
    ceiling = checks.SMALLEST_BID if len(numbers) < 3 else 200 if len(numbers) < 6 else checks.HIGHEST_BID
    if all(0 <= number <= ceiling for number in numbers):
        return _TINY
    if len(set(numbers)) > 1:
        return None
    if numbers[0] >= checks.TARGET:  # A player may win several games with just 1000, but then nobody else does.
        won = {row for each in players if each is not column for row, n in each.numbers.items() if n >= checks.TARGET}
        return _CONSTANT if won >= column.numbers.keys() else None
    return _CONSTANT if len(numbers) > 2 else None
