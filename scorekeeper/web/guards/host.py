"""Refuses a malformed Host header before Flask sees it, since even an error page's links are built from it."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import BadRequest


def install(app: Flask) -> None:
    inner = app.wsgi_app

    def checked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _is_well_formed(environ.get("HTTP_HOST", "localhost")):
            return inner(environ, start_response)
        return BadRequest("The Host header is malformed.")(environ, start_response)

    app.wsgi_app = checked  # type: ignore[method-assign]


def _is_well_formed(host: str) -> bool:
    try:
        parts = urlsplit(f"//{host}")
        (parts.hostname or "").encode("idna")
        return parts.port != 0 and bool(re.fullmatch(r"([\w.-]+|\[[\w:.%-]+\])(:\d*)?", host, re.ASCII))
    except ValueError:
        return False
