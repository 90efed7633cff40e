"""Headers, cookies, request sizes, rate limits, and keeping keys out of logs."""

import logging
import re
from copy import deepcopy
from datetime import timedelta
from hashlib import sha256
from typing import Any

from flask import Flask, Request, Response, abort, after_this_request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect
from limits import RateLimitItem, RateLimitItemPerHour
from werkzeug.routing import BaseConverter, IntegerConverter, Map

from ..settings import MEGABYTE
from .services import Memo, services

MAX_FORM_BYTES = 64 * 1024
COOKIE_LIFE = timedelta(days=400)  # The most that browsers allow.
_SESSION_COOKIE = "scorekeeper_session"
KEY = "[A-Za-z0-9_-]{1,64}"

NEW_TABLES = RateLimitItemPerHour(200, namespace="tables")
IMPORTS = RateLimitItemPerHour(200, namespace="imports")
WRONG_KEYS = RateLimitItemPerHour(600, namespace="keys")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [("Referrer-Policy", "no-referrer"), ("X-Content-Type-Options", "nosniff")]


def install(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_FORM_BYTES,
        SESSION_COOKIE_NAME=_SESSION_COOKIE,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
        WTF_CSRF_TIME_LIMIT=None,  # A game lasts longer than the default hour.
        WTF_CSRF_SSL_STRICT=False,  # It needs a Referer, and these pages send none.
    )
    app.session_interface = _Sessions()
    app.url_map.converters.update(key=_KeyConverter, int=_SmallInteger)
    app.before_request(_allow_uploads)  # Before the CSRF check, which reads the form.
    CSRFProtect(app)
    app.after_request(_add_headers)
    for logger in (app.logger, logging.getLogger("waitress")):
        logger.addFilter(_hide_keys)


def https() -> bool:
    return request.is_secure or (services().settings.public_url or "").startswith("https:")


def set_cookie(name: str, value: str) -> None:
    @after_this_request
    def add(response: Response) -> Response:
        response.set_cookie(name, value, max_age=COOKIE_LIFE, secure=https(), httponly=True, samesite="Lax")
        return response


def spend(limit: RateLimitItem) -> None:
    """Count one use by this address, and answer 429 past the limit."""
    limiter, address = services().limiter, request.remote_addr or ""
    if services().settings.rate_limits and not limiter.hit(limit, address):
        abort(429, retry_after=limit.get_expiry())


class _Sessions(SecureCookieSessionInterface):
    """Checks a cookie's signature once, since that would be a sixth of the cost of a page."""

    def __init__(self) -> None:
        self._checked: Memo[dict[str, Any]] = Memo(1000)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if request.path.endswith("/poll") and request.method == "GET":
            return None  # Polls are most of the traffic, and need no session.
        check, digest = super().open_session, sha256(request.cookies.get(_SESSION_COOKIE, "").encode()).digest()
        content = self._checked.get(digest, lambda: dict(check(app, request) or {}))
        return self.session_class(deepcopy(content))

    def get_cookie_secure(self, app: Flask) -> bool:
        return https()


class _KeyConverter(BaseConverter):
    regex = KEY


class _SmallInteger(IntegerConverter):
    """A number that fits any database's integer column."""

    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map)
        self.regex = "[0-9]{1,9}"


def _allow_uploads() -> None:
    if request.endpoint == "transfer.import_file":
        request.max_content_length = services().settings.max_import_mb * MEGABYTE + MAX_FORM_BYTES


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    if response.mimetype not in ("text/javascript", "text/css"):  # The page's policy governs those.
        response.headers.add("Content-Security-Policy", _POLICY)
    if request.endpoint != "static":
        response.headers.setdefault("Cache-Control", "no-store")
    return response


def _hide_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(rf"/(watch|join|owner)/{KEY}", r"/\1/…", record.getMessage()), None
    return True
