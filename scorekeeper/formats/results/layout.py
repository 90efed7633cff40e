"""How a table is to be read. The guess fills it in, and the reader's answers change it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import N_

from ..cells.headings import NO_RESULTS


class Role(StrEnum):
    """What a column holds. The nth score, place or winner's mark belongs to the nth name or player."""

    DATE = "date"
    PLAYER = "player"
    """The totals of the player in its heading."""
    NAME = "name"
    SCORE = "score"
    WINNER = "winner"
    PLACE = "place"
    GAME = "game"
    """A game's number, its table's, or the title of what was played."""
    NOTE = "note"
    LEFT_OUT = "left-out"


class Rows(StrEnum):
    """What a row is."""

    GAMES = "games"
    PLAYERS = "players"
    ROUNDS = "rounds"
    TOTALS = "totals"
    PLACES = "places"
    COLUMNS = "columns"
    """A row is a player, and each column of totals is a game, with its date or title for a heading."""


ROLE_LABELS = {
    Role.DATE: N_("Date"),
    Role.PLAYER: N_("Player"),
    Role.NAME: N_("Name"),
    Role.SCORE: N_("Score"),
    Role.WINNER: N_("Winner"),
    Role.PLACE: N_("Place"),
    Role.GAME: N_("Game"),
    Role.NOTE: N_("Note"),
    Role.LEFT_OUT: N_("Leave out"),
}
ROWS_LABELS = {
    Rows.GAMES: N_("Each row is a game"),
    Rows.PLAYERS: N_("Each row is one player's result"),
    Rows.ROUNDS: N_("Each row has a round's scores"),
    Rows.TOTALS: N_("The rows are running totals"),
    Rows.PLACES: N_("Each row has a game's places"),
    Rows.COLUMNS: N_("Each column is a game"),
}
READ, SKIP = "read", "skip"
SHEET_LABELS = {READ: N_("Read it"), SKIP: N_("Leave out")}
ABSENT, WRITTEN = "absent", "as-written"
WORD_LABELS = {WRITTEN: N_("A mistake"), ABSENT: N_("Did not play")}
ZERO_LABELS = {WRITTEN: N_("A total of 0"), ABSENT: N_("Did not play")}


@dataclass(frozen=True)
class Layout:
    roles: Mapping[int, Role]
    """By column, from left to right."""
    rows: Rows = Rows.GAMES
    year: int | None = None
    """For dates that have none, and for games with no date."""
    overrides_year: bool = False
    """The year is also for dates that have another."""
    day: date | None = None
    """For games with no date, if the sheet is named after a day."""
    words: str = WRITTEN
    zeros: str = WRITTEN
    """What a word, and a 0, mean in a player's column."""
    date_order: str | None = None
    """For dates such as 03/04/2026. If it is None, the other dates settle it, or else the reader is asked."""

    def having(self, *roles: Role) -> list[int]:
        return [column for column, role in self.roles.items() if role in roles]

    def check(self) -> None:
        """Refuse roles that cannot give a game."""
        players, names, scores = (len(self.having(role)) for role in (Role.PLAYER, Role.NAME, Role.SCORE))
        if self.rows is Rows.COLUMNS:
            if names != 1 or not players:
                raise Refusal(
                    "If each column is a game, choose Name for the column of names, and Player for each game."
                )
            return
        if players and names:
            raise Refusal("Names come either from the headings or from columns of names. Leave out one kind.")
        if scores > names:
            raise Refusal("Each column of scores needs a column of names.")
        if players < 2 and not names:
            raise Refusal(NO_RESULTS)
