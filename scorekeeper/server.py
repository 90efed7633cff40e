"""Runs the app on waitress, and tells people where to find it."""

import errno
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from typing import Any

import segno
from waitress.server import create_server

from . import create_app
from .network import Listening
from .settings import HOST, MEGABYTE, PORT, Settings, SetupError, command_line
from .storage import groups
from .storage.db import data_dir
from .storage.db.connection import db, sqlite_path
from .storage.db.startup import opened, refresh_backup
from .storage.models import new_key
from .web.app import close

# `poll` lifts select's limit on connections. Windows lacks it, and allows 512.
MOST_CONNECTIONS = 500 if os.name == "nt" else 900
OTHER_FILES = 100
"""How many open files are kept free for the database, templates and backups."""

THREAD_TURN_SECONDS = 0.001
"""How long a busy thread may keep the others waiting. A save waits at every query, so Python's 5 ms would add up."""

WAITRESS: dict[str, Any] = {
    "threads": 8,
    "asyncore_use_poll": True,
    "ident": "scorekeeper",
    "outbuf_overflow": sys.maxsize,  # Or a large reply would go through a temporary file, and hang on a full disk.
}


def serve(host: str, port: int, config: Mapping[str, Any]) -> None:
    settings = Settings.read(config)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever two phones ask at once.
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    with closing(_listen(host, port)) as listener:
        listening = Listening(host, listener.getsockname()[1])
        app = create_app({**config, "LISTENING": listening})
        try:
            server = create_server(app, sockets=[listener], **WAITRESS, **_adjustments(settings))
            data_dir.note_address(settings.data_dir, host, listener.getsockname()[1])
            _on_stop_signals(_stop)
            with app.app_context():
                _greet(settings, listening)
            gc.freeze()  # A full collection stops every thread, and need not walk the loaded modules.
            gc.set_threshold(10_000)  # At Python's 700, rating 10,000 games sets off several full collections.
            server.run()
        finally:
            _on_stop_signals(_ignore_signal)
            close(app)


def _on_stop_signals(handler: Callable[..., None]) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, handler)


def _stop(*_: object) -> None:
    _on_stop_signals(_ignore_signal)  # A second signal must not cut the last backup short.
    sys.exit(0)


def _ignore_signal(*_: object) -> None:
    """Ignore a signal. With SIG_IGN, Python would print a traceback for a signal that was already on its way."""


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from None
        raise SetupError(f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}") from None


def _adjustments(settings: Settings) -> dict[str, Any]:
    # Waitress's own refusal is a bare line, so it is left for bodies far beyond the app's limit.
    adjustments: dict[str, Any] = {
        "max_request_body_size": max(256, 2 * settings.max_import_mb) * MEGABYTE,
        "connection_limit": _connection_limit(),
    }
    if settings.trusted_proxy:
        adjustments["trusted_proxy"] = settings.trusted_proxy
        adjustments["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    return adjustments


def _connection_limit() -> int:
    """Return how many connections fit in the limit on open files, after raising the limit if that is allowed."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + OTHER_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, ceiling = (wanted if each == resource.RLIM_INFINITY else min(each, wanted) for each in limits)
    if allowed < ceiling:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, limits[1]))
            allowed = ceiling
    return max(allowed - OTHER_FILES, allowed // 4)


def _addresses(settings: Settings, listening: Listening) -> tuple[str, list[str]]:
    """Return the server's address for this machine, and its addresses for other devices."""
    others = [settings.public_url] if settings.public_url else [listening.url(each) for each in listening.reachable()]
    return listening.url(listening.own_host), others


def _greet(settings: Settings, listening: Listening) -> None:
    own, others = _addresses(settings, listening)
    print("scorekeeper is running. Ctrl+C stops it.")
    print(f"  On this machine:  {own}")
    for address in others or ["none, so phones cannot connect"]:
        print(f"  On the network:   {address}")
    print(f"  Data:             {sqlite_path(db.engine.url) or db.engine.url.set(query={}).render_as_string()}")
    # Output that is no terminal is probably a log, and keys stay out of logs.
    if sys.stdout.isatty():
        print("\nThe owner link opens every group. Keep it to yourself.")
        _print_links(groups.owner_key(), settings.public_url or own, others)
    else:
        print(f"For the owner link, which opens every group, run: {command_line(settings, 'link')}")


def print_owner_link(settings: Settings, port: int | None, replace: bool) -> None:
    with opened(settings):
        if replace:
            groups.replace_owner_key(groups.owner_key(), new_key())
            refresh_backup(settings)
        key = groups.owner_key()
    host, last_port = data_dir.last_address(settings.data_dir) or (HOST, PORT)
    own, others = _addresses(settings, Listening(host, port or last_port))
    _print_links(key, settings.public_url or own, others)


def _print_links(key: str, own: str, others: list[str]) -> None:
    for address in dict.fromkeys([own, *others[:1]]):
        print(f"{address}/owner/{key}")
    if others and sys.stdout.isatty():
        print("Scan it with a phone:")
        unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(f"{others[0]}/owner/{key}").terminal(compact=unicode, border=2)
