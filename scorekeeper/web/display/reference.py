"""What the quick reference says under one set of rules."""

from collections.abc import Iterable, Iterator

from ...scoring import Rules
from ...scoring.refusal import N_
from ...scoring.rounds import CARD_POINTS
from ...scoring.rules import SETTINGS
from .i18n import _, say

_CARDS = {
    "ace": (N_("ace"), N_("A")),
    "ten": (N_("ten"), "10"),
    "king": (N_("king"), N_("K")),
    "queen": (N_("queen"), N_("Q")),
    "jack": (N_("jack"), N_("J")),
    "nine": (N_("nine"), "9"),
}


def cards() -> list[tuple[str, str, int]]:
    """Each card's name, letter and points, from high to low."""
    return [(_(name), _(letter), CARD_POINTS[card]) for card, (name, letter) in _CARDS.items()]


def explained(names: Iterable[str], rules: Rules, players: int) -> list[tuple[str, str]]:
    """The title and the sentence of each of these settings that has any effect."""
    used = ((SETTINGS[name], getattr(rules, name)) for name in names if rules.uses(name, players))
    return [(_(setting.title), say(setting.sentence(value))) for setting, value in used]


def groups(rules: Rules, players: int) -> dict[str, list[tuple[str, str]]]:
    """The rules that are played. One that is off is left out."""
    found: dict[str, list[tuple[str, str]]] = {}
    for name, setting in SETTINGS.items():
        if not setting.choices[getattr(rules, name)].off and (lines := explained([name], rules, players)):
            found.setdefault(_(setting.group), []).extend(lines)
    return found


def fine_points(rules: Rules, players: int) -> Iterator[str]:
    """What tables argue about, where no rule that is on has said it."""
    if rules.zeros != "off":
        yield _("A zero is a round in which an opponent takes nothing. A failed bid is never a zero.")
    for name in ("zero_after_rounding", "zeros_on_barrel", "barrel_knock_off"):
        if rules.uses(name) and not getattr(rules, name):
            yield say(SETTINGS[name].sentence(False))
    if not rules.barrel:
        return
    if not rules.barrel_opponent_wins:
        yield _("Only a bid wins from the barrel. An opponent there gains nothing, however much they take or are paid.")
    yield _("A bid that is made but too low to win leaves the player on the barrel.")
    if not rules.barrel_rounds:
        return
    yield _("The round of arrival uses no time on the barrel. Nor does a redeal or an adjustment.")
    if not rules.barrel_own_bids:
        yield _("Every other round does, whoever bids or concedes.")
    if rules.barrel_failed_bid == "fall":
        yield _("A bid failed in the last round on the barrel costs the bid, with no penalty on top.")
    yield _("A player who comes back to the barrel has the whole time again.")
    if players == 4:
        yield _("The dealer, who sits out, uses no round on the barrel.")
