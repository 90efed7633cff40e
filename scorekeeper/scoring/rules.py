"""The house rules. Each setting is declared here once; the form, the game file and the rules page follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from .refusal import N_, Refusal, quoted
from .seating import Mode
from .setting import Choice, Setting, Value

PRESETS = {
    "classic": N_("Barrel at 880"),
    "polish": N_("Lock at 800, bombs"),
    "russian": N_("Barrel, 555, ace marriage"),
}

BIDS = N_("Bids and points")
DOUBLES = N_("Double scores")
FINISH = N_("The finish")
PENALTIES = N_("Zeros and penalties")
CONCESSIONS = N_("Conceding")
SEATS = N_("Two or four players")

THRESHOLDS = ("barrel", "lock")
"""The two ways to hold a player back near the target. A game has one of them, or neither."""


class Threshold(NamedTuple):
    setting: str
    total: int


def threshold_in(values: Mapping[str, Any]) -> Threshold | None:
    """The barrel or the lock, whichever is on among these settings."""
    return next((Threshold(name, values[name]) for name in THRESHOLDS if values[name]), None)


def _setting(
    section: str,
    title: str,
    choices: Mapping[Any, Choice],
    *needs: tuple[str, Value],
    players: int | None = None,
    since: int = 1,
    **presets: Value,
) -> Any:
    setting = Setting(section, title, choices, presets, needs, players, since)
    return field(default=next(iter(choices)), metadata={"setting": setting})


def _switch(off: str, on: str) -> dict[bool, Choice]:
    return {False: Choice(off, off=True), True: Choice(on)}


_BARREL, _ZEROS = ("barrel", 0), ("zeros", "off")
_OFF = N_("off")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A value for every setting. `Rules()` is classic."""

    bid_step: int = _setting(
        BIDS,
        N_("Bid step"),
        {5: Choice(N_("Bids go up by 5: 100, 105, 110.")), 10: Choice(N_("Bids go up by 10: 100, 110, 120."))},
        polish=10,
    )
    rounding: str = _setting(
        BIDS,
        N_("Rounding"),
        {
            "5": Choice(N_("Opponents round to the nearest 5: 42 → 40, 43 → 45."), N_("to 5")),
            "10-up": Choice(N_("Opponents round to 10, with 5 going up: 44 → 40, 45 → 50."), N_("to 10, 5 up")),
            "10-down": Choice(N_("Opponents round to 10, with 5 going down: 45 → 40, 46 → 50."), N_("to 10, 5 down")),
        },
        polish="10-up",
    )
    bidder_rounded: bool = _setting(
        BIDS,
        N_("The bidder rounds too"),
        _switch(
            N_("The bidder's points are not rounded: 119 fails 120."),
            N_("The bidder's points are rounded first: 118 makes 120."),
        ),
        since=2,
    )
    bidder_scores: str = _setting(
        BIDS,
        N_("A made bid scores"),
        {
            "bid": Choice(N_("A made bid scores the bid: 170 on a bid of 140 scores 140."), N_("the bid"), off=True),
            "taken": Choice(
                N_(
                    "A made bid scores the points taken, rounded, and at least the bid: 170 on a bid of 140 scores 170."
                ),
                N_("the points taken"),
            ),
        },
        since=3,
    )
    marriage_values: str = _setting(
        BIDS,
        N_("Highest marriage"),
        {
            "hearts-high": Choice(N_("Hearts are 100, diamonds 80, clubs 60 and spades 40."), N_("hearts"), off=True),
            "clubs-high": Choice(N_("Clubs are 100, spades 80, hearts 60 and diamonds 40."), N_("clubs")),
        },
        since=3,
    )
    ace_marriage: bool = _setting(
        BIDS,
        N_("Ace marriage"),
        _switch(N_("Four aces score only their 44 card points."), N_("Four aces are a marriage of 200.")),
        russian=True,
    )
    golden_rounds: bool = _setting(
        DOUBLES,
        N_("Golden rounds"),
        _switch(
            N_("The first rounds count like any other: 120 scores 120."),
            N_("In the first rounds, one for each player, all scores double: 120 scores 240."),
        ),
    )
    golden_restart: bool = _setting(
        DOUBLES,
        N_("Golden rounds begin again"),
        _switch(
            N_("The golden rounds stand, even if no bid is made in them."),
            N_("If no bid is made in the golden rounds, their scores are wiped and they begin again."),
        ),
        ("golden_rounds", False),
        since=2,
    )
    dark_bid: bool = _setting(
        DOUBLES,
        N_("Dark bid"),
        _switch(
            N_("There are no dark bids: 120 wins or loses 120."),
            N_("A bid made without looking doubles the bidder's score: 120 wins or loses 240."),
        ),
    )
    dark_doubles: str = _setting(
        DOUBLES,
        N_("A dark bid doubles"),
        {
            "bidder": Choice(N_("The opponents score as usual: 30 scores 30."), N_("the bidder's score"), off=True),
            "everyone": Choice(
                N_("The opponents' scores double too: 30 scores 60. Nothing doubles twice."), N_("every score")
            ),
        },
        ("dark_bid", False),
        since=3,
    )
    target: int = _setting(
        FINISH,
        N_("Target"),
        {
            1000: Choice(N_("The first to reach 1000 wins.")),
            1001: Choice(N_("The first to pass 1000 wins: 1005 does, 1000 does not.")),
        },
    )
    round_limit: int = _setting(
        FINISH,
        N_("Round limit"),
        {0: Choice(N_("The game goes on until someone reaches the target."), off=True)}
        | dict.fromkeys(range(1, 100), Choice(N_("If nobody has won after round %(value)s, the highest total does."))),
        since=2,
    )
    barrel: int = _setting(
        FINISH,
        N_("Barrel"),
        {
            880: Choice(N_("Totals stop at 880 (950 → 880), on the barrel. A fall from it is to 760.")),
            900: Choice(N_("Totals stop at 900 (950 → 900), on the barrel. A fall from it is to 800.")),
            0: Choice(N_("There is no barrel: 950 stays 950."), off=True),
        },
        polish=0,
    )
    barrel_rounds: int = _setting(
        FINISH,
        N_("Time on the barrel"),
        {
            3: Choice(N_("A player has %(value)s rounds to win, and then falls."), N_("%(value)s rounds")),
            0: Choice(N_("A player may stay on the barrel for 4 rounds, or 40."), N_("no limit")),
        },
        _BARREL,
    )
    barrel_own_bids: bool = _setting(
        FINISH,
        N_("Only own bids use the time"),
        _switch(
            N_("Every round uses time on the barrel, whoever bids."),
            N_("Only a round in which the player is the bidder uses time on the barrel."),
        ),
        ("barrel_rounds", 0),
        _BARREL,
        since=2,
    )
    barrel_failed_bid: str = _setting(
        FINISH,
        N_("A failed bid on the barrel"),
        {
            "fall": Choice(N_("Failing 130 costs 130, and the player is off the barrel."), N_("falls off")),
            "stay": Choice(N_("Failing 130 costs nothing, but uses a round."), N_("stays on")),
        },
        _BARREL,
    )
    barrel_opponent_wins: bool = _setting(
        FINISH,
        N_("An opponent can win from the barrel"),
        _switch(
            N_("Only a bid wins from the barrel."),
            N_("An opponent on the barrel who scores enough to reach the target wins."),
        ),
        _BARREL,
        since=2,
    )
    barrel_jump: bool = _setting(
        FINISH,
        N_("Jumping the barrel"),
        {
            True: Choice(N_("A player may jump past the barrel: 840 + 180 wins.")),
            False: Choice(N_("Everyone stops on the barrel first, even with 840 + 180.")),
        },
        _BARREL,
        russian=False,
    )
    barrel_knock_off: bool = _setting(
        FINISH,
        N_("Knocking off the barrel"),
        _switch(
            N_("2 or more players may sit on the barrel, each with their own rounds."),
            N_("When a 2nd player arrives, whoever sat there before falls."),
        ),
        _BARREL,
        russian=True,
    )
    barrel_third_fall: bool = _setting(
        FINISH,
        N_("Falls send a player back to 0"),
        _switch(
            N_("Every fall costs the same."),
            N_("After every %(strikes)s falls from the barrel, the total goes back to 0."),
        ),
        _BARREL,
        russian=True,
    )
    lock: int = _setting(
        FINISH,
        N_("Lock"),
        {0: Choice(N_("There is no lock: an opponent on 800 who takes 30 has 830."), off=True)}
        | dict.fromkeys((800, 880, 900), Choice(N_("From %(value)s, a player gains only as the bidder."))),
        polish=800,
    )
    zeros: str = _setting(
        PENALTIES,
        N_("Zeros"),
        {
            "total": Choice(N_("Zeros add up over the game, in a row or not."), N_("add up")),
            "in-a-row": Choice(N_("Only zeros in a row add up."), N_("in a row")),
            "off": Choice(N_("Zeros cost nothing."), _OFF, off=True),
        },
        polish="off",
    )
    zeros_limit: int = _setting(
        PENALTIES,
        N_("Zeros to a penalty"),
        dict.fromkeys((3, 5), Choice(N_("Every %(value)s zeros cost %(penalty)s."))),
        _ZEROS,
        since=2,
    )
    zero_after_rounding: bool = _setting(
        PENALTIES,
        N_("Rounding can give a zero"),
        _switch(N_("2 points, written as 0, are no zero."), N_("2 points, written as 0, are a zero too.")),
        _ZEROS,
    )
    zeros_doubled: bool = _setting(
        PENALTIES,
        N_("Double zeros"),
        _switch(
            N_("A zero counts once, also in a golden round or a round with a dark bid."),
            N_("A zero counts twice in a golden round, or in a round with a dark bid."),
        ),
        _ZEROS,
        since=2,
    )
    zeros_on_barrel: bool = _setting(
        PENALTIES,
        N_("Zeros on the barrel"),
        _switch(
            N_("Zeros are not counted on the barrel. The earlier count is kept."),
            N_("Zeros are counted on the barrel too, where their penalty is a fall."),
        ),
        _ZEROS,
        _BARREL,
        since=2,
    )
    redeal_penalty: bool = _setting(
        PENALTIES,
        N_("Penalty for redeals"),
        _switch(N_("Redeals cost nothing."), N_("Every %(strikes)s redeals in a row cost the dealer %(penalty)s.")),
        since=2,
    )
    dump_truck: str = _setting(
        PENALTIES,
        N_("Dump truck"),
        {
            "off": Choice(N_("555 is a total like any other."), _OFF, off=True),
            "plus": Choice(N_("A total of exactly 555 goes back to 0."), "555"),
            "both": Choice(N_("A total of exactly 555 or −555 goes back to 0."), "±555"),
        },
        russian="plus",
    )
    concession_cost: str = _setting(
        CONCESSIONS,
        N_("What conceding costs"),
        {
            "zero": Choice(N_("The bidder scores 0, and it counts as a zero."), N_("a zero")),
            "nothing": Choice(N_("The bidder scores 0, with no penalty."), N_("nothing")),
            "third": Choice(
                N_("The bidder scores 0, and every %(strikes)s concessions cost %(penalty)s."),
                N_("%(penalty)s for every %(strikes)s"),
            ),
            "bid": Choice(N_("The bidder loses the bid: conceding 130 costs 130."), N_("the bid")),
            "bid-and-third": Choice(
                N_("The bidder loses the bid, and every %(strikes)s concessions cost %(penalty)s more."),
                N_("the bid, and %(penalty)s for every %(strikes)s"),
                since=2,
            ),
        },
        polish="nothing",
        russian="bid",
    )
    concession_pay: str = _setting(
        CONCESSIONS,
        N_("What the opponents get"),
        {
            "60": Choice(N_("Each opponent gets 60.")),
            "half": Choice(N_("Each opponent gets half the bid, up to a 5: 135 pays 70."), N_("half the bid")),
            "bomb": Choice(
                N_(
                    "A concession is called a bomb. A player's first pays nothing. "
                    "Later ones pay 60 each, or 40 each with four players."
                ),
                N_("bombs"),
            ),
        },
        polish="bomb",
        russian="half",
    )
    talon: str = _setting(
        SEATS,
        N_("The dealer's score, with four players"),
        {
            "nothing": Choice(N_("The dealer sits out and scores 0."), N_("nothing")),
            "cards": Choice(
                N_("The dealer scores the talon's card points and marriage, rounded: 21 → 20."), N_("card points")
            ),
            "aces-40": Choice(N_("The dealer scores 40 for each ace in the talon, and its marriage."), N_("40 an ace")),
            "aces-50": Choice(N_("The dealer scores 50 for each ace in the talon, and its marriage."), N_("50 an ace")),
            "marriage": Choice(N_("The dealer scores only a marriage in the talon."), N_("a marriage"), since=2),
        },
        players=4,
        polish="aces-50",
        russian="cards",
    )
    discards: str = _setting(
        SEATS,
        N_("Cards set aside, with two players"),
        {
            "counted": Choice(N_("Cards set aside are counted, so the two piles add up to 120."), N_("counted")),
            "lost": Choice(N_("Cards set aside are lost, so the two piles add up to between 76 and 120."), N_("lost")),
        },
        players=2,
    )

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            setting.check(name, getattr(self, name))
        if all(getattr(self, name) for name in THRESHOLDS):
            raise Refusal("The settings barrel and lock cannot both be on. Switch one of them off.")

    @classmethod
    def from_preset(cls, preset: str = "classic", /, **changes: Any) -> "Rules":
        """A preset with changes to it."""
        if not isinstance(preset, str) or preset not in PRESETS:
            raise Refusal(
                "There is no preset %(name)s. There are: %(choices)s.", name=quoted(preset), choices=", ".join(PRESETS)
            )
        for name in changes:
            if name not in SETTINGS:
                raise Refusal("There is no setting %(name)s.", name=quoted(name))
        values = {name: setting.presets[preset] for name, setting in SETTINGS.items() if preset in setting.presets}
        return cls(**{**values, **changes})

    @cached_property
    def threshold(self) -> Threshold | None:
        return threshold_in(vars(self))

    def holds_back(self, total: int) -> bool:
        """Whether a player with this total is on the barrel or locked."""
        threshold = self.threshold
        return threshold is not None and total >= threshold.total

    @property
    def concession_penalty(self) -> bool:
        return self.concession_cost in ("third", "bid-and-third")

    def uses(self, name: str, players: Mode | None = None) -> bool:
        """Whether a setting has any effect beside the others, and with these players."""
        setting = SETTINGS[name]
        switched_off = any(getattr(self, other) == value for other, value in setting.needs)
        return not switched_off and (players is None or setting.players in (None, players))

    @property
    def count_rounds(self) -> bool:
        """Whether a round's number can change a score or the winner."""
        return self.golden_rounds or self.round_limit > 0

    def as_dict(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in SETTINGS}

    @property
    def version(self) -> int:
        """The first version of the game file that can hold these rules."""
        changed = ((SETTINGS[name], value) for name, value in self.as_dict().items() if value != getattr(Rules, name))
        return max((max(setting.since, setting.choices[value].since) for setting, value in changed), default=1)

    def as_of(self, version: int) -> dict[str, Value]:
        """The settings that this version of the game file has."""
        return {name: value for name, value in self.as_dict().items() if SETTINGS[name].since <= version}

    @property
    def preset(self) -> str | None:
        """The preset that has exactly these rules, if one does."""
        return _PRESET_OF.get(self)


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Rules)}
_PRESET_OF = {Rules.from_preset(name): name for name in PRESETS}
