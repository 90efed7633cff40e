"""Everything that can be done to a game, a class for each kind. `effects` says what each does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from scorekeeper.gamefile import PhoneIds, Record
from scorekeeper.scoring import Game, Round, Rules, Start
from scorekeeper.scoring.continuation import NewSeat

from .conflicts import Ticket
from .details import Date
from .metadata import Metadata
from .patch import Action


@dataclass(frozen=True)
class _Change:
    ticket: Ticket
    action: ClassVar[Action]
    """What its revision is called."""


@dataclass(frozen=True)
class AddRound(_Change):
    action = Action.RECORD
    round: Round


@dataclass(frozen=True)
class InsertRound(_Change):
    action = Action.INSERT
    round: Round
    before: str | None
    """An entry's id, or None for the end of the sheet."""


@dataclass(frozen=True)
class CorrectRound(_Change):
    action = Action.EDIT
    round: Round
    entry: str


@dataclass(frozen=True)
class RemoveRound(_Change):
    action = Action.REMOVE
    entry: str


@dataclass(frozen=True)
class NoteRound(_Change):
    action = Action.NOTE
    entry: str
    note: str


@dataclass(frozen=True)
class Reseat(_Change):
    """A game that has not begun gets these players, in these seats."""

    action = Action.PLAYERS
    players: Sequence[str]
    pairs: bool
    dealer: int


@dataclass(frozen=True)
class SetDealer(_Change):
    action = Action.DEALER
    dealer: int


@dataclass(frozen=True)
class SetRules(_Change):
    action = Action.RULES
    rules: Rules
    rounds_before: int | None = None
    """The rounds played on paper, if the new rules made it necessary to ask."""


@dataclass(frozen=True)
class SetStart(_Change):
    action = Action.START
    start: Sequence[Start]
    rounds_before: int | None = None


@dataclass(frozen=True)
class End(_Change):
    action = Action.END
    highest_wins: bool


@dataclass(frozen=True)
class Reopen(_Change):
    action = Action.REOPEN


@dataclass(frozen=True)
class Continue(_Change):
    action = Action.CONTINUE
    places: Sequence[NewSeat] = ()
    """Of the later part. A phone names none, and sends that part itself."""
    dealer: int = 0
    """Which of those places deals first."""


@dataclass(frozen=True)
class SetTitle(_Change):
    action = Action.TITLE
    title: str
    undoable: bool = True
    """Undo passes over a title that follows its tournament's."""


@dataclass(frozen=True)
class SetDateAndNote(_Change):
    action = Action.DETAILS
    date: Date
    """This part's. The other parts move along with it."""
    note: str


@dataclass(frozen=True)
class GiveSeat(_Change):
    """Another person takes a seat, with its rounds."""

    action = Action.SEAT
    seat: int
    name: str
    by_tournament: bool = False
    """It is one step of a tournament's correction, which sees to the other tables. Undo passes over it."""


@dataclass(frozen=True)
class Respell(_Change):
    """The player in a seat is spelt differently, in every game."""

    action = Action.SPELLING
    seat: int
    name: str


@dataclass(frozen=True)
class Delete(_Change):
    action = Action.DELETE


@dataclass(frozen=True)
class Restore(_Change):
    action = Action.RESTORE


@dataclass(frozen=True)
class MakePairs(_Change):
    """Each of a game's two totals goes to two people."""

    action = Action.PAIRS
    names: Sequence[str]


@dataclass(frozen=True)
class CorrectResult(_Change):
    action = Action.RESULT
    record: Record


@dataclass(frozen=True)
class HandIn(_Change):
    """A tournament table's totals from paper take the place of whatever its game holds."""

    action = Action.RESULT
    totals: Sequence[int | None]
    """None for a player who left before the end, and so has no part in the result."""


@dataclass(frozen=True)
class TakeFile(_Change):
    action = Action.IMPORT
    game: Game
    metadata: Metadata
    phone: PhoneIds | None
    import_id: int | None


@dataclass(frozen=True)
class TakeCopy(_Change):
    """A phone's merge that no other kind can express."""

    action = Action.COPY
    game: Game
    details: Metadata


@dataclass(frozen=True)
class Undo(_Change):
    action = Action.UNDO


@dataclass(frozen=True)
class Redo(_Change):
    action = Action.REDO


Change = (
    AddRound
    | InsertRound
    | CorrectRound
    | RemoveRound
    | NoteRound
    | Reseat
    | SetDealer
    | SetRules
    | SetStart
    | End
    | Reopen
    | Continue
    | SetTitle
    | SetDateAndNote
    | GiveSeat
    | Respell
    | Delete
    | Restore
    | MakePairs
    | CorrectResult
    | HandIn
    | TakeFile
    | TakeCopy
    | Undo
    | Redo
)
