"""A game is its set-up and its rounds. It holds no score."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .refusal import N_, Refusal, Text, quoted
from .rounds import Round, contract, dealer_after
from .rules import SETTINGS, Rules
from .seating import PAIRS, Seating, side_name
from .text import clean_name, name_key
from .validity import check_by_side, check_round, check_seat

MAX_ROUNDS = 1000
LOWEST_START = -10_000
LARGEST_RESULT = 10_000
MOST_ROUNDS_BEFORE = 100_000
MOST_BARREL_ROUNDS = max(SETTINGS["barrel_rounds"].choices) - 1
"""The most barrel rounds that a player can have used at the start."""
FOUR_IN_PAIRS = N_("A game in pairs needs four players.")
ONLY_TOTALS = N_("A result has only its totals: no rounds, no start and no other ending.")


@dataclass(frozen=True, kw_only=True)
class Start:
    """Where a side stood when the game moved over from paper, or from other players."""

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
    """One for each side, or none at all."""
    next_dealer: int | None = None
    """Set when the next deal does not follow the rotation."""
    ended: bool = False
    """The players stopped without a winner."""
    highest_wins: bool = False
    """The players stopped, and the highest total won."""
    rounds_before: int = 0
    """Numbered rounds that were played before the start. The numbers go on from there."""
    totals: tuple[int | None, ...] | None = None
    """A result has one for each side, in place of rounds. None among them is a total that is unknown."""
    winners: tuple[int, ...] = ()
    """A result's, if they are not simply those with the highest total."""
    places: tuple[int, ...] = ()
    """A result's finishing places by side, from 1, if they do not follow from its winners and totals."""
    pairs: bool = False
    """Seats 0 and 2 play against seats 1 and 3."""

    @property
    def seating(self) -> Seating:
        return Seating(len(self.players), self.pairs)

    @property
    def side_names(self) -> list[str]:
        return [side_name(names) for names in self.seating.by_side(self.players)]

    @property
    def is_result(self) -> bool:
        return self.totals is not None

    @property
    def from_paper(self) -> bool:
        return any(start != Start() for start in self.start)

    @property
    def has_begun(self) -> bool:
        """Whether anything has been scored, here or on paper."""
        return bool(self.rounds or self.rounds_before or self.from_paper or self.is_result)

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

    def position_of(self, entry: str) -> int | None:
        """Return the position of the entry with this id, if the game has it."""
        return next((at for at, round in enumerate(self.rounds) if round.id == entry), None)

    def number_at(self, position: int) -> int:
        """The number on the sheet of a round at this position. Redeals and adjustments have none of their own."""
        return 1 + self.rounds_before + sum(contract(round) is not None for round in self.rounds[:position])


def check_game(game: Game) -> None:
    """Raise `Refusal`, naming the entry of `rounds` from 1, unless the whole game is valid."""
    check_setup(game)
    for number, round in enumerate(game.rounds, 1):
        try:
            check_round(round, game.rules, game.seating)
        except Refusal as refusal:
            raise refusal.within(Text("round %(number)s", number=number)) from None


def check_setup(game: Game) -> None:
    check_players(game.players)
    if game.pairs and game.seating != PAIRS:
        raise Refusal(FOUR_IN_PAIRS)
    check_length(len(game.rounds))
    check_seat(game.first_dealer, len(game.players))
    if game.next_dealer is not None:
        check_seat(game.next_dealer, len(game.players))
    if game.start:
        check_by_side(game.start, game.seating, N_("The start needs one entry for each seat."))
    for start in game.start:
        check_start(start, game.rules)
    check_rounds_before(game.rounds_before)
    if game.ended and game.highest_wins:
        raise Refusal("A game cannot both end without a winner and be won by the highest total.")
    if game.totals is not None:
        _check_result(game, game.totals)
    elif game.winners or game.places:
        raise Refusal("Only a result names its winners. In a game with rounds, the rounds decide.")


def check_rounds_before(rounds: int) -> None:
    if not 0 <= rounds <= MOST_ROUNDS_BEFORE:
        raise Refusal("The rounds before the start go from 0 to %(most)s.", most=MOST_ROUNDS_BEFORE)


def _check_result(game: Game, totals: Sequence[int | None]) -> None:
    if game.rounds or game.start or game.rounds_before or game.ended or game.highest_wins:
        raise Refusal(ONLY_TOTALS)
    check_by_side(totals, game.seating, N_("The totals need one entry for each seat."))
    for total in totals:
        check_total(total)
    for seat in game.winners:
        check_seat(seat, len(game.players))
    if len(set(game.winners)) < len(game.winners):
        raise Refusal("A winner is named twice.")
    if None in totals and not game.winners:
        raise Refusal("A total is missing, so say who won.")
    if game.places:
        _check_places(game)


def _check_places(game: Game) -> None:
    check_by_side(game.places, game.seating, N_("The places need one entry for each seat."))
    first = game.seating.with_partners(side for side, place in enumerate(game.places) if place == 1)
    if not all(1 <= place <= len(game.places) for place in game.places):
        raise Refusal("A place goes from 1 to %(most)s.", most=len(game.places))
    if not first or first != game.seating.with_partners(game.winners):
        raise Refusal("The winners must be named, and be those who have place 1.")


def check_total(total: int | None) -> None:
    """Refuse a total that a past result cannot have."""
    if total is not None and abs(total) > LARGEST_RESULT:
        raise Refusal(
            "A total goes from −%(most)s to %(most)s, so it cannot be %(total)s.",
            most=LARGEST_RESULT,
            total=quoted(total),
        )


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
    if rules.barrel and rules.barrel < start.total < rules.target:
        raise Refusal(
            "A player on the barrel is written as %(barrel)s, so the total cannot be %(total)s.",
            barrel=rules.barrel,
            total=start.total,
        )
    if start.total % 5 or not LOWEST_START <= start.total <= most:
        raise Refusal(
            "A starting total is a multiple of 5 from %(least)s to %(most)s, so it cannot be %(total)s.",
            least=LOWEST_START,
            most=most,
            total=quoted(start.total),
        )
    if not 0 <= start.zeros < rules.zeros_limit:
        raise Refusal("At the start, zeros go from 0 to %(most)s.", most=rules.zeros_limit - 1)
    if not 0 <= start.barrel_rounds <= MOST_BARREL_ROUNDS:
        raise Refusal("At the start, barrel rounds go from 0 to %(most)s.", most=MOST_BARREL_ROUNDS)
    if not (0 <= start.falls <= MAX_ROUNDS and 0 <= start.concessions <= MAX_ROUNDS):
        raise Refusal("At the start, falls and concessions go from 0 to %(most)s.", most=MAX_ROUNDS)


def check_barrel_rounds(start: Start, rules: Rules) -> None:
    """For what is typed. In a file or a stored game, barrel rounds off the barrel are valid, and have no effect."""
    if start.barrel_rounds and not rules.barrel:
        raise Refusal("These rules have no barrel, so no barrel rounds can have been used.")
    if start.barrel_rounds and start.total < rules.barrel:
        raise Refusal(
            "Only a player on the barrel, at %(barrel)s, has used barrel rounds. This total is %(total)s.",
            barrel=rules.barrel,
            total=start.total,
        )
