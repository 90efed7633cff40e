"""A file that is being written beside its final place, and clearing away those whose writer was killed."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from scorekeeper.settings import SetupError

from ..db import data_dir
from ..db.connection import COMPANIONS, OUTAGES, cause

UNFINISHED = ".unfinished-"
"""Every release has started these files' names with it. It is swept only in our own folders, and `_OURS` in any."""
_OURS = f"{UNFINISHED}scorekeeper_"
_COMPANIONS = (*COMPANIONS, ".lock")


@contextmanager
def temporary_file(parent: Path, failure: str) -> Iterator[Path]:
    """Yield the path of a private file in `parent`, and remove it afterwards unless it was renamed.

    Any error becomes a `SetupError` that starts with `failure`.
    """
    path = parent / f"{_OURS}{secrets.token_hex(6)}"
    sweep(parent, _OURS)
    try:
        data_dir.create_private(_lock_of(path))
        with data_dir.exclusive_lock(_lock_of(path), failure):
            data_dir.create_private(path)
            yield path
    except (OSError, sqlite3.Error, DBAPIError, *OUTAGES) as error:
        raise SetupError(f"{failure}: {getattr(error, 'strerror', None) or cause(error)}.") from None
    finally:
        _remove(path)


def sweep(parent: Path, prefix: str) -> None:
    """Remove the temporary files whose writer was killed. A living writer holds its file's lock."""
    for path in {each.with_name(_without_suffix(each.name)) for each in parent.glob(f"{prefix}*")}:
        with suppress(SetupError):
            with data_dir.exclusive_lock(_lock_of(path), "It is being written."):
                pass
            _remove(path)


def _without_suffix(name: str) -> str:
    return min((name.removesuffix(suffix) for suffix in _COMPANIONS), key=len)


def _lock_of(path: Path) -> Path:
    return Path(f"{path}.lock")


def _remove(path: Path) -> None:
    for suffix in ("", *_COMPANIONS):
        with suppress(OSError):
            Path(f"{path}{suffix}").unlink()
