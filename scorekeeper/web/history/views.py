"""Past games: the list, and the review of one."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from flask import Blueprint, render_template, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.chronicle.elo import finishes_of, places
from scorekeeper.formats import bgstats
from scorekeeper.storage import players
from scorekeeper.storage.models import Group, StoredGame, StoredTournament, moment
from scorekeeper.storage.reports import evenings, history, records, statistics
from scorekeeper.storage.tournaments import tournaments

from ..common.i18n import _, local, zone
from ..guards import access
from ..play.game_page import render_game
from . import leaderboard
from .filter_forms import HistoryForm, evenings_between
from .review import Review

blueprint = Blueprint("history", __name__, url_prefix="/games")

PAGE = 20


@blueprint.get("")
def index() -> ResponseReturnValue:
    group = access.current_group()
    form = HistoryForm(group)
    page = max(1, form.page.data or 1)
    found: Sequence[StoredGame] = []
    if form.validate():
        found = history.find(group, PAGE + 1, (page - 1) * PAGE, form.state.data, form.player.data, form.period())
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
    """Put the list's filters in the session, so that a game's "All games" leads back to this list."""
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
    games: dict[StoredTournament | None, list[StoredGame]]
    winners: list[str]
    """The players with the most wins that evening, counting games that this page does not list."""
    wins: int


def _evenings(group: Group, found: Sequence[StoredGame]) -> list[ListedEvening]:
    by_day: dict[date, list[StoredGame]] = {}
    for stored in found:
        by_day.setdefault(evenings.of_start(stored.first, zone()), []).append(stored)
    wins = statistics.wins_in(group, [evenings_between(day, day) for day in by_day])
    by_uid = tournaments.by_uids(group, {stored.tournament for stored in found if stored.tournament})
    names, listed = players.names_of({player_id for counts in wins for player_id in counts}), []
    for (day, some), counts in zip(by_day.items(), wins, strict=True):
        most = max(counts.values(), default=0)
        grouped: dict[StoredTournament | None, list[StoredGame]] = {}
        for stored in some:
            grouped.setdefault(by_uid.get(stored.tournament or ""), []).append(stored)
        listed.append(ListedEvening(day, grouped, sorted(names[each] for each in counts if counts[each] == most), most))
    return sorted(listed, key=lambda each: each.day, reverse=True)


@blueprint.app_template_global()
def bg_stats_link(review: Review) -> str:
    began = (moment if review.first.day_only else local)(review.first.started_at)
    comment = "\n".join(filter(None, [review.last.title, review.note]))
    return bgstats.link(review.sheet, places(finishes_of(review.sheet)), review.last.uid, began, comment)


blueprint.add_app_template_global(leaderboard.rated_results)


@blueprint.get("/<key:code>/review")
def review(code: str) -> str:
    stored = access.member_game(code)
    if stored.is_result:
        return render_game(stored)
    review = Review(stored)
    stored, seated = review.last, review.game.finishers
    wins = statistics.wins_together(stored.group, seated)
    return render_template(
        "history/review.html",
        stored=stored,
        review=review,
        broken=records.broken_by(stored),
        wins=None if stored.example else [wins[player] for player in seated],
    )


@blueprint.get("/<key:code>/result")
def share(code: str) -> str:
    """Show the picture and the text, for a browser that cannot hand them to another app."""
    review = Review(access.member_game(code))
    code = review.last.code
    return render_template(
        "history/share.html",
        picture=url_for("exports.game_picture", code=code),
        text=review.text,
        back=url_for(".review", code=code),
        back_label=_("Review"),
        links=url_for("games.share", code=code),
    )
