"""A set of rules in a few plain sentences, for the new-game page."""

from collections.abc import Iterator

from scorekeeper.scoring import Rules
from scorekeeper.scoring.rules import SETTINGS
from scorekeeper.scoring.setting import PENALTY, Setting, Value

from ...common.i18n import _, say
from ..sheet.reference import When, holds, in_effect

_IN_SENTENCES = ("target", "round_limit", "barrel", "barrel_rounds", "lock", "zeros", "zeros_limit")


def brief(setting: Setting, value: Value) -> str:
    """Return a setting and its value in a few words, or nothing for a rule that is not played."""
    title = _(setting.title)
    return "" if setting.choices[value].off else f"{title}." if value is True else f"{title}: {label(setting, value)}."


def label(setting: Setting, value: Value) -> str:
    return _("no") if value is False else say(setting.label(value))


def lines(round_limit: int) -> Iterator[tuple[str, When]]:
    """Yield every sentence that any rules could need, with its condition. Whatever else is not classic comes last."""
    yield _("First to 1000."), {"target": [1000]}
    yield _("First past 1000."), {"target": [1001]}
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
            yield brief(setting, value), in_effect(name, value)


def in_words(rules: Rules) -> str:
    """Return the rules in a few sentences, as they apply to three players."""
    return " ".join(text for text, when in lines(rules.round_limit) if holds(when, rules, 3))
