"""Replacing a tournament's keys, and with them those of the copies that a join left behind."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from .. import replaced_keys, turns
from ..db.connection import db
from ..models import Group, StoredTournament
from .tournaments import renew_stamps


def replace_cards(stored: StoredTournament, old: str) -> None:
    with turns.changing(stored):
        for each in _copies(stored) if stored.cards_secret == old else ():
            each.cards_secret = replaced_keys.replace(each.cards_secret)


def replace_hall_key(stored: StoredTournament, old: str) -> None:
    with turns.changing(stored):
        for each in _copies(stored) if stored.hall_key == old else ():
            each.hall_key = replaced_keys.replace(each.hall_key)
            renew_stamps(each)


def renew_all(group: Group) -> None:
    """The caller commits."""
    for each in _with_joined(group):
        each.hall_key, each.cards_secret = map(replaced_keys.replace, (each.hall_key, each.cards_secret))


def _copies(stored: StoredTournament) -> Sequence[StoredTournament]:
    return _with_joined(stored.group, StoredTournament.uid == stored.uid)


def _with_joined(group: Group, *conditions: ColumnElement[bool]) -> Sequence[StoredTournament]:
    query = select(StoredTournament).join(Group).where((Group.id == group.id) | (Group.joined_to == group.id))
    return db.session.scalars(query.where(*conditions)).all()
