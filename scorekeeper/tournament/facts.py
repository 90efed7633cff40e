"""A tournament's facts: who takes part, the draw, and how a series is played. Its games are ordinary games."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from scorekeeper.scoring.game import Game
from scorekeeper.scoring.plain_data import Facts
from scorekeeper.scoring.refusal import Refusal, Text
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.text import name_key

from .draw import Series

LEAST_PLAYERS, MOST_PLAYERS = 6, 200
MOST_SERIES = 12
USUAL_ROUNDS, MOST_ROUNDS = 12, 72
TABLE_SIZES = (3, 4)
MOST_TABLES, MOST_APART = MOST_PLAYERS // 3, 400
WISHES = ("apart", "stays", "swaps")


@dataclass(frozen=True, kw_only=True)
class Tournament:
    title: str
    players: tuple[str, ...]
    """Those who take part now. Someone who has left is only in the draw of the series that they played."""
    draw: tuple[Series, ...] = ()
    begun: int = 0
    """How many series have begun. From then on, a series' games say who sits where."""
    rules: Rules = field(default_factory=Rules)
    rounds_each: int = USUAL_ROUNDS
    """The rounds that each player plays in a series."""
    table_size: int = 3
    totals_first: bool = False
    finished: bool = False
    apart: tuple[tuple[str, ...], ...] = ()
    """Pairs of players whom the draw keeps apart."""
    stays: Mapping[str, int] = field(default_factory=dict)
    """The table at which the draw keeps a player."""
    swaps: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """The series in which the organiser chose a player's seat."""

    @property
    def everyone(self) -> list[str]:
        return list(dict.fromkeys([*self.players, *(name for tables in self.draw for each in tables for name in each)]))

    @property
    def most_tables(self) -> int:
        return max(map(len, self.draw))

    def kept_from(self, name: str) -> list[str]:
        return [other for pair in self.apart if name in pair for other in pair if other != name]

    def rounds_at(self, size: int) -> int:
        """Return the rounds dealt at a table of this size.

        The dealer of four sits out, so a table of four deals a third more rounds, to the nearest multiple of four.
        """
        return self.rounds_each if size == 3 else 4 * max(1, round(self.rounds_each / 3))

    def game_for(self, names: Sequence[str]) -> Game:
        return Game(players=tuple(names), rules=replace(self.rules, round_limit=self.rounds_at(len(names))))


def check_players(names: Sequence[str]) -> None:
    check_count(len(names))
    _check_different(names)


def check_count(count: int) -> None:
    if not LEAST_PLAYERS <= count <= MOST_PLAYERS:
        raise Refusal(
            "A tournament takes %(least)s to %(most)s players, and these are %(count)s.",
            least=LEAST_PLAYERS,
            most=MOST_PLAYERS,
            count=count,
        )


def _check_different(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise Refusal("Two players are called %(name)s. Add an initial to one.", name=name)
        seen.add(name_key(name))


def check_series(count: int) -> None:
    if not 1 <= count <= MOST_SERIES:
        raise Refusal("A tournament has 1 to %(most)s series.", most=MOST_SERIES)


def check_rounds(count: int) -> None:
    if not 1 <= count <= MOST_ROUNDS:
        raise Refusal("In a series, each player plays 1 to %(most)s rounds.", most=MOST_ROUNDS)


def check_tournament(tournament: Tournament) -> None:
    check_players(tournament.players)
    check_series(len(tournament.draw))
    check_rounds(tournament.rounds_each)
    if not 0 <= tournament.begun <= len(tournament.draw):
        raise Refusal("The series that have begun go from 0 to %(most)s.", most=len(tournament.draw))
    for number, tables in enumerate(tournament.draw, 1):
        try:
            if any(len(table) not in TABLE_SIZES for table in tables):
                raise Refusal("A tournament's table seats three or four.")
            check_players([name for table in tables for name in table])
        except Refusal as refusal:
            raise refusal.within(Text("series %(number)s", number=number)) from None
    _check_different(tournament.everyone)
    check_wishes(tournament)


def check_wishes(tournament: Tournament) -> None:
    if len(tournament.apart) > MOST_APART:
        raise Refusal("The draw keeps at most %(most)s pairs of people apart.", most=MOST_APART)
    for name in (*tournament.stays, *tournament.swaps, *(name for pair in tournament.apart for name in pair)):
        check_among(tournament.players, name)
    if any(len(set(pair)) != 2 or len(pair) != 2 for pair in tournament.apart):
        raise Refusal("Choose two different players.")
    if not all(1 <= table <= MOST_TABLES for table in tournament.stays.values()):
        raise Refusal("A table's number goes from 1 to %(most)s.", most=MOST_TABLES)


def check_among(names: Collection[str], name: str) -> None:
    if name not in names:
        raise Refusal("This player does not take part: %(name)s.", name=name)


def renamed(tournament: Tournament, names: Mapping[str, str]) -> Tournament:
    return replace(
        tournament,
        players=tuple(names.get(name, name) for name in tournament.players),
        draw=tuple(renamed_tables(tables, names) for tables in tournament.draw),
        apart=renamed_tables(tournament.apart, names),
        stays={names.get(name, name): table for name, table in tournament.stays.items()},
        swaps={names.get(name, name): series for name, series in tournament.swaps.items()},
    )


def renamed_tables(tables: Series, names: Mapping[str, str]) -> Series:
    return tuple(tuple(names.get(name, name) for name in table) for table in tables)


def tournament_facts(tournament: Tournament) -> Facts:
    """Return the tournament as plain data, in the shape that the game file and the database share."""
    facts = {each.name: getattr(tournament, each.name) for each in fields(tournament)}
    given = {name: value for name, value in facts.items() if value or name not in WISHES}
    return given | {"rules": tournament.rules.as_dict()}


def tournament_from(facts: Mapping[str, Any]) -> Tournament:
    settings = dict(facts.get("rules", {}))
    typed: Facts = {
        "players": tuple(facts["players"]),
        "draw": tuple(tuple(map(tuple, tables)) for tables in facts["draw"]),
        "apart": tuple(map(tuple, facts.get("apart", ()))),
        "swaps": {name: tuple(series) for name, series in facts.get("swaps", {}).items()},
        "rules": Rules.from_preset(settings.pop("preset", "classic"), **settings),
    }
    given: Facts = {each.name: facts[each.name] for each in fields(Tournament) if each.name in facts}
    return Tournament(**given | typed)
