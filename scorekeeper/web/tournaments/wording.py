"""A tournament in words, and in pages for the hall's screen."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from scorekeeper.storage.games import places
from scorekeeper.storage.games.places import Place
from scorekeeper.storage.models import StoredGame
from scorekeeper.storage.tournaments.overview import Overview, SeriesTable
from scorekeeper.tournament.draw import table_sizes
from scorekeeper.tournament.ranking import Entrant

from ..common.i18n import _, ngettext
from ..play.sheet.reasons import halves, number

T = TypeVar("T")

PEOPLE_ON_A_PAGE = 40
TABLES_ON_A_PAGE = 15


def series_name(series: int) -> str:
    return _("Series %(number)s", number=series)


def table_name(table: int) -> str:
    return _("Table %(number)s", number=table)


def place_name(place: Place) -> str:
    return f"{series_name(place.series)} · {table_name(place.table)}"


def game_title(stored: StoredGame, titled: bool = True) -> str:
    """Return a game's title with its series and table. Unless `titled`, return only the series and table."""
    place, title = places.of_game(stored), stored.title or (_("Example game") if stored.example else "")
    return " · ".join(filter(None, [title if titled else "", place and place_name(place)]))


def stage(overview: Overview) -> str:
    if overview.tournament.finished:
        return result_title(overview)
    count = len(overview.series)
    if overview.between_series:
        return _("Next: series %(number)s of %(count)s", number=overview.begun + 1, count=count)
    return _("Series %(number)s of %(count)s", number=overview.begun, count=count)


def result_title(overview: Overview) -> str:
    return _("Final result") if overview.is_final else _("Standings so far")


def progress(table: SeriesTable) -> str:
    game = table.game
    if game is None:
        return ""
    if game.playing:
        rounds, limit = game.outcome.rounds, game.game.rules.round_limit
        played = ngettext("%(num)s round", "%(num)s rounds", rounds)
        return _("%(used)s of %(most)s", used=rounds, most=limit) if limit else played
    return _("finished") if table.result else _("no result")


def lengths(overview: Overview) -> str:
    """Say how many rounds a table of each size in use deals."""
    tournament = overview.tournament
    words = {3: _("Rounds at a table of three:"), 4: _("Rounds at a table of four:")}
    sizes = sorted(set(table_sizes(len(tournament.players), tournament.table_size)))
    return " ".join(f"{words[size]} {tournament.rounds_at(size)}." for size in sizes)


def series_shown(overview: Overview) -> range:
    return range(1, (overview.begun if overview.tournament.finished else len(overview.series)) + 1)


def result_text(overview: Overview) -> str:
    lines = (f"{each.rank}. {each.name}: {halves(each.points)} ({number(each.total)})" for each in overview.standings)
    return "\n".join([f"{overview.tournament.title} · {result_title(overview)}", *lines])


class HallPage(NamedTuple):
    entrants: Sequence[Entrant]
    """Empty until there is a result. The tables then have the page to themselves."""
    tables: Sequence[SeriesTable]


def tables_on_show(overview: Overview) -> list[SeriesTable]:
    return [] if overview.tournament.finished else overview.upcoming if overview.between_series else overview.current


def hall_pages(overview: Overview) -> list[HallPage]:
    tables = tables_on_show(overview)
    entrants = overview.standings if overview.has_results or not tables else []
    count = max(ceil(len(entrants) / PEOPLE_ON_A_PAGE), ceil(len(tables) / TABLES_ON_A_PAGE))
    return list(map(HallPage, shared_out(entrants, count), shared_out(tables, count)))


def shared_out(items: Sequence[T], parts: int) -> list[Sequence[T]]:
    return [items[ceil(part * len(items) / parts) : ceil((part + 1) * len(items) / parts)] for part in range(parts)]
