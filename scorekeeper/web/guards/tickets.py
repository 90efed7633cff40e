"""Reads what a post says of itself: the token that makes a repeat harmless, and when it was made."""

import hashlib
import json
import secrets

from flask import g, request

from scorekeeper.storage.models import now

LONGEST_WAIT = 10 * 365 * 24 * 3600
CLOCK_TOLERANCE = 10
"""Seconds by which a right clock may seem wrong, since it is rounded and a post takes time to arrive."""


def form_token() -> str:
    """Return the token for the forms on this page. Each page served gets a new one."""
    return str(g.setdefault("form_token", secrets.token_urlsafe(16)))


def form_digest(salt: str = "") -> str:
    """Hash this post's token, address and fields. It is stored, so it must not change.

    The fields count because Back, a change and Save again sends a different round with the old token.
    """
    fields = sorted((name, value) for name, value in request.form.items(multi=True) if name != "csrf_token")
    token = request.form.get("token") or secrets.token_urlsafe(16)
    return hashlib.sha256(json.dumps([salt, token, request.path, fields]).encode()).hexdigest()[:32]


def clock_error(clock: int) -> int:
    """Return the seconds to add to a phone's clock, which now shows `clock`.

    A small error counts as none. It is only the post's delay, and correcting for it could reorder the phone's changes.
    """
    error = now() - clock
    return 0 if abs(error) <= CLOCK_TOLERANCE else error


def server_time(at: int, clock: int) -> int:
    """Convert the time `at` from a phone's clock, which now shows `clock`, to the server's clock."""
    return in_the_past(at + clock_error(clock))


def in_the_past(time: int) -> int:
    return min(max(time, now() - LONGEST_WAIT), now())
