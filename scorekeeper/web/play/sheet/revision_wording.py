"""A game's revisions in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.scoring import Game, Round
from scorekeeper.scoring.hints import called_hints
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.rounds import contract
from scorekeeper.storage.games import details, metadata, revisions
from scorekeeper.storage.games.changes import Applied
from scorekeeper.storage.games.metadata import Metadata
from scorekeeper.storage.games.patch import Action, Patch
from scorekeeper.storage.models import CONTINUED, PLAYING, Revision, StoredGame

from ...common.i18n import _, day_text, say, start_day
from .wording import with_note

ACTIONS = {
    Action.RECORD: N_("Recorded"),
    Action.EDIT: N_("Corrected"),
    Action.INSERT: N_("Inserted"),
    Action.REMOVE: N_("Removed"),
    Action.NOTE: N_("Note changed"),
    Action.PLAYERS: N_("Players changed"),
    Action.DEALER: N_("Dealer changed"),
    Action.RULES: N_("Rules changed"),
    Action.START: N_("Starting totals changed"),
    Action.END: N_("Ended"),
    Action.REOPEN: N_("Reopened"),
    Action.CONTINUE: N_("Players changed"),
    Action.CARRY: N_("Starting totals followed a correction of the earlier rounds"),
    Action.RESULT: N_("Result changed"),
    Action.IMPORT: N_("Replaced from a file"),
    Action.PAIRS: N_("Made a game in pairs"),
    Action.COPY: N_("Merged with a phone's copy"),
    Action.TITLE: N_("Title changed"),
    Action.DETAILS: N_("Date or note changed"),
    Action.SEAT: N_("Name corrected in this game"),
    Action.SPELLING: N_("Spelling fixed"),
    Action.DELETE: N_("Game deleted"),
    Action.RESTORE: N_("Game restored"),
    Action.UNDO: N_("Undone"),
    Action.REDO: N_("Redone"),
}


def action_name(action: Action) -> str:
    return _(ACTIONS[action])


def was_just_recorded(stored: StoredGame) -> bool:
    return any(each.action is Action.RECORD for each in revisions.latest(stored, 1))


def listed(log: Sequence[Revision], game: Game) -> Iterator[tuple[Revision, str]]:
    """Yield the revisions, the latest first, each with its detail. Numbers and names are as they were then."""
    for revision in log:
        yield revision, _detail(revision, game)
        replaced: Metadata = revision.patch.setup.get(metadata.PATCH_KEY, [{}])[0]
        game = replace(game, rounds=revision.patch.earlier_rounds(game), players=replaced.get("players", game.players))


def _detail(revision: Revision, game: Game) -> str:
    """Describe the title, date, note or name that a revision changed, or the round if it changed just one."""
    patch = revision.patch
    if details.PATCH_KEY in patch.setup and not (patch.old or patch.new):
        old, new = map(_detail_texts, patch.setup[details.PATCH_KEY])
        return " · ".join(
            f"{was} → {now or '–'}" if was else now for was, now in zip(old, new, strict=True) if was != now
        )
    if len(patch.old) > 1 or len(patch.new) > 1 or not (patch.old or patch.new):
        return ""
    first, *rest = patch.old + patch.new
    return " → ".join([_named(first, patch.position, game), *(with_note(each, game.players) for each in rest)])


def times_of(round: Round, log: Sequence[Revision]) -> tuple[int | None, list[int | None]]:
    """Return when the entry was made, and when each of its earlier versions was corrected, as far as the log knows."""
    times = {
        new.trail.was: revision.made_at
        for revision in reversed(log)
        if revision.action in (Action.RECORD, Action.INSERT, Action.EDIT)
        for new in revision.patch.new
        if new.id == round.id
    }
    was = round.trail.was
    return times.get(()), [times.get(was[: count + 1]) for count in range(len(was))]


def _detail_texts(values: Metadata) -> list[str]:
    texts = [values[key] for key in ("title", "note") if key in values]
    if "date" in values:
        texts.append(day_text(start_day(details.Date(*values["date"]))))
    return [*texts, *values.get("players", ()), *values.get("spellings", ())]


def news(change: Applied) -> Iterator[tuple[str, str]]:
    """Yield a flash category and a message for each thing to say after a change. The category picks its button."""
    action, patch, game = change.action, change.patch, change.game
    if change.taken_back:
        yield "message", _step_taken(action, change.taken_back, patch, game)
    if action not in (Action.RECORD, Action.EDIT, Action.INSERT, Action.REMOVE):
        return
    if action is Action.REMOVE:
        yield "undo", f"{action_name(action)} · {_named(patch.old[0], patch.position, game)}"
    if change.state == PLAYING and _moved_the_deal(change):
        yield "dealer", _("The next deal has moved. Dealer: %(name)s.", name=game.players[game.dealer])
    if change.state == CONTINUED:
        yield "message", _("The later totals have followed.")
    for hint in (hint for round in patch.new for hint in called_hints(round, game)):
        yield "hint", f"{_('Saved.')} {say(hint)}"


def _moved_the_deal(change: Applied) -> bool:
    if "next_dealer" not in change.patch.setup or change.action is Action.RECORD:  # A round only uses up a choice.
        return False
    return change.patch.take_back(change.game).dealer != change.game.dealer


def _named(round: Round, position: int, game: Game) -> str:
    number = _("Round %(number)s", number=game.number_at(position)) + ": " if contract(round) else ""
    return number + with_note(round, game.players)


def _step_taken(action: Action, taken_back: Action, patch: Patch, game: Game) -> str:
    """Describe an undo or a redo. `patch` is the patch of that undo or redo, not of the original change."""
    if action is Action.UNDO:  # Its patch is the change in reverse.
        patch = Patch(patch.position, patch.new, patch.old, patch.setup)
    change = taken_back if taken_back not in (Action.UNDO, Action.REDO) else _change_in(patch)
    what = [] if change in (Action.RECORD, None) else [action_name(change)]
    if len(rounds := patch.new or patch.old) == 1 and "totals" not in patch.setup:
        what.append(_named(rounds[0], patch.position, game))
    return f"{action_name(action)}: {' · '.join(what)}" if what else f"{action_name(action)}."


def _change_in(patch: Patch) -> Action | None:
    """Infer the kind of change from a patch of one round. An undo or a redo does not record the original kind."""
    match patch.old, patch.new:
        case [_], [_]:
            return Action.EDIT
        case [_], []:
            return Action.REMOVE
        case [], [round]:
            return Action.INSERT if round.trail.inserted else Action.RECORD
        case _:
            return None
