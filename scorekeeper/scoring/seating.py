"""Who plays with whom. A side has one pile and one total: it is one seat, or in pairs two opposite seats."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")

Mode = int | Literal["pairs"]
"""How many play each for themselves, or that four play in pairs."""


class Seating(NamedTuple):
    """A side has the number of its first seat, so whatever is listed by seat begins with the list by side."""

    players: int
    pairs: bool = False

    @property
    def sides(self) -> int:
        return 2 if self.pairs else self.players

    @property
    def mode(self) -> Mode:
        return "pairs" if self.pairs else self.players

    @property
    def dealer_sits_out(self) -> bool:
        return self.sides == 4

    def out(self, dealer: int) -> int | None:
        """The seat that takes no part in this dealer's round."""
        return dealer if self.dealer_sits_out else None

    def taking_part(self, dealer: int) -> list[int]:
        """The sides that hold cards in this dealer's round."""
        return [side for side in range(self.sides) if side != self.out(dealer)]

    def side(self, seat: int) -> int:
        return seat % self.sides

    def seats(self, seat: int) -> range:
        """All the seats on this one's side."""
        return range(self.side(seat), self.players, self.sides)

    @property
    def side_by_side(self) -> list[int]:
        """All the seats, with partners next to each other."""
        return sorted(range(self.players), key=self.side)

    def with_partners(self, seats: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted({each for seat in seats for each in self.seats(seat)}))

    def by_seat(self, by_side: Sequence[T]) -> tuple[T, ...]:
        """Give partners their side's value."""
        return tuple(by_side) * (2 if self.pairs else 1)

    def by_side(self, by_seat: Sequence[T]) -> list[tuple[T, ...]]:
        """Put partners' values together."""
        return [tuple(by_seat[side :: self.sides]) for side in range(self.sides)]


PAIRS = Seating(4, pairs=True)


def side_name(names: Iterable[str]) -> str:
    return " + ".join(names)


def partners_in(name: str) -> tuple[str, str] | None:
    """The two people in a name such as "Ola + Piet" or "Ann and Cat"."""
    # " + " comes first, since `side_name` writes it whatever else the two names hold.
    parts = name.split(" + ") if " + " in name else re.split(r" ?[+&/] ?| (?:and|i|и|і|й|та) ", name)
    return (parts[0], parts[1]) if len(parts) == 2 and all(part.strip("0123456789 ") for part in parts) else None


def seated_in_pairs(names: Sequence[str]) -> tuple[str, ...] | None:
    """The four players by seat, if these are the names of two pairs."""
    match [partners_in(name) for name in names]:
        case [(first, third), (second, fourth)]:
            return first, second, third, fourth
        case _:
            return None
