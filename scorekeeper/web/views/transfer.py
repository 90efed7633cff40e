"""Export, import, and the example game."""

import re
from collections.abc import Iterable, Iterator

from flask import Blueprint, Response, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from ... import gamefile
from ...scoring.engine import replay_valid
from ...settings import PACKAGE
from ...storage import games, transfer
from ...storage.models import StoredGame, now
from ...storage.transfer import Report
from ..display.i18n import _, local, ngettext, start_text
from ..display.spreadsheet import csv_chunks
from ..forms.base import Form
from ..forms.transfer import ImportForm, OfferForm, too_large_to_import
from ..guards import access
from ..guards.limits import IMPORTS, spend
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
    return _download([stored], kind, "1000-" + start_text(stored, "-%H%M"))


@blueprint.get("/export.<any(json, csv):kind>")
def export_table(kind: str) -> Response:
    table = access.member_table(_named_table())
    return _download(transfer.whole_table(table), kind, f"1000-all-{local(now()):%Y-%m-%d}")


def _download(some: Iterable[StoredGame], kind: str, name: str) -> Response:
    """`name` holds no user's text."""
    chunks = csv_chunks(some) if kind == "csv" else [gamefile.dumps(map(transfer.record_of, some))]
    # Whole before the first byte goes, so that a failure is an error page and never a file cut short.
    return Response(
        b"".join(chunk.encode() for chunk in chunks),
        mimetype="text/csv" if kind == "csv" else "application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}.{kind}"'},
    )


@blueprint.route("/import", methods=["GET", "POST"])
def import_file() -> ResponseReturnValue:
    if request.method == "POST":
        spend(IMPORTS)
    form = ImportForm()
    if form.validate_on_submit():
        with form.refusals():
            records = gamefile.loads(form.content)
            table = access.table_to_add_to(_named_table())
            report = transfer.take_in(table, records)
            access.use_table(table)
            flash(" ".join(_said(report)))
            return see(".import_file" if report.differing else "history.index")
    return _import_page(form)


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


def _import_page(shown: Form) -> ResponseReturnValue:
    table = access.current_table() if (table_id := _named_table()) is None else access.member_table(table_id)
    offers = transfer.waiting_offers(table, MOST_OFFERS_SHOWN) if table else []
    page = render_template(
        "transfer/import.html",
        form=shown if isinstance(shown, ImportForm) else ImportForm(formdata=None),
        refusals=shown.problems,
        table=table,
        table_label=access.table_label(table),
        differences=[
            (each.stored, replay_valid(each.record.whole_game), transfer.difference(each.stored, each.record))
            for each in offers
        ],
        too_large=too_large_to_import(),
    )
    return page, shown.status


@blueprint.post("/import/choice")
def choose() -> ResponseReturnValue:
    table = access.member_table(_named_table())
    form = OfferForm()
    if form.validate():
        with form.refusals():
            accept = form.choice.data == "replace"
            transfer.settle(table, form.game.data, accept)
            flash(_("Replaced with the file's version.") if accept else _("Kept the version that was here."))
            return see(".import_file", table=table.id)
    return _import_page(form)


@blueprint.post("/example")
def example() -> ResponseReturnValue:
    game = gamefile.loads((PACKAGE / "example.json").read_bytes())[0].game
    return see_game(games.start_example(access.table_to_add_to(), game).code)
