"""Finds a sheet's headings, and what each hints at in English, Polish, Russian and Ukrainian."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum, auto

from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.text import unaccented

from . import dates, values
from .worksheets import Line

NO_RESULTS = N_(
    "No results were found. Put a row of headings above the games, such as Date and then each player's name, "
    "or choose a BG Stats file or a game file."
)
LONGEST_HEADING = 100


class Hint(IntEnum):
    """In a heading of several words, such as "Player 1 score", the first of these counts."""

    CHANGE = auto()
    """The heading "Change in total", which only our own export of rounds has."""
    SCORE = auto()
    OTHER = auto()
    WINNER = auto()
    PLACE = auto()
    DATE = auto()
    NOTE = auto()
    ROUND = auto()
    PLAYER = auto()
    GAME = auto()


_SUMS = (
    "total, totals, sum, sums, suma, razem, ogółem, łącznie, итог, итого, всего, сумма, разом, усього, всього, "
    "сума, підсумок, σ"
)
_FIGURES = "average, avg, mean, wins, średnia, wygrane, среднее, победы, побед, середнє, перемоги, перемог"
_WORDS = {
    Hint.OTHER: (
        "time, start, end, duration, length, minutes, position, location, where, venue, host, rounds, "
        "players, dealer, year, month, season, weekday, difference, margin, godzina, czas, gdzie, "
        "rozdania, rozdań, gracze, rozdaje, rok, miesiąc, sezon, różnica, время, где, коны, конов, игроки, "
        "сдаёт, год, месяц, сезон, разница, час, де, кони, конів, гравці, роздає, рік, місяць, різниця, "
        "liczba, количество, кількість, count, rating, bid, deklaracja, заказ, замовлення, "
    )
    + _FIGURES,
    Hint.PLACE: "place, rank, miejsce, место, місце",
    Hint.DATE: (
        "date, day, when, played, played on, started, datetime, timestamp, game date, play date, data, dzień, "
        "kiedy, дата, день, когда, коли"
    ),
    Hint.PLAYER: (
        "player, name, who, seat, gracz, imię, zawodnik, kto, osoba, игрок, имя, кто, участник, гравець, ім'я, хто,"
        " учасник, nazwa gracza"
    ),
    Hint.SCORE: (
        "score, scores, points, pts, result, wynik, punkty, pkt, очки, счёт, результат, баллы, бали, рахунок, "
    )
    + _SUMS,
    Hint.WINNER: (
        "winner, winners, won, win, who won, zwycięzca, zwycięzcy, wygrał, wygrała, wygrany, wygrana, wygrywa, kto "
        "wygrał, победитель, победители, победил, победа, выиграл, кто выиграл, кто победил, переможець, переможці,"
        " переміг, перемога, виграв, хто виграв, хто переміг"
    ),
    Hint.NOTE: (
        "note, notes, comment, comments, remarks, title, description, notatka, notatki, uwagi, uwaga, komentarz, "
        "tytuł, nazwa, opis, заметка, заметки, примечание, примечания, комментарий, комментарии, название, нотатка, "
        "нотатки, примітка, примітки, коментар, коментарі, назва"
    ),
    Hint.GAME: (
        "game, match, no, nr, n, num, number, id, index, #, gra, partia, mecz, lp, l p, numer, игра, партия, номер,"
        " п п, гра, партія, з п, table, stół, stolik, стол, стіл"
    ),
    Hint.ROUND: ("round, hand, deal, rozdanie, runda, nr rozdania, кон, раунд, раздача, кін, роздача"),
    Hint.CHANGE: ("change in total, zmiana wyniku, изменение счёта, зміна рахунку"),
}


@values.remembered
def key(text: str) -> str:
    """Return a heading's words, without case, accents, digits or punctuation."""
    plain = re.sub("['’ʼ]", "", unaccented(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)))
    return " ".join(re.findall(r"[^\W\d_]+|#", plain))


_HINTS = {key(word): hint for hint, words in _WORDS.items() for word in words.split(", ")}
_SUMMARIES = {key(word) for word in f"{_SUMS}, {_FIGURES}, grand total, subtotal".split(", ")}
_ORDINALS = key(
    "first second third fourth pierwsze drugie trzecie czwarte первое второе третье четвёртое "
    "перше друге третє четверте i ii iii iv"
).split()
_PLACES = {word: at % 4 + 1 for at, word in enumerate([*_ORDINALS, *"1234"])}
_PLACES |= dict.fromkeys(key("loser przegrany проигравший переможений").split(), 4)
_ORDINAL_ENDINGS = set(key("st nd rd th е place miejsce место місце").split())


@values.remembered
def hint_of(heading: str) -> Hint | None:
    """Return what the heading hints at, or None for an unknown word, which may be a player's name."""
    words = key(re.sub(r"(?<=\w) *\(.*\)$", "", heading[:LONGEST_HEADING]))
    hints = (_HINTS[word] for word in words.split() if word in _HINTS and len(word) > 1)  # An initial is no hint.
    return _HINTS.get(words) or min(hints, default=None)


def is_summary(cell: str) -> bool:
    """Return whether the cell labels a row of sums."""
    words = key(cell[:LONGEST_HEADING])
    return words in _SUMMARIES or words.partition(" ")[0] in _SUMMARIES


def labels_sums(line: Line) -> bool:
    """Return whether the line begins with a word such as Total, and has no date that would make it a game."""
    first, *rest = line.cells.values()
    return is_summary(first) and not any(dates.readings(cell) for cell in rest if values.number(cell) is None)


def place_in(heading: str) -> int | None:
    """Return the place in a finishing order that a heading such as 2nd or 1 miejsce names. A loser's is the last."""
    words = [word for word in key(heading).split() if word not in _ORDINAL_ENDINGS]
    return _PLACES.get(" ".join(words) or re.sub("[^0-9]", "", heading))


def find(lines: Sequence[Line]) -> Line | None:
    """Return the row of headings, which is the widest row of words near the top. A title above it is narrower."""
    rows = [(line, words) for line in lines[:30] if (words := _only_words(_without_a_count(line)))]
    if not rows:  # Where each column is a game, the headings may be dates.
        dated = (line for line in lines[:30] if sum(map(dates.could_be_a_date, line.cells.values())) > 1)
        return next((line for line in dated if not _has_a_number(line)), None)
    return max(rows, key=lambda row: (len(row[1]), Hint.DATE in map(hint_of, row[1])))[0]


def _without_a_count(line: Line) -> Line:
    """Headings may end in 1, 2, 3 for the places or the rounds. Return the line with those as words."""
    numbers = {column: number for column, cell in line.cells.items() if (number := values.number(cell)) is not None}
    counts = len(line.cells) > len(numbers) > 1 and [*numbers.values()] == [*range(1, len(numbers) + 1)]
    return line._replace(cells={**line.cells, **dict.fromkeys(numbers, "#")}) if counts else line


def _only_words(line: Line) -> list[str]:
    """Return the line's cells if it has two or more words and no number or date. Otherwise return nothing."""
    if _has_a_number(line):
        return []
    words = [cell for cell in line.cells.values() if not values.absent(cell)]
    return [] if len(words) < 2 or any(map(dates.could_be_a_date, words)) else words


def _has_a_number(line: Line) -> bool:
    return any(values.number(cell) is not None for cell in line.cells.values())


def find_all(lines: Sequence[Line], main: Line | None) -> list[Line]:
    """Return every row of headings, given one of them. A sheet may go on under other names."""
    found: list[Line] = []
    if main is None:
        return found
    hinted = {column: cell for column, cell in main.cells.items() if hint_of(cell)}
    names = {key(cell) for column, cell in main.cells.items() if column not in hinted}
    for above, line, below in zip([None, *lines], lines, [*lines[1:], lines[-1]], strict=False):
        heads = _only_words(line) and _has_a_number(below)
        # Words right under the headings are units or nicknames, and no other players.
        is_first = bool(above and found and above.number == found[-1].number)
        row = line.cells if line is main else heads and _as_headings(line.cells, hinted, set() if is_first else names)
        if row and (not found or row != found[-1].cells):
            found.append(line._replace(cells=row))
    return found


def _as_headings(row: Mapping[int, str], hinted: dict[int, str], names: set[str]) -> Mapping[int, str] | None:
    """Return a later row as headings, or None if it is not a row of headings.

    A row qualifies if it has a heading for the date, or if it lists players and leaves the `hinted` headings unchanged.
    It lists players if it has one of the known `names`, or as many different words as there were names, or three.
    """
    if Hint.DATE in map(hint_of, row.values()):
        return row
    own = [key(cell) for column, cell in row.items() if column not in hinted]
    are_names = names & set(own) or (names and len(set(own)) == len(own) >= min(3, max(2, len(names))))
    if are_names and all(hinted.get(column, cell) == cell for column, cell in row.items()):
        return dict(sorted({**hinted, **row}.items()))
    return None
