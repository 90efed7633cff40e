"""A tournament in words, and in pages for the hall's screen."""

from collections.abc import Sequence
from math import ceil
from textwrap import shorten
from typing import NamedTuple, TypeVar

from babel.lists import format_list

from scorekeeper.formats.name_list import NameList
from scorekeeper.scoring import Refusal
from scorekeeper.storage.games import places
from scorekeeper.storage.games.places import Place
from scorekeeper.storage.models import StoredGame
from scorekeeper.storage.tournaments import stages, strays
from scorekeeper.storage.tournaments.overview import Overview, SeriesTable
from scorekeeper.storage.tournaments.table_places import is_empty
from scorekeeper.tournament.draw import table_sizes
from scorekeeper.tournament.ranking import Entrant
from scorekeeper.tournament.redraw import unmet

from ..common.i18n import _, language, ngettext, say
from ..play.sheet.reasons import halves, number

T = TypeVar("T")

PEOPLE_ON_A_PAGE = 40
TABLES_ON_A_PAGE = 15
MOST_QUOTED = 30


def series_name(series: int) -> str:
    return _("Series %(number)s", number=series)


def table_name(table: int) -> str:
    return _("Table %(number)s", number=table)


def place_name(place: Place) -> str:
    words = [series_name(place.series), table_name(place.table), _("not in the standings") if place.aside else ""]
    return " · ".join(filter(None, words))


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
    if not overview.is_final:
        return _("Standings so far")
    missing = len(overview.without_result)
    without = ngettext("Final result, without %(num)s table", "Final result, without %(num)s tables", missing)
    return without if missing else _("Final result")


def leaders(overview: Overview) -> str:
    """Say who has won a tournament, or who leads it."""
    names = format_list([each.name for each in overview.standings if each.rank == 1], locale=language())
    if not overview.has_results:
        return ""
    return _("First place: %(names)s", names=names) if overview.is_final else _("In the lead: %(names)s", names=names)


def troubles(overview: Overview) -> list[str]:
    """Say what the draw could not do, and who sits at two tables."""
    by_wish: dict[tuple[tuple[str, ...], int | None], list[str]] = {}
    for series, names, table in [] if overview.tournament.finished else unmet(overview.tournament):
        by_wish.setdefault((names, table), []).append(str(series))
    told = [
        _("Not kept at table %(table)s: %(name)s. Series: %(series)s.", table=table, name=one, series=", ".join(some))
        if table
        else _(
            "Not kept apart: %(one)s and %(other)s. Series: %(series)s.", one=one, other=rest[0], series=", ".join(some)
        )
        for ((one, *rest), table), some in by_wish.items()
    ]
    return told + [
        _(
            "%(name)s sits at two tables in series %(number)s, and only one counts. Correct the other game's players.",
            name=name,
            number=series,
        )
        for series, name in overview.at_two_tables
    ]


def wishes(overview: Overview, name: str) -> str:
    tournament = overview.tournament
    table, apart = tournament.stays.get(name), tournament.kept_from(name)
    words = [
        _("Stays at table %(number)s", number=table) if table else "",
        _("Kept apart from: %(names)s", names=", ".join(apart)) if apart else "",
        ""
        if name in tournament.players
        else _("no longer takes part")
        if name in tournament.everyone
        else _("a substitute"),
    ]
    return " · ".join(filter(None, words))


def why_not_taken_back(overview: Overview) -> str:
    return say(refusal) if (refusal := stages.why_not_taken_back(overview)) else ""


class Placement(NamedTuple):
    table: int | None
    """Where a stray would count, if it can."""
    note: str


def placement(overview: Overview, stray: SeriesTable) -> Placement:
    try:
        table = strays.table_for(overview, stray)
    except Refusal as refusal:
        return Placement(None, say(refusal))
    if not is_empty(table.game):
        note = _(
            "They would replace the sheet of %(names)s, which then waits here instead.", names=", ".join(table.names)
        )
        return Placement(table.number, note)
    same = set(table.names) == set(stray.names)
    return Placement(table.number, "" if same else _("Tables that have not begun to score are seated around them."))


def left_out(pasted: NameList) -> str:
    """Say what was left out of a pasted list."""
    parts = [
        _("“%(words)s”", words=shorten(each, 80, placeholder="…")) for each in dict.fromkeys(pasted.left_out) if each
    ]
    parts[MOST_QUOTED:] = [f"+{len(parts) - MOST_QUOTED}"] if parts[MOST_QUOTED:] else []
    parts += [_("numbers and bullets")] if pasted.marks else []
    contacts = ngettext("%(num)s phone number or address", "%(num)s phone numbers or addresses", pasted.contacts)
    parts += [contacts] if pasted.contacts else []
    return _("Left out: %(parts)s.", parts=", ".join(parts)) if parts else ""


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
