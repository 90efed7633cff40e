"""What the quick reference says under one set of rules."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from scorekeeper.scoring import Game, Played, Rules, replay
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.rounds import CARD_POINTS
from scorekeeper.scoring.rules import SETTINGS
from scorekeeper.scoring.seating import Mode

from ...common.i18n import _, say
from .reasons import arithmetic, signed

_CARDS = {
    "ace": (N_("ace"), N_("A")),
    "ten": (N_("ten"), "10"),
    "king": (N_("king"), N_("K")),
    "queen": (N_("queen"), N_("Q")),
    "jack": (N_("jack"), N_("J")),
    "nine": (N_("nine"), "9"),
}


def cards() -> list[tuple[str, str, int]]:
    """Return each card's name, letter and points, from high to low."""
    return [(_(name), _(letter), CARD_POINTS[card]) for card, (name, letter) in _CARDS.items()]


class WorkedRound(NamedTuple):
    introduction: str
    players: list[tuple[str, list[str], str]]
    """Each player's name, arithmetic and score."""
    when: "When"


def worked_rounds(rules: Rules | None, players: Mode | None) -> Iterator[WorkedRound]:
    """Yield the example round for these rules, or with no rules every variant. No rounding rule changes it."""
    highest = {
        "hearts-high": ("hearts", _("The bidder plays 140, and scores the marriage in hearts.")),
        "clubs-high": ("clubs", _("The bidder plays 140, and scores the marriage in clubs.")),
    }
    piles: dict[tuple[int, ...], list[Mode]] = {(70, 50): [2, "pairs"], (70, 31, 19): [3, 4]}
    for values, scores, cards in product(highest, SETTINGS["bidder_scores"].choices, piles):
        when: When = {"marriage_values": [values], "bidder_scores": [scores], "players": piles[cards]}
        if not holds(when, rules, players):
            continue
        (suit, introduction), plain = highest[values], Rules(marriage_values=values, bidder_scores=scores)
        round = Played(dealer=1, bidder=0, bid=140, cards=cards, marriages={suit: 0})
        (row,) = replay(Game(players=tuple("ABC"[: len(cards)]), rules=plain, rounds=(round,))).rows
        lines = [
            (_("An opponent") if seat else _("The bidder"), arithmetic(cell, plain)[:-1], signed(cell.change))
            for seat, cell in enumerate(row.cells)
        ]
        yield WorkedRound(introduction, lines, when)


def explained(names: Iterable[str], rules: Rules, players: Mode) -> list[tuple[str, str]]:
    """Return the title and the sentence of each named setting that has an effect in this game."""
    used = ((SETTINGS[name], getattr(rules, name)) for name in names if rules.uses(name, players))
    return [(_(setting.title), say(setting.sentence(value))) for setting, value in used]


When = dict[str, list[Any]]
"""When a line of the reference applies: for some settings, `players` and `preset`, the values that each may have."""


def holds(when: When, rules: Rules | None, players: Mode | None) -> bool:
    """Return whether a line applies. With no rules every line does, for the offline page's script to choose from."""
    return rules is None or fits(when, rules.as_dict() | {"players": players, "preset": rules.preset})


def fits(when: When, values: Mapping[str, Any]) -> bool:
    return all(values[name] in allowed for name, allowed in when.items())


def _unless(name: str, value: object) -> When:
    return {name: [each for each in SETTINGS[name].choices if each != value]}


def in_effect(name: str, value: object) -> When:
    """Return the condition that a setting has this value, and that no other setting disables it."""
    setting = SETTINGS[name]
    when: When = {name: [value]} | ({"players": [setting.players]} if setting.players else {})
    for other, off in setting.needs:
        when |= _unless(other, off)
    return when


def sections(rules: Rules | None, players: Mode | None) -> dict[str, list[tuple[str, str, When]]]:
    """Return, by section, the title, the sentence and the condition of each rule that is switched on."""
    found: dict[str, list[tuple[str, str, When]]] = {}
    for name, setting in SETTINGS.items():
        for value in [getattr(rules, name)] if rules else setting.choices:
            if not setting.choices[value].off and holds(when := in_effect(name, value), rules, players):
                found.setdefault(_(setting.section), []).append((_(setting.title), say(setting.sentence(value)), when))
    return found


def fine_points(rules: Rules | None, players: Mode | None) -> list[tuple[str, When]]:
    """Return sentences on what players argue about and the rules' own sentences omit, each with its condition."""
    barrel = _unless("barrel", 0)
    timed = barrel | _unless("barrel_rounds", 0)
    unsaid = ("zero_after_rounding", "zeros_on_barrel", "barrel_knock_off")
    points: list[tuple[str, When]] = [
        (
            _("A zero is a round in which an opponent takes nothing. A failed bid is never a zero."),
            _unless("zeros", "off"),
        ),
        *((say(SETTINGS[name].sentence(False)), in_effect(name, False)) for name in unsaid),
        (
            _("Only a bid wins from the barrel. An opponent there gains nothing, however much they take or are paid."),
            barrel | {"barrel_opponent_wins": [False]},
        ),
        (
            _("A bid that is made but too low to win leaves the player on the barrel."),
            barrel | {"bidder_scores": ["bid"]},
        ),
        (_("The round of arrival uses no time on the barrel. Nor does a redeal or an adjustment."), timed),
        (_("Every other round does, whoever bids or concedes."), timed | {"barrel_own_bids": [False]}),
        (
            _("A bid failed in the last round on the barrel costs the bid, with no penalty on top."),
            timed | {"barrel_failed_bid": ["fall"]},
        ),
        (_("A player who comes back to the barrel has the whole time again."), timed),
        (_("The dealer, who sits out, uses no round on the barrel."), timed | {"players": [4]}),
        (_("Either partner may bid from the barrel."), barrel | {"players": ["pairs"]}),
        (_("There are four golden rounds."), {"golden_rounds": [True], "players": ["pairs"]}),
        (_("The other pair is one opponent, and is paid once for a concession."), {"players": ["pairs"]}),
        (_("A later bomb pays the other pair 60."), {"concession_pay": ["bomb"], "players": ["pairs"]}),
    ]
    return [(text, when) for text, when in points if holds(when, rules, players)]
