"""Exports, and the example game."""

from collections.abc import Iterable
from io import BytesIO

from flask import Blueprint, Response, send_file
from flask.typing import ResponseReturnValue

from ... import gamefile
from ...settings import PACKAGE
from ...storage import games, transfer
from ...storage.models import StoredGame, now
from ..display import picture, spreadsheet
from ..display.i18n import local, start_text
from ..guards import access
from .common import see_game

blueprint = Blueprint("transfer", __name__)

_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "png": "image/png",
}


@blueprint.get("/games/<key:code>/export.<any(json, csv, xlsx):kind>")
def export_game(code: str, kind: str) -> Response:
    stored = access.member_game(code)
    return _download(_written([stored], kind), kind, "1000-" + start_text(stored, "-%H%M"))


@blueprint.get("/games/<key:code>/picture.png")
def game_picture(code: str) -> Response:
    stored = access.member_game(code)
    return _download(picture.of_game(stored), "png", "1000-" + start_text(stored, "-%H%M"))


@blueprint.get("/export.<any(json, csv, xlsx):kind>")
def export_table(kind: str) -> Response:
    table = access.member_table(access.named_table())
    return _download(_written(transfer.whole_table(table), kind), kind, f"1000-all-{local(now()):%Y-%m-%d}")


def _written(some: Iterable[StoredGame], kind: str) -> BytesIO:
    """Whole before the first byte goes, so that a failure is an error page and never a file cut short."""
    file = BytesIO()
    if kind == "json":
        gamefile.dump(map(transfer.record_of, some), file)
    else:
        (spreadsheet.write_csv if kind == "csv" else spreadsheet.write_xlsx)(some, file)
    return file


def _download(file: BytesIO, kind: str, name: str) -> Response:
    """`name` holds no user's text."""
    file.seek(0)
    response = send_file(file, _TYPES[kind], conditional=False)
    response.headers["Content-Disposition"] = f'attachment; filename="{name}.{kind}"'
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.post("/example")
def example() -> ResponseReturnValue:
    game = gamefile.loads((PACKAGE / "example.json").read_bytes())[0].game
    return see_game(games.start_example(access.table_to_add_to(), game).code)
