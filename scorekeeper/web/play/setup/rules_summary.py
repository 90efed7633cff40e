"""A set of rules in a few plain sentences, for the new-game page and the rules page."""

from collections.abc import Iterator

from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.rules import SETTINGS
from scorekeeper.scoring.setting import PENALTY, Setting, Value

from ...common.i18n import _, say
from ..sheet.reference import When, in_effect

DESCRIPTIONS = {
    "classic": N_(
        "The first to 1000 wins. At 880 you sit on the barrel, and have three rounds to win with a bid of your own. "
        "Every third zero costs 120."
    ),
    "polish": N_(
        "The first to 1000 wins. Bids and scores go in tens. From 800 you gain only by your own bids. "
        "Zeros cost nothing, and your first bomb is free."
    ),
    "russian": N_(
        "The first to 1000 wins, but only from the barrel at 880, within three rounds. It holds one player. "
        "A third fall, or exactly 555, sends you back to 0. Four aces are worth 200. "
        "Every third zero costs 120, and conceding costs the bid."
    ),
}
_IN_SENTENCES = ("target", "round_limit", "barrel", "barrel_rounds", "lock", "zeros", "zeros_limit")


def brief(setting: Setting, value: Value) -> str:
    """Return a setting and its value in a few words, or nothing for a rule that is not played."""
    title = _(setting.title)
    return "" if setting.choices[value].off else f"{title}." if value is True else f"{title}: {label(setting, value)}."


def label(setting: Setting, value: Value) -> str:
    return _("no") if value is False else say(setting.label(value))


def lines(round_limit: int) -> Iterator[tuple[str, When]]:
    """Yield every sentence that any rules could need, with its condition."""
    for name, description in DESCRIPTIONS.items():
        yield _(description), {"preset": [name]}
    for text, when in _house_rules(round_limit):
        yield text, when | {"preset": [None]}


def _house_rules(round_limit: int) -> Iterator[tuple[str, When]]:
    """Whatever else is not classic comes last."""
    for target in SETTINGS["target"].choices:
        yield say(SETTINGS["target"].sentence(target)), {"target": [target]}
    limit = SETTINGS["round_limit"]
    yield say(limit.sentence(round_limit or 1)), {"round_limit": [each for each in limit.choices if each]}
    for total in filter(None, SETTINGS["barrel"].choices):
        timed = _("At %(total)s you are on the barrel, with three rounds to bid for the win.", total=total)
        yield timed, {"barrel": [total], "barrel_rounds": [3]}
        untimed = _("At %(total)s you are on the barrel, and must bid for the win.", total=total)
        yield untimed, {"barrel": [total], "barrel_rounds": [0]}
    for total in filter(None, SETTINGS["lock"].choices):
        yield say(SETTINGS["lock"].sentence(total)), {"lock": [total]}
    for zeros in SETTINGS["zeros_limit"].choices:
        yield say(SETTINGS["zeros_limit"].sentence(zeros)), {"zeros": ["total"], "zeros_limit": [zeros]}
        in_a_row = _("%(value)s zeros in a row cost %(penalty)s.", value=zeros, penalty=PENALTY)
        yield in_a_row, {"zeros": ["in-a-row"], "zeros_limit": [zeros]}
    for name, setting in SETTINGS.items():
        for value in [] if name in _IN_SENTENCES else [*setting.choices][1:]:
            yield say(setting.sentence(value)), in_effect(name, value)
