"""The one way to change a game, whether the change comes from a form, a phone's script, a file or a tournament.

A change is worked out and scored before the write lock is taken, so that a large game keeps no other save waiting.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.scoring import Game, Refusal
from scorekeeper.scoring.continuation import carried_again
from scorekeeper.scoring.engine import replay_valid
from scorekeeper.scoring.refusal import N_, Text

from .. import turns
from ..db.connection import db
from ..db.game_text import GameText
from ..models import CONTINUED, PLAYING, StoredGame, new_key
from ..players import Roster
from ..reports import evenings
from . import continuations, derived, details, effects, games, metadata, places, revisions
from .change_kinds import Change, GiveSeat, TakeFile
from .conflicts import Stale, check_allowed, check_change, check_current, check_not_deleted, ticket_for
from .patch import Action, Patch
from .revisions import Steps

_GOES_ON = N_("The players changed after these rounds. To go on from here, undo the later rounds and that change.")


@dataclass(frozen=True)
class Applied:
    """What a change did, and how it left its game. Unlike the models, it stays as it is after the commit."""

    code: str
    revision: int
    action: Action
    patch: Patch
    game: Game
    state: str
    taken_back: Action | None = None
    """For an undo or a redo, the action of the revision that it took back."""


def apply(stored: StoredGame, change: Change) -> Applied | None:
    """Make the change, and commit it. Return None if it leaves the game as it was.

    Raises `Repeat` if it has been made already, `Stale` if its maker saw another revision, and any other `Refusal`.
    """
    prepared = Prepared(stored, change)
    with turns.changing(stored):
        return prepared.write()


def apply_all(stored: StoredGame, changes: Sequence[Change]) -> None:
    """Make all of one form's changes, or none. They share a ticket, which the first that changes anything uses up."""
    prepared, used = Prepared(stored, changes[0]), False
    with turns.changing(stored):
        for change in changes[1:]:
            used = bool(prepared.write()) or used
            ticket = replace(change.ticket, revision=stored.revision, token=new_key()) if used else change.ticket
            prepared = Prepared(stored, replace(change, ticket=ticket))
        prepared.write()


class Prepared:
    """A change that is ready to be written. A caller with more to write in the same turn uses this, as `apply` does."""

    def __init__(self, stored: StoredGame, change: Change) -> None:
        check_change(stored, change.ticket)
        self._stored, self._change, self._parts = stored, change, continuations.parts(stored)
        self._ids, self._seen = [part.id for part in self._parts], [*map(_version, self._parts)]
        effect = effects.of_change(stored, self._parts, change)
        if "deleted" not in effect.details or (effect.details["deleted"] and effect.game != stored.game):
            check_not_deleted(stored)
        old = details.of_game(stored, self._parts)
        self._effect = replace(effect, details={key: new for key, new in effect.details.items() if new != old[key]})
        self._patch = self._whole_patch(old)
        if self._is_due:
            check_allowed(change.ticket, self._patch)
            revisions.check_room(stored, effect.game)
            self._text = GameText.of(effect.game)
            self._carries = self._carried_on()
            self._score_ahead()

    @property
    def _is_due(self) -> bool:
        return bool(self._patch or self._effect.taken_back)

    @property
    def _changes_the_sheet(self) -> bool:
        return bool(self._patch.old or self._patch.new or self._patch.setup.keys() - {details.PATCH_KEY})

    @property
    def _changes_its_place(self) -> bool:
        """Whether it can change the lists, statistics or other parts that the game belongs to."""
        effect = self._effect
        return bool(effect.details.keys() - {"title", "note"} or effect.metadata is not None or effect.dropped_part)

    def _whole_patch(self, old_details: metadata.Metadata) -> Patch:
        stored, effect = self._stored, self._effect
        patch = Patch.between(stored.game, effect.game)
        if effect.details:
            patch.setup[details.PATCH_KEY] = [{key: old_details[key] for key in effect.details}, effect.details]
        if effect.metadata is not None and (patch or effect.metadata):
            old = metadata.of_game(stored)
            patch.setup[metadata.PATCH_KEY] = [{key: old[key] for key in effect.metadata}, effect.metadata]
        return patch

    def _carried_on(self) -> dict[StoredGame, tuple[Patch, GameText]]:
        """Carry a correction of one part into the starting totals of each later one."""
        stored, effect, carries = self._stored, self._effect, {}
        if stored.state != CONTINUED or effect.dropped_part or not self._changes_the_sheet:
            return {}
        before, after = stored.replay(), self._text.sheet((effect.metadata or {}).get("players", stored.names))
        for part in self._parts[self._parts.index(stored) + 1 :]:
            if after.winners or not after.game.ended:
                if effect.taken_back is Action.IMPORT and part.import_id:  # The import's undo removes that part next.
                    break
                raise Refusal(_GOES_ON)
            if part.is_result:
                break
            try:
                game = carried_again(part.game, part.carried_seats or (), before, after)
            except Refusal as refusal:
                raise refusal.within(Text("the later part")) from None
            if not (patch := Patch.between(part.game, game)):
                break
            carries[part] = patch, GameText.sharing_entries(game)
            before, after = replay_valid(part.game), carries[part][1].sheet(part.names)
        return carries

    def _score_ahead(self) -> None:
        stored, effect = self._stored, self._effect
        if not (self._changes_the_sheet or self._changes_its_place):
            return
        names = (effect.details | (effect.metadata or {})).get("players")
        people = Roster(stored.group, stored.example).people(names) if names else stored.names
        changed = {part: derived.PartText.of(part)._replace(text=text) for part, (_, text) in self._carries.items()}
        changed[stored] = derived.PartText(self._text, people, stored.carried_seats)
        derived.score_ahead(self._parts, changed)

    def write(self) -> Applied | None:
        """Write the change, inside a turn of `turns.changing`. The caller commits."""
        stored, change, effect = self._stored, self._change, self._effect
        if [*map(_version, games.by_ids(self._ids) if self._parts[1:] else [stored])] != self._seen:
            check_change(stored, change.ticket)
            raise Stale
        check_current(stored, change.ticket)
        if not self._is_due:
            return None
        was_playing, scoring = stored.playing, places.scoring_in(stored)
        self._write_beside_the_sheet()
        steps = effect.steps or Steps(undo=stored.revision + 1, redo=None)
        revisions.append(stored, change.ticket, change.action, self._patch, self._text, steps)
        revisions.cover(stored, [*change.ticket.covers, *effect.covers])
        for part, (patch, text) in self._carries.items():  # Their Undo skips it.
            revisions.append(part, ticket_for(part), Action.CARRY, patch, text, Steps(part.undo, part.redo))
        self._keep_from_undo_of_import()
        if self._changes_its_place:
            derived.refresh_parts(*self._parts)
        elif self._changes_the_sheet:
            derived.refresh(self._parts, [stored, *self._carries])
        if stored.playing != was_playing or (was_playing and self._changes_its_place):
            # A finished game's page leads to the game that its players are now playing.
            evenings.renew_stamps(stored.group_id, StoredGame.state != PLAYING, StoredGame.id.not_in(self._ids))
        db.session.flush()  # It renews the parts' stamps, on which another change in this turn may rest.
        if not (isinstance(change, TakeFile) or (isinstance(change, GiveSeat) and change.by_tournament)):
            places.check_one_table_each(stored, scoring)
        return Applied(
            stored.code, stored.revision, change.action, self._patch, stored.game, stored.state, effect.taken_back
        )

    def _keep_from_undo_of_import(self) -> None:
        """A changed game stays, with all its parts, when its import is undone. Deleting it is no such change."""
        change = self._change
        if change.action in (Action.DELETE, Action.RESTORE) or self._effect.taken_back is Action.IMPORT:
            return
        for part in self._parts:
            if not (isinstance(change, TakeFile) and change.import_id == part.import_id):
                part.import_id = None

    def _write_beside_the_sheet(self) -> None:
        stored, effect = self._stored, self._effect
        details.apply(stored, self._parts, effect.details)
        if effect.metadata is not None:
            metadata.apply(stored, effect.metadata)
            stored.draft = None
        if effect.new_part:
            games.create(stored.group, effect.new_part, self._change.ticket.token)
        if effect.dropped_part:
            effect.dropped_part.deleted, effect.dropped_part.continues = True, None


def _version(part: StoredGame) -> tuple[Any, ...]:
    """Return what a prepared change rests on."""
    return part.code, part.revision, part.names, part.state, part.deleted, part.continues
