"""The score sheet for the card game 1000."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> "Flask":
    """Open and migrate the database, and return the WSGI app.

    `config` overrides the `SCOREKEEPER_*` variables, named without the prefix, and may hold Flask's own settings.
    """
    # Imported here so that `scorekeeper.scoring` can be used without loading Flask.
    from .web.app import build

    return build(config or {})
