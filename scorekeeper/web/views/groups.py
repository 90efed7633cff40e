"""Tables: naming them, choosing among them, and joining two."""

from flask import Blueprint, abort, flash, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...storage import groups, joining
from ...storage.models import Table
from ..display.addresses import sharing
from ..display.i18n import _
from ..forms.base import Form
from ..forms.people import TableNameForm
from ..guards import access
from .common import see

blueprint = Blueprint("tables", __name__)


@blueprint.get("/table")
def show() -> str:
    table = access.current_table()
    return _page(table, TableNameForm(obj=table))


def _page(table: Table | None, form: TableNameForm) -> str:
    mine, shared = access.my_tables(), sharing()
    return render_template(
        "groups/show.html",
        shared=shared,
        table=table,
        tables=mine,
        held=access.held_tables(),
        labels=groups.labels([*mine, *filter(None, [table])]),
        invite=table and shared.link(url_for("keys.join", key=table.key)),
        board=table and shared.link(url_for("board.show", key=table.board_key)),
        owner=access.is_owner(),
        form=form,
    )


@blueprint.get("/tables")
def choose() -> str:
    """For the owner, whose link opens other families' tables too."""
    if not access.is_owner():
        abort(404)
    mine = access.my_tables()
    return render_template("groups/choose.html", tables=mine, labels=groups.labels(mine), sizes=groups.sizes(mine))


@blueprint.post("/tables/new")
def create() -> Response:
    access.new_table()
    return see("games.new")


@blueprint.post("/tables/<int:table_id>/use")
def use(table_id: int) -> Response:
    table = access.member_table(table_id)
    offer_to_join(table)
    access.use_table(table)
    return see("home.index")


@blueprint.post("/tables/<int:table_id>/keep")
def keep(table_id: int) -> Response:
    """Hold this table's own key, in place of the owner's."""
    table = access.member_table(table_id)
    flash(_("This phone keeps this table, and no longer has the owner's access."))
    offer_to_join(table)
    access.hold_keys([table.key, *access.held_keys()])
    access.hold_owner_keys()
    access.use_table(table)
    return see("home.index")


def offer_to_join(table: Table) -> None:
    """As a phone comes to a table that it has no key to. It may have started another while it was locked out."""
    held = access.held_tables()
    younger = next((each for each in held if each.id > table.id), None)
    if younger and table not in held:
        name = groups.labels([younger])[younger.id] or _("A new table")
        message = _("This phone has another table too: %(name)s. Are they the same people?", name=name)
        flash(message, f"join {table.id} {younger.id}")


@blueprint.route("/tables/<int:table_id>/join/<int:other_id>", methods=["GET", "POST"])
def join(table_id: int, other_id: int) -> ResponseReturnValue:
    """Move the other table's games into this one."""
    table, other = access.member_table(table_id), access.member_table(other_id)
    form = Form()
    if form.validate_on_submit():
        with form.refusals():
            keys = [table.key if key == other.key else key for key in access.held_keys()]
            joining.join(other, table)
            access.hold_keys(keys)
            access.use_table(table)
            flash(_("The two tables are one now."))
            return see("home.index")
    both = [table, other]
    page = render_template(
        "groups/join.html", both=both, labels=groups.labels(both), sizes=groups.sizes(both), form=form
    )
    return page, form.status


@blueprint.post("/tables/<int:table_id>/name")
def rename(table_id: int) -> ResponseReturnValue:
    table = access.member_table(table_id)
    form = TableNameForm()
    if form.validate():
        groups.rename(table, form.name.data or "")
        flash(_("Saved."))
        return see(".show")
    return _page(table, form), form.status
