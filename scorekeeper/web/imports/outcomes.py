"""What a file gives under each answer to a question, for the preview and for the command."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.formats import checks
from scorekeeper.formats.previews import preview
from scorekeeper.formats.reading import Answers, Found, Question
from scorekeeper.formats.source import Source
from scorekeeper.scoring.refusal import Refusal, Text

MOST_CELLS = 100_000
"""Each answer reads the whole file again, so a larger file's questions come without what they give."""


class Gives(NamedTuple):
    games: int
    verdict: Text
    example: Found | None
    """The first game that not every answer gives."""


def of_question(source: Source, answers: Answers, question: Question) -> dict[str, Gives]:
    if source.export or sum(len(line.cells) for sheet in source.sheets for line in sheet.lines) > MOST_CELLS:
        return {}
    given: dict[str, list[Found]] = {}
    for value in question.choices:
        with suppress(Refusal):
            given[value] = preview(source, {**answers, question.name: value}).games
    seen = Counter(facts for games in given.values() for facts in {game.facts for game in games})
    shared = {facts for facts, count in seen.items() if 1 < count == len(given)}
    return {
        value: Gives(len(games), _verdict(games), next((game for game in games if game.facts not in shared), None))
        for value, games in given.items()
    }


def _verdict(games: Sequence[Found]) -> Text:
    totals = [game.record.game.totals or () for game in games]
    won = sum(any(map(checks.is_a_win, each)) for each in totals)
    if all(None in each for each in totals):
        return Text("without all the totals")
    if 2 * sum(sum(map(checks.is_a_win, each)) > 1 for each in totals) > len(games):
        return Text("with more than one player at 1000")
    if won in (0, len(games)):
        return Text("won with 1000 or more") if won else Text("and nobody ends near 1000")
    return Text("%(count)s of them won with 1000 or more", count=won)
