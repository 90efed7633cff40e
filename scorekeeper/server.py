"""Runs the app on waitress, and tells people where to find it."""

import errno
import logging
import os
import signal
import socket
import sys
from collections.abc import Mapping
from contextlib import closing
from typing import Any

import segno
from waitress.server import create_server

from . import create_app
from .settings import MEGABYTE, Settings, SetupError
from .storage import tables
from .storage.database import db, sqlite_path
from .storage.models import new_key
from .storage.store import opened
from .web.app import close
from .web.display.addresses import network_addresses, only_this_machine

# Every watcher holds a connection open. `poll` lifts select's limit on them, and Windows, which lacks it, allows 512.
WAITRESS: dict[str, Any] = {
    "threads": 8,
    "connection_limit": 500 if os.name == "nt" else 900,
    "asyncore_use_poll": True,
    "ident": "scorekeeper",
}


def serve(host: str, port: int, config: Mapping[str, Any]) -> None:
    settings = Settings.read(config)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever two phones ask at once.
    with closing(_listen(host, port)) as listener:
        app = create_app(config)
        try:
            server = create_server(app, sockets=[listener], **WAITRESS, **_adjustments(settings))
            with app.app_context():
                _greet(settings, host, listener.getsockname()[1])
            signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
            server.run()
        finally:
            close(app)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from None
        raise SetupError(f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}") from None


def _adjustments(settings: Settings) -> dict[str, Any]:
    # Waitress's own refusal is a bare line, so it is left for bodies far beyond the app's limit.
    adjustments: dict[str, Any] = {"max_request_body_size": max(256, 2 * settings.max_import_mb) * MEGABYTE}
    if settings.trusted_proxy:
        adjustments["trusted_proxy"] = settings.trusted_proxy
        adjustments["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    return adjustments


def _addresses(settings: Settings, host: str, port: int) -> tuple[str, list[str]]:
    """The address for this machine, and those for other devices."""
    everywhere = host in ("0.0.0.0", "::", "")
    own = f"http://{'localhost' if everywhere else f'[{host}]' if ':' in host else host}:{port}"
    if settings.public_url:
        return own, [settings.public_url]
    if everywhere:
        return own, [f"http://{address}:{port}" for address in network_addresses()]
    return own, [] if only_this_machine(host) else [own]


def _greet(settings: Settings, host: str, port: int) -> None:
    own, others = _addresses(settings, host, port)
    print("scorekeeper is running. Ctrl+C stops it.")
    print(f"  On this machine:  {own}")
    for address in others:
        print(f"  On the network:   {address}")
    print(f"  Data:             {sqlite_path(db.engine.url) or db.engine.url.set(query={}).render_as_string()}")
    # Output that is no terminal is probably a log, and keys stay out of logs.
    if sys.stdout.isatty():
        print("\nThe owner link opens every table. Keep it to yourself.")
        _print_links(tables.owner_key(), settings.public_url or own, others)
    else:
        print('"scorekeeper link" prints the owner link, which opens every table.')


def print_owner_link(settings: Settings, port: int, replace: bool) -> None:
    with opened(settings):
        if replace:
            tables.replace_owner_key(tables.owner_key(), new_key())
        key = tables.owner_key()
    own, others = _addresses(settings, "0.0.0.0", port)
    _print_links(key, settings.public_url or own, others)


def _print_links(key: str, own: str, others: list[str]) -> None:
    for address in dict.fromkeys([own, *others[:1]]):
        print(f"{address}/owner/{key}")
    if others and sys.stdout.isatty():
        print("Scan it with a phone:")
        unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(f"{others[0]}/owner/{key}").terminal(compact=unicode, border=2)
