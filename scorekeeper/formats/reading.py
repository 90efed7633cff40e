"""What reading a file gives: its games, what is left out, and what must be asked first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import NamedTuple

from scorekeeper.chronicle import elo
from scorekeeper.gamefile import Record
from scorekeeper.scoring import Game, Refusal, Rules
from scorekeeper.scoring.game import check_game
from scorekeeper.scoring.refusal import N_, Text
from scorekeeper.scoring.seating import Seating
from scorekeeper.scoring.sheet import highest
from scorekeeper.scoring.text import MAX_TITLE, clean_name, clean_note, clean_text, name_key

Answers = Mapping[str, str]
"""What the reader has said, by the name of its field in the preview. `answers` names those about one table."""

QUESTIONS = ("game", "dates", "rows", "undated", "bad-rows", "odd-games", "charset", "pairs")
"""The answers that hold for a whole file. Each is also a flag of `scorekeeper score`."""

SPLIT, KEEP = "split", "keep"
"""The answers to "pairs". With none, a name is kept as it is written."""

NOT_A_GAME = N_("A game needs two, three or four players, and this has %(count)s.")
NO_TOTALS = N_("It has no totals.")
NOT_A_DATE = N_("%(value)s is not a date such as 2026-03-14.")
_CLASSIC = Rules()


class Question(Refusal):
    def __init__(self, name: str, text: Text, choices: Mapping[str, Text], details: Sequence[Refusal] = ()) -> None:
        super().__init__(text.message, **text.values)
        self.name, self.choices, self.details = name, choices, details


class Doubt(NamedTuple):
    text: Text
    odd: bool = False
    """The game may be no game of 1000 at all, or wrongly read, so the reader is asked whether to import it."""


@dataclass(eq=False)
class Found:
    """A game in a file."""

    record: Record
    places: list[Text]
    """Where it is, such as its sheet and its row."""
    doubts: list[Doubt]
    marked: bool = False
    """The file says who won."""
    rounds: int = 0
    """How many rounds its totals were worked out from."""

    @property
    def facts(self) -> object:
        """What two readings must agree on, to give the same game."""
        game = self.record.game
        return self.record.started_at, game.players, game.totals, game.winners, game.places

    @property
    def day_and_totals(self) -> object:
        """What is the same when a file has this game twice, in any order of players."""
        game = self.record.game
        return self.record.started_at, frozenset(zip(map(name_key, game.side_names), game.totals or (), strict=True))

    def remark(self, text: Text) -> Refusal:
        return text.at(*self.places)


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
        for name, question in other.questions.items():
            self.questions.setdefault(name, question)


class Side(NamedTuple):
    """What a file says of one player or pair."""

    total: int | None
    won: bool = False
    place: int | None = None


def result(names: Sequence[str], sides: Sequence[Side], day: date | None, title: str = "", note: str = "") -> Record:
    """Two sides for four names are pairs. Winners and places are kept unless the totals imply them."""
    totals = tuple(side.total for side in sides)
    leaders = () if None in totals else highest([total or 0 for total in totals])
    winners = [at for at, side in enumerate(sides) if side.won] or [at for at, s in enumerate(sides) if s.place == 1]
    places, pairs = _places(sides, winners) if winners else (), len(names) != len(sides)
    named = Seating(len(names), pairs).with_partners(winners) if places or tuple(winners) != leaders else ()
    players = tuple(map(clean_name, names))
    game = Game(players=players, rules=_CLASSIC, totals=totals, winners=named, places=places, pairs=pairs)
    check_game(game)
    return Record(
        game=game,
        started_at=datetime(day.year, day.month, day.day, tzinfo=UTC) if day else None,
        day_only=day is not None,
        title=clean_text(title, MAX_TITLE),
        note=clean_note(note),
    )


def _places(sides: Sequence[Side], winners: Sequence[int]) -> tuple[int, ...]:
    """Return the places that are stated, unless they are those that the totals give. A side with none comes last."""
    stated = [side.place for side in sides]
    implied = elo.places(elo.finishes_of(winners, [side.total for side in sides]))
    order = [(0,) if at in winners else (1, s.place) if s.place else (2, -(s.total or 0)) for at, s in enumerate(sides)]
    places = [1 + sum(other < own for other in order) for own in order]
    return tuple(places) if any((place or 0) > 1 for place in stated) and implied not in (stated, places) else ()
