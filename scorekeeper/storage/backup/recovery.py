"""Telling a lost database from a first run, and finding the copy to go back to."""

import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from scorekeeper.settings import Settings, SetupError, command_line

from ..db import data_dir
from . import verify
from .schedule import dated_path
from .snapshot import copy_sqlite

_OURS = re.compile(r"(daily|damaged|replaced|before-[a-z]+)-\d{4}-.*")


def check_not_lost(settings: Settings, path: Path) -> None:
    if verify.is_blank(path) and _backups(settings, path):
        raise SetupError(
            f"The database {path} is missing or empty, but it has been used before. "
            "To begin again with no games, start the server with --start-afresh. "
            + (advice(settings, path) or f"No good copy is left in {settings.backup_dir}.")
        )


def set_best_copy_aside(settings: Settings, path: Path) -> None:
    """Before starting afresh, save the best backup under a name that new backups never push out."""
    if verify.is_blank(path) and (best := _best_copy(settings, path)):
        data_dir.prepare(settings.backup_dir)
        saved = dated_path(settings, "before-afresh")
        data_dir.create_private(saved)
        with closing(sqlite3.connect(best)) as connection:
            copy_sqlite(connection, saved)


def advice(settings: Settings, path: Path) -> str:
    """Return the sentence that says how to restore the best backup, or nothing if there is none."""
    best = _best_copy(settings, path)
    return f"To restore its newest good copy, run: {command_line(settings, 'restore', best)}" if best else ""


def replaced_keys(settings: Settings, path: Path) -> dict[str, str]:
    """Return the replacements of keys that the newest readable backup records."""
    readable = (found for each in _backups(settings, path) if (found := verify.replaced_keys(each)) is not None)
    return next(readable, {})


def _backups(settings: Settings, path: Path) -> list[Path]:
    """Return the backups, the newest first. Copying a folder changes their times, but not the dates in their names."""
    found = {*settings.backup_dir.glob("*.sqlite"), *path.parent.glob("replaced-*.sqlite")} - {path}
    return sorted(
        (
            each
            for each in found
            if each.is_file() and each.stat().st_size and (_OURS.fullmatch(each.name) or verify.is_known_intact(each))
        ),
        key=lambda each: (re.findall(r"\d{4}-\d\d-\d\d", each.name)[:1], each.stat().st_mtime),
        reverse=True,
    )


def _best_copy(settings: Settings, path: Path) -> Path | None:
    """Return the newest sound backup. A clock can be wrong, so one with all of another's games and more is newer."""
    best = None
    for each in _backups(settings, path):
        with suppress(sqlite3.Error):
            newer = best is None or (verify.count_missing(each, best) and not verify.count_missing(best, each))
            if newer and verify.is_intact(each) and not verify.damaged_games(each, checked=best):
                best = each
    return best
