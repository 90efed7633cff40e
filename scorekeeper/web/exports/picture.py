"""A game, an evening, a year or a tournament as a picture, for a group chat."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil

from scorekeeper.tournament.ranking import Entrant

from ..common.i18n import _
from ..common.people import Person
from ..history.chart import MARK_RADIUS, Chart
from ..history.review import Review
from ..history.summary import Prize, Summary
from ..play.sheet.reasons import halves, number
from .canvas import GOLD, INK, MARGIN, MUTED, PLAYERS, ROOM, TILE, WHITE, WIDTH, Canvas, legible_names, wrapped

MOST_RANKED = 20
MEDALS = (GOLD, "#d9dee2", "#e0aa7e")
ROW, COLUMN, LINE, PRIZE = 25, 52, 17, 68
"""In a summary: a row's height, a column's width, a line of text, and an award with the gap under it."""


def _draw_badge(canvas: Canvas, left: float, y: float, width: float, person: Person) -> None:
    canvas.box(left, y - 10, left + width, y + 10, PLAYERS[person.colour], 10)
    canvas.text(left + width / 2, y, person.badge, 11.5, INK, room=width - 3)


def _draw_mark(canvas: Canvas, x: float, y: float, place: int) -> None:
    canvas.box(x - MARK_RADIUS, y - MARK_RADIUS, x + MARK_RADIUS, y + MARK_RADIUS, WHITE, MARK_RADIUS)
    canvas.text(x, y, str(place), 11.5, INK)


def of_game(review: Review) -> BytesIO:
    chart, moments = review.chart() if review.has_entries else None, review.moments
    verdict = wrapped(review.verdict, 20, bold=True)
    below_verdict = 42 + 24 * len(verdict)
    below_totals = below_verdict + 34 * len(review.finishers)
    canvas = Canvas(below_totals + (chart.height + 8 if chart else 6) + 34 * len(moments))
    canvas.text(WIDTH / 2, 17, review.heading, 11, MUTED)
    for place, words in enumerate(verdict):
        canvas.text(WIDTH / 2, 42 + 24 * place, words, 20, GOLD)
    badge = 44 if review.sheet.game.pairs else 20
    for place, (person, total, won) in enumerate(review.finishers):
        middle = below_verdict + 15 + 34 * place
        canvas.box(MARGIN, middle - 15, WIDTH - MARGIN, middle + 15, TILE, 10)
        _draw_badge(canvas, MARGIN + 7, middle, badge, person)
        canvas.text(MARGIN + 15 + badge, middle, person.name, 15, GOLD if won else WHITE, "lm", room=250 - badge)
        canvas.text(WIDTH - MARGIN - 10, middle, number(total), 20, GOLD if won else WHITE, "rm")
    if chart:
        canvas.left, canvas.top = MARGIN, below_totals + 2
        _draw_chart(canvas, chart)
        for place, moment in enumerate(moments):
            middle = chart.height + 16 + 34 * place
            _draw_mark(canvas, 17, middle, place + 1)
            canvas.text(35, middle - 7, moment.title, 13, WHITE, "lm", room=300)
            canvas.text(35, middle + 8, moment.detail, 11, MUTED, "lm", room=300)
    return canvas.png()


def _draw_chart(canvas: Canvas, chart: Chart) -> None:
    if chart.band:
        canvas.box(chart.left, chart.band[0], chart.right, chart.band[1], "#4d6636")
        canvas.text(chart.left + 4, sum(chart.band) / 2, chart.band_label, 10, MUTED, "lm")
    for total, y in chart.levels:
        canvas.line([(chart.left, y), (chart.right, y)], "#3c6a53", 0.7)
        canvas.text(chart.left - 4, y, number(total), 10, MUTED, "rm")
    for label, x in chart.rounds:
        canvas.text(x, chart.bottom + 12, str(label), 10, MUTED)
    for line in chart.lines:
        (x, y), colour = line.end, PLAYERS[line.person.colour]
        if line.finished:
            canvas.line([(x, y), (line.label_x - 2, line.label_y)], "#7f9a8a", 0.5)
        for path in line.paths:
            canvas.line(path, colour, 3 if line.won else 1.8)
        canvas.box(x - 2.5, y - 2.5, x + 2.5, y + 2.5, colour, 2.5)
        canvas.text(line.label_x, line.label_y, line.label, 13, colour, "lm", room=chart.width - line.label_x)
    for place, (x, y) in enumerate(chart.marks):
        _draw_mark(canvas, x, y, place + 1)


def of_summary(summary: Summary) -> BytesIO:
    left = MARGIN + 4
    title = wrapped(summary.title, 24, bold=True, room=ROOM - 8) or [summary.span.title]
    others = wrapped(summary.others, 11, room=ROOM - 8)
    story = [line for sentence in summary.story for line in wrapped(sentence, 13, room=ROOM - 8)]
    quote = wrapped(summary.quote, 12, room=ROOM - 8)
    below_title = 16 + 28 * len(title)
    below_table = below_title + 52 + ROW * len(summary.rows)
    below_others = below_table + LINE * len(others) + 6
    below_prizes = below_others + PRIZE * ceil(len(summary.prizes) / 2)
    canvas = Canvas(below_prizes + LINE * len(story) + (LINE * len(quote) + 6 if quote else 0) + 14)
    for at, words in enumerate(title):
        canvas.text(left, 28 + 28 * at, words, 24, WHITE, "lm", room=ROOM - 8)
    canvas.text(left, below_title + 6, f"1000 · {summary.extent}", 11, MUTED, "lm")
    _draw_table(canvas, summary, below_title + 52)
    _draw_prizes(canvas, summary.prizes, below_others)
    for lines, top, size, colour in [
        (others, below_table, 11, MUTED),
        (story, below_prizes + 2, 13, WHITE),
        (quote, below_prizes + LINE * len(story) + 8, 12, MUTED),
    ]:
        for at, words in enumerate(lines):
            canvas.text(left, top + LINE * (at + 0.5), words, size, colour, "lm", room=ROOM - 8, bold=False)
    return canvas.png()


def _draw_table(canvas: Canvas, summary: Summary, top: int) -> None:
    """Draw the rows from `top` down, and the headings above that."""
    headings = summary.headings
    edges = [WIDTH - MARGIN - 4 - COLUMN * at for at in reversed(range(len(headings)))]
    for right, heading in zip(edges, headings, strict=True):
        for at, words in enumerate(reversed(wrapped(heading, 10, room=COLUMN - 4))):
            canvas.text(right, top - 7 - 11 * at, words, 10, MUTED, "rm", room=COLUMN - 4)
    for at, (person, wins, games, years) in enumerate(summary.rows):
        middle = top + ROW * (at + 0.5)
        canvas.line([(MARGIN + 4, top + ROW * at), (edges[-1], top + ROW * at)], TILE, 0.7)
        canvas.text(MARGIN + 4, middle, person.name, 15, PLAYERS[person.colour], "lm", room=edges[0] - MARGIN - 32)
        canvas.text(edges[0], middle, str(wins), 16, GOLD if wins == summary.most_wins else WHITE, "rm")
        for right, figure in zip(edges[1:], [str(games), *years], strict=True):
            canvas.text(right, middle, figure, 13, WHITE, "rm", room=COLUMN - 6, bold=False)


def _draw_prizes(canvas: Canvas, prizes: Sequence[Prize], first: int) -> None:
    """Draw the awards two to a row, from `first` down. An odd one has the last row to itself."""
    half = (ROOM - 6) / 2
    for at, prize in enumerate(prizes):
        left, top = MARGIN + at % 2 * (half + 6), first + at // 2 * PRIZE
        width = ROOM if at == len(prizes) - 1 and at % 2 == 0 else half
        canvas.box(left, top, left + width, top + PRIZE - 6, TILE, 10)
        canvas.text(left + 9, top + 13, prize.title, 10.5, MUTED, "lm", room=width - 16)
        canvas.text(left + 9, top + 31, prize.names, 16, GOLD, "lm", room=width - 16)
        canvas.text(left + 9, top + 49, prize.figure, 11, WHITE, "lm", room=width - 16)


def of_tournament(title: str, subtitle: str, ranked: Sequence[Entrant]) -> BytesIO:
    shown, right = ranked[:MOST_RANKED], WIDTH - MARGIN - 8
    canvas = Canvas(94 + 28 * len(shown) + 18 * (shown != ranked))
    canvas.text(WIDTH / 2, 28, title, 24, WHITE)
    canvas.text(WIDTH / 2, 54, f"1000 · {subtitle}", 11, MUTED)
    canvas.text(right - 52, 77, _("Place points"), 9, MUTED, "rm")
    canvas.text(right, 77, _("Total"), 9, MUTED, "rm")
    for at, (entrant, name) in enumerate(zip(shown, legible_names([each.name for each in shown]), strict=True)):
        middle, colour = 100 + 28 * at, GOLD if entrant.rank == 1 else WHITE
        medal = MEDALS[entrant.rank - 1] if entrant.rank <= len(MEDALS) else None
        canvas.box(MARGIN, middle - 12.5, WIDTH - MARGIN, middle + 12.5, TILE, 8)
        canvas.box(MARGIN + 5, middle - 9.5, MARGIN + 24, middle + 9.5, medal or TILE, 9.5)
        canvas.text(MARGIN + 14.5, middle, str(entrant.rank), 12, INK if medal else MUTED)
        canvas.text(MARGIN + 32, middle, name, 14, colour, "lm", room=210)
        canvas.text(right - 52, middle, halves(entrant.points), 15, GOLD, "rm")
        canvas.text(right, middle, number(entrant.total), 11, WHITE, "rm")
    if shown != ranked:
        canvas.text(
            WIDTH / 2, 96 + 28 * len(shown), _("%(used)s of %(most)s", used=len(shown), most=len(ranked)), 11, MUTED
        )
    return canvas.png()
