"""What a column's heading says it holds, in English, Polish, Russian and Ukrainian."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise, zip_longest

from ..scoring.refusal import N_
from . import cells, dates

NO_RESULTS = N_(
    "No results were found. Put a row of headings above the games, such as Date and then each player's name, "
    "or choose a BG Stats file or a game file."
)


class Role(Enum):
    DATE = auto()
    PLAYER = auto()
    SCORE = auto()
    WINNER = auto()
    NOTE = auto()
    GAME = auto()
    ROUND = auto()
    OTHER = auto()
    CHANGE = auto()
    """Only our own export of rounds has it."""


_SUMS = (
    "total, totals, sum, sums, suma, razem, ogółem, łącznie, итог, итого, всего, сумма, разом, усього, всього, "
    "сума, підсумок, σ"
)
_FIGURES = "average, avg, mean, wins, średnia, wygrane, среднее, победы, побед, середнє, перемоги, перемог"
_WORDS = {
    Role.OTHER: (
        "time, start, end, duration, length, minutes, place, rank, position, location, where, venue, host, rounds, "
        "players, dealer, year, month, season, weekday, difference, margin, godzina, czas, miejsce, gdzie, "
        "rozdania, rozdań, gracze, rozdaje, rok, miesiąc, sezon, różnica, время, место, где, коны, конов, игроки, "
        "сдаёт, год, месяц, сезон, разница, час, місце, де, кони, конів, гравці, роздає, рік, місяць, різниця, "
        "liczba, количество, кількість, count, "
    )
    + _FIGURES,
    Role.DATE: (
        "date, day, when, played, played on, started, datetime, timestamp, game date, play date, data, dzień, "
        "kiedy, дата, день, когда, коли"
    ),
    Role.PLAYER: (
        "player, name, who, seat, gracz, imię, zawodnik, kto, osoba, игрок, имя, кто, участник, гравець, ім'я, хто,"
        " учасник, nazwa gracza"
    ),
    Role.SCORE: (
        "score, scores, points, pts, result, wynik, punkty, pkt, очки, счёт, результат, баллы, бали, рахунок, "
    )
    + _SUMS,
    Role.WINNER: (
        "winner, winners, won, win, who won, zwycięzca, zwycięzcy, wygrał, wygrała, wygrany, wygrana, wygrywa, kto "
        "wygrał, победитель, победители, победил, победа, выиграл, кто выиграл, кто победил, переможець, переможці,"
        " переміг, перемога, виграв, хто виграв, хто переміг"
    ),
    Role.NOTE: (
        "note, notes, comment, comments, remarks, title, description, notatka, notatki, uwagi, uwaga, komentarz, "
        "tytuł, nazwa, opis, заметка, заметки, примечание, примечания, комментарий, комментарии, название, нотатка, "
        "нотатки, примітка, примітки, коментар, коментарі, назва"
    ),
    Role.GAME: (
        "game, match, no, nr, n, num, number, id, index, #, gra, partia, mecz, lp, l p, numer, игра, партия, номер,"
        " п п, гра, партія, з п"
    ),
    Role.ROUND: ("round, hand, deal, rozdanie, runda, nr rozdania, кон, раунд, раздача, кін, роздача"),
    Role.CHANGE: ("change in total, zmiana wyniku, изменение счёта, зміна рахунку"),
}


def _key(text: str) -> str:
    """Return a heading's words, without case, accents, digits or punctuation."""
    plain = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)).casefold().replace("ł", "l")
    plain = "".join(char for char in plain if not unicodedata.combining(char) and char not in "'’ʼ")
    return " ".join(re.findall(r"[^\W\d_]+|#", plain))


_ROLES = {_key(word): role for role, words in _WORDS.items() for word in words.split(", ")}
_SUMMARIES = {_key(word) for word in f"{_SUMS}, {_FIGURES}, grand total, subtotal".split(", ")}


def role_of(heading: str) -> Role | None:
    """Return the heading's role, or None for an unknown word, which may be a player's name."""
    key = _key(re.sub(r"(?<=\w) *\(.*\)$", "", heading))
    if key in _ROLES:
        return _ROLES[key]
    roles = [_ROLES.get(word) for word in key.split()]
    if len(roles) > 1 and Role.PLAYER in roles and Role.SCORE in roles:
        return Role.SCORE  # Player 1 score.
    if len(roles) > 1 and roles[0] is Role.GAME and Role.OTHER in roles:
        return Role.OTHER  # Number of rounds.
    # Data gry, Score A, Total points. An initial before a surname is no heading.
    return roles[0] if len(roles) > 1 and len(key.split()[0]) > 1 else None


def may_be_a_name(heading: str) -> bool:
    """Return whether a heading that could number the games could also be a player's name."""
    return _key(heading) in ("n", "id")


def names_games(heading: str) -> bool:
    return bool(re.search(r"game|match|gr[ay]|parti|mecz|гр[аыи]|парт", _key(heading)))


def is_summary(cell: str) -> bool:
    """Return whether the cell labels a row of sums."""
    key = _key(cell)
    return key in _SUMMARIES or key.partition(" ")[0] in _SUMMARIES


def find(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the index of the headings: the widest row of words near the top. A title above it is narrower."""
    widths = {}
    for at, row in [each for each in enumerate(rows[:500]) if any(each[1])][:30]:
        if words := _only_words(row):
            widths[at] = len(words), Role.DATE in map(role_of, words)
    return max(widths, key=widths.__getitem__, default=None)


def _only_words(row: Sequence[str]) -> list[str]:
    """Return the row's words, or none unless it has two or more, and no number or date."""
    words = [cell for cell in row if not cells.absent(cell)]
    numbers = any(cells.whole(cell) is not None for cell in words) or any(map(dates.readings, words))
    return [] if numbers or len(words) < 2 else words


def find_all(rows: Sequence[Sequence[str]]) -> dict[int, list[str]]:
    """Return every row of headings by its index. A sheet may go on under other names."""
    main = find(rows)
    if main is None:
        return {}
    found: dict[int, list[str]] = {}
    filled = [at for at, row in enumerate(rows) if any(row)]
    for at, below in pairwise([*filled, filled[-1]]):
        heads = at == main or (_only_words(rows[at]) and any(cells.whole(cell) is not None for cell in rows[below]))
        row = _in_place_of(rows[main], rows[at]) if heads else None
        if row and (not found or row != found[next(reversed(found))]):
            found[at] = row
    return found


def _in_place_of(main: Sequence[str], row: Sequence[str]) -> list[str] | None:
    """The row as headings, if it has one for the date, or has one of the names and nothing under the other headings."""
    if row == main or Role.DATE in map(role_of, row):
        return list(row)
    pairs = list(zip_longest(row, [cell if role_of(cell) else "" for cell in main], fillvalue=""))
    shares_a_name = {_key(cell) for cell in main if cell and not role_of(cell)} & set(map(_key, row))
    if shares_a_name and not any(cell and heading and cell != heading for cell, heading in pairs):
        return [cell or heading for cell, heading in pairs]
    return None
