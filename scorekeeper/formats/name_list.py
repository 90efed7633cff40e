"""Finds the people in a list that was pasted from a chat or a sheet, and says what it left out."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from scorekeeper.scoring.text import name_key

from .cells.headings import key

_NAME_HEADINGS = (
    "name, names, first name, full name, your name, player, players, entrant, entrants, participant, participants, "
    "list, imię, imiona, imię i nazwisko, nazwisko i imię, gracz, gracze, zawodnik, zawodnicy, uczestnik, uczestnicy, "
    "lista, zapisy, имя, имена, имя и фамилия, фио, игрок, игроки, участник, участники, список, ім'я, імена, піб, "
    "гравець, гравці, учасник, учасники"
)
_SURNAME_HEADINGS = "surname, last name, family name, nazwisko, фамилия, прізвище"
_HEADINGS = {key(each) for each in f"{_NAME_HEADINGS}, {_SURNAME_HEADINGS}".split(", ")}

_CONTACT = re.compile(
    r"(?:\b(?:tel|phone|mob|kom|тел|моб)\.?:? ?)?\+?\(?\d(?:[ ().\u2011-]{0,2}\d){6,14}|[\w.+-]{1,64}@[\w-]+\.[\w.]+",
    re.IGNORECASE,
)
_MARK = re.compile(r"[\W\d_]*[\W_]")
"""What stands before a name: its number, a bullet, or the time of a chat's message."""
_AND = re.compile(r"\s*(?:[,;&+/]|\s(?:and|i|oraz|и|і|й|та)\s)\s*")
_REMARK = re.compile(r"\s[-–—]\s|:")


@dataclass
class NameList:
    names: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Headings, remarks and other columns."""
    marks: bool = False
    """Whether numbers or bullets were left out."""
    contacts: int = 0
    """How many phone numbers and e-mail addresses were left out."""
    is_clean: bool = True
    """Whether each line was a name and nothing else."""


def read(text: str) -> NameList:
    plain = unicodedata.normalize("NFKC", text).splitlines()
    lines = [re.sub(r"[^\S\t]+", " ", line).strip(" ") for line in plain if name_key(line)]
    typed = [line.strip() for line in text.splitlines() if name_key(line)]
    if not any(map(_has_letters, lines)):
        return NameList(typed)
    found = NameList()
    for number, line in enumerate(lines):
        lines[number], count = _CONTACT.subn("", line)
        found.contacts += count
    if len(lines) == 1:
        lines = [re.sub("\t+", ",", lines[0])]
    rows = _rows(lines)
    for entry in _entries(rows, found):
        _add_people(entry, found, several=all(len(row) == 1 for row in rows))
    if [*map(name_key, found.names)] == [*map(name_key, typed)] and not any("(" in name for name in typed):
        return NameList(typed)
    found.is_clean = False
    return found


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _rows(lines: Sequence[str]) -> list[list[str]]:
    """Split the lines into a sheet's cells. Commas and semicolons part cells only if most lines have as many."""
    for separator in "\t;,":
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True), [""]) for line in lines]
        ((count, often),) = Counter(map(len, rows)).most_common(1)
        if (count > 1 and often > max(1, 0.7 * len(lines))) or (separator == "\t" and max(map(len, rows)) > 1):
            return rows
    return [[line] for line in lines]


def _is_heading(cell: str) -> bool:
    return key(cell[:100]) in _HEADINGS and not re.search(r"\d", re.sub(r"\(\d+\)", "", cell))


def _entries(rows: list[list[str]], found: NameList) -> list[str]:
    """Return the text that holds each row's name. The headings and the other cells go to `found.left_out`."""
    heading = next((at for at, row in enumerate(rows[:4]) if any(map(_is_heading, row))), None)
    columns = [] if heading is None else [at for at, cell in enumerate(rows[heading]) if _is_heading(cell)]
    marked = [at for at, row in enumerate(rows) if _MARK.match(" ".join(row).strip())]
    first = heading + 1 if heading is not None else marked[0] if 2 * len(marked) > len(rows) else 0
    found.left_out += [" ".join(" ".join(row).split()) for row in rows[:first]]
    split = []
    for row in rows[first:]:
        cells = {at: cell.strip() for at, cell in enumerate(row) if cell.strip()}
        words = [at for at, cell in cells.items() if _has_letters(cell)]
        own = [at for at in columns if at in cells] if len(rows[first - 1]) > 1 and columns else words[:1]
        found.marks |= len(words) < len(cells)
        split.append((" ".join(cells[at] for at in own), [cells[at] for at in words if at not in own]))
    often = Counter(name_key(name) for name, _ in split)
    entries = []
    for name, others in split:
        kept = int(often[name_key(name)] > 1)  # The next cell tells two namesakes apart.
        entries.append(" ".join([name, *others[:kept]]) if name else "")
        found.left_out += others[kept:]
    return entries


def _add_people(entry: str, found: NameList, several: bool) -> None:
    """Add the person whom an entry names, or if it may name `several`, each of them."""
    if mark := _MARK.match(entry):
        entry, found.marks = entry[mark.end() :], True
    name, *remarks = _REMARK.split(entry, maxsplit=1)
    if remarks and len(_AND.split(remarks[0])) > 2:  # "Signed up: Anna, Bolek, Czesia"
        name, remarks = remarks[0], [name]
    elif entry.endswith(":") or _is_a_sentence(name):
        name, remarks = "", [entry]
    found.left_out += [remark.strip() for remark in remarks if _has_letters(remark)]
    for person in map(_tidy, _AND.split(name) if several else [name]):
        if _has_letters(person):
            found.names.append(person)
        elif person:
            found.left_out.append(entry)  # "Anna +1"


def _is_a_sentence(text: str) -> bool:
    words = _AND.sub(" ", text).split()
    is_prose = len(words) > 3 and 2 * sum(word[0].islower() for word in words) > len(words)
    return (is_prose and len(_AND.split(text)) < 3) or (len(words) > 1 and text.rstrip().endswith(("?", "!")))


def _tidy(name: str) -> str:
    """Drop the brackets that held a phone number, and any dash or emoji at the end."""
    name = " ".join(re.sub(r"\( *\)|\[ *\]", "", name).split())
    name = name if "(" in name else name.removesuffix(")")
    while name and name[-1] not in ".)\"”»'" and (name[-1] == "\ufe0f" or unicodedata.category(name[-1])[0] in "PSZC"):
        name = name[:-1]
    return name
