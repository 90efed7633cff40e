"""The hidden fields that make a repeated form harmless and a stale one noticed."""

import hashlib
import json
import secrets

from flask import g, request, session
from flask_wtf.csrf import generate_csrf

from ..storage.revisions import Ticket


def csrf_token() -> str:
    """Signed once for each browser, since it never expires."""
    if "signed_csrf" not in session:
        session["signed_csrf"] = generate_csrf()
        session.permanent = True  # A page may stay open, with a round in it, while the browser is restarted.
    return str(session["signed_csrf"])


def form_token() -> str:
    """One for each page served."""
    return str(g.setdefault("form_token", secrets.token_urlsafe(16)))


def form_digest(salt: str = "") -> str:
    """Equal for two posts only if they are the same form with the same content.

    The content counts because Back, a change and Save again sends a different round with the old token.
    """
    fields = sorted((name, value) for name, value in request.form.items(multi=True) if name != "csrf_token")
    token = request.form.get("token") or secrets.token_urlsafe(16)
    return hashlib.sha256(json.dumps([salt, token, request.path, fields]).encode()).hexdigest()[:32]


def ticket() -> Ticket:
    """A form that names no revision is stale."""
    revision = request.form.get("revision", "")
    return Ticket(int(revision) if revision.isdecimal() and len(revision) < 10 else -1, form_digest())
