"""Games whose code the phone chooses, so that it can start them with no server and send them later."""

from dataclasses import replace

from sqlalchemy import func, select

from scorekeeper.gamefile import Link, Record
from scorekeeper.scoring import Rules
from scorekeeper.scoring.continuation import carried_again
from scorekeeper.scoring.text import MAX_NAME, name_key

from .. import turns
from ..db.connection import db
from ..db.game_text import GameText
from ..models import ENDED, Group, Revision, StoredGame, moment
from ..players import Roster
from . import continuations, derived, entry_ids, games, places
from .patch import Action
from .places import Place

MOST_COMPARED = 20
SAME_REMATCH_SECONDS = 3600
"""Two rematches that begin further apart than this are two games. Of nearer ones, their rounds must tell."""


def start(
    group: Group, record: Record, code: str, after: StoredGame | None = None, place: Place | None = None
) -> tuple[StoredGame, bool]:
    """Store the game, or return it if it is here already, perhaps under another code.

    `after` is the game of which it is the rematch, or the later part. If another phone has started that rematch too,
    nothing is stored, and that game is returned with True: the phone must find out whether the two are one.

    A game that was played at a tournament's `place` is stored aside, since other people may sit there by now.
    """
    # The phone writes the same id in its files, so a game that is sent and imported is added once.
    uid = games.uid_in_file(record) or f"phone-{code}"
    _score_ahead(group, record, after)
    with turns.in_group(group) as group:
        if found := _at_its_table(group, record, code, place) if place else games.by_uid(group.id, uid):
            return found, False
        roster = Roster(group)
        names = roster.respelt(record.game.players) if place or after else record.game.players
        record = replace(record, game=replace(record.game, players=_distinct_names(roster, names)))
        if after and games.start_time(record) == after.started_at - 1:  # A phone's clock is read in whole seconds.
            record = replace(record, started_at=moment(after.started_at))
        if found := after and _started_by_another_phone(after, record):
            return found, not record.continues
        if record.continues and after:
            record = _as_later_part(record, after)
        if place and not (record.continues and after):
            record, uid = replace(record, continues=None), place.uid_aside(code)
        stored = games.create(group, record, uid)
        if games.by_code(code) is None:
            stored.code = code
        derived.link([stored])
        return stored, False


def _at_its_table(group: Group, record: Record, code: str, place: Place) -> StoredGame | None:
    """Return this very game, or else the one that the same people play under its id."""
    roster = Roster(group)
    people = [*map(name_key, roster.people(roster.respelt(record.game.players)))]
    found = [games.by_code(code), games.by_uid(group.id, place.uid_aside(code))]
    if (named := games.by_uid(group.id, record.id or "")) and [*map(name_key, named.names)] == people:
        found.append(named)
    at_table = (each for each in found if each and each.group is group)
    return next((each for each in at_table if (own := places.of_game(each)) and own.uid == place.uid), None)


def _score_ahead(group: Group, record: Record, after: StoredGame | None) -> None:
    """Score the game that this one is the later part of, before the write lock is taken."""
    later = _as_later_part(record, after) if after else record
    if later.continues and (earlier := games.by_uid(group.id, later.continues.id)):
        text = GameText.of(entry_ids.numbered(later.whole_game, later.phone))
        derived.score_ahead(
            continuations.parts(earlier), added=derived.PartText(text, later.game.players, later.continues.seats)
        )


def _started_by_another_phone(after: StoredGame, record: Record) -> StoredGame | None:
    """Return the game since `after` that has the same players and rules, and began nearest to this one."""
    began, names = games.start_time(record), Roster(after.group).people(record.game.players)
    query = select(StoredGame).where(games.real_games(after.group), ~StoredGame.is_result, StoredGame.id != after.id)
    if record.continues:
        query = query.filter_by(continues=after.uid)
    else:
        near = StoredGame.started_at.between(began - SAME_REMATCH_SECONDS, began + SAME_REMATCH_SECONDS)
        since = (StoredGame.id > after.id) & (StoredGame.started_at >= after.started_at)
        query = query.where(near, since, StoredGame.continues.is_(None))
    for other in db.session.scalars(
        query.order_by(func.abs(StoredGame.started_at - began), StoredGame.id).limit(MOST_COMPARED)
    ).all():
        same_players = [*map(name_key, other.names)] == [*map(name_key, names)] and not other.damaged
        same_seating = same_players and other.game.pairs == record.game.pairs
        if same_seating and (record.continues or _first_rules(other) == record.game.rules):
            return other
    return None


def _first_rules(stored: StoredGame) -> Rules:
    changed = db.session.scalar(stored.revisions.select().filter_by(action=Action.RULES).order_by(Revision.number))
    return Rules(**changed.patch.setup["rules"][0]) if changed else stored.game.rules


def _as_later_part(record: Record, earlier: StoredGame) -> Record:
    """Return the record linked to its earlier part, and starting from that part's totals as they are here.

    If that part has gone on without it, it becomes a game of its own.
    """
    if earlier.state != ENDED or not record.continues:
        return replace(record, continues=None)
    seats = record.continues.seats
    game = carried_again(record.game, seats, None, earlier.replay())
    return replace(record, game=game, continues=Link(id=earlier.uid, seats=seats))


def _distinct_names(roster: Roster, names: tuple[str, ...]) -> tuple[str, ...]:
    """Return the names, with a number after the second of any two that were merged while the phone was away."""
    people = [(player := roster.find(name)) and player.person for name in names]
    return tuple(
        f"{name[: MAX_NAME - 4]} ({seat + 1})" if people[seat] and people[seat] in people[:seat] else name
        for seat, name in enumerate(names)
    )
