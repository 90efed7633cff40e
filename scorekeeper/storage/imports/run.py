"""Runs an import: adds a file's new games to a group, and stores a `Replacement` for each known game that differs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import zip_longest
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import aliased

from scorekeeper.gamefile import Record
from scorekeeper.gamefile.tournament_records import TournamentRecord
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import Text
from scorekeeper.scoring.text import name_key

from .. import evening_names, players, turns
from ..db.connection import OUTAGES, db
from ..games import continuations, derived, games
from ..games.games import NewGame
from ..models import Group, Import, StoredGame
from ..players import Roster
from ..tournaments import tournaments, transfer
from . import jobs, matching, replacements, spellings, staging
from .jobs import DONE, INTERRUPTED, RUNNING
from .matching import Match

GAMES_IN_A_BATCH, ROUNDS_IN_A_BATCH = 250, 2000
OFFERS_IN_A_BATCH = 500
MOST_EXTENDED = 100
"""Games that take a file's added rounds unasked. A phone holds no more than this."""

Numbered = list[tuple[int, Match]]


@dataclass
class Plan:
    """What to import."""

    count: int
    matches: Callable[[Group], Iterable[Match]]
    only_results: bool = False
    """The file can hold no rounds, so it lacks no game that has them."""
    nicknames: Mapping[str, str] = field(default_factory=dict)
    """The player whom the reader chose for some of the file's names."""
    answers: str = ""
    """A hash of all the reader's choices."""
    replaces: bool = False
    """A result that may correct an earlier one takes its place."""
    tournaments: Iterable[TournamentRecord] = ()
    evenings: Mapping[date, str] = field(default_factory=dict)


def run_import(import_id: int, plan: Plan, say: Callable[[Refusal], str]) -> None:
    """Run an import that is marked as running, all or nothing.

    If it fails, the cause is raised, and also stored as `say` words it.
    """
    job = db.session.get_one(Import, import_id)
    try:
        _add_all(job, plan)
    except Exception as error:
        db.session.rollback()
        with suppress(*OUTAGES):
            jobs.fail(job, say(error) if isinstance(error, Refusal) else "")
        raise
    finally:
        with suppress(*OUTAGES):
            jobs.sweep()


def _add_all(job: Import, plan: Plan) -> None:
    running = _Run(job, plan)
    for batch in _batches(plan.matches(running.group)):
        running.compare([match for _, match in batch if match.game_id is not None])
        running.correct([match for _, match in batch if plan.replaces and match.corrects])
        new = [(number, match) for number, match in batch if not (match.game_id or (plan.replaces and match.corrects))]
        running.add(new)
    for record in plan.tournaments:
        running.add_tournament(record)
    running.finish()


def _batches(matches: Iterable[Match]) -> Iterator[Numbered]:
    batch: Numbered = []
    rounds = 0
    for number, match in enumerate(matches, 1):
        batch.append((number, match))
        rounds += len(match.record.game.rounds)
        if len(batch) == GAMES_IN_A_BATCH or rounds >= ROUNDS_IN_A_BATCH:
            yield batch
            batch, rounds = [], 0
    yield batch


class _Run:
    def __init__(self, job: Import, plan: Plan) -> None:
        self.job, self.group, self.report = job, db.session.get_one(Group, job.group_id), replace(job.report)
        self.id, self.group_id, self.plan = job.id, job.group_id, plan
        self.known_players = {player.id: player.name for player in players.known(self.group)}
        self.seated: set[int] = set()
        self.matched: set[int] = set()
        self.compared: set[int] = set()
        self.extended: list[int] = []
        self.corrected: list[int] = []
        self.further: list[TournamentRecord] = []
        self.replacements: list[dict[str, Any]] = []
        self.renames = spellings.RenameFinder()
        self.only_names: dict[int, set[tuple[str, str]]] = {}
        """For each game that differs in nothing else, the file's names and ours that are not the same."""

    @contextmanager
    def _writing(self) -> Iterator[Group]:
        """Open a transaction that also saves the progress, and yield the staging group."""
        with turns.changing(self.job):
            if self.job.state != RUNNING or self.job.group_id != self.group_id:
                raise Refusal(INTERRUPTED)
            yield staging.group_for(self.job)
            self.job.report = replace(self.report)

    def _rosters(self, matches: Iterable[Match]) -> dict[bool, Roster]:
        rosters = {example: Roster(self.group, example) for example in (False, True)}
        rosters[False].load({name for match in matches for name in match.record.game.players})
        return rosters

    def compare(self, matches: list[Match]) -> None:
        """Count the games that are here already, and note those that differ."""
        by_game, rosters = {match.game_id or 0: match for match in matches}, self._rosters(matches)
        for stored in games.by_ids(list(by_game)):
            match = by_game[stored.id]
            self.compared |= {stored.id} if match.by_id else set()
            self.matched.add(stored.id)
            if match.by_id and not stored.deleted and self._differs(stored, match.record, rosters[stored.example]):
                self.replacements.append(replacements.row(stored, match.record, self.id))
                self.report.differing += 1
            else:
                self.report.known += 1
                self.report.known_deleted += stored.deleted

    def correct(self, matches: list[Match]) -> None:
        """Offer results in place of those that they correct, to be taken at the end. What only ours has is kept."""
        by_game = {match.corrects or 0: match.record for match in matches}
        for stored in (each for each in games.by_ids(list(by_game)) if each.is_result):
            record = by_game[stored.id]
            record = replace(record, title=record.title or stored.title, note=record.note or stored.note)
            self.replacements.append(replacements.row(stored, record, self.id))
            self.corrected.append(stored.id)
            self.report.differing += 1
        self.matched.update(by_game)
        self.compared.update(by_game)

    def _differs(self, stored: StoredGame, record: Record, roster: Roster) -> bool:
        """Return whether the versions differ. Note how, since a name may yet turn out to be a player's other one."""
        found = replacements.difference(stored, record, roster)
        theirs = found.game.players
        but_for_names = replace(
            found, metadata={key: value for key, value in found.metadata.items() if key != "players"}
        )
        if not stored.example:
            self.renames.note(stored, theirs, record.changed_at)
        if found and not but_for_names:
            pairs = zip_longest(theirs, stored.names, fillvalue="")
            self.only_names[stored.id] = {(name_key(there), here) for there, here in pairs if there != here}
        if len(self.extended) < MOST_EXTENDED and but_for_names and replacements.only_goes_on(but_for_names):
            self.extended.append(stored.id)
        return bool(found)

    def add(self, batch: Numbered) -> None:
        """Insert new games into the staging group."""
        prepared = [NewGame(match.record, match.uid, self.id) for _, match in batch]  # Scored outside the lock.
        with self._writing() as staged:
            rosters, seated = self._rosters(match for _, match in batch), []
            for (number, match), new in zip(batch, prepared, strict=True):
                roster = rosters[new.example]
                try:
                    entered = roster.seat(roster.respelt(match.record.game.players), new.started_at)
                except Refusal as refusal:
                    raise refusal.within(Text("game %(number)s", number=number)) from None
                self.seated |= {player.person.id for player in entered if not new.example}
                seated.append((new, entered))
            self.report.added += len(games.add(staged, seated))

    def add_tournament(self, record: TournamentRecord) -> None:
        with self._writing() as staged:
            if (ours := tournaments.by_uid(self.group_id, record.id)) is None:
                transfer.stage(record, staged, Roster(self.group), self.id)
            elif transfer.is_further(record, ours):
                self.further.append(record)

    def finish(self) -> None:
        """Move the staged games into their group, in one transaction."""
        self._link_parts()
        self._score_ahead()
        absent = matching.absent(self.group, self.matched, self.plan.count, self.plan.only_results)
        with self._writing() as staged:
            # A phone, or another import, may have brought some of them meanwhile.
            there, links = aliased(StoredGame), staging.split_games(staged, self.group)
            arrived = select(there.id).where(there.group_id == self.group_id, there.uid == StoredGame.uid).exists()
            moved = staging.move(~arrived, staged, self.group, staging.GAMES_MOVED_WHOLE)
            derived.link([*games.by_ids(links)])
            self._merge_names()
            self._offer(self.replacements[:OFFERS_IN_A_BATCH], settled=self.compared)
            self.report.known += self.report.added - moved
            new_players = self.seated - self.known_players.keys() - {each for each, _ in self.report.spellings}
            self.report.added, self.report.new_players = moved, len(new_players) if moved else 0
            self.report.absent = absent
            self.report.tournaments = transfer.unstage(staged, self.group)
            self.report.evenings = evening_names.take(self.group, self.plan.evenings, self.id)
            many = moved > staging.GAMES_MOVED_WHOLE or len(self.replacements) > OFFERS_IN_A_BATCH
            self.report.finishing = many or bool(self.further or self.extended or self.corrected)
            self.job.state, self.job.content = DONE, None
        if self.report.finishing:
            staging.clear(self.id, self.job.group_id)
            self._replace()

    def _offer(self, rows: list[dict[str, Any]], settled: set[int]) -> None:
        # Another import's undo may have removed some of the games that differ.
        ours = select(StoredGame.id).filter_by(group_id=self.job.group_id)
        here = set(db.session.scalars(ours.where(StoredGame.id.in_([each["game_id"] for each in rows]))))
        replacements.offer([each for each in rows if each["game_id"] in here], settled)

    def _replace(self) -> None:
        """Deal with what was here already, in short turns of its own. A game's version that is not taken waits."""
        for first in range(OFFERS_IN_A_BATCH, len(self.replacements), OFFERS_IN_A_BATCH):
            with turns.changing(self.job):
                rows = self.replacements[first : first + OFFERS_IN_A_BATCH] if self.job.state == DONE else []
                self._offer(rows, {each["game_id"] for each in rows})
        for record in self.further:
            with turns.changing(self.job):
                taken = transfer.take_further(db.session.get_one(Group, self.job.group_id), record)
                self.job.report = replace(self.job.report, tournaments=self.job.report.tournaments + taken)
        extended = sum(map(replacements.accept_if_it_goes_on, self.extended))
        corrected = sum(map(replacements.accept_if_it_is_unchanged, self.corrected))
        with turns.changing(self.job):
            report = replace(self.job.report, extended=extended, corrected=corrected, finishing=False)
            self.job.report = replace(report, differing=report.differing - extended - corrected)

    def _score_ahead(self) -> None:
        """Score the games that have parts both in the file and in the group, before the write lock is taken."""
        staged = staging.find(self.id)
        for stored in games.by_ids(staging.split_games(staged, self.group) if staged else []):
            derived.score_ahead(continuations.parts(stored))

    def _merge_names(self) -> None:
        """Merge the nicknames and the renames into their players. A rename is one difference, not one a game."""
        in_new_games = {name for player_id, name in self.known_players.items() if player_id in self.seated}
        chosen = set(map(name_key, self.plan.nicknames))
        known = set(self.known_players.values())
        found = self.renames.renamed(known, in_new_games)
        renames = {name: ours for name, ours in found.items() if name_key(name) not in chosen}
        merged = spellings.merge(self.group, {**self.plan.nicknames, **renames})
        for name, ours in self.renames.merged(known).items():
            with suppress(Refusal):  # The two have a game together, so its difference is asked about.
                merged |= spellings.merge(self.group, {name: ours})
                self.report.merged += 1
        pairs = {(name_key(name), player.name) for name, (_, player) in merged.items()}
        same = {game_id for game_id, names in self.only_names.items() if names <= pairs}
        self.replacements = [each for each in self.replacements if each["game_id"] not in same]
        self.report.spellings = [[spelling.id, player.id] for spelling, player in merged.values()]
        self.report.renames = [merged[name][0].id for name in renames if name in merged]
        self.report.known += len(same)
        self.report.differing -= len(same)
        self.report.renamed = len(self.report.renames)

    def _link_parts(self) -> None:
        """Work out the states and results of the staged games that are parts of one."""
        query = select(StoredGame.id).filter_by(import_id=self.id).where(StoredGame.continues.is_not(None))
        done: set[int] = set()
        for game_id in (each for each in db.session.scalars(query).all() if each not in done):
            parts = continuations.parts(games.by_id(game_id))
            done.update(part.id for part in parts)
            runs = continuations.within_the_limit(parts)
            if runs[1:]:
                with self._writing():
                    continuations.split(parts)
                    self.report.split += 1
            for ids in [[part.id for part in run] for run in runs]:
                derived.score_ahead([*games.by_ids(ids)])
                with self._writing():
                    derived.make_one_game([*games.by_ids(ids)])
