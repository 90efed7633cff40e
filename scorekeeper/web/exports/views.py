"""Downloads: a game or a whole group as a game file, CSV or xlsx, and a game's picture."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from io import BytesIO
from urllib.parse import quote

from flask import Blueprint, Response, abort, current_app, flash, request, send_file

from scorekeeper import gamefile
from scorekeeper.gamefile.tournament_records import TournamentRecord
from scorekeeper.settings import MEGABYTE
from scorekeeper.storage import evening_names
from scorekeeper.storage.games import continuations, export
from scorekeeper.storage.games.export import LeftOut
from scorekeeper.storage.models import Group, StoredGame
from scorekeeper.storage.tournaments import transfer

from ..common.i18n import _, day_text, evening_at, start_clock, start_day, this_evening
from ..guards import access
from ..guards.limits import heavy_job
from ..history.review import Review
from ..services import services
from . import canvas, csv_xlsx, picture

blueprint = Blueprint("exports", __name__)

MOST_NAMED = 3
_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "png": "image/png",
}


@blueprint.get("/games/<key:code>/export.<any(json, csv, xlsx):kind>")
def export_game(code: str, kind: str) -> Response:
    parts = continuations.readable_parts(access.member_game(code))
    return download(_written(parts, kind), kind, _file_name(parts[0]))


@blueprint.get("/games/<key:code>/picture.png")
def game_picture(code: str) -> Response:
    review = Review(access.member_game(code), canvas.legible)
    with heavy_job(short=True):
        return download(picture.of_game(review), "png", _file_name(review.first))


def _file_name(first: StoredGame) -> str:
    return f"1000-{start_day(first)}-{start_clock(first).replace(':', '')}".removesuffix("-")


@blueprint.get("/export.<any(json, csv, xlsx):kind>")
def export_group(kind: str) -> Response:
    """Export the group's games. `part`, from 1, picks a part of a group that is too large for one import."""
    group, name = access.member_group(access.named_group()), f"1000-all-{this_evening()}"
    if "part" not in request.args:
        return _export(export.whole_group(group), kind, name, group)
    parts, number = export_parts(group), request.args.get("part", 0, int)
    if not 1 <= number <= len(parts):
        abort(404)
    return _export(
        parts[number - 1], kind, f"{name}-part-{number}-of-{len(parts)}", group if number == len(parts) else None
    )


def export_parts(group: Group) -> list[list[int]]:
    return export.split(group, services().settings.max_import_mb * MEGABYTE)


def _export(ids: Sequence[int], kind: str, name: str, rest_of: Group | None) -> Response:
    """Send these games as a file, and in a game file the tournaments and evenings of the group `rest_of`.

    A download has no page, so report any damage in its name and in a flash.
    """
    some = export.Export(ids)
    with heavy_job():
        tournaments, damaged = transfer.records(rest_of) if rest_of and kind == "json" else ([], 0)
        file = _written(some, kind, tournaments, evening_names.of_group(rest_of) if rest_of else None)
    if damaged:
        flash(_("The export left out damaged tournaments: %(count)s.", count=damaged), "hint")
    if not some.left_out:
        return download(file, kind, name)
    codes = [each.code for each in some.left_out]
    current_app.logger.warning("An export left out these damaged games: %s", ", ".join(codes))
    named = "; ".join([*map(_named, some.left_out[:MOST_NAMED]), *["…"] * (len(codes) > MOST_NAMED)])
    flash(_("The export left out damaged games (%(count)s): %(games)s.", count=len(codes), games=named), "hint")
    response = download(file, kind, f"{name}-without-{len(codes)}-damaged")
    response.headers["Scorekeeper-Left-Out"] = ", ".join(quote(code, safe="#") for code in codes[:100])
    return response


def _named(game: LeftOut) -> str:
    day = day_text(evening_at(game.started_at)) if game.started_at else ""
    return " · ".join(filter(None, [", ".join(game.names), day, game.code]))


def _written(
    some: Iterable[StoredGame],
    kind: str,
    tournaments: Sequence[TournamentRecord] = (),
    names: Mapping[date, str] | None = None,
) -> BytesIO:
    """Write the whole file before any is sent, so that a failure is an error page and never a file cut short."""
    file = BytesIO()
    if kind == "json":
        gamefile.dump(map(export.record_of, some), file, tournaments, names)
    elif kind == "csv":
        csv_xlsx.write_csv(some, file)
    else:
        try:
            csv_xlsx.write_xlsx(some, file)
        except OSError:
            abort(503)
    return file


def download(file: BytesIO, kind: str, name: str) -> Response:
    """Send the file as an attachment. `name` is not escaped, so it must hold no user's text."""
    file.seek(0)
    response = send_file(file, _TYPES[kind], conditional=False)
    response.headers["Content-Disposition"] = f'attachment; filename="{name}.{kind}"'
    response.headers["Cache-Control"] = "no-store"
    return response
