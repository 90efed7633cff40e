"""How a table is to be read. The check of its readings chooses it, and the reader's answers change it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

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


ROUND_BY_ROUND = (Rows.ROUNDS, Rows.TOTALS)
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
    Rows.GAMES: N_("A game"),
    Rows.PLAYERS: N_("One player's result"),
    Rows.ROUNDS: N_("A round's scores"),
    Rows.TOTALS: N_("The totals after a round"),
    Rows.PLACES: N_("A game's places, from the first"),
    Rows.COLUMNS: N_("A player, with a column for each game"),
}
READ, SKIP = "read", "skip"
SHEET_LABELS = {READ: N_("Read it"), SKIP: N_("Leave out")}
ABSENT, WRITTEN = "absent", "as-written"


@dataclass(frozen=True)
class Layout:
    roles: Mapping[int, Role]
    """By column, from left to right. Any other column is left out."""
    rows: Rows = Rows.GAMES
    year: str | None = None
    """The year that the reader gave, or a season such as 2023/24."""
    words: str = WRITTEN
    zeros: str = WRITTEN
    """What a word, and a 0, mean in a player's column."""
    date_order: str | None = None
    """For dates such as 03/04/2026. If it is None, the other dates settle it, or else the reader is asked."""
    ours: bool = False
    """It is our own workbook's sheet of results. Its first note is the title, and it says which games are in pairs."""

    def role(self, column: int) -> Role:
        return self.roles.get(column, Role.LEFT_OUT)

    def having(self, *roles: Role) -> list[int]:
        return [column for column, role in self.roles.items() if role in roles]

    @property
    def fault(self) -> str | None:
        """Why these roles cannot give a game, if they cannot."""
        players, names, scores = (len(self.having(role)) for role in (Role.PLAYER, Role.NAME, Role.SCORE))
        if self.rows is Rows.COLUMNS:
            message = N_("If each column is a game, choose Name for the column of names, and Player for each game.")
            return message if names != 1 or not players else None
        if players and names:
            return N_("Names come either from the headings or from columns of names. Leave out one kind.")
        if scores > names and not (names == 1 and self.rows in ROUND_BY_ROUND):
            return N_("Each column of scores needs a column of names.")
        return NO_RESULTS if players < 2 and not names else None
