"""What each kind of change does to a game. It only reads. static/sync/changes.js is its twin."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

from scorekeeper.gamefile import Link, Record
from scorekeeper.scoring import Game, Refusal, Round, edits, next_game
from scorekeeper.scoring.continuation import NewSeat, continued
from scorekeeper.scoring.game import check_game
from scorekeeper.scoring.text import name_key
from scorekeeper.scoring.validity import check_seat

from ..db.connection import db
from ..models import CONTINUED, ENDED, PLAYING, Revision, StoredGame
from ..players import Roster
from . import change_kinds as kinds
from . import continuations, details, entry_ids, metadata
from .change_kinds import Change
from .metadata import Metadata
from .patch import Action
from .revisions import Steps


@dataclass(frozen=True)
class Effect:
    game: Game
    steps: Steps | None = None
    """What Undo and Redo take back afterwards. By default, Undo takes back this change."""
    details: Metadata = field(default_factory=dict)
    metadata: Metadata | None = None
    """Set where the game is replaced whole."""
    covers: Sequence[str] = ()
    taken_back: Action | None = None
    new_part: Record | None = None
    dropped_part: StoredGame | None = None


def of_change(stored: StoredGame, parts: Sequence[StoredGame], change: Change) -> Effect:
    game = stored.game
    match change:
        case kinds.AddRound(ticket, round):
            return Effect(edits.record(game, _with_id(round, ticket.token)))
        case kinds.InsertRound(ticket, round, before):
            return Effect(edits.insert(game, _position(game, before), _with_id(round, ticket.token)))
        case kinds.CorrectRound(_, round, entry):
            return Effect(edits.correct(game, _position(game, entry), round))
        case kinds.RemoveRound(_, entry):
            return Effect(edits.remove(game, _position(game, entry)))
        case kinds.NoteRound(_, entry, note):
            return Effect(edits.set_note(game, _position(game, entry), note))
        case kinds.Reseat(_, names, pairs, dealer):
            return _reseated(stored, parts, edits.reseat(game, names, pairs, dealer))
        case kinds.SetDealer(_, dealer):
            return Effect(edits.set_dealer(game, dealer))
        case kinds.SetRules(_, rules, rounds_before):
            return Effect(edits.set_rules(edits.after_rounds(game, rounds_before), rules))
        case kinds.SetStart(_, start, rounds_before):
            return Effect(edits.set_start(edits.after_rounds(game, rounds_before), start))
        case kinds.End(_, highest_wins):
            return Effect(edits.end(game, highest_wins))
        case kinds.Reopen():
            return Effect(edits.reopen(game), _steps_after_reopening(stored), dropped_part=_empty_later_part(stored))
        case kinds.Continue(_, places, dealer):
            return _continued(stored, parts, places, dealer)
        case kinds.SetTitle(_, title, undoable):
            return Effect(game, None if undoable else Steps(stored.undo, stored.redo), {"title": title})
        case kinds.SetDateAndNote(_, date, note):
            return Effect(game, details={"date": list(date), "note": note})
        case kinds.GiveSeat(_, seat, name, by_tournament):
            steps = Steps(stored.undo, stored.redo) if by_tournament else None
            return Effect(game, steps, _seated(stored, _with_name(game, seat, name)))
        case kinds.Respell(_, seat, name):
            return Effect(game, details={"spellings": _with_name(game, seat, name)})
        case kinds.Delete():
            return Effect(game, details={"deleted": True})
        case kinds.Restore():
            return Effect(game, _steps_after_restoring(stored), {"deleted": False})
        case kinds.MakePairs(_, names):
            if refusal := why_not_pairs(stored):
                raise refusal
            return Effect(next_game.in_pairs(game, names), metadata={"players": list(names)})
        case kinds.CorrectResult(_, record):
            return _as_result(stored, replace(record.game, rules=game.rules), metadata.of_result(stored, record))
        case kinds.HandIn(_, totals):
            return _handed_in(stored, totals)
        case kinds.TakeFile(_, version, values, phone):
            return Effect(
                entry_ids.matched(version, game, phone), metadata=values, covers=phone.changes if phone else ()
            )
        case kinds.TakeCopy(_, copy, values):
            return Effect(edits.take_copy(game, copy), details=values | _seated(stored, copy.players))
        case kinds.Undo():
            return _taken_back(stored, stored.undo, Action.UNDO)
        case kinds.Redo():
            return _taken_back(stored, stored.redo, Action.REDO)
        case _:
            assert_never(change)


def why_not_pairs(stored: StoredGame) -> Refusal | None:
    """Return why a game cannot become one of pairs. It must be over, so that no phone has a round waiting for it."""
    if stored.game.pairs:
        return Refusal("This game is in pairs already.")
    if len(stored.seats) != 2 or stored.playing or len(continuations.parts(stored)) > 1:
        return Refusal("Only a finished game for two, which kept its players, can become a game in pairs.")
    return None


def _position(game: Game, entry: str | None) -> int:
    """Return an entry's position. No entry means the end of the sheet."""
    position = len(game.rounds) if entry is None else game.position_of(entry)
    if position is None:
        raise Refusal("That round is no longer on the sheet.")
    return position


def _with_id(round: Round, token: str) -> Round:
    """A phone's script chooses a new entry's id, and a form does not."""
    return round if round.id else replace(round, id=entry_ids.for_change(token))


def _with_name(game: Game, seat: int, name: str) -> list[str]:
    check_seat(seat, len(game.players))
    return [name if each == seat else old for each, old in enumerate(game.players)]


def _seated(stored: StoredGame, names: Sequence[str]) -> Metadata:
    """Return the details that put these people in the seats, or none if they sit there."""
    people = [name_key(name) for name in Roster(stored.group, stored.example).people(names)]
    if len(names) != len(stored.seats) or people == [name_key(name) for name in stored.names]:
        return {}
    for name, person, old in zip(names, people, stored.names, strict=True):
        if name != old and people.count(person) > 1:
            raise Refusal("This player already has a seat in this game: %(name)s.", name=name)
    return {"players": list(names)}


def _reseated(stored: StoredGame, parts: Sequence[StoredGame], game: Game) -> Effect:
    if parts[1:] or not stored.playing:
        raise Refusal("Only a game in progress can go on with other players.")
    return Effect(game, metadata={} if game.players == stored.names else {"players": list(game.players)})


def _continued(stored: StoredGame, parts: Sequence[StoredGame], places: Sequence[NewSeat], dealer: int) -> Effect:
    if not stored.playing:
        raise Refusal("Only a game in progress can go on with other players.")
    continuations.check_count(len(parts) + 1)
    later = None
    if places:
        link = Link(id=stored.uid, seats=tuple(place.seat for place in places))
        later = Record(
            game=continued(stored.replay(), places, dealer), title=stored.title, note=stored.note, continues=link
        )
    return Effect(edits.end(stored.game), Steps(None, None), new_part=later)


def _handed_in(stored: StoredGame, totals: Sequence[int | None]) -> Effect:
    old = stored.game
    stayed = [name for name, total in zip(old.players, old.seating.by_seat(totals), strict=True) if total is not None]
    given = tuple(total for total in totals if total is not None)
    result = Game(players=tuple(stayed), rules=old.rules, totals=given, pairs=old.pairs)
    check_game(result)
    return _as_result(stored, result, {} if result.players == old.players else {"players": stayed})


def _as_result(stored: StoredGame, result: Game, values: Metadata) -> Effect:
    """A later part's link needs an entry for each seat, and a result may have other players."""
    if stored.continues and "players" in values:
        carried = dict(zip(stored.names, stored.carried_seats or (), strict=False))
        values = values | {"link": [stored.continues, [carried.get(name) for name in values["players"]]]}
    return Effect(result, metadata=values)


def _empty_later_part(stored: StoredGame) -> StoredGame | None:
    """A later part with no rounds was a slip, so reopening the earlier one deletes it."""
    later = continuations.later(stored)
    return later if later and later.state in (PLAYING, ENDED) and not later.game.rounds else None


def _steps_after_reopening(stored: StoredGame) -> Steps | None:
    """Undo passes over a change of players and its reopening, since it would end the game and bring nobody back."""
    endings = stored.revisions.select().where(Revision.action.in_([Action.END, Action.CONTINUE]))
    last = db.session.scalar(endings.order_by(Revision.number.desc()).limit(1))
    if last and last.action is Action.CONTINUE:
        return Steps(last.previous_undo if last.number == stored.revision else None, None)
    return Steps(None, None) if stored.state == CONTINUED else None


def _steps_after_restoring(stored: StoredGame) -> Steps:
    """Undo passes over a deletion and its restoring, so that it goes on with the rounds."""
    last = _revision(stored, stored.undo)
    if last and "deleted" in last.patch.setup.get(details.PATCH_KEY, [{}])[0]:
        return Steps(last.previous_undo, None)
    return Steps(stored.undo, stored.redo)


def _revision(stored: StoredGame, number: int | None) -> Revision | None:
    return None if number is None else db.session.get_one(Revision, {"game_id": stored.id, "number": number})


def _taken_back(stored: StoredGame, number: int | None, action: Action) -> Effect:
    """Undo the revision with this number, or redo by taking back that undo."""
    if (last := _revision(stored, number)) is None:
        return Effect(stored.game)
    made, setup = stored.revision + 1, last.patch.setup
    steps = Steps(last.previous_undo, made) if action is Action.UNDO else Steps(made, last.previous_redo)
    old, new = setup.get(details.PATCH_KEY, [{}, {}])
    values = dict(old)
    # The players may have been renamed or merged since.
    if "spellings" in old:
        seats = zip(old["spellings"], new["spellings"], stored.names, strict=True)
        values["spellings"] = [was if now == name else name for was, now, name in seats]
    if "players" in old:
        seats = zip(old["players"], new["players"], stored.names, strict=True)
        names = [was if was != now else name for was, now, name in seats]
        values["players"] = list(Roster(stored.group, stored.example).respelt(names))
    replaced = setup[metadata.PATCH_KEY][0] if metadata.PATCH_KEY in setup else None
    return Effect(last.patch.take_back(stored.game), steps, values, replaced, taken_back=last.action)
