"""Tables, their invite links, and the owner link."""

import re

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...storage import games, tables
from ...storage.models import Table
from ..display.addresses import shared_link
from ..display.i18n import _
from ..forms.people import TableNameForm
from ..guards import access
from ..guards.cookies import set_cookie
from .common import see, see_game

blueprint = Blueprint("tables", __name__)


@blueprint.get("/table")
def show() -> str:
    table = access.current_table()
    return _page(table, TableNameForm(obj=table))


def _page(table: Table | None, form: TableNameForm) -> str:
    mine = access.my_tables()
    return render_template(
        "tables/show.html",
        table=table,
        tables=mine,
        labels=tables.labels([*mine, *filter(None, [table])]),
        invite=table and shared_link(url_for(".join", key=table.key)),
        owner=access.is_owner(),
        form=form,
    )


@blueprint.post("/tables/new")
def create() -> Response:
    access.new_table()
    return see("games.new")


@blueprint.post("/tables/<int:table_id>/use")
def use(table_id: int) -> Response:
    access.use_table(access.member_table(table_id).id)
    return see("home.index")


@blueprint.post("/tables/<int:table_id>/name")
def rename(table_id: int) -> ResponseReturnValue:
    table = access.member_table(table_id)
    form = TableNameForm()
    if form.validate():
        tables.rename(table, form.name.data or "")
        flash(_("Saved."))
        return see(".show")
    return _page(table, form), form.status


@blueprint.post("/tables/<int:table_id>/key")
def replace_key(table_id: int) -> Response:
    table = access.member_table(table_id)
    old = table.key
    new = tables.replace_key(table)
    access.hold_keys([new if key == old else key for key in access.held_keys()])
    flash(_("The invite link is new. Other phones need it to keep score again."))
    return see(".show")


@blueprint.get("/join/<key:key>")
def join(key: str) -> Response:
    found = tables.by_keys([key])
    if not found:
        access.wrong_key()
    access.hold_keys([key, *access.held_keys()])
    access.use_table(found[0].id)
    flash(_("This phone has joined the table. It can see and change all its games."))
    code = request.args.get("game", "")
    head = games.head_by_code(code) if re.fullmatch("[0-9a-f]+", code) else None
    return see_game(code) if head and head.table_key == key else see("home.index")


@blueprint.get("/owner/<key:key>")
def owner(key: str) -> Response:
    if not access.same_key(key, tables.owner_key()):
        access.wrong_key()
    set_cookie(access.OWNER_COOKIE, key)
    flash(_("This browser now opens every table on this server."))
    return see("home.index")


@blueprint.post("/owner-key")
def replace_owner_key() -> Response:
    key = tables.replace_owner_key(request.cookies[access.OWNER_COOKIE]) if access.is_owner() else None
    if key is None:
        abort(404)
    set_cookie(access.OWNER_COOKIE, key)
    flash(_("The owner link is new. The command “scorekeeper link” prints it."))
    return see(".show")
