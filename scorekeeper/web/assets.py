"""Serves the static files. Scripts and styles are written to be read, so they lose their comments on the way out."""

import gzip
import hashlib
from functools import cache

from flask import Flask, Response, request, send_from_directory
from rcssmin import cssmin
from rjsmin import jsmin

from ..settings import PACKAGE, TEMPLATES

FOLDER = PACKAGE / "static"
YEAR = 365 * 24 * 3600
_TEXTS = {"js": ("text/javascript", jsmin), "css": ("text/css", cssmin), "svg": ("image/svg+xml", str)}
_TYPES = {"png": "image/png"} | {kind: mimetype for kind, (mimetype, _) in _TEXTS.items()}
_JOINED = {"game.css": ("base.css", "styles/sheet.css", "styles/board.css", "styles/entry.css")}
"""Packed as one they are 2 KB less, which keeps the first visit to a game within its 50 KB."""


def install(app: Flask) -> None:
    app.add_url_rule(f"/static/{version()}/<path:filename>", "static", _serve)


@cache
def _files() -> dict[str, bytes]:
    files = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in sorted(FOLDER.rglob("*.*"))}
    return files | {name: b"".join(files[part] for part in parts) for name, parts in _JOINED.items()}


@cache
def version() -> str:
    """Part of every static file's address, so that browsers can keep the files until one changes."""
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:8]


@cache
def release() -> str:
    """It changes with anything that the offline pages are made from."""
    sources = sorted({*TEMPLATES.rglob("*.html"), *PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.mo")})
    return hashlib.sha256(version().encode() + b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]


def app_files() -> list[str]:
    """The scripts and styles that a phone keeps."""
    return [name for name in _files() if _kind(name) in _TEXTS and name != "worker.js"]


def _kind(filename: str) -> str:
    return filename.rpartition(".")[2]


@cache
def shrunk(filename: str) -> bytes:
    text: str = _TEXTS[_kind(filename)][1](_files()[filename].decode())
    return text.encode()


def _serve(filename: str) -> Response:
    if filename not in app_files():
        # Windows's registry can override the type of any ending, so none is guessed.
        return send_from_directory(FOLDER, filename, mimetype=_TYPES.get(_kind(filename), "text/plain"), max_age=YEAR)
    return lasting(shrunk(filename), _TEXTS[_kind(filename)][0])


def lasting(body: bytes, mimetype: str) -> Response:
    """For an address that changes with its content. It is sent once, so it is packed harder than a page."""
    response = Response(body, mimetype=mimetype, headers={"Cache-Control": f"max-age={YEAR}"})
    if mimetype == "text/javascript":
        response.content_type = mimetype  # A module is always read as UTF-8.
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = gzip.compress(body, mtime=0), "gzip"
    response.set_etag("z" if response.content_encoding else "p")  # The address already names the content.
    response.make_conditional(request)
    return response
