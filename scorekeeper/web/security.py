"""Headers, cookies, request sizes, rate limits, and keeping keys out of logs."""

import logging
import re
from datetime import timedelta

from flask import Flask, Request, Response, abort, after_this_request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect
from itsdangerous import URLSafeTimedSerializer
from limits import RateLimitItem, RateLimitItemPerHour
from werkzeug.routing import BaseConverter, IntegerConverter, Map

from ..settings import MEGABYTE
from .services import services

MAX_FORM_BYTES = 64 * 1024
COOKIE_LIFE = timedelta(days=400)  # The most that browsers allow.
KEY = "[A-Za-z0-9_-]{1,64}"

NEW_TABLES = RateLimitItemPerHour(200, namespace="tables")
IMPORTS = RateLimitItemPerHour(200, namespace="imports")
WRONG_KEYS = RateLimitItemPerHour(600, namespace="keys")

_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
]


def install(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_FORM_BYTES,
        SESSION_COOKIE_NAME="scorekeeper_session",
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
    _serializer: URLSafeTimedSerializer | None = None

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        """Flask would build it afresh for every request."""
        self._serializer = self._serializer or super().get_signing_serializer(app)
        return self._serializer

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        # Polls are most of the traffic, and checking the signature would be a fifth of their cost.
        return (
            None if request.path.endswith("/poll") and request.method == "GET" else super().open_session(app, request)
        )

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
    if request.endpoint != "static":
        response.headers.setdefault("Cache-Control", "no-store")
    return response


def _hide_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(rf"/(watch|join|owner)/{KEY}", r"/\1/…", record.getMessage()), None
    return True
