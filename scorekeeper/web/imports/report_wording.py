"""An import in words: what it did, and how a file's version of a game differs."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from scorekeeper.scoring import Adjustment, Game, Row, Sheet
from scorekeeper.scoring.engine import replay_valid
from scorekeeper.scoring.rules import SETTINGS
from scorekeeper.storage.db.types import Report
from scorekeeper.storage.games import continuations, metadata
from scorekeeper.storage.games.details import Date
from scorekeeper.storage.games.patch import Patch
from scorekeeper.storage.imports.replacements import Difference

from ..common.i18n import _, ngettext, start_text
from ..play.sheet import reference, rows, wording
from ..play.sheet.reasons import number

MOST_ROUNDS_SHOWN = 12


def said(report: Report) -> Iterator[str]:
    yield ngettext("Added %(num)s game.", "Added %(num)s games.", report.added)
    if report.new_players:
        yield _("New players: %(count)s.", count=report.new_players)
    if report.tournaments:
        yield _("Tournaments added or updated: %(count)s.", count=report.tournaments)
    if report.evenings:
        yield _("Evenings that were given a name: %(count)s.", count=report.evenings)
    if report.known:
        yield _("Already here: %(count)s.", count=report.known)
    if report.known_deleted:
        yield _("Of those, deleted and ready to restore: %(count)s.", count=report.known_deleted)
    if report.extended:
        yield _("Games that gained the file's extra rounds: %(count)s.", count=report.extended)
    if report.corrected:
        yield _("Results replaced with corrected ones: %(count)s.", count=report.corrected)
    if report.merged:
        yield _("Names in the file that are one player with another here: %(count)s.", count=report.merged)
    if report.split:
        yield _("Games that changed players too often, and were split: %(count)s.", count=report.split)
    if report.differing or report.renamed:
        yield _("Different from the version here: %(count)s.", count=report.differing + report.renamed)


def summary(report: Report) -> str:
    corrected = _("Results replaced with corrected ones: %(count)s.", count=report.corrected)
    return " ".join([next(said(report)), *[corrected] * bool(report.corrected)])


def undone(report: Report) -> Iterator[str]:
    yield _("The import is undone. Games removed: %(count)s.", count=report.removed)
    if report.back:
        yield _("Replaced games put back: %(count)s.", count=report.back)
    if report.names_back:
        yield _("Players who have their earlier name again: %(count)s.", count=report.names_back)
    if kept := report.added - report.removed + report.not_back:
        yield _("Changed since, and so kept: %(count)s.", count=kept)


def compared(parts: Sequence[Difference]) -> Iterator[tuple[str, str, str]]:
    """Yield a label, our version and the file's for each difference in a game's parts. The totals always come first."""
    yield _("Totals"), _totals(parts[-1].stored.replay()), _totals(replay_valid(parts[-1].game))
    for part in parts:
        yield from _compared(part, carried=part is not parts[0])


def _compared(difference: Difference, carried: bool) -> Iterator[tuple[str, str, str]]:
    """A `carried` start follows from an earlier part that differs, and so is no difference of its own."""
    ours, patch = metadata.of_game(difference.stored), difference.patch
    both = difference.stored.replay(), replay_valid(difference.game)

    def line(label: str, here: str, there: str) -> tuple[str, str, str]:
        return label, here or "–", there or "–"

    if "places" in patch.setup:
        yield line(_("Places"), *map(wording.places_line, both))
    if "players" in difference.metadata or "pairs" in patch.setup:
        yield line(_("Players"), *(", ".join(sheet.game.side_names) for sheet in both))
    changed = list(_changed_rows(patch, *both))
    for here, there in changed[:MOST_ROUNDS_SHOWN]:
        with_dealer = _round(here, both[0], False) == _round(there, both[1], False)
        label = rows.name(next(filter(None, (here, there))))
        yield line(label, _round(here, both[0], with_dealer), _round(there, both[1], with_dealer))
    if changed[MOST_ROUNDS_SHOWN:]:
        yield line(_("Other rounds that differ"), *[str(len(changed) - MOST_ROUNDS_SHOWN)] * 2)
    endings = [_ending(sheet, continuations.successor(difference.stored) is not None) for sheet in both]
    if endings[0] != endings[1]:
        yield line(_("Ending"), *endings)
    if _dealers(both[0]) != _dealers(both[1]) and patch.setup.keys() & {"first_dealer", "next_dealer"}:
        yield line(_("Dealer"), *map(_dealers, both))
    if _start(both[0]) != _start(both[1]) and not carried:
        yield line(_("Totals from paper"), *map(_start, both))
    if "rules" in patch.setup:
        yield line(_("Rules"), *(_rules(sheet.game, other.game) for sheet, other in (both, both[::-1])))
    labels = {"title": _("Title"), "note": _("Note"), "date": _("Date"), "link": _("Earlier rounds")}
    for key in (key for key in labels if key in difference.metadata):
        yield line(labels[key], _value(key, ours[key]), _value(key, difference.metadata[key]))


def _changed_rows(patch: Patch, ours: Sheet, theirs: Sheet) -> Iterator[tuple[Row | None, Row | None]]:
    """Yield each differing row of ours with the file's row. None stands for a row that one sheet lacks."""
    for at, (old, new) in enumerate(zip_longest(patch.old, patch.new), patch.position):
        if old != new:
            yield ours.rows[at] if old else None, theirs.rows[at] if new else None


def _round(row: Row | None, sheet: Sheet, with_dealer: bool) -> str:
    if row is None:
        return ""
    text, names = wording.describe(row.round, sheet.game.players), sheet.game.players
    if with_dealer and not isinstance(row.round, Adjustment):
        return f"{text} · {_('Dealer')}: {names[row.round.dealer]}"
    return text


def _totals(sheet: Sheet) -> str:
    return f"{wording.totals_line(sheet)} · {ngettext('%(num)s round', '%(num)s rounds', sheet.rounds_counted)}"


def _ending(sheet: Sheet, goes_on: bool) -> str:
    return wording.headline(sheet, goes_on) if sheet.is_over else _("In progress")


def _dealers(sheet: Sheet) -> str:
    return " … ".join(sheet.game.players[seat] for seat in (sheet.game.first_dealer, sheet.game.dealer))


def _start(sheet: Sheet) -> str:
    return ", ".join(number(each.total) for each in sheet.game.start) if sheet.game.from_paper else ""


def _rules(game: Game, other: Game) -> str:
    changed = [name for name in SETTINGS if getattr(game.rules, name) != getattr(other.rules, name)]
    return " ".join(
        f"{title}: {sentence}" for title, sentence in reference.explained(changed, game.rules, game.seating.mode)
    )


def _value(key: str, value: Any) -> str:
    if key == "date":
        return start_text(Date(*value))
    return (_("Continued with other players") if value[0] else "") if key == "link" else str(value)
