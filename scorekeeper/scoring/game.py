"""A game is its set-up and its rounds. It holds no score."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .refusal import Refusal, Text, quoted
from .rounds import Round, check_round, check_seat, contract, dealer_after
from .rules import Rules
from .text import clean_name, name_key

MAX_ROUNDS = 1000
LOWEST_START = -10_000


@dataclass(frozen=True, kw_only=True)
class Start:
    """Where a player stood when the game moved over from paper."""

    total: int = 0
    zeros: int = 0
    barrel_rounds: int = 0
    falls: int = 0
    concessions: int = 0


@dataclass(frozen=True, kw_only=True)
class Game:
    players: tuple[str, ...]
    rounds: tuple[Round, ...] = ()
    rules: Rules = field(default_factory=Rules)
    first_dealer: int = 0
    start: tuple[Start, ...] = ()
    """One for each seat, or none at all."""
    next_dealer: int | None = None
    """Set when the next deal does not follow the rotation."""
    ended: bool = False
    """The players stopped without a winner."""

    @property
    def from_paper(self) -> bool:
        return any(start != Start() for start in self.start)

    @property
    def dealer(self) -> int:
        """Who deals the next round."""
        return self.dealer_at(len(self.rounds)) if self.next_dealer is None else self.next_dealer

    def dealer_at(self, position: int) -> int:
        """Who is due to deal, by rotation, after the first `position` entries."""
        dealer = self.first_dealer
        for round in self.rounds[:position]:
            dealer = dealer_after(round, dealer, len(self.players))
        return dealer

    def number_at(self, position: int) -> int:
        """The number on the sheet of a round at this position. Redeals and adjustments have none of their own."""
        return 1 + sum(contract(round) is not None for round in self.rounds[:position])


def check_game(game: Game) -> None:
    """Raise `Refusal`, naming the entry of `rounds` from 1, unless the whole game is valid."""
    check_setup(game)
    for number, round in enumerate(game.rounds, 1):
        try:
            check_round(round, game.rules, len(game.players))
        except Refusal as refusal:
            raise refusal.within(Text("round %(number)s", number=number)) from None


def check_setup(game: Game) -> None:
    check_players(game.players)
    check_length(len(game.rounds))
    check_seat(game.first_dealer, len(game.players))
    if game.next_dealer is not None:
        check_seat(game.next_dealer, len(game.players))
    if game.start and len(game.start) != len(game.players):
        raise Refusal("The start needs one entry for each seat.")
    for start in game.start:
        check_start(start, game.rules)


def check_length(rounds: int) -> None:
    if rounds > MAX_ROUNDS:
        raise Refusal("A game holds at most %(most)s rounds. Start a new one from these totals.", most=MAX_ROUNDS)


def check_players(names: Sequence[str]) -> None:
    if not 2 <= len(names) <= 4:
        raise Refusal("A game needs two, three or four players.")
    keys = [name_key(clean_name(name)) for name in names]
    for seat, key in enumerate(keys):
        if key in keys[:seat]:
            raise Refusal("Two players are called %(name)s. Add an initial to one.", name=names[keys.index(key)])


def check_start(start: Start, rules: Rules) -> None:
    most = rules.barrel or (rules.target - 1) // 5 * 5
    if start.total % 5 or not LOWEST_START <= start.total <= most:
        raise Refusal(
            "A starting total is a multiple of 5 from %(least)s to %(most)s, so it cannot be %(total)s.",
            least=LOWEST_START,
            most=most,
            total=quoted(start.total),
        )
    if not (0 <= start.zeros <= 2 and 0 <= start.barrel_rounds <= 2):
        raise Refusal("At the start, zeros and barrel rounds go from 0 to 2.")
    if not (0 <= start.falls <= MAX_ROUNDS and 0 <= start.concessions <= MAX_ROUNDS):
        raise Refusal("At the start, falls and concessions go from 0 to %(most)s.", most=MAX_ROUNDS)
