"""How large a request may be, how often an address may try, and how many heavy jobs may run."""

from contextlib import ExitStack
from io import BytesIO

from flask import Flask, Request, abort, request
from limits import RateLimitItem, RateLimitItemPerHour
from werkzeug.formparser import FormDataParser
from werkzeug.routing import IntegerConverter

from scorekeeper.settings import MEGABYTE

from ..services import services

MAX_FORM_BYTES = 64 * 1024
MAX_COPY_BYTES = MEGABYTE
"""For what a phone's script sends, which may be a whole game, and for a pasted list of entrants."""

NEW_GROUPS = RateLimitItemPerHour(200, namespace="groups")
IMPORTS = RateLimitItemPerHour(200, namespace="imports")
WRONG_KEYS = RateLimitItemPerHour(600, namespace="keys")


class _InMemory(Request):
    """An upload is read whole anyway, so Werkzeug need not copy it into a second temporary file beside waitress's."""

    def make_form_data_parser(self) -> FormDataParser:
        parser = super().make_form_data_parser()
        parser.stream_factory = lambda *_, **__: BytesIO()
        return parser


def install(app: Flask) -> None:
    app.request_class = _InMemory
    app.config["MAX_CONTENT_LENGTH"] = MAX_FORM_BYTES
    app.url_map.converters["int"] = _SmallInteger
    app.before_request(_allow_uploads)


def spend(limit: RateLimitItem) -> None:
    """Count one use by this address, and answer 429 past the limit."""
    limiter, address = services().limiter, request.remote_addr or ""
    if services().settings.rate_limits and not limiter.hit(limit, address):
        abort(429, retry_after=limit.get_expiry())


def heavy_job(short: bool = False) -> ExitStack:
    """Wait for a place among the long or the `short` jobs, to hold in a `with` block. Raise `Busy` if there is none."""
    return services().heavy_jobs.place(short)


class _SmallInteger(IntegerConverter):
    """A number that fits any database's integer column."""

    regex = "[0-9]{1,9}"


def _allow_uploads() -> None:
    if request.endpoint == "imports.upload":
        request.max_content_length = services().settings.max_import_mb * MEGABYTE + MAX_FORM_BYTES
        request.max_form_memory_size = request.max_content_length  # Pasted rows.
    elif request.blueprint == "sync" or request.endpoint == "tournaments.new":
        request.max_content_length = request.max_form_memory_size = MAX_COPY_BYTES
