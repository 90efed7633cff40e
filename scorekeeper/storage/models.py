"""The database's tables. A change here needs a migration. Times are seconds since 1970, UTC."""

import hashlib
import secrets
import time
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING, Annotated

from sqlalchemy import BigInteger, ColumnElement, ForeignKey, Index, Text, UniqueConstraint, false, text
from sqlalchemy.orm import Mapped, WriteOnlyMapped, mapped_column, relationship

from scorekeeper.chronicle.story import VerdictKind
from scorekeeper.scoring import Game, Sheet
from scorekeeper.scoring.draft import Draft, is_possible
from scorekeeper.tournament.facts import Tournament

from .db.connection import Base, Damaged, db
from .db.game_text import GameText
from .db.types import ACTION, DRAFT, LEAVERS, OUTCOME, PATCH, REPORT, TOURNAMENT, TUPLE, Outcome, Report
from .games.patch import Action, Patch

# A type checker cannot see through `db.Model`, which is made at run time.
if TYPE_CHECKING:
    Model = Base
else:
    Model = db.Model

PLAYING, WON, ENDED, CONTINUED = "playing", "won", "ended", "continued"

Time = Annotated[int, mapped_column(BigInteger)]
Count = Annotated[int, mapped_column(server_default="0")]


def now() -> int:
    return int(time.time())


def moment(seconds: int) -> datetime:
    """Return a stored time as a datetime. On Windows, `datetime.fromtimestamp` fails before 1970."""
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def noon(day: date) -> int:
    """Return the time that is stored for a date with no time of day: noon UTC."""
    return int(datetime(day.year, day.month, day.day, 12, tzinfo=UTC).timestamp())


def new_key() -> str:
    """Return 128 random bits, in 22 characters."""
    return secrets.token_urlsafe(16)


def new_stamp() -> str:
    """Return a new stamp, which marks a row's pages as changed. It is random, so a restore cannot repeat one."""
    return secrets.token_hex(8)


def short_hash(facts: str) -> str:
    """Return a hash by which to notice that any of these facts has changed."""
    return hashlib.sha256(facts.encode()).hexdigest()[:16]


class Server(Model):
    """The server's own settings. It has one row."""

    __tablename__ = "server"

    id: Mapped[int] = mapped_column(primary_key=True)
    owner_key: Mapped[str]
    rebuild_due: Mapped[bool] = mapped_column(server_default=false())  # A migration has added something derived.
    uid: Mapped[str] = mapped_column(server_default="")  # It tells this server's groups from another's, in a file.
    # The keys for https are in no backup. After a restore on another computer, this tells that they are lost.
    made_root: Mapped[bool] = mapped_column(server_default=false())


class ReplacedKey(Model):
    """A key of any kind that was replaced. A restore reads these, so that the key does not come back."""

    __tablename__ = "replaced_keys"

    key: Mapped[str] = mapped_column(primary_key=True)
    successor: Mapped[str]


class Group(Model):
    """A group of people and their games. One that is joined to another keeps only its copies of that one's games."""

    __tablename__ = "tables"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True, default=new_key)
    name: Mapped[str] = mapped_column(default="")
    origin: Mapped[str] = mapped_column(index=True)  # A digest of the form that made it, against a double tap.
    created_at: Mapped[Time] = mapped_column(default=now)
    stamp: Mapped[str] = mapped_column(default=new_stamp)  # Renewed when its results change.
    board_key: Mapped[str] = mapped_column(index=True, unique=True, default=new_key, server_default="")
    joined_to: Mapped[int | None]  # The group that has its games now. This one's id and keys lead there.
    staging_for: Mapped[int | None] = mapped_column(index=True, unique=True)
    """It hides the group: an import's id (see `imports.staging`), or a negative number from `backup.restore`."""

    def touch(self) -> None:
        """Renew the stamp, so that the group's cached ratings and open standings are seen to be out of date."""
        self.stamp = new_stamp()


class Player(Model):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("table_id", "example", "name_key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column("table_id", ForeignKey("tables.id"))
    example: Mapped[bool]  # The example game's players are a roster apart.
    name: Mapped[str]
    name_key: Mapped[str]
    merged_into_id: Mapped[int | None] = mapped_column("merged_into", ForeignKey("players.id"))
    last_played: Mapped[Time]

    group: Mapped[Group] = relationship()
    merged_into: Mapped["Player | None"] = relationship(remote_side=id, back_populates="spellings")
    spellings: Mapped[list["Player"]] = relationship(back_populates="merged_into", order_by=id)

    @property
    def person(self) -> "Player":
        """The player that this one has been merged into, through any number of merges, or else this one."""
        player = self
        while player.merged_into:
            player = player.merged_into
        return player


class FormerName(Model):
    """A player's name before it was respelt. Older files still have it."""

    __tablename__ = "former_names"

    group_id: Mapped[int] = mapped_column("table_id", ForeignKey("tables.id"), primary_key=True)
    name_key: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))

    player: Mapped[Player] = relationship()


class EveningName(Model):
    __tablename__ = "evening_names"

    group_id: Mapped[int] = mapped_column("table_id", ForeignKey("tables.id"), primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)
    name: Mapped[str]
    import_id: Mapped[int | None]  # The import that added it, until it is changed here.


HAS_WORDS = text("(title <> '' OR note <> '')")
"""The condition of a partial index. SQLite uses that only for a query with these very words."""


class StoredGame(Model):
    __tablename__ = "games"
    __table_args__ = (
        UniqueConstraint("table_id", "uid"),
        Index(None, "table_id", "deleted", "started_at", "id"),
        Index(None, "table_id", "deleted", "listed_at", "id"),
        Index(None, "table_id", "deleted", "state", "listed_at", "id"),
        Index(None, "table_id", "continues"),
        Index(None, "table_id", "played_at"),
        Index(None, "table_id", "tournament"),
        Index(None, "import_id"),
        Index("ix_games_words", "table_id", "listed_at", sqlite_where=HAS_WORDS, postgresql_where=HAS_WORDS),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column("table_id", ForeignKey("tables.id"))
    code: Mapped[str] = mapped_column(unique=True, default=lambda: secrets.token_hex(6))  # In its address.
    uid: Mapped[str]  # In the game file; copies in other groups share it.
    watch_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    title: Mapped[str]
    example: Mapped[bool]
    deleted: Mapped[bool] = mapped_column(default=False)
    started_at: Mapped[Time]
    changed_at: Mapped[Time]
    played_at: Mapped[Time] = mapped_column(server_default="0")  # Its last round's, or else its start.
    stamp: Mapped[str] = mapped_column(default=new_stamp, onupdate=new_stamp)
    revision: Mapped[int] = mapped_column(default=0)
    undo: Mapped[int | None]  # The revision that Undo takes back.
    redo: Mapped[int | None]  # The undo that Redo takes back.
    state: Mapped[str]  # Derived: playing, won, ended or continued.
    outcome: Mapped[Outcome] = mapped_column(OUTCOME, deferred=True)  # Derived.
    draft: Mapped[Draft | None] = mapped_column(DRAFT)
    facts: Mapped[str]  # Read and written as `text`.
    note: Mapped[str] = mapped_column(server_default="")
    day_only: Mapped[bool] = mapped_column(server_default=false())  # Then `started_at` is that day's `noon`.
    is_result: Mapped[bool] = mapped_column(server_default=false())  # Derived.
    continues: Mapped[str | None]  # The `uid` of the game that it goes on from: see `continuations`.
    carried_seats: Mapped[tuple[int | None, ...] | None] = mapped_column(TUPLE)  # As in `gamefile.Link`.
    import_id: Mapped[int | None]  # The import that added it, until it is changed here.
    # Derived. A game's last part stands for it in lists, with the start of its first. The other parts have neither.
    listed_at: Mapped[Time | None]
    first_id: Mapped[int | None]  # None where it is the only part.
    tournament: Mapped[str | None]  # Derived: the `uid` of the one in which it has a place. See `games.places`.
    # The ids of phones' changes that have no revision of their own, since they came inside a file or another change.
    covered: Mapped[tuple[str, ...]] = mapped_column(TUPLE, default=(), server_default="[]")

    seats: Mapped[list["Seat"]] = relationship(order_by="Seat.seat", cascade="all, delete-orphan")
    group: Mapped[Group] = relationship()
    revisions: WriteOnlyMapped["Revision"] = relationship()
    results: Mapped[list["Result"]] = relationship(cascade="all, delete-orphan")

    _text = GameText("")  # It outlives a transaction, so what was scored before the write lock is not scored under it.

    @property
    def first(self) -> "StoredGame":
        """For a listed game, the part that dates it."""
        return (self.first_id and db.session.get(StoredGame, self.first_id)) or self

    @property
    def taken_back(self) -> bool:
        """Whether it is an empty later part, which reopening the earlier one has deleted and cut loose."""
        return self.deleted and self.continues is None and self.carried_seats is not None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.player.name for seat in self.seats)

    @property
    def text(self) -> GameText:
        if self._text.text != self.facts:
            self._text = GameText(self.facts)
        return self._text

    @text.setter
    def text(self, text: GameText) -> None:
        self.facts, self._text = text.text, text

    @property
    def damaged(self) -> bool:
        return self.text.game is None

    @property
    def game(self) -> Game:
        if self.text.game is None:
            raise Damaged(f"The game {self.code} cannot be read.")
        return replace(self.text.game, players=self.names)

    def move_start(self, started_at: int) -> None:
        """Give the game another start, and move its last round along with it."""
        self.played_at = max(started_at, min(self.played_at + started_at - self.started_at, now()))
        self.started_at = started_at

    def replay(self) -> Sheet:
        return self.text.sheet(self.game.players)

    @property
    def playing(self) -> bool:
        """Whether it takes another round."""
        return self.state == PLAYING and not self.deleted

    @property
    def current_draft(self) -> Draft | None:
        return self.draft if self.draft and self.playing and is_possible(self.draft, self.game) else None


class Seat(Model):
    __tablename__ = "seats"
    __table_args__ = (Index(None, "player_id", "started_at", "game_id"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    entered_as_id: Mapped[int] = mapped_column("entered_as", ForeignKey("players.id"))  # The player before any merge.
    started_at: Mapped[Time]  # Derived: the whole game's, so that one index lists a player's games in order.
    listed_id: Mapped[int | None]  # Derived: the game's last part. Only a player's last seat in a game has it.

    player: Mapped[Player] = relationship(foreign_keys=player_id, lazy="joined", innerjoin=True)
    entered_as: Mapped[Player] = relationship(foreign_keys=entered_as_id)


class Revision(Model):
    """One change to a game's facts. `previous_undo` and `previous_redo` are the game's `undo` and `redo` before it."""

    __tablename__ = "revisions"
    __table_args__ = (UniqueConstraint("game_id", "token"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str]
    action: Mapped[Action] = mapped_column(ACTION)
    made_at: Mapped[Time] = mapped_column(default=now)
    patch: Mapped[Patch] = mapped_column(PATCH)
    previous_undo: Mapped[int | None]
    previous_redo: Mapped[int | None]


class Result(Model):
    """Derived: one for each seat of each game that counts in the statistics."""

    __tablename__ = "results"
    __table_args__ = (
        Index("ix_results_leaderboard", "table_id", "player_id", "started_at", "game_id", "won", "bids", "bids_made"),
        Index(None, "table_id", "best_bid", "started_at", "game_id"),
        Index(None, "table_id", "margin", "started_at", "game_id"),
        Index(None, "table_id", "comeback", "started_at", "game_id"),
        Index(None, "table_id", "costliest_bid", "started_at", "game_id"),
        Index(None, "table_id", "best_round", "started_at", "game_id"),
        Index(None, "table_id", "total", "started_at", "game_id"),
        Index("ix_results_length", "table_id", "won", "from_paper", "played_out", "rounds", "started_at", "game_id"),
        Index("ix_results_places", "table_id", "started_at", "game_id", "side", "player_id", "won", "total", "place"),
    )

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    side: Mapped[Count]  # Partners have the same.
    group_id: Mapped[int] = mapped_column("table_id", ForeignKey("tables.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    started_at: Mapped[Time]
    won: Mapped[int]
    total: Mapped[int | None]
    place: Mapped[int | None]  # Only where a result states places that do not follow from the totals.
    margin: Mapped[int]  # A winner's, where every total is known.
    comeback: Mapped[Count]  # A winner's deepest deficit.
    players: Mapped[Count]  # How many finished the game.
    from_paper: Mapped[bool]
    played_out: Mapped[bool] = mapped_column(server_default=false())  # The winner reached the target.
    verdict: Mapped[VerdictKind | None] = mapped_column(Text)  # With its figure, the game's `chronicle.story.Verdict`.
    verdict_figure: Mapped[Count]
    with_barrel: Mapped[int] = mapped_column(server_default="0")  # 1 if rounds were played under that rule.
    with_zeros: Mapped[int] = mapped_column(server_default="0")

    own_best_bid: Mapped[Count]
    # A record may be set by someone who then left the game. The first seat's row has that figure in place of its own,
    # and here, by the figure's name, the part (counted back from the end) and the seat of whoever set it.
    leavers: Mapped[dict[str, list[int]] | None] = mapped_column(LEAVERS)

    # The rest is the seat's `chronicle.game_figures.tally`.
    best_bid: Mapped[int]
    costliest_bid: Mapped[Count]
    best_round: Mapped[Count]
    rounds: Mapped[int]
    rounds_played: Mapped[Count]
    card_rounds: Mapped[Count]
    card_marriages: Mapped[Count]
    card_bids_made: Mapped[Count]
    spare: Mapped[Count]
    zero_rounds: Mapped[Count]
    bid_points: Mapped[Count]
    bids: Mapped[int]
    bids_made: Mapped[int]
    concessions: Mapped[int]
    zeros: Mapped[int]
    barrels_won: Mapped[int]
    barrels_lost: Mapped[int]
    hearts: Mapped[int]
    diamonds: Mapped[int]
    clubs: Mapped[int]
    spades: Mapped[int]
    aces: Mapped[int]
    bids_low: Mapped[int]
    bids_middle: Mapped[int]
    bids_high: Mapped[int]
    bids_top: Mapped[int]
    bids_made_low: Mapped[int]
    bids_made_middle: Mapped[int]
    bids_made_high: Mapped[int]
    bids_made_top: Mapped[int]


class StoredTournament(Model):
    __tablename__ = "tournaments"
    __table_args__ = (UniqueConstraint("table_id", "uid"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column("table_id", ForeignKey("tables.id"))
    code: Mapped[str] = mapped_column(unique=True, default=lambda: secrets.token_hex(6))  # In its address.
    uid: Mapped[str]  # In the game file; copies in other groups share it.
    hall_key: Mapped[str] = mapped_column(unique=True, default=new_key)
    cards_secret: Mapped[str] = mapped_column(default=new_key)  # It signs the key on each table's card.
    facts: Mapped[Tournament] = mapped_column(TOURNAMENT, deferred=True)  # Each name is a player's id: see `entrants`.
    title: Mapped[str]  # Derived.
    begun: Mapped[int]  # Derived.
    finished: Mapped[bool]  # Derived.
    deleted: Mapped[bool] = mapped_column(default=False)
    version: Mapped[str]  # The token of its last change.
    created_at: Mapped[Time]
    changed_at: Mapped[Time]
    import_id: Mapped[int | None]  # The import that added it, until it is changed here.

    group: Mapped[Group] = relationship()

    def take(self, tournament: Tournament, version: str, changed_at: int) -> None:
        self.facts, self.version, self.changed_at, self.import_id = tournament, version, changed_at, None
        self.title, self.begun, self.finished = tournament.title, tournament.begun, tournament.finished

    @property
    def has_game(self) -> ColumnElement[bool]:
        """The condition for its games, with all their parts."""
        return (StoredGame.group_id == self.group_id) & (StoredGame.tournament == self.uid)


class Replacement(Model):
    """A file's or a joined group's version of a game that is here already, waiting for the choice between the two."""

    __tablename__ = "offers"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    file: Mapped[str] = mapped_column(deferred=True)  # A game file with that one game.
    import_id: Mapped[int | None]  # None for a joined group's.
    revision: Mapped[int | None]  # The game's, when the file was compared with it.

    stored: Mapped[StoredGame] = relationship()


class Import(Model):
    """One file's import, from its preview until it is undone: see `imports.jobs`."""

    __tablename__ = "imports"

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column("table_id", ForeignKey("tables.id"), index=True)
    code: Mapped[str] = mapped_column(unique=True, default=lambda: secrets.token_hex(6))  # In its address.
    token: Mapped[str]  # Of the form and the content, so that a double tap makes one import.
    name: Mapped[str]  # The file's; empty for pasted rows.
    content: Mapped[bytes | None] = mapped_column(deferred=True)  # While it has a preview.
    state: Mapped[str] = mapped_column(index=True)
    changed_at: Mapped[Time] = mapped_column(default=now, onupdate=now)
    report: Mapped[Report] = mapped_column(REPORT, default=Report)
    error: Mapped[str] = mapped_column(default="")  # In the language of whoever started it.
