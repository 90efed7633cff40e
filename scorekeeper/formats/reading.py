"""What reading a file gives: its games, what is left out, and what must be asked first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from scorekeeper.gamefile import Record
from scorekeeper.scoring import Game, Refusal
from scorekeeper.scoring.game import check_game
from scorekeeper.scoring.refusal import N_, Text
from scorekeeper.scoring.sheet import highest
from scorekeeper.scoring.text import clean_name, clean_note

Answers = Mapping[str, str]
"""What the reader has said, by the name of its field in the preview. `answers` names those about one table."""

QUESTIONS = ("game", "dates", "rows", "undated", "bad-rows", "odd-games", "charset", "pairs")
"""The answers that hold for a whole file. Each is also a flag of `scorekeeper score`."""

SPLIT, KEEP = "split", "keep"
"""The answers to "pairs". With none, a name is kept as it is written."""

NOT_A_GAME = N_("A game needs two, three or four players, and this has %(count)s.")
NO_TOTALS = N_("It has no totals.")
NOT_A_DATE = N_("%(value)s is not a date such as 2026-03-14.")


class Question(Refusal):
    def __init__(self, name: str, text: Text, choices: Mapping[str, Text], details: Sequence[Refusal] = ()) -> None:
        super().__init__(text.message, **text.values)
        self.name, self.choices, self.details = name, choices, details


class Doubt(NamedTuple):
    text: Text
    odd: bool = False
    """The game may be no game of 1000 at all, or wrongly read, so the reader is asked whether to import it."""


@dataclass
class Found:
    """A game in a file."""

    record: Record
    places: list[Text]
    """Where it is, such as its sheet and its row."""
    doubts: list[Doubt]
    marked: bool = False
    """The file says who won."""
    rows: Sequence[int] = ()
    """The numbers of its rows in a sheet."""

    def remark(self, text: Text) -> Refusal:
        """Return the text with the game's place in front."""
        remark = Refusal(text.message, **text.values)
        remark.places = list(self.places)
        return remark


@dataclass
class Findings:
    """What a file holds, or one table in it. While a question is open, the rest is provisional."""

    answers: Answers
    games: list[Found] = field(default_factory=list)
    skipped: list[Refusal] = field(default_factory=list)
    """What is no game."""
    faults: list[Refusal] = field(default_factory=list)
    """The games that cannot be read."""
    questions: dict[str, Question] = field(default_factory=dict)
    pair_names: list[str] = field(default_factory=list)
    """The names such as "Ola + Piet" in games between two of them, whether or not they are read as two people."""

    def ask(self, question: Question, meanwhile: str) -> str:
        """Return the reader's answer. If there is none, keep the question open, and go on with `meanwhile`."""
        if self.answers.get(question.name) in question.choices:
            return self.answers[question.name]
        self.questions.setdefault(question.name, question)
        return meanwhile

    def take(self, other: "Findings", places: Sequence[Text]) -> None:
        """Add the findings of a part of the file, which is at `places`."""
        for remark in (*other.skipped, *other.faults, *other.questions.values()):
            remark.places[:0] = places
        for game in other.games:
            game.places[:0] = places
        self.games += other.games
        self.skipped += other.skipped
        self.faults += other.faults
        self.pair_names += other.pair_names
        for name, question in other.questions.items():
            self.questions.setdefault(name, question)


def result(
    names: Sequence[str], totals: Sequence[int | None], winners: Sequence[int], day: date | None, note: str
) -> Record:
    """`totals` and `winners` are by side. With two totals for four names, the game was in pairs."""
    known = [total for total in totals if total is not None]
    plain = len(known) == len(totals) and tuple(winners) == highest(known)
    game = Game(players=tuple(map(clean_name, names)), totals=tuple(totals), pairs=len(names) != len(totals))
    game = game if plain else replace(game, winners=game.seating.with_partners(winners))
    check_game(game)
    return Record(
        game=game,
        started_at=datetime(day.year, day.month, day.day, tzinfo=UTC) if day else None,
        day_only=day is not None,
        note=clean_note(note),
    )
