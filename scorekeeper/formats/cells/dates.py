"""Dates in their usual spellings. The order of day and month is settled for a whole column."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache

from babel.dates import get_day_names, get_month_names

from scorekeeper.scoring.refusal import N_, Text, quoted

from ..reading import Findings, Question
from .values import remembered, tidy

DAY_FIRST, MONTH_FIRST, YEAR_FIRST, ANY = "day-first", "month-first", "year-first", "any"
ORDERS = {
    DAY_FIRST: N_("The day comes first: %(date)s"),
    MONTH_FIRST: N_("The month comes first: %(date)s"),
    YEAR_FIRST: N_("The year comes first: %(date)s"),
}
_LEAP_YEAR = 2000
_LANGUAGES = ("en", "pl", "ru", "uk")
_NEIGHBOURS = ("de", "lt", "lv", "be", "cs", "sk")
"""Languages whose names of months are also understood."""
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_FILLERS = {"st", "nd", "rd", "th", "of", "at", "r", "m", "d", "roku", "г", "года", "р", "року", "в", "o", "о"}
_CLOCK = re.compile(r"(?:t|\b)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?\s*(?:[ap]m)?\s*(?:z|utc|gmt)?(?:[+-]\d\d?(?::?\d\d)?)?")
_YEAR = re.compile(r"(?<![0-9])(?:19[5-9]|20[0-9])[0-9](?![0-9])")
_SEASON = re.compile(r"[0-9]{4} ?[-/–] ?[0-9]{2}(?![-/0-9])")
_DAY_AND_MONTH = re.compile(r"([0-9]{1,2})([./-])([0-9]{1,2})(?:\.|(?<=\.[0-9]{2})00)?")
"""A workbook may hold 14.03 as a number, which then has four decimals."""


@cache
def _words() -> dict[str, int]:
    """Map each month's names to its number, and a word that says nothing, such as a weekday, to 0."""
    words = dict.fromkeys(_FILLERS, 0)
    for language in _NEIGHBOURS:
        words |= {name.casefold(): number for number, name in get_month_names(locale=language).items()}
    for language in _LANGUAGES:
        for width in ("wide", "abbreviated"):
            words |= {name.casefold().rstrip("."): 0 for name in get_day_names(width, locale=language).values()}
    for language in _LANGUAGES:
        for context in ("format", "stand-alone"):
            for number, name in get_month_names("wide", context, language).items():
                words |= {name.casefold()[:length]: number for length in range(3, len(name) + 1)}
    return words | {numeral: number for number, numeral in enumerate(_ROMAN, 1)}


@remembered
def readings(cell: str) -> dict[str, date]:
    """Return the cell's date under each order of day and month that gives one, or under `ANY` if it is unambiguous."""
    text = _CLOCK.sub(" ", tidy(cell).casefold().replace("ʼ", "'"))
    if len(text) > 60:
        return {}
    if serial := re.fullmatch(r"([2-7][0-9]{4})(?:[.,][0-9]+)?", text):
        return {ANY: date(1899, 12, 30) + timedelta(days=int(serial[1]))}  # As a spreadsheet counts days.
    text = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})\s*$", r"\1-\2-\3", text)
    meanings = [_words().get(word) for word in re.findall(r"[^\W\d]+(?:'[^\W\d]+)?", text)]
    if None in meanings:
        return {}
    orders = _orders(re.findall("[0-9]+", text), [str(month) for month in meanings if month], text)
    return {order: day for order, parts in orders.items() if (day := _date(*parts))}


def with_year(cell: str, year: int) -> str:
    """Return a day and a month, such as 14.03 or 14 March, with the year. Any other cell stays as it is."""
    text = tidy(cell)
    if parts := _DAY_AND_MONTH.fullmatch(text):
        whole = parts[2].join((parts[1], parts[3], str(year)))
    else:
        whole = f"{text} {year}" if len(re.findall("[0-9]+", text)) == 1 and not text.isdigit() else ""
    return whole if whole and readings(whole) else cell


@remembered
def could_be_a_date(cell: str) -> bool:
    """Return whether the cell is a date, with or without its year."""
    return bool(readings(with_year(cell, _LEAP_YEAR)))


def is_after_midnight(cell: str) -> bool:
    """Return whether the cell has a time before 06:00. A program writes 00:00 where it has no time."""
    return bool(re.search(r"(?<![\d:+-])(?!00:00)0[0-5]:\d\d(?![:\d ]*[pP])", cell))


def is_year(cell: str) -> bool:
    return bool(_YEAR.fullmatch(cell))


def year_in(title: str) -> int | None:
    """Return the one year in a title. A span such as 2024/25 has none."""
    years = years_in(title)
    return years[0] if len(years) == 1 else None


def years_in(title: str) -> list[int]:
    years = set(map(int, _YEAR.findall(title)))
    return sorted(years | {min(years) + 1} if years and _SEASON.search(title) else years)


def day_in(title: str) -> date | None:
    """Return the date that a sheet is named after, if there is only one way to read it."""
    days = readings(title)
    return next(iter(days.values())) if len(set(days.values())) == 1 or (days and "." in title) else None


def _orders(numbers: list[str], months: list[str], text: str) -> dict[str, tuple[str, str, str]]:
    """Return the year, month and day for each order that the parts could be in."""
    match numbers, months:
        case [one, other], [month]:
            return {ANY: (one, month, other) if len(one) == 4 else (other, month, one)}
        case [year, month, day], [] if len(year) == 4:
            return {ANY: (year, month, day)}
        case [one, other, last], []:
            orders = {DAY_FIRST: (last, other, one), MONTH_FIRST: (last, one, other)}
            return orders | ({YEAR_FIRST: (one, other, last)} if "-" in text else {})
        case _:
            return {}


def _date(year: str, month: str, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if 2000 + number <= datetime.now(UTC).year + 1 else 1900
    with suppress(ValueError, OverflowError):
        return date(number, int(month), int(day)) if 1900 <= number <= 2999 else None
    return None


def read_column(column: Iterable[tuple[Text, str]], order: str | None, found: Findings) -> dict[str, date]:
    """Return each cell's date. Without an `order`, an unambiguous date such as 21/03/2026 settles it for all."""
    places: dict[str, Text] = {}
    for place, cell in column:
        places.setdefault(cell, place)
    possible = {cell: meanings for cell in places if (meanings := readings(cell))}
    shared = set(ORDERS).intersection(*(each for each in possible.values() if ANY not in each)) or set(ORDERS)
    days = {}
    for cell, meanings in possible.items():
        open_ = {each: day for each, day in meanings.items() if each in ({order} if order else shared)} or meanings
        chosen = next(iter(open_))
        # In the languages that write dots, the day comes first.
        if len(set(open_.values())) > 1 and not (chosen == DAY_FIRST and re.search(r"\d\. ?\d", _CLOCK.sub("", cell))):
            choices = {each: Text(ORDERS[each], date=day) for each, day in open_.items()}
            question = Question("dates", Text("Which date is %(value)s?", value=quoted(cell)), choices)
            chosen = found.ask(question.within(places[cell]), chosen)
        days[cell] = open_[chosen]
    return days
