"""Tables, their invite links, and the owner link."""

import re

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...scoring.text import MAX_TITLE, clean_text
from ...storage import games, tables
from ...storage.database import WHOLE_SERVER
from .. import access
from ..addresses import shared_link
from ..forms.fields import BAD_INPUT, Form
from ..i18n import _
from ..security import set_cookie
from ..services import store
from .common import see, see_game

blueprint = Blueprint("tables", __name__)

_NAME = {"name": lambda text: clean_text(text, MAX_TITLE)}


@blueprint.get("/table")
def show(form: Form | None = None) -> str:
    with store().reading() as connection:
        table, mine = access.current_table(connection), access.my_tables(connection)
        return render_template(
            "tables/show.html",
            table=table,
            tables=mine,
            labels=tables.labels(connection, [*mine, *filter(None, [table])]),
            invite=table and shared_link(url_for(".join", key=table.key)),
            owner=access.is_owner(connection),
            form=form or Form(_NAME, {"name": table and table.name}),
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
    access.member_table(table_id)
    form = Form(_NAME, request.form)
    try:
        with store().writing(table_id) as connection:
            tables.rename(connection, table_id, form.values()["name"] or "")
    except BAD_INPUT as error:
        form.refuse(error)
        return show(form), 422
    flash(_("Saved."))
    return see(".show")


@blueprint.post("/tables/<int:table_id>/key")
def replace_key(table_id: int) -> Response:
    old, held = access.member_table(table_id).key, access.held_keys()
    with store().writing(table_id) as connection:
        new = tables.replace_key(connection, table_id)
    access.hold_keys([new if key == old else key for key in held])
    flash(_("The invite link is new. Other phones need it to keep score again."))
    return see(".show")


@blueprint.get("/join/<key:key>")
def join(key: str) -> Response:
    code = request.args.get("game", "")
    with store().reading() as connection:
        found = tables.by_keys(connection, [key])
    head = games.head_by_code(store(), code) if re.fullmatch("[0-9a-f]+", code) else None
    if not found:
        access.wrong_key()
    access.hold_keys([key, *access.held_keys()])
    access.use_table(found[0].id)
    flash(_("This phone has joined the table. It can see and change all its games."))
    return see_game(code) if head and head.table_id == found[0].id else see("home.index")


@blueprint.get("/owner/<key:key>")
def owner(key: str) -> Response:
    with store().reading() as connection:
        real = tables.owner_key(connection)
    if not access.same_key(key, real):
        access.wrong_key()
    set_cookie(access.OWNER_COOKIE, key)
    flash(_("This browser now opens every table on this server."))
    return see("home.index")


@blueprint.post("/owner-key")
def replace_owner_key() -> Response:
    with store().writing(WHOLE_SERVER) as connection:
        if not access.is_owner(connection):
            abort(404)
        key = tables.replace_owner_key(connection)
    set_cookie(access.OWNER_COOKIE, key)
    flash(_("The owner link is new. The command “scorekeeper link” prints it."))
    return see(".show")
