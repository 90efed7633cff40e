"""Export, import, and the example game."""

import re
from collections.abc import Iterable, Iterator

from flask import Blueprint, Response, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from ... import gamefile
from ...scoring import Refusal
from ...scoring.engine import replay_valid
from ...settings import MEGABYTE, PACKAGE
from ...storage import games, transfer
from ...storage.games import StoredGame
from ...storage.revisions import Patch
from ...storage.schema import now
from ...storage.transfer import Report
from .. import access
from ..errors import too_large_to_import
from ..forms.fields import BAD_INPUT, Form, one_of, required
from ..i18n import _, local, ngettext, say
from ..security import IMPORTS, spend
from ..services import services, store
from ..spreadsheet import csv_chunks
from .common import see, see_game

blueprint = Blueprint("transfer", __name__)

MOST_OFFERS_SHOWN = 20


def _named_table() -> int | None:
    """The import page names its table in its links, because another tab may change the current one."""
    named = request.args.get("table")
    if named is not None and not re.fullmatch("[0-9]{1,9}", named):
        abort(404)
    return None if named is None else int(named)


@blueprint.get("/games/<key:code>/export.<any(json, csv):kind>")
def export_game(code: str, kind: str) -> Response:
    stored = access.member_game(code)
    return _download([stored], kind, f"1000-{local(stored.started_at):%Y-%m-%d-%H%M}")


@blueprint.get("/export.<any(json, csv):kind>")
def export_table(kind: str) -> Response:
    table = access.member_table(_named_table())

    def every_game() -> Iterator[StoredGame]:
        with store().reading() as connection:
            yield from transfer.whole_table(connection, table.id)

    return _download(every_game(), kind, f"1000-all-{local(now()):%Y-%m-%d}")


def _download(some: Iterable[StoredGame], kind: str, name: str) -> Response:
    """`name` holds no user's text."""
    chunks = csv_chunks(some) if kind == "csv" else gamefile.chunks(map(transfer.record_of, some))
    # Whole before the first byte goes, so that a failure is an error page and never a file cut short.
    return Response(
        b"".join(chunk.encode() for chunk in chunks),
        mimetype="text/csv" if kind == "csv" else "application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}.{kind}"'},
    )


@blueprint.route("/import", methods=["GET", "POST"])
def import_file() -> ResponseReturnValue:
    if request.method != "POST":
        return _import_page()
    spend(IMPORTS)
    upload = request.files.get("file")
    data = upload.read() if upload else b""
    if len(data) > services().settings.max_import_mb * MEGABYTE:
        return _import_page(too_large_to_import()), 413
    try:
        if not data:
            raise Refusal("Choose a game file that is not empty.")
        prepared = transfer.prepare(gamefile.loads(data))
        table = access.table_to_add_to(_named_table())
        with store().writing(table.id) as connection:
            report = transfer.take_in(connection, table.id, prepared)
    except Refusal as refusal:
        return _import_page(say(refusal) + " " + _("Nothing was imported.")), 422
    access.use_table(table.id)
    flash(" ".join(_said(report)))
    return see(".import_file" if report.differing else "history.index")


def _said(report: Report) -> Iterator[str]:
    yield ngettext("Added %(num)s game.", "Added %(num)s games.", report.added)
    if report.new_players:
        yield _("New players: %(count)s.", count=report.new_players)
    if report.known:
        yield _("Already here: %(count)s.", count=report.known)
    if report.known_deleted:
        yield _("Of those, deleted and ready to restore: %(count)s.", count=report.known_deleted)
    if report.differing:
        yield _("Different from the version here: %(count)s.", count=report.differing)


def _import_page(error: str | None = None) -> str:
    named = None if (table_id := _named_table()) is None else access.member_table(table_id)
    with store().reading() as connection:
        table = named or access.current_table(connection)
        label = access.table_label(connection, table)
        offers = transfer.waiting_offers(connection, table.id, MOST_OFFERS_SHOWN) if table else []
    differences = [
        (offer.stored, replay_valid(offer.record.game), Patch.between(*transfer.compared(offer))) for offer in offers
    ]
    return render_template(
        "transfer/import.html",
        error=error,
        table=table,
        table_label=label,
        differences=differences,
        most_mb=services().settings.max_import_mb,
        too_large=too_large_to_import(),
    )


@blueprint.post("/import/choice")
def choose() -> ResponseReturnValue:
    """Keep or replace the game named by `game`; without one, every game that is waiting."""
    table = access.member_table(_named_table())
    form = Form({"choice": one_of(("keep", "replace")), "game": str}, request.form)
    try:
        values = form.values()
        choice = required(values["choice"], Refusal("Choose which version to keep."))
        with store().writing(table.id) as connection:
            for offer in transfer.waiting_offers(connection, table.id):
                if values["game"] in (None, offer.stored.code):
                    transfer.settle(connection, offer, accept=choice == "replace")
    except BAD_INPUT as error:
        form.refuse(error)
        return _import_page(form.refusal), 422
    flash(_("Replaced with the file's version.") if choice == "replace" else _("Kept the version that was here."))
    return see(".import_file", table=table.id)


@blueprint.post("/example")
def example() -> ResponseReturnValue:
    game = gamefile.loads((PACKAGE / "example.json").read_bytes())[0].game
    table = access.table_to_add_to()
    with store().writing(table.id) as connection:
        stored = games.create(connection, table.id, game, uid=transfer.EXAMPLE_UID, example=True)
        if stored.deleted:
            games.set_deleted(connection, stored.id, False)
    return see_game(stored.code)
