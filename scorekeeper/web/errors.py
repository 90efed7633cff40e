"""Error pages. They need no database, and after a failed post they offer it again as it was typed."""

from flask import Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from scorekeeper.scoring.refusal import N_
from scorekeeper.storage.db.connection import OUTAGES, Damaged, Gone
from scorekeeper.storage.games import continuations
from scorekeeper.storage.games.changes import Applied
from scorekeeper.storage.games.conflicts import Repeat
from scorekeeper.storage.games.patch import Action
from scorekeeper.storage.turns import REMOVALS

from .common.i18n import _
from .common.redirects import see_game
from .guards import access
from .guards.cookies import cookie
from .guards.guests import CardReplaced
from .heavy_jobs import Busy
from .imports.forms import too_large_to_import
from .play.after_change import see_change

_NOT_SAVED = N_(
    "The server cannot use its database just now: its disk may be full or read-only. Nothing was saved or lost. "
    "Try again in a moment."
)
_GONE = N_(
    "The server's database file is gone, so nothing can be saved. "
    "Export your games now. Whoever runs the server must then stop it and restore a backup."
)
_DAMAGED = N_(
    "Something that this page needs is damaged in the server's database. "
    "Export the other games first. Whoever runs the server can then restore a backup."
)
_PAGES = {
    400: (N_("That did not go through"), N_("The request could not be read. Go back and try again.")),
    404: (
        N_("Nothing here"),
        N_("This page does not exist, or this browser has no key to it. Ask whoever keeps score for a fresh link."),
    ),
    405: (N_("Nothing here"), N_("This address only takes a form. Go on from the home page.")),
    429: (N_("Too fast"), N_("Too many tries came from this address. Wait a while and try again.")),
    500: (N_("Something went wrong"), N_("The server failed. Everything saved before is safe.")),
    503: (
        N_("Something went wrong"),
        N_("The server's disk has no room to make a workbook. The game file and the CSV can still be exported."),
    ),
}
_UNSHOWN = ("csrf_token", "token", "revision")


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CardReplaced, _card_replaced)
    app.register_error_handler(CSRFError, _expired)
    app.register_error_handler(413, _too_large)
    app.register_error_handler(Repeat, _repeated)
    app.register_error_handler(Busy, _busy)
    for removal in REMOVALS:
        app.register_error_handler(removal, _removed)
    for outage in OUTAGES:
        app.register_error_handler(outage, _unavailable)


def _repeated(error: Repeat) -> ResponseReturnValue:
    """Answer a repeated post as its first copy was answered."""
    stored, revision = error.stored, error.revision
    if revision.action is Action.CONTINUE:
        return see_game((continuations.later(stored) or stored).code)
    applied = Applied(stored.code, revision.number, revision.action, revision.patch, stored.game, stored.state)
    return see_change(stored.code, applied if revision.number == stored.revision else None)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    title, message = _PAGES.get(404 if status == 410 else status, _PAGES[400])
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return _page(_(title), _(message), offer_again=status in (429, 500)), status, headers


def _card_replaced(error: CardReplaced) -> ResponseReturnValue:
    message = _("The organiser has printed new cards. Scan the new one. Rounds that wait on this phone are then sent.")
    return _page(_("This card was replaced"), message), 404


def _removed(error: Exception) -> ResponseReturnValue:
    """Answer a post whose game has gone. Offer it again, since after a join its address leads to the other copy."""
    message = _("Another phone has just undone an import or joined two groups, so this was not done.")
    return _page(_("That did not go through"), message, offer_again=True), 404


def _busy(error: Busy) -> ResponseReturnValue:
    """Answer 429, since the service worker would take a 503 for a server that is down."""
    message = _("The server is busy with other imports and exports, so this was not done. Try again in a moment.")
    again = request.script_root + request.full_path.rstrip("?")
    return _page(_("The server is busy"), message, offer_again=True, again=again), 429, {"Retry-After": "10"}


def _expired(error: CSRFError) -> ResponseReturnValue:
    # A post from another site arrives without SameSite cookies, and is not offered again.
    ours = any(map(cookie, (access.KEYS_COOKIE, access.OWNER_COOKIE, access.CARDS_COOKIE)))
    message = _("The form has expired, or this browser refuses cookies. Nothing was saved.")
    return _page(_("That did not go through"), message, offer_again=ours), 400


def _too_large(error: HTTPException) -> ResponseReturnValue:
    if request.endpoint == "imports.upload":
        return _page(_("Too large"), too_large_to_import()), 413
    message = _("A form holds at most %(most)s KB.", most=(request.max_content_length or 0) // 1024)
    return {"error": message} if request.blueprint == "sync" else _page(_("Too large"), message), 413


def outage_message(error: Exception) -> str:
    return _(_GONE if isinstance(error, Gone) else _DAMAGED if isinstance(error, Damaged) else _NOT_SAVED)


def _unavailable(error: Exception) -> ResponseReturnValue:
    damaged = isinstance(error, Damaged)
    current_app.logger.warning("The database is %s: %s", "damaged in part" if damaged else "unavailable", error)
    headers = {"Scorekeeper-Damaged": "1"} if damaged else {}  # Keeps the service worker's offline page away.
    title = _("Not saved") if request.method == "POST" else _("Something went wrong")
    return _page(title, outage_message(error), offer_again=True), 503, headers


def _page(title: str, message: str, offer_again: bool = False, again: str | None = None) -> str:
    """Render an error page.

    With `offer_again`, the page repeats a post's fields as a form. If there are no fields, it links to `again`.
    """
    posted = offer_again and request.method == "POST" and not any(request.files.values())
    fields = [(name, value) for name, value in request.form.items(multi=True) if name != "csrf_token"] if posted else []
    typed = [(name, value) for name, value in fields if value and name not in _UNSHOWN]
    return render_template("common/error.html", title=title, message=message, fields=fields, typed=typed, again=again)
