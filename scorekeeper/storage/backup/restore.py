"""Replacing the database with a backup."""

import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, Engine, func, insert, inspect, select, text

from scorekeeper.settings import Settings, SetupError

from .. import replaced_keys
from ..db import data_dir, migrate, postgres_watchdog
from ..db.connection import APPLICATION, COMPANIONS, WHOLE_SERVER, check_supported, db, sqlite_path, take_turn
from ..models import Group, now
from . import recovery, verify
from .schedule import MOMENT, dated_backup
from .snapshot import copy_rows, copy_sqlite, migrated
from .temporary_files import temporary_file

_FIRST_SECOND = 1_700_000_000
"""Seconds since then outnumber any server's groups, and fit an id's nine digits until 2055."""


def restore(settings: Settings, source: Path) -> Path | None:
    """Replace the database with `source`. Return where the replaced data was set aside, if there was any."""
    if not source.is_file():
        raise SetupError(f"There is no file {source}.")
    engine = db.engine
    path = sqlite_path(engine.url)
    home = path.parent if path else settings.data_dir
    lock, in_use = settings.data_dir / data_dir.LOCK, f"A server is using {settings.data_dir}. Stop it first."
    with data_dir.exclusive_lock(lock, in_use), temporary_file(home, f"Cannot restore {source}") as temporary:
        check_supported()
        with closing(sqlite3.connect(source, timeout=30)) as backup:
            copy_sqlite(backup, temporary)
        if not verify.is_intact(temporary):
            raise SetupError(f"{source} is not a whole scorekeeper backup. Nothing was changed.")
        if not path:
            _check_unused(engine)
            migrate.upgrade()
        successors = _replaced_keys(settings, engine)
        with migrated(temporary) as copy, copy.connect() as restored:
            take_turn(restored, WHOLE_SERVER)
            replaced_keys.carry_into(restored, successors)
            _skip_lost_ids(restored)
            restored.commit()
        return _swap_files(temporary, path) if path else _restore_rows(temporary, engine, settings)


def _replaced_keys(settings: Settings, engine: Engine) -> dict[str, str]:
    """Return the replacements of keys that the database records. If it is lost, its backup still has them."""
    path = sqlite_path(engine.url)
    backed_up = recovery.replaced_keys(settings, path or settings.data_dir / "scorekeeper.sqlite")
    if path:
        return backed_up | (verify.replaced_keys(path) or {})
    with engine.connect() as connection:
        return backed_up | replaced_keys.read(connection)


def _skip_lost_ids(restored: Connection) -> None:
    """Add a hidden group with an id beyond any that the restore lost. Phones still name those groups by their ids."""
    beyond = max(now() - _FIRST_SECOND, (restored.scalar(select(func.max(Group.id))) or 0) + 1)
    restored.execute(insert(Group).values(id=beyond, origin="", staging_for=-beyond))


def _swap_files(new: Path, path: Path) -> Path | None:
    """Put `new` in the database's place. The old files are moved as they are, since they may be damaged.

    The log is copied first and removed last, so that wherever a kill leaves the database, its log is beside it.
    """
    aside = path.with_name(f"replaced-{datetime.now().astimezone():{MOMENT}}.sqlite")
    companions = {suffix: Path(f"{path}{suffix}") for suffix in COMPANIONS}
    for suffix, companion in companions.items():
        if companion.exists():
            shutil.copy2(companion, f"{aside}{suffix}")
    if path.exists():
        path.replace(aside)
    for companion in companions.values():
        companion.unlink(missing_ok=True)
    new.replace(path)
    return aside if aside.exists() and aside.stat().st_size else None


def _restore_rows(backup: Path, engine: Engine, settings: Settings) -> Path:
    aside = dated_backup(engine, settings, "replaced")
    with migrated(backup) as copy, copy.connect() as source, engine.begin() as destination:
        copy_rows(source, destination)
        for each in db.metadata.sorted_tables:
            if "id" in each.c:
                sequence = func.pg_get_serial_sequence(each.name, "id")
                destination.execute(select(func.setval(sequence, func.coalesce(func.max(each.c.id), 0) + 1, False)))
    return aside


def _check_unused(engine: Engine) -> None:
    """Refuse if a server is connected. One that has lost its connections is back by its watchdog's next ping."""
    others = text(
        "SELECT count(*) FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name = :name AND pid <> pg_backend_pid()"
    )
    deadline = time.monotonic() + (
        postgres_watchdog.PING_SECONDS + postgres_watchdog.FROZEN_SECONDS if inspect(engine).has_table("games") else 0
    )
    while True:
        with engine.connect() as connection:
            if connection.scalar(others, {"name": APPLICATION}):
                raise SetupError("A server is using this database. Stop it first.")
        if time.monotonic() > deadline:
            return
        time.sleep(0.1)
