"""A game from its start to its end, through any changes of players."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from scorekeeper.scoring.sheet import Row, Sheet, Standing, Why

Side = tuple[int, ...]
"""A player, or two partners."""


class Part(NamedTuple):
    """A stretch of a game with the same players."""

    sheet: Sheet
    players: tuple[int, ...]
    """For each seat, a number that stands for its player in every part."""
    carried: tuple[int | None, ...] = ()
    """For each seat, the previous part's seat whose total it took over."""

    @property
    def sides(self) -> list[Side]:
        return self.sheet.game.seating.by_side(self.players)


class Stage(NamedTuple):
    """How a game stood at the start of a part, or after an entry that counted."""

    part: int
    position: int | None
    """The entry's position in its part, or None for the part's start."""
    row: Row | None
    rounds: int
    """The numbered rounds so far."""
    standing: dict[int, Standing]
    """The standing of each player who is at the table."""
    lasting: frozenset[int]
    """The players whose totals stay in the game to its end, even if a substitute takes them over."""
    sides: Sequence[Side]

    @property
    def order(self) -> tuple[int, int]:
        """Return a key that sorts the game's stages in the order of play."""
        return self.part, -1 if self.position is None else self.position

    def side_of(self, player: int) -> Side:
        return next(side for side in self.sides if player in side)

    def deficit(self, player: int) -> int:
        """Return how far a player is behind the highest total that stays in the game to its end."""
        return max(self.standing[each].total for each in {player, *self.lasting}) - self.standing[player].total

    def lead(self, player: int) -> int:
        """Return how far a player is ahead of the best opponent. It is negative for a player who is behind."""
        opponents = (self.standing[side[0]].total for side in self.sides if player not in side)
        return self.standing[player].total - max(opponents)


class WholeGame:
    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = parts[-1:] if parts[-1].sheet.game.is_result else parts  # Totals from paper replace all rounds.
        self.sheet, self.finishers = parts[-1].sheet, parts[-1].players
        self.winners = [self.finishers[seat] for seat in self.sheet.winners]
        self.won_by_one_side = sum(side[0] in self.winners for side in parts[-1].sides) == 1

    @classmethod
    def of(cls, sheet: Sheet) -> "WholeGame":
        """Return a game of one part. Each player's number is the player's seat."""
        return cls([Part(sheet, tuple(range(len(sheet.start))))])

    @property
    def started_elsewhere(self) -> bool:
        """Return whether the game's first rounds are missing from the sheet, as after a start on paper."""
        first = self.parts[0].sheet.game
        return first.from_paper or first.rounds_before > 0

    @property
    def played_out(self) -> bool:
        """Return whether it was won by reaching the target, and not by a stop or at the round limit."""
        row = self.stages[-1].row
        return bool(self.winners and row and row.cells[self.sheet.winners[0]].reason(Why.WON))

    @cached_property
    def stages(self) -> list[Stage]:
        stages: list[Stage] = []
        seats: Collection[int | None] = range(len(self.finishers))
        for number, part in reversed([*enumerate(self.parts)]):
            lasting = frozenset(player for seat, player in enumerate(part.players) if seat in seats)
            stages[:0] = _stages(number, part, lasting)
            seats = {earlier for seat, earlier in enumerate(part.carried) if seat in seats}
        return stages


def _stages(number: int, part: Part, lasting: frozenset[int]) -> Iterator[Stage]:
    rounds, sides = part.sheet.game.rounds_before, part.sides
    yield Stage(number, None, None, rounds, dict(zip(part.players, part.sheet.start, strict=True)), lasting, sides)
    for position, row in enumerate(part.sheet.rows):
        if row.counted:
            rounds = row.number or rounds
            standing = {player: cell.standing for player, cell in zip(part.players, row.cells, strict=True)}
            yield Stage(number, position, row, rounds, standing, lasting, sides)
