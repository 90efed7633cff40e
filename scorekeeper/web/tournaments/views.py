"""Tournaments: the list, setting one up, the organiser's page, and the result."""

from collections.abc import Callable

from flask import Blueprint, Response, flash, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.scoring import Rules
from scorekeeper.storage.games import games
from scorekeeper.storage.models import StoredTournament
from scorekeeper.storage.tournaments import entrants, overview, tournaments
from scorekeeper.storage.tournaments.overview import Overview
from scorekeeper.storage.tournaments.tournaments import TournamentTicket
from scorekeeper.tournament.facts import Tournament
from scorekeeper.tournament.redraw import with_settings

from ..common.base_forms import Form
from ..common.i18n import _, day_text, evening_at
from ..common.redirects import see
from ..exports import picture
from ..exports.views import download
from ..guards import access
from ..guards.limits import heavy_job
from ..play import game_page
from . import standings_file
from .forms import SettingsForm
from .new_forms import NewTournamentForm
from .wording import result_title

blueprint = Blueprint("tournaments", __name__, url_prefix="/tournaments")

MOST_EARLIER = 12


@blueprint.get("")
def index() -> str:
    group = access.current_group()
    found = tournaments.of_group(group) if group else []
    return render_template("tournaments/index.html", found=found, group_label=access.group_label(group))


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    group = access.current_group()
    last = games.last_real_game(group) if group else None
    form = NewTournamentForm(group, last.game.rules if last else Rules())
    earlier = [each for each in tournaments.of_group(group) if not each.deleted][:MOST_EARLIER] if group else []
    if form.earlier.data:
        form.add(
            [name for each in earlier if each.code == form.earlier.data for name in entrants.by_name(each).players]
        )
    elif not (form.refresh.pressed or form.back.pressed) and form.validate_on_submit():
        if form.asks:
            return render_template("tournaments/confirm.html", form=form)
        with heavy_job(short=True), form.refusals():
            tournament, group = form.tournament(), access.group_to_add_to(form.group.data)
            return see(".show", code=tournaments.create(group, tournament, form.series.data or 0, form.digest).code)
    if form.is_confirmed:
        return render_template("tournaments/confirm.html", form=form), form.status
    context = {"group": group, "group_label": access.group_label(group), "known": form.known_players}
    return render_template("tournaments/new.html", form=form, earlier=earlier, **context), form.status


@blueprint.get("/<key:code>")
def show(code: str) -> ResponseReturnValue:
    stored = access.member_tournament(code)
    access.use_group(stored.group)
    return render_tournament(stored)


def render_tournament(stored: StoredTournament, refused: Form | None = None) -> ResponseReturnValue:
    context = {"stamp": overview.stamp(stored), "refusals": [refused.first_error] if refused else []}
    page = render_template("tournaments/show.html", overview=Overview(stored), **context)
    return page, refused.status if refused else 200


@blueprint.get("/<key:code>/poll")
def poll(code: str) -> Response:
    return game_page.poll(overview.stamp(access.member_tournament(code)))


@blueprint.get("/<key:code>/draw.json")
def draw(code: str) -> ResponseReturnValue:
    every = Overview(access.member_tournament(code)).series
    return {"series": [[table.names for table in tables] for tables in every]}


@blueprint.route("/<key:code>/settings", methods=["GET", "POST"])
def settings(code: str) -> ResponseReturnValue:
    stored = access.member_tournament(code)
    form = SettingsForm(stored)
    if not form.refresh.pressed and form.validate_on_submit():
        with form.refusals():
            ticket, series, chosen = form.ticket, form.series.data or 0, form.settings
            change_draw(stored, ticket, lambda facts: with_settings(facts, ticket.token, series, **chosen))
            flash(_("Saved."))
            return see(".show", code=code)
    return render_template("tournaments/settings.html", overview=Overview(stored), form=form), form.status


def change_draw(stored: StoredTournament, ticket: TournamentTicket, edit: Callable[[Tournament], Tournament]) -> None:
    """Apply a change that may draw the series again. If the draw gains tables, ask for their cards to be printed."""
    before = stored.facts.most_tables
    with heavy_job(short=True):
        tournaments.change(stored, ticket, edit)
    if stored.facts.most_tables > before:
        flash(
            _("There are more tables now: %(count)s. Print the new ones' cards.", count=stored.facts.most_tables),
            "hint",
        )


@blueprint.post("/<key:code>/delete")
def delete(code: str) -> ResponseReturnValue:
    tournaments.set_deleted(access.member_tournament(code), True)
    return see(".show", code=code)


@blueprint.post("/<key:code>/restore")
def restore(code: str) -> ResponseReturnValue:
    tournaments.set_deleted(access.member_tournament(code), False)
    return see(".show", code=code)


@blueprint.get("/<key:code>/result")
def result(code: str) -> str:
    return render_template("tournaments/result.html", overview=Overview(access.member_tournament(code)))


@blueprint.get("/<key:code>/picture.png")
def as_picture(code: str) -> Response:
    shown = Overview(access.member_tournament(code))
    day = evening_at(shown.started_at)
    with heavy_job(short=True):
        file = picture.of_tournament(
            shown.tournament.title, f"{result_title(shown)} · {day_text(day)}", shown.standings
        )
        return download(file, "png", f"1000-tournament-{day}")


@blueprint.get("/<key:code>/standings.<any(csv, xlsx):kind>")
def as_spreadsheet(code: str, kind: str) -> Response:
    shown = Overview(access.member_tournament(code))
    return download(standings_file.written(shown, kind), kind, f"1000-tournament-{evening_at(shown.started_at)}")
