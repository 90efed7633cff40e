"""The token that makes a repeated form harmless."""

import hashlib
import json
import re
import secrets

from flask import g, request

from ...storage.models import now

LONGEST_WAIT = 10 * 365 * 24 * 3600


def form_token() -> str:
    """One for each page served."""
    return str(g.setdefault("form_token", secrets.token_urlsafe(16)))


def form_digest(salt: str = "") -> str:
    """Equal for two posts only if they are the same form with the same content. It is stored, so it must not change.

    The content counts because Back, a change and Save again sends a different round with the old token.
    """
    fields = sorted((name, value) for name, value in request.form.items(multi=True) if name != "csrf_token")
    token = request.form.get("token") or secrets.token_urlsafe(16)
    return hashlib.sha256(json.dumps([salt, token, request.path, fields]).encode()).hexdigest()[:32]


def own_token() -> str | None:
    """The script names each change itself, so that it can know the change again in the game's revisions."""
    token = request.form.get("once", "")
    return token if re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)+", token) and len(token) <= 64 else None


def made_at() -> int | None:
    """When a phone made what it sends only now. It gives that time and its clock's, so a wrong clock does no harm."""
    at, clock = (request.form.get(name, type=int) for name in ("at", "clock"))
    return None if at is None or clock is None else now() - min(max(0, clock - at), LONGEST_WAIT)


def from_script() -> bool:
    """The script asks the same routes as a form does, for JSON."""
    return request.headers.get("Accept") == "application/json"
