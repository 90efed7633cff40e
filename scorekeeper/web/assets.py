"""Serves the bundles and the icons, at addresses that change with every release."""

import hashlib
import json
from collections.abc import Callable
from functools import cache, partial
from pathlib import PurePath

import brotli
import zopfli.gzip
from flask import Flask, Response, abort, request, url_for
from flask_babel import force_locale

from scorekeeper.settings import PACKAGE, TEMPLATES

from .common import i18n
from .common.text_size import text_size
from .play.phone import script_words

FOLDER = PACKAGE / "static"
YEAR = 365 * 24 * 3600
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
"""By ending. They are not left to `mimetypes`, because Windows's registry can override any of its answers."""
_PACKERS: dict[str, Callable[[bytes], bytes]] = {
    "br": brotli.compress,
    "gzip": partial(zopfli.gzip.compress, numiterations=5),
}
"""Browsers take brotli only over https. Zopfli's gzip is 3% smaller than zlib's."""


def install(app: Flask) -> None:
    app.add_url_rule(f"/static/{version()}/<path:filename>", "static", _serve)
    app.jinja_env.globals.update(app_script=app_script, release=release)


@cache
def files() -> dict[str, bytes]:
    """Return every file that is served, by its name in an address."""
    paths = [*FOLDER.glob("built/*.js"), *FOLDER.glob("built/*.css"), *FOLDER.glob("*.svg"), *FOLDER.glob("icons/*")]
    return {path.name: path.read_bytes() for path in sorted(paths)}


@cache
def version() -> str:
    """Return a hash of everything that the scripts' words, the bundles and the offline pages are made from."""
    sources = [*TEMPLATES.rglob("*.html"), *PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.mo"), script_words.MESSAGES]
    contents = [*files().values(), *(path.read_bytes() for path in sorted(sources))]
    return hashlib.sha256(b"".join(contents)).hexdigest()[:8]


def release() -> str:
    """Return the name of what this browser caches for use offline."""
    return f"{version()} {i18n.language()} {text_size()}"


def app_script(name: str = "app.js") -> str:
    """Return the address of a script, with its words in the reader's language."""
    return url_for("static", filename=f"{i18n.language()}/{name}")


@cache
def _content(filename: str, packing: str | None = None) -> bytes:
    if packing:
        return _PACKERS[packing](_content(filename))
    language, _, name = filename.partition("/")
    if name in ("app.js", "connect.js") and language in i18n.LANGUAGES:
        with force_locale(language):
            words = json.dumps(script_words.catalog(), ensure_ascii=False, separators=(",", ":"))
        return f"const WORDS={words};".encode() + files()[name]
    return files().get(filename) or abort(404)


def _serve(filename: str) -> Response:
    packing = request.accept_encodings.best_match(_PACKERS)
    response = Response(_content(filename, packing), mimetype=_TYPES[PurePath(filename).suffix])
    response.headers["Cache-Control"] = f"max-age={YEAR}"
    if packing:
        response.content_encoding = packing
    response.set_etag(f"{version()}-{packing}")
    response.make_conditional(request)
    return response
