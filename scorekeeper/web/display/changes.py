"""A game's revisions in words."""

from collections.abc import Sequence

from ...scoring.refusal import N_
from ...storage.models import Revision
from ...storage.patch import Action
from .i18n import _
from .wording import describe

_ACTIONS = {
    Action.RECORD: N_("Recorded"),
    Action.EDIT: N_("Corrected"),
    Action.INSERT: N_("Inserted"),
    Action.REMOVE: N_("Removed"),
    Action.DEALER: N_("Dealer changed"),
    Action.RULES: N_("Rules changed"),
    Action.START: N_("Starting totals changed"),
    Action.END: N_("Ended without a winner"),
    Action.REOPEN: N_("Reopened"),
    Action.IMPORT: N_("Replaced from a file"),
    Action.UNDO: N_("Undone"),
    Action.REDO: N_("Redone"),
}


def action_name(action: Action) -> str:
    return _(_ACTIONS[action])


def revision_detail(revision: Revision, names: Sequence[str]) -> str:
    """The round that a revision touched, if it touched just one."""
    patch = revision.patch
    if len(patch.old) > 1 or len(patch.new) > 1:
        return ""
    return " → ".join(describe(each, names) for each in patch.old + patch.new)


def step_taken(action: Action, taken_back: Revision, names: Sequence[str]) -> str:
    """What an undo or a redo did. A redo takes back an undo, so the round it brings back is that undo's old one."""
    rounds = taken_back.patch.new or taken_back.patch.old if action is Action.UNDO else taken_back.patch.old
    what = [] if taken_back.action in (Action.RECORD, Action.UNDO, Action.REDO) else [action_name(taken_back.action)]
    what += [describe(each, names) for each in rounds if len(rounds) == 1]
    return f"{action_name(action)}: {' · '.join(what)}" if what else f"{action_name(action)}."
