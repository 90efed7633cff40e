"""The list of past games."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from flask import Blueprint, render_template, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.scoring.text import name_key
from scorekeeper.storage import evening_names, players
from scorekeeper.storage.games import continuations
from scorekeeper.storage.models import Group, StoredGame, StoredTournament
from scorekeeper.storage.reports import history, statistics
from scorekeeper.storage.tournaments import tournaments

from ..common.i18n import start_day
from ..common.redirects import see
from ..guards import access
from . import headlines
from .filter_forms import HistoryForm, evenings_between
from .headlines import ListedGame

blueprint = Blueprint("history", __name__, url_prefix="/games")

PAGE = 20


@blueprint.get("")
def index() -> ResponseReturnValue:
    group = access.current_group()
    form = HistoryForm(group)
    page = max(1, form.page.data or 1)
    found: Sequence[StoredGame] = []
    if form.validate() and group:
        skip, conditions = (page - 1) * PAGE, form.conditions(group)
        found = history.find(
            group, PAGE + 1, skip, form.state.data, form.player.data, form.period(), conditions=conditions
        )
    if group and not form.errors:
        _remember(group, form.query | ({"page": str(page)} if page > 1 else {}))
    html = render_template(
        "history/index.html",
        form=form,
        group_label=access.group_label(group),
        evenings=_evenings(group, found[:PAGE]) if group else [],
        page=page,
        more=len(found) > PAGE,
    )
    return html, form.status


def _remember(group: Group, query: dict[str, str]) -> None:
    """Put the list's filters in the session, so that a result leads back to this list."""
    if query:
        session["history"] = [group.id, query]
    elif "history" in session:
        del session["history"]


@blueprint.app_template_global()
def history_url(stored: StoredGame) -> str:
    group_id, query = session.get("history", (None, {}))
    return url_for("history.index", **(query if group_id == stored.group_id else {}))


class ListedEvening(NamedTuple):
    day: date
    name: str | None
    games: dict[StoredTournament | None, list[ListedGame]]
    winners: list[str]
    """The players with the most wins that evening, counting games that this page does not list."""
    wins: int


def _evenings(group: Group, found: Sequence[StoredGame]) -> list[ListedEvening]:
    by_day: dict[date, list[StoredGame]] = {}
    for stored in found:
        by_day.setdefault(start_day(stored.first), []).append(stored)
    wins = statistics.wins_in(group, [evenings_between(day, day) for day in by_day])
    by_uid = tournaments.by_uids(group, {stored.tournament for stored in found if stored.tournament})
    names, listed = players.names_of({player_id for counts in wins for player_id in counts}), []
    listed_days = evenings_between(min(by_day, default=None), max(by_day, default=None))
    with_tournament = set(map(start_day, tournaments.played_in(group, listed_days)))  # It has a winner of its own.
    lines, named = headlines.of_games(found), evening_names.of_group(group, by_day)
    for (day, some), counts in zip(by_day.items(), wins, strict=True):
        most = 0 if day in with_tournament else max(counts.values(), default=0)
        grouped: dict[StoredTournament | None, list[ListedGame]] = {}
        for stored in some:
            grouped.setdefault(by_uid.get(stored.tournament or ""), []).append(lines[stored])
        winners = sorted((names[each] for each in counts if counts[each] == most), key=name_key)
        listed.append(ListedEvening(day, named.get(day), grouped, winners, most))
    return sorted(listed, key=lambda each: each.day, reverse=True)


@blueprint.get("/<key:code>/review")
def review(code: str) -> ResponseReturnValue:
    """Open a game by the address that people have saved from the history of formats 1 to 5."""
    return see("games.show", code=continuations.parts(access.member_game(code))[-1].code)
