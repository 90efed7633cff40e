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
_OTHER_WORDS = (
    "tournament total thanks regards maybe reserve reserves monday tuesday wednesday thursday friday saturday sunday "
    "turniej razem suma pozdrawiam dzięki rezerwa турнир итого всего спасибо резерв турнір разом усього дякую початок"
)
_NO_NAMES = set(key(_OTHER_WORDS).split())
"""A line that begins with one of these words names nobody."""
_PARTICLES = {"van", "von", "der", "den", "de", "da", "di", "du", "la", "le"}

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[AP]M)?"
_SENDER = re.compile(rf"\[?[\d./, -]{{0,14}}{_TIME}[\d./, ]{{0,12}}\]?(?: -)? ([^:]+): .*|(.+), \[[\d./ ]+{_TIME}\]")
"""A message that was copied from a chat, or the line above one."""
_NEXT_NUMBER = re.compile(r"[ \t](?=\d{1,3}[.)] ?[^\W\d])")
_CONTACT = re.compile(
    r"(?:\b(?:tel|phone|mob|kom|тел|моб)\.?:? ?)?\+?\(?\d(?:[ ().\u2011-]{0,2}\d){6,14}|[\w.+-]{0,64}@[\w.-]+",
    re.IGNORECASE,
)
_MARK = re.compile(r"[\W\d_]*[\W_]")
"""What stands before a name: its number, a bullet, or the time of a chat's message."""
_AND = re.compile(r"\s*(?:[,;&+/]|\s(?:and|i|oraz|и|і|й|та)\s)\s*")
_REMARK = re.compile(r"\s[-–—]\s|:|~ | (?=\([^() ]+ [^()]+\)$)")


@dataclass
class NameList:
    names: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Headings, remarks and other columns."""
    under: dict[str, str] = field(default_factory=dict)
    """The heading above each name that follows a second heading, such as one for reserves."""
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
    if senders := [each[1] or each[2] for each in map(_SENDER.fullmatch, lines) if each]:
        found.left_out, lines = [line for line in lines if not _SENDER.fullmatch(line)], [*dict.fromkeys(senders)]
    lines = [part for line in lines for part in (_NEXT_NUMBER.split(line) if re.match(r"\d+[.)]", line) else [line])]
    for number, line in enumerate(lines):
        lines[number], count = _CONTACT.subn("", line)
        found.contacts += count
    if len(lines) == 1:
        lines = [re.sub("\t+", ",", lines[0])]
    rows, heading = _rows(lines), ""
    for entry in _entries(rows, found):
        people = _people(entry, found, several=all(len(row) == 1 for row in rows))
        heading = entry if found.names and entry.endswith(":") else heading
        found.names += people
        found.under |= dict.fromkeys(people if heading else (), heading)
    if [*map(name_key, found.names)] == [*map(name_key, typed)] and not _is_doubtful(text, typed):
        return NameList(typed)
    found.is_clean = False
    return found


def _is_doubtful(text: str, names: Sequence[str]) -> bool:
    """Return whether plain lines may hold a heading or a remark: in blocks, in brackets, or in small letters."""
    blocks = re.split(r"\n\s*\n", text.strip())
    rests = (name.split()[1:] for name in names if name[0].isupper())
    remark = any(word.islower() and word not in _PARTICLES for rest in rests for word in rest)
    return remark or 1 < len(blocks) < len(names) or any("(" in name for name in names)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _rows(lines: Sequence[str]) -> list[list[str]]:
    """Split the lines into a sheet's cells. Commas and semicolons part cells only if most lines have as many."""
    for separator in "\t;,":
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True), [""]) for line in lines]
        ((count, often),) = Counter(map(len, rows)).most_common(1)
        labelled = sum(bool(re.search(r": \D", row[0])) for row in rows if row) >= often  # "Table 1: Jan, Anna, Ewa"
        if (count > 1 and often > max(1, 0.7 * len(lines)) and not labelled) or (
            separator == "\t" and max(map(len, rows)) > 1
        ):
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
    surnames = {others[0] for name, others in split if others and " " not in name + others[0]}
    has_surnames = heading is None and len(surnames) > 0.7 * len(split)
    entries = []
    for name, others in split:
        kept = int(has_surnames or often[name_key(name)] > 1)  # The next cell tells two namesakes apart.
        entries.append(" ".join([name, *others[:kept]]) if name else "")
        found.left_out += others[kept:]
    return entries


def _people(entry: str, found: NameList, several: bool) -> list[str]:
    """Return the person whom an entry names, or if it may name `several`, each. The rest goes to `found.left_out`."""
    if mark := _MARK.match(entry):
        entry, found.marks = entry[mark.end() :], True
    name, *remarks = _REMARK.split(entry, maxsplit=1)
    if remarks and len(_AND.split(remarks[0])) > 2:  # "Signed up: Anna, Bolek, Czesia"
        name, remarks = remarks[0], [name]
    elif entry.endswith(":") or _is_a_sentence(name) or key(name[:100]).partition(" ")[0] in _NO_NAMES:
        name, remarks = "", [entry]
    found.left_out += [remark.strip() for remark in remarks if _has_letters(remark)]
    people = [*map(_tidy, _AND.split(name) if several else [name])]
    found.left_out += [f"+{each}" for each in people[1:] if each.isdigit()]
    return [*filter(_has_letters, people)]


def _is_a_sentence(text: str) -> bool:
    words = _AND.sub(" ", text).split()
    is_prose = len(words) > 3 and 2 * sum(word[0].islower() for word in words) > len(words)
    return (is_prose and len(_AND.split(text)) < 3) or (len(words) > 1 and text.rstrip().endswith(("?", "!")))


def _tidy(name: str) -> str:
    """Drop the brackets that held a phone number, and any dash, emoji or sentence's full stop at the end."""
    name = " ".join(re.sub(r"\( *\)|\[ *\]", "", name).split())
    name = re.sub(r"(?<=[^\W\d]{4})\.$", "", name)
    name = name if "(" in name else name.removesuffix(")")
    while name and name[-1] not in ".)\"”»'" and (name[-1] == "\ufe0f" or unicodedata.category(name[-1])[0] in "PSZC"):
        name = name[:-1]
    return name
