"""A game's result and chart as a picture, for a group chat."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from ...settings import PACKAGE
from ...storage.games import continuations
from ...storage.models import StoredGame
from . import people, wording
from .chart import Chart
from .people import Person
from .reasons import number

WIDTH, MARGIN, ZOOM = 360, 10, 6
"""It is drawn in the page's units, magnified, and halved to smooth its lines."""

# As in base.css, in the dark.
FELT, TILE, GOLD, WHITE, MUTED, INK = "#17452f", "#275640", "#f5c451", "#ffffff", "#c5d6cb", "#0b1710"
PLAYERS = ("#7fd4ee", "#ffb680", "#cdb8ff", "#ffaad2", "#bfe07a", "#aec6ff", "#e8d59a", "#cbd5df")

# Pillow then reuses a picture's memory. Left to the C library, it would stay with every thread that has drawn one.
Image.core.set_blocks_max(4)  # type: ignore[attr-defined]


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

    def badge(self, x: float, y: float, person: Person) -> None:
        self.box(x - 10, y - 10, x + 10, y + 10, PLAYERS[person.colour], 10)
        self.text(x, y, person.badge, 11.5, INK, room=17)


def of_game(stored: StoredGame) -> BytesIO:
    sheet, seated = stored.replay(), people.seated(stored)
    chart, below_totals = Chart(sheet) if sheet.rows else None, 66 + 34 * len(seated)
    canvas = _Canvas(below_totals + (chart.height + 8 if chart else 6))
    canvas.text(WIDTH / 2, 17, wording.chat_heading(sheet, stored.title, stored), 11, MUTED)
    canvas.text(WIDTH / 2, 42, wording.outcome(sheet, continuations.later(stored) is not None), 24, GOLD)
    for place, seat in enumerate(wording.ranked(sheet)):
        middle, won = 81 + 34 * place, seat in sheet.winners
        canvas.box(MARGIN, middle - 15, WIDTH - MARGIN, middle + 15, TILE, 10)
        canvas.badge(MARGIN + 17, middle, seated[seat])
        canvas.text(MARGIN + 35, middle, seated[seat].name, 15, GOLD if won else WHITE, "lm", room=230)
        canvas.text(WIDTH - MARGIN - 10, middle, number(sheet.totals[seat]), 20, GOLD if won else WHITE, "rm")
    if chart:
        canvas.left, canvas.top = MARGIN, below_totals + 2
        _draw_chart(canvas, chart, seated)
    file = BytesIO()
    canvas.image.reduce(2).save(file, "png")
    return file


def _draw_chart(canvas: _Canvas, chart: Chart, seated: list[Person]) -> None:
    if chart.band:
        canvas.box(chart.left, chart.band[0], chart.right, chart.band[1], "#4d6636")
        canvas.text(chart.left + 4, sum(chart.band) / 2, chart.band_label, 10, MUTED, "lm")
    for total, y in chart.levels:
        canvas.line([(chart.left, y), (chart.right, y)], "#3c6a53", 0.7)
        canvas.text(chart.left - 4, y, number(total), 10, MUTED, "rm")
    for label, x in chart.rounds:
        canvas.text(x, chart.bottom + 12, str(label), 10, MUTED)
    for line in chart.lines:
        (x, y), person = line.path[-1], seated[line.seat]
        canvas.line([(x + 3, y), (chart.badge_x, line.badge_y)], "#7f9a8a", 0.5)
        canvas.line(line.path, PLAYERS[person.colour], 2)
        canvas.box(x - 2.5, y - 2.5, x + 2.5, y + 2.5, PLAYERS[person.colour], 2.5)
        canvas.badge(chart.badge_x, line.badge_y, person)
