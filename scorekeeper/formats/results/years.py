"""Settles the year of a table's dates: asks for one that is missing, or that the sheet's name contradicts."""

from dataclasses import replace
from datetime import UTC, datetime

from scorekeeper.scoring.refusal import Text, quoted

from ..cells import dates
from ..reading import Findings, Question
from .answers import field_name
from .layout import Layout, Role
from .tables import Table


def settled(table: Table, layout: Layout, said: int | None, found: Findings) -> Layout:
    """Return the layout with its year. `said` is the year that the reader gave. Add any question to `found`."""
    layout = replace(layout, year=said or table.year, day=table.day)
    columns = layout.having(Role.DATE)
    written = [cell for line in table.lines if (cell := line.at(columns[0]))] if len(columns) == 1 else []
    bare = [cell for cell in written[:50] if dates.with_year(cell, dates.LEAP_YEAR) != cell]
    if not layout.year and 2 * len(bare) > len(written[:50]) and not _begins_with_a_year(table):
        this_year = datetime.now(UTC).year
        named = dates.years_in(table.sheet.name) or [this_year - 1, this_year, this_year - 2]
        _ask(table, Text("In which year was %(value)s?", value=quoted(bare[0])), sorted(named), found)
        return replace(layout, year=named[0])
    # A spreadsheet gives 14.03 the year in which it is typed.
    years = {next(iter(days.values())).year for cell in set(written) if (days := dates.readings(cell))}
    if len(years) == 1 and not bare and layout.year not in years:
        if said:
            return replace(layout, overrides_year=True)
        if in_name := dates.year_in(table.sheet.name):
            text = Text(
                "Its name says %(named)s, and its dates say %(year)s. Which year is it?", named=in_name, year=min(years)
            )
            _ask(table, text, [in_name, *years], found)
    return layout


def _begins_with_a_year(table: Table) -> bool:
    return any(len(line.cells) == 1 and dates.year_in(*line.cells.values()) for line in table.lines[:1])


def _ask(table: Table, text: Text, years: list[int], found: Findings) -> None:
    found.ask(Question(field_name(table, "year"), text, {str(year): Text("%(year)s", year=year) for year in years}), "")
