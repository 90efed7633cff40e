"""Runs the app: on waitress, and beside that over its own https if the owner has turned that on."""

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

from waitress.server import create_server

from . import create_app, network
from .greeting import greet
from .settings import MEGABYTE, Settings, SetupError
from .storage.db import data_dir
from .tls.own_https import OwnHttps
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
    "ident": None,
    "outbuf_overflow": sys.maxsize,  # Or a large reply would go through a temporary file, and hang on a full disk.
}


def serve(host: str, port: int, config: Mapping[str, Any], browser: bool) -> None:
    settings = Settings.read(config)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever two phones ask at once.
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    with closing(_listen(host, port)) as listener:
        listening = network.Listening(host, listener.getsockname()[1])
        app = create_app({**config, "LISTENING": listening})
        services, https = app.extensions["scorekeeper"], OwnHttps(app, settings, listening)
        try:
            server = create_server(app, sockets=[listener], **WAITRESS, **_adjustments(settings))
            data_dir.note_address(settings.data_dir, host, listener.getsockname()[1])
            _on_stop_signals(_stop)
            if not settings.public_url:  # A public server gets its https from its proxy.
                services.own_https = https
                https.resume()
            with app.app_context():
                greet(services, browser)
            gc.freeze()  # A full collection stops every thread, and need not walk the loaded modules.
            gc.set_threshold(10_000)  # At Python's 700, rating 10,000 games sets off several full collections.
            server.run()
        finally:
            _on_stop_signals(_ignore_signal)
            https.stop()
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
        return network.listen(host, port)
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
