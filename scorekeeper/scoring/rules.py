"""The house rules. Each setting is declared here once; the form, the game file and the rules page follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from json import dumps
from typing import Any

from .refusal import N_, Refusal, quoted

Value = bool | int | str

PRESETS = {
    "classic": N_("Barrel at 880"),
    "polish": N_("Lock at 800, bombs"),
    "russian": N_("Barrel, 555, ace marriage"),
}

BIDS = N_("Bids and points")
FINISH = N_("The finish")
PENALTIES = N_("Zeros and penalties")
CONCESSIONS = N_("Conceding")
SEATS = N_("Two or four players")


@dataclass(frozen=True)
class Setting:
    group: str
    title: str
    choices: Mapping[Any, str]
    """Each value with the sentence that explains it. The first is classic."""
    presets: Mapping[str, Value]
    needs: tuple[str, Value] | None
    """Another setting, and the value of it that leaves this one without effect."""
    players: int | None
    extra: bool
    """A rule that classic does without. The quick reference leaves it out until it is on."""

    def applies(self, rules: "Rules", players: int) -> bool:
        switched_off = self.needs is not None and getattr(rules, self.needs[0]) == self.needs[1]
        return not switched_off and self.players in (None, players)

    def worth_telling(self, value: Value) -> bool:
        return not self.extra or value != next(iter(self.choices))


def _setting(
    group: str,
    title: str,
    choices: Mapping[Any, str],
    needs: tuple[str, Value] | None = None,
    players: int | None = None,
    extra: bool = False,
    **presets: Value,
) -> Any:
    setting = Setting(group, title, choices, presets, needs, players, extra)
    return field(default=next(iter(choices)), metadata={"setting": setting})


_BARREL = ("barrel", 0)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A value for every setting. `Rules()` is classic."""

    bid_step: int = _setting(
        BIDS,
        N_("Bid step"),
        {5: N_("Bids go up by 5: 100, 105, 110."), 10: N_("Bids go up by 10: 100, 110, 120.")},
        polish=10,
    )
    rounding: str = _setting(
        BIDS,
        N_("Rounding"),
        {
            "5": N_("Opponents round to the nearest 5: 42 → 40, 43 → 45."),
            "10-up": N_("Opponents round to 10, with 5 going up: 44 → 40, 45 → 50."),
            "10-down": N_("Opponents round to 10, with 5 going down: 45 → 40, 46 → 50."),
        },
        polish="10-up",
    )
    ace_marriage: bool = _setting(
        BIDS,
        N_("Ace marriage"),
        {False: N_("Four aces score only their 44 card points."), True: N_("Four aces are a marriage of 200.")},
        extra=True,
        russian=True,
    )
    golden_rounds: bool = _setting(
        BIDS,
        N_("Golden rounds"),
        {
            False: N_("The first rounds count like any other: 120 scores 120."),
            True: N_("In the first rounds, one for each player, all scores double: 120 scores 240."),
        },
        extra=True,
    )
    dark_bid: bool = _setting(
        BIDS,
        N_("Dark bid"),
        {
            False: N_("There are no dark bids: 120 wins or loses 120."),
            True: N_("A bid made without looking doubles the bidder's score: 120 wins or loses 240."),
        },
        extra=True,
    )
    target: int = _setting(
        FINISH,
        N_("Target"),
        {1000: N_("The first to reach 1000 wins."), 1001: N_("The first to pass 1000 wins: 1005 does, 1000 does not.")},
    )
    barrel: int = _setting(
        FINISH,
        N_("Barrel"),
        {
            880: N_("Totals stop at 880 (950 → 880), and only a bid wins from there. A fall costs 120."),
            900: N_("Totals stop at 900 (950 → 900), and only a bid wins from there. A fall costs 100."),
            0: N_("There is no barrel: 950 stays 950."),
        },
        polish=0,
    )
    barrel_rounds: int = _setting(
        FINISH,
        N_("Time on the barrel"),
        {
            3: N_("A player has the next 3 rounds to win, and then falls."),
            0: N_("A player may stay on the barrel for 4 rounds, or 40."),
        },
        needs=_BARREL,
    )
    barrel_failed_bid: str = _setting(
        FINISH,
        N_("A failed bid on the barrel"),
        {
            "fall": N_("Failing 130 costs 130, and the player is off the barrel."),
            "stay": N_("Failing 130 costs nothing, but uses a round."),
        },
        needs=_BARREL,
    )
    barrel_jump: bool = _setting(
        FINISH,
        N_("Jumping the barrel"),
        {
            True: N_("A player may jump past the barrel: 840 + 180 wins."),
            False: N_("Everyone stops on the barrel first, even with 840 + 180."),
        },
        needs=_BARREL,
        russian=False,
    )
    barrel_knock_off: bool = _setting(
        FINISH,
        N_("Sharing the barrel"),
        {
            False: N_("2 or more players may sit on the barrel, each with their own rounds."),
            True: N_("When a 2nd player arrives, whoever sat there before falls."),
        },
        needs=_BARREL,
        russian=True,
    )
    barrel_third_fall: bool = _setting(
        FINISH,
        N_("The third fall"),
        {
            False: N_("The 3rd fall costs the same as the 1st."),
            True: N_("Every 3rd fall from the barrel sets the total to 0."),
        },
        needs=_BARREL,
        extra=True,
        russian=True,
    )
    lock: int = _setting(
        FINISH,
        N_("Lock, in place of the barrel"),
        {
            0: N_("There is no lock: an opponent on 800 who takes 30 has 830."),
            800: N_("From 800, a player gains only as the bidder."),
            880: N_("From 880, a player gains only as the bidder."),
            900: N_("From 900, a player gains only as the bidder."),
        },
        extra=True,
        polish=800,
    )
    zeros: str = _setting(
        PENALTIES,
        N_("Zeros"),
        {
            "total": N_("Every third zero of the game costs 120, in a row or not."),
            "in-a-row": N_("Three zeros in a row cost 120."),
            "off": N_("Zeros cost nothing, even 3 in a row."),
        },
        polish="off",
    )
    zero_after_rounding: bool = _setting(
        PENALTIES,
        N_("What is a zero"),
        {False: N_("2 points, written as 0, are no zero."), True: N_("2 points, written as 0, are a zero too.")},
        needs=("zeros", "off"),
    )
    dump_truck: str = _setting(
        PENALTIES,
        N_("Dump truck"),
        {
            "off": N_("555 is a total like any other."),
            "plus": N_("A total of exactly 555 goes back to 0."),
            "both": N_("A total of exactly 555 or −555 goes back to 0."),
        },
        extra=True,
        russian="plus",
    )
    concession_cost: str = _setting(
        CONCESSIONS,
        N_("What conceding costs"),
        {
            "zero": N_("The bidder scores 0, and it counts as a zero."),
            "nothing": N_("The bidder scores 0, with no penalty."),
            "third": N_("The bidder scores 0, and every third concession costs 120."),
            "bid": N_("The bidder loses the bid: conceding 130 costs 130."),
        },
        polish="nothing",
        russian="bid",
    )
    concession_pay: str = _setting(
        CONCESSIONS,
        N_("What the opponents get"),
        {
            "60": N_("Each opponent gets 60."),
            "half": N_("Each opponent gets half the bid, up to a 5: 135 pays 70."),
            "bomb": N_("A player's first bomb pays nothing. Later ones pay 60 each, or 40 each with four players."),
        },
        polish="bomb",
        russian="half",
    )
    talon: str = _setting(
        SEATS,
        N_("The dealer's score, with four players"),
        {
            "nothing": N_("The dealer sits out and scores 0."),
            "cards": N_("The dealer scores the talon's card points and marriage, rounded: 21 → 20."),
            "aces-40": N_("The dealer scores 40 for each ace in the talon, and its marriage."),
            "aces-50": N_("The dealer scores 50 for each ace in the talon, and its marriage."),
        },
        players=4,
        polish="aces-50",
        russian="cards",
    )
    discards: str = _setting(
        SEATS,
        N_("Cards set aside, with two players"),
        {
            "counted": N_("Cards set aside are counted, so the two piles add up to 120."),
            "lost": N_("Cards set aside are lost, so the two piles add up to between 76 and 120."),
        },
        players=2,
    )

    def __post_init__(self) -> None:
        for name in SETTINGS:
            check_setting(name, getattr(self, name))
        if self.barrel and self.lock:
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

    def locks(self, total: int) -> bool:
        """Whether a player with this total gains only as the bidder."""
        return bool(self.lock) and total >= self.lock

    def as_dict(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in SETTINGS}

    @property
    def preset(self) -> str | None:
        """The preset that has exactly these rules, if one does."""
        return _PRESET_OF.get(self)


def check_setting(name: str, value: object) -> None:
    choices = SETTINGS[name].choices
    # To Python True is 1 and 5.0 is 5; to a game file they are not.
    if not any(value == choice and type(value) is type(choice) for choice in choices):
        raise Refusal(
            "The setting %(name)s cannot be %(value)s. It can be: %(choices)s.",
            name=quoted(name),
            value=quoted(value),
            choices=", ".join(map(dumps, choices)),
        )


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Rules)}
_PRESET_OF = {Rules.from_preset(name): name for name in PRESETS}
