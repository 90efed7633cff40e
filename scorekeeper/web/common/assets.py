"""Serves the static files, at addresses that change with their content. Scripts and styles are minified."""

import hashlib
from functools import cache

from flask import Flask, Response, request, send_from_directory
from rcssmin import cssmin
from rjsmin import jsmin

from scorekeeper.settings import PACKAGE, TEMPLATES

FOLDER = PACKAGE / "static"
YEAR = 365 * 24 * 3600
_MINIFIERS = {"js": jsmin, "css": cssmin, "svg": str}
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "png": "image/png"}
"""By ending. They are not left to `mimetypes`, because Windows's registry can override any of its answers."""


def install(app: Flask) -> None:
    app.add_url_rule(f"/static/{version()}/<path:filename>", "static", _serve)


@cache
def _files() -> dict[str, bytes]:
    return {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in sorted(FOLDER.rglob("*.*"))}


@cache
def version() -> str:
    """Return the hash in every static file's address, which lets browsers cache the files until one changes."""
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:8]


@cache
def release() -> str:
    """Return a hash of everything that the offline pages are made from."""
    sources = sorted({*TEMPLATES.rglob("*.html"), *PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.mo")})
    return hashlib.sha256(version().encode() + b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]


def app_files() -> list[str]:
    """Return the names of the scripts, styles and icons that a phone caches to work offline."""
    return [name for name in _files() if _ending(name) in _MINIFIERS and name != "worker.js"]


def _ending(filename: str) -> str:
    return filename.rpartition(".")[2]


@cache
def minified(filename: str) -> bytes:
    text: str = _MINIFIERS[_ending(filename)](_files()[filename].decode())
    return text.encode()


def _serve(filename: str) -> Response:
    mimetype = _TYPES.get(_ending(filename), "text/plain")
    if filename in app_files():
        return cacheable(minified(filename), mimetype)
    return send_from_directory(FOLDER, filename, mimetype=mimetype, max_age=YEAR)


def cacheable(body: bytes, mimetype: str) -> Response:
    """Return a response that browsers cache for a year. Its address must change with its content."""
    response = Response(body, mimetype=mimetype, headers={"Cache-Control": f"max-age={YEAR}"})
    response.set_etag(release())
    response.make_conditional(request)
    return response
