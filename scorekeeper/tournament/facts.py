"""A tournament's facts: who takes part, the draw, and how a series is played. Its games are ordinary games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from scorekeeper.scoring.game import Game
from scorekeeper.scoring.plain_data import Facts
from scorekeeper.scoring.refusal import Refusal, Text
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.text import name_key

from .draw import Series, draw, table_sizes

LEAST_PLAYERS, MOST_PLAYERS = 6, 200
MOST_SERIES = 12
USUAL_ROUNDS, MOST_ROUNDS = 12, 72
TABLE_SIZES = (3, 4)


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

    @property
    def everyone(self) -> list[str]:
        return list(dict.fromkeys([*self.players, *(name for tables in self.draw for each in tables for name in each)]))

    @property
    def most_tables(self) -> int:
        return max(map(len, self.draw))

    def rounds_at(self, size: int) -> int:
        """Return the rounds dealt at a table of this size.

        The dealer of four sits out, so a table of four deals a third more rounds, to the nearest multiple of four.
        """
        return self.rounds_each if size == 3 else 4 * max(1, round(self.rounds_each / 3))

    def game_for(self, names: Sequence[str]) -> Game:
        return Game(players=tuple(names), rules=replace(self.rules, round_limit=self.rounds_at(len(names))))


def check_players(names: Sequence[str]) -> None:
    if not LEAST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise Refusal(
            "A tournament takes %(least)s to %(most)s players, and these are %(count)s.",
            least=LEAST_PLAYERS,
            most=MOST_PLAYERS,
            count=len(names),
        )
    _check_different(names)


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


def redrawn(tournament: Tournament, seed: str, series: int | None = None) -> Tournament:
    """Draw the series that have not begun again. `series` changes the number of series."""
    series, begun = len(tournament.draw) if series is None else series, tournament.begun
    played = tournament.draw[:begun]
    check_players(tournament.players)
    check_series(series)
    if series < begun:
        raise Refusal("Series %(number)s has begun, so there cannot be fewer.", number=begun)
    return replace(
        tournament, draw=played + draw(tournament.players, series - begun, tournament.table_size, seed, played)
    )


def with_settings(tournament: Tournament, seed: str, series: int, **settings: Any) -> Tournament:
    """Change the settings. The draw stays, unless it no longer has the right series or tables."""
    changed = replace(tournament, **settings)
    sizes = table_sizes(len(changed.players), changed.table_size)
    fits = all(sorted(map(len, tables)) == sorted(sizes) for tables in changed.draw[changed.begun :])
    return changed if fits and series == len(changed.draw) else redrawn(changed, seed, series)


def with_arrival(tournament: Tournament, seed: str, name: str) -> Tournament:
    """Add a player, and draw the later series again. A player who comes back keeps the earlier spelling."""
    name = next((each for each in tournament.everyone if name_key(each) == name_key(name)), name)
    if tournament.begun == len(tournament.draw):
        raise Refusal("Every series has begun. Add one in the settings first.")
    return redrawn(replace(tournament, players=(*tournament.players, name)), seed)


def without(tournament: Tournament, seed: str, name: str) -> Tournament:
    _check_among(tournament.players, name)
    return redrawn(replace(tournament, players=tuple(each for each in tournament.players if each != name)), seed)


def swapped(tournament: Tournament, series: int, one: str, other: str) -> Tournament:
    """Swap two people's seats in a series, which counts from 1."""
    if series <= tournament.begun:
        raise Refusal("Series %(number)s has begun already.", number=series)
    for name in (one, other):
        _check_among([each for tables in tournament.draw[series - 1 : series] for at in tables for each in at], name)
    if one == other:
        raise Refusal("Choose two different players.")
    seats = _renamed(tournament.draw[series - 1], {one: other, other: one})
    return replace(tournament, draw=(*tournament.draw[: series - 1], seats, *tournament.draw[series:]))


def _check_among(names: Sequence[str], name: str) -> None:
    if name not in names:
        raise Refusal("This player does not take part: %(name)s.", name=name)


def renamed(tournament: Tournament, names: Mapping[str, str]) -> Tournament:
    players = tuple(names.get(name, name) for name in tournament.players)
    return replace(tournament, players=players, draw=tuple(_renamed(tables, names) for tables in tournament.draw))


def _renamed(tables: Series, names: Mapping[str, str]) -> Series:
    return tuple(tuple(names.get(name, name) for name in table) for table in tables)


def tournament_facts(tournament: Tournament) -> Facts:
    """Return the tournament as plain data, in the shape that the game file and the database share."""
    return {each.name: getattr(tournament, each.name) for each in fields(tournament)} | {
        "rules": tournament.rules.as_dict()
    }


def tournament_from(facts: Mapping[str, Any]) -> Tournament:
    settings = dict(facts.get("rules", {}))
    typed: Facts = {
        "players": tuple(facts["players"]),
        "draw": tuple(tuple(map(tuple, tables)) for tables in facts["draw"]),
        "rules": Rules.from_preset(settings.pop("preset", "classic"), **settings),
    }
    given: Facts = {each.name: facts[each.name] for each in fields(Tournament) if each.name in facts}
    return Tournament(**given | typed)
