"""Replacing a key so that a lost reply or a double tap locks nobody out who should not be.

The new key is derived from the old key and the browser's session. So the browser that asks can be given the new key
before the change is made, and no other browser can work it out.
"""

import base64
import hashlib
import hmac

from flask import current_app, session
from flask_wtf.csrf import generate_csrf


def successor(key: str) -> str:
    """Return the key that this browser would replace `key` with."""
    generate_csrf()  # It puts a random value into the session.
    message = f"successor {session['csrf_token']} {key}".encode()
    secret = current_app.secret_key or ""
    digest = hmac.digest(secret.encode() if isinstance(secret, str) else secret, message, "sha256")
    return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")


def fingerprint(key: str) -> str:
    """Return a hash of a key. A form carries it, to name the key that it replaces."""
    return hashlib.sha256(key.encode()).hexdigest()[:12]
