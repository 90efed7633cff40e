"""A game's metadata (players, title, note, date and earlier part), where a whole other version replaces it."""

from typing import Any

from scorekeeper.gamefile import Record
from scorekeeper.scoring.text import name_key

from ..models import StoredGame
from ..players import Roster
from . import continuations, derived, games

Metadata = dict[str, Any]

PATCH_KEY = "about"
"""Where a patch's `setup` holds the old and new metadata. It is stored, so it must not change."""

SAME_START_SECONDS = 60
"""Seconds by which a phone's own file may differ from the server about a game's start."""


def of_game(stored: StoredGame) -> Metadata:
    return {
        "players": list(stored.names),
        "title": stored.title,
        "note": stored.note,
        "date": [stored.started_at, stored.day_only],
        "link": [stored.continues, list(stored.carried_seats or ())],
    }


def differing(stored: StoredGame, record: Record, roster: Roster) -> Metadata:
    """Return the file's values where they are not the game's. Names are as this group would show them."""
    ours, link = of_game(stored), record.continues
    names = roster.people(roster.respelt(record.game.players))
    theirs: Metadata = {"title": record.title, "note": record.note}
    theirs["link"] = [link.id, list(link.seats)] if link else [None, []]
    if list(map(name_key, names)) != list(map(name_key, stored.names)):
        theirs["players"] = list(names)
    if record.started_at:
        began = games.start_time(record)
        if abs(began - stored.started_at) > SAME_START_SECONDS or record.day_only != stored.day_only:
            theirs["date"] = [began, record.day_only]
    return {key: value for key, value in theirs.items() if value != ours[key]}


def of_result(stored: StoredGame, record: Record) -> Metadata:
    """Return a corrected result's values where they are not the game's."""
    ours, date = of_game(stored), [games.start_time(record), record.day_only]
    theirs = {"players": list(record.game.players), "title": record.title, "note": record.note, "date": date}
    return {key: value for key, value in theirs.items() if value != ours[key]}


def matches(stored: StoredGame, metadata: Metadata) -> bool:
    """Return whether the game still has these values. Renaming a player does not count as a change."""
    if "players" in metadata:
        roster = Roster(stored.group, stored.example)
        metadata = metadata | {"players": list(roster.people(roster.respelt(metadata["players"])))}
    return all(of_game(stored)[key] == value for key, value in metadata.items())


def apply(stored: StoredGame, metadata: Metadata) -> None:
    """Give the game these values. The caller must then append a revision."""
    values = of_game(stored) | metadata
    stored.title, stored.note, (started_at, stored.day_only) = values["title"], values["note"], values["date"]
    stored.move_start(started_at)
    if "link" in metadata:
        earlier = continuations.named_by(stored)
        stored.continues, stored.carried_seats = metadata["link"][0], tuple(metadata["link"][1]) or None
        if stored.continues:
            continuations.check_count(len(continuations.parts(stored)))
        if earlier:
            derived.refresh_parts(earlier)
    if "players" in metadata:
        games.reseat(stored, Roster(stored.group, stored.example).respelt(metadata["players"]))
