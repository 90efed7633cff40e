"""The day of each of a table's lines. It asks where the year is missing, is contradicted, or may have turned."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime
from itertools import pairwise

from scorekeeper.scoring.refusal import N_, Text, quoted

from ..cells import dates, values
from ..cells.worksheets import Line, SheetPlace
from ..reading import Findings, Question
from .answers import field_name
from .layout import Layout, Role
from .tables import Table

_WHICH_YEAR = N_("In which year was %(value)s?")
_WHOSE_YEAR = N_("Its name says %(named)s, and its dates say %(year)s. Which year is it?")


def of_lines(table: Table, layout: Layout, found: Findings) -> list[tuple[Line, str, date | None]]:
    """Return each line with its date as written, and its day. In a table with no dates, that is from its year."""

    def ask(text: Text, choices: dict[str, int]) -> None:
        labels = {value: Text("%(year)s", year=year) for value, year in choices.items()}
        found.ask(Question(field_name(table, "year"), text, labels), "")

    said, named, columns = layout.year, dates.years_in(table.sheet.name), layout.having(Role.DATE)
    lines = list(_written(table, columns, int(said[:4]) if said else table.year))
    if not any(cell for _, cell, _ in lines):
        day = table.day if said in (None, str(table.year)) else None
        return [(line, "", day or (date(year, 1, 1) if year else None)) for line, _, year in lines]
    bare = {line.number: cell for line, cell, _ in lines if not dates.readings(cell) and dates.could_be_a_date(cell)}
    offered = named or [datetime.now(UTC).year - back for back in (2, 1, 0)]
    cells = [dates.with_year(cell, year or offered[0]) if line.number in bare else cell for line, cell, year in lines]
    places = (SheetPlace(line, columns[0]) for line, _, _ in lines)
    known = dates.read_column(zip(places, cells, strict=True), layout.date_order, found)
    days = {line.number: known[cell] for (line, _, _), cell in zip(lines, cells, strict=True) if cell in known}
    years, turn = {day.year for day in days.values()}, _new_year({at: days[at] for at in bare if at in days})
    if turn and ("/" in said if said else len(named) == 2):
        days = _moved(days, turn, 1)
    elif yearless := next((cell for line, cell, year in lines if line.number in bare and not year), None):
        ask(Text(_WHICH_YEAR, value=quoted(yearless)), {str(each): each for each in offered})
    elif turn and not said:
        year = days[turn].year
        ask(Text(_WHICH_YEAR, value=quoted(bare[turn])), {str(year): year, f"{year}/{(year + 1) % 100:02}": year + 1})
    elif len(years) == 1 and not bare and said:  # A spreadsheet gives 14.03 the year in which it is typed.
        days = _moved(days, 0, int(said[:4]) - min(years))
    elif len(years) == len(named) == 1 and not bare and years != set(named):
        ask(Text(_WHOSE_YEAR, named=named[0], year=min(years)), {str(each): each for each in (*named, *years)})
    return [(line, cell, days.get(line.number)) for line, cell, _ in lines]


def _written(table: Table, columns: list[int], year: int | None) -> Iterator[tuple[Line, str, int | None]]:
    """Yield each line with its date as text, and its year. A line with only a year in it dates those below."""
    for line in table.lines:
        cell = " ".join(sorted((line.at(at) for at in columns if not values.absent(line.at(at))), key=dates.is_year))
        if len(line.cells) == 1 and not dates.readings(cell) and (title := dates.year_in(*line.cells.values())):
            year = title
        else:
            yield line, f"{cell}-01-01" if dates.is_year(cell) else cell, year


def _moved(days: dict[int, date], first: int, years: int) -> dict[int, date]:
    """Move the days from a row on by some years. 29 February may be lost, and is then named as a bad date."""
    wanted = ((row, day, day.year + years * (row >= first)) for row, day in days.items())
    return {row: day.replace(year=year) for row, day, year in wanted if day.day <= monthrange(year, day.month)[1]}


def _new_year(days: dict[int, date]) -> int | None:
    """Return the row at which dates that are otherwise in order go from late in a year to early in it."""
    run = list(days.values())
    falls = [(row, above.month - day.month) for (_, above), (row, day) in pairwise(days.items()) if day < above]
    return falls[0][0] if len(falls) == 1 and falls[0][1] > 6 and len(run) > 2 and run[-1] < run[0] else None
