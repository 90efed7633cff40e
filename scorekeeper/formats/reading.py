"""What reading a file gives, and what it may have to ask first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from ..gamefile import Record
from ..scoring import Game, Refusal
from ..scoring.game import check_game
from ..scoring.refusal import N_, Text
from ..scoring.sheet import highest
from ..scoring.text import clean_name, clean_note

Answers = Mapping[str, str]
"""By each question's name, which is also its flag in `scorekeeper score` and its field in the preview."""

QUESTIONS = ("game", "dates", "rows", "undated", "bad-rows")


@dataclass
class Reading:
    records: list[Record]
    skipped: list[Refusal] = field(default_factory=list)
    """Each names a row, a column or a play, and why it is left out."""


class Question(Refusal):
    def __init__(self, name: str, text: Text, choices: Mapping[str, Text], details: Sequence[Refusal] = ()) -> None:
        super().__init__(text.message, **text.values)
        self.name, self.choices, self.details = name, choices, details


def answer(answers: Answers, question: Question) -> str:
    if answers.get(question.name) not in question.choices:
        raise question
    return answers[question.name]


def skip_or_ask(faults: Sequence[Refusal], answers: Answers) -> None:
    """What cannot be read is left out only if the reader says so."""
    if faults:
        text = Text("Correct the file and choose it again, or leave out the games that cannot be read.")
        answer(answers, Question("bad-rows", text, {"skip": Text("Leave them out")}, faults))


def result(
    names: Sequence[str], totals: Sequence[int | None], winners: Sequence[int], day: date | None, note: str
) -> Record:
    known = [total for total in totals if total is not None]
    plain = len(known) == len(totals) and tuple(winners) == highest(known)
    game = Game(players=tuple(map(clean_name, names)), totals=tuple(totals), winners=() if plain else tuple(winners))
    check_game(game)
    return Record(
        game=game,
        started_at=datetime(day.year, day.month, day.day, tzinfo=UTC) if day else None,
        day_only=day is not None,
        note=clean_note(note),
    )


NOT_A_GAME = N_("A game needs two, three or four players, and this has %(count)s.")
