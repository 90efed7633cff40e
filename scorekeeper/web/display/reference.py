"""What the quick reference says under one set of rules."""

from collections.abc import Iterable, Iterator

from ...scoring import Rules
from ...scoring.refusal import N_
from ...scoring.rounds import CARD_POINTS
from ...scoring.rules import SETTINGS
from .i18n import _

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
    settings = ((SETTINGS[name], getattr(rules, name)) for name in names)
    return [(_(each.title), _(each.choices[value])) for each, value in settings if each.applies(rules, players)]


def groups(rules: Rules, players: int) -> dict[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, str]]] = {}
    for name, setting in SETTINGS.items():
        if setting.worth_telling(getattr(rules, name)) and (lines := explained([name], rules, players)):
            found.setdefault(_(setting.group), []).extend(lines)
    return found


def fine_points(rules: Rules, players: int) -> Iterator[str]:
    zeros = rules.zeros != "off"
    if zeros:
        yield _("A zero is a round in which an opponent takes nothing. A failed bid is never a zero.")
    if not rules.barrel:
        return
    if zeros:
        yield _("Zeros are not counted on the barrel. The earlier count is kept.")
    yield _("An opponent on the barrel gains nothing, however much they take or are paid.")
    yield _("A bid that is made but too low to win leaves the player on the barrel.")
    if not rules.barrel_rounds:
        return
    yield _(
        "The round of arrival uses none of the three. Every later round does, whoever bids or concedes. "
        "A redeal or an adjustment does not."
    )
    if rules.barrel_failed_bid == "fall":
        yield _("A bid failed in the third round costs the bid, with no penalty on top.")
    yield _("A player who comes back to the barrel has three new rounds.")
    if players == 4:
        yield _("The dealer, who sits out, uses no round on the barrel.")
