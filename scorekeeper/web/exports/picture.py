"""A game, an evening, a year or a tournament as a picture, for a group chat."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from scorekeeper.settings import PACKAGE
from scorekeeper.tournament.ranking import Entrant

from ..common.i18n import _
from ..common.people import Person
from ..history.chart import MARK_RADIUS, Chart
from ..history.review import Review
from ..history.summary import PodiumStep, Summary
from ..play.sheet.reasons import halves, number

WIDTH, MARGIN, ZOOM = 360, 10, 6
"""It is drawn in the page's units, magnified, and halved to smooth its lines."""
MOST_RANKED = 20

# As in base.css, in the dark.
FELT, TILE, GOLD, WHITE, MUTED, INK = "#17452f", "#275640", "#f5c451", "#ffffff", "#c5d6cb", "#0b1710"
PLAYERS = ("#7fd4ee", "#ffb680", "#cdb8ff", "#ffaad2", "#bfe07a", "#aec6ff", "#e8d59a", "#cbd5df")
MEDALS = (GOLD, "#d9dee2", "#e0aa7e")


@cache
def _font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    path = PACKAGE / "fonts" / f"Roboto-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(str(path), size * ZOOM)


class _Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH * ZOOM, height * ZOOM), FELT)
        self.draw, self.left, self.top = ImageDraw.Draw(self.image), 0, 0

    def at(self, x: float, y: float) -> tuple[float, float]:
        return (self.left + x) * ZOOM, (self.top + y) * ZOOM

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: str,
        anchor: str = "mm",
        room: float = WIDTH - 2 * MARGIN,
    ) -> None:
        """Draw text, shrunk to fit the width `room`. Sizes over 11 are bold."""
        bold = size > 11
        while size > 4 and _font(size, bold).getlength(text) > room * ZOOM:
            size -= 0.5
        self.draw.text(self.at(x, y), text, colour, _font(size, bold), anchor)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str, radius: float = 0) -> None:
        self.draw.rounded_rectangle((*self.at(left, top), *self.at(right, bottom)), radius * ZOOM, colour)

    def line(self, points: list[tuple[float, float]], colour: str, width: float) -> None:
        self.draw.line([self.at(*point) for point in points], colour, round(width * ZOOM), "curve")

    def badge(self, left: float, y: float, width: float, person: Person) -> None:
        self.box(left, y - 10, left + width, y + 10, PLAYERS[person.colour], 10)
        self.text(left + width / 2, y, person.badge, 11.5, INK, room=width - 3)

    def mark(self, x: float, y: float, place: int) -> None:
        self.box(x - MARK_RADIUS, y - MARK_RADIUS, x + MARK_RADIUS, y + MARK_RADIUS, WHITE, MARK_RADIUS)
        self.text(x, y, str(place), 11.5, INK)

    def png(self) -> BytesIO:
        file = BytesIO()
        self.image.reduce(2).save(file, "png")
        return file


def of_game(review: Review) -> BytesIO:
    chart, moments = review.chart() if review.has_entries else None, review.moments
    verdict = textwrap.wrap(review.verdict, 34)
    below_verdict = 42 + 24 * len(verdict)
    below_totals = below_verdict + 34 * len(review.finishers)
    canvas = _Canvas(below_totals + (chart.height + 8 if chart else 6) + 34 * len(moments))
    canvas.text(WIDTH / 2, 17, review.heading, 11, MUTED)
    for place, words in enumerate(verdict):
        canvas.text(WIDTH / 2, 42 + 24 * place, words, 20, GOLD)
    badge = 44 if review.sheet.game.pairs else 20
    for place, (person, total, won) in enumerate(review.finishers):
        middle = below_verdict + 15 + 34 * place
        canvas.box(MARGIN, middle - 15, WIDTH - MARGIN, middle + 15, TILE, 10)
        canvas.badge(MARGIN + 7, middle, badge, person)
        canvas.text(MARGIN + 15 + badge, middle, person.name, 15, GOLD if won else WHITE, "lm", room=250 - badge)
        canvas.text(WIDTH - MARGIN - 10, middle, number(total), 20, GOLD if won else WHITE, "rm")
    if chart:
        canvas.left, canvas.top = MARGIN, below_totals + 2
        _draw_chart(canvas, chart)
        for place, moment in enumerate(moments):
            middle = chart.height + 16 + 34 * place
            canvas.mark(17, middle, place + 1)
            canvas.text(35, middle - 7, moment.title, 13, WHITE, "lm", room=300)
            canvas.text(35, middle + 8, _drawable(moment.detail), 11, MUTED, "lm", room=300)
    return canvas.png()


def _drawable(text: str) -> str:
    """Return the text without the arrow and the suits, which the font lacks."""
    return re.sub(r"\s[♥♦♣♠]\ufe0e", "", text).replace("→", "›")


def _draw_chart(canvas: _Canvas, chart: Chart) -> None:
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
        canvas.text(line.label_x, line.label_y, line.label, 11.5, colour, "lm", room=chart.width - line.label_x)
    for place, (x, y) in enumerate(chart.marks):
        canvas.mark(x, y, place + 1)


def of_summary(summary: Summary) -> BytesIO:
    floor = 170 + 15 * max((len(each.names) for each in summary.podium), default=0)
    canvas = _Canvas(floor + MARGIN + 76 * ceil(len(summary.prizes) / 2))
    canvas.text(WIDTH / 2, 30, summary.title, 26, WHITE)
    canvas.text(WIDTH / 2, 57, f"1000 · {summary.extent}", 11, MUTED)
    _draw_podium(canvas, summary.podium, floor)
    half = (WIDTH - 3 * MARGIN) / 2
    for at, prize in enumerate(summary.prizes):
        left, top = MARGIN + at % 2 * (half + MARGIN), floor + MARGIN + at // 2 * 76
        width = WIDTH - 2 * MARGIN if at == len(summary.prizes) - 1 and at % 2 == 0 else half
        canvas.box(left, top, left + width, top + 66, TILE, 10)
        canvas.text(left + 10, top + 14, prize.title, 10.5, MUTED, "lm", room=width - 20)
        canvas.text(left + 10, top + 33, ", ".join(prize.names), 17, GOLD, "lm", room=width - 20)
        canvas.text(left + 10, top + 52, prize.figure, 11, WHITE, "lm", room=width - 20)
    return canvas.png()


def _draw_podium(canvas: _Canvas, places: Sequence[PodiumStep], floor: int) -> None:
    """Draw the podium, with the first place between the second and the third."""
    standing = [*places[1:2], *places[:1], *places[2:]]
    for at, place in enumerate(standing):
        middle, top = WIDTH / 2 + 112 * (at - (len(standing) - 1) / 2), floor - (88, 66, 48)[place.rank - 1]
        canvas.box(middle - 53, top, middle + 53, floor, MEDALS[place.rank - 1], 8)
        canvas.text(middle, top + 18, str(place.wins), 24, INK)
        canvas.text(middle, top + 37, place.caption, 10, INK, room=100)
        for line, name in enumerate(reversed(place.names)):
            canvas.text(middle, top - 11 - 15 * line, name, 14, WHITE, room=106)


def of_tournament(title: str, subtitle: str, ranked: Sequence[Entrant]) -> BytesIO:
    shown, right = ranked[:MOST_RANKED], WIDTH - MARGIN - 8
    canvas = _Canvas(94 + 28 * len(shown) + 18 * (shown != ranked))
    canvas.text(WIDTH / 2, 28, title, 24, WHITE)
    canvas.text(WIDTH / 2, 54, f"1000 · {subtitle}", 11, MUTED)
    canvas.text(right - 52, 77, _("Place points"), 9, MUTED, "rm")
    canvas.text(right, 77, _("Total"), 9, MUTED, "rm")
    for at, entrant in enumerate(shown):
        middle, colour = 100 + 28 * at, GOLD if entrant.rank == 1 else WHITE
        medal = MEDALS[entrant.rank - 1] if entrant.rank <= len(MEDALS) else None
        canvas.box(MARGIN, middle - 12.5, WIDTH - MARGIN, middle + 12.5, TILE, 8)
        canvas.box(MARGIN + 5, middle - 9.5, MARGIN + 24, middle + 9.5, medal or TILE, 9.5)
        canvas.text(MARGIN + 14.5, middle, str(entrant.rank), 12, INK if medal else MUTED)
        canvas.text(MARGIN + 32, middle, entrant.name, 14, colour, "lm", room=210)
        canvas.text(right - 52, middle, halves(entrant.points), 15, GOLD, "rm")
        canvas.text(right, middle, number(entrant.total), 11, WHITE, "rm")
    if shown != ranked:
        canvas.text(
            WIDTH / 2, 96 + 28 * len(shown), _("%(used)s of %(most)s", used=len(shown), most=len(ranked)), 11, MUTED
        )
    return canvas.png()
