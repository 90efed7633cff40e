"""What a picture is drawn on, and what its font can draw."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from io import BytesIO

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from scorekeeper.settings import PACKAGE

from ..common.i18n import _
from ..common.people import Person, badges

WIDTH, MARGIN, ZOOM = 360, 10, 6
"""It is drawn in the page's units, magnified, and halved to smooth its lines."""
ROOM = WIDTH - 2 * MARGIN
TALL = 900
"""A taller picture is drawn at its final size, to spare memory."""

# As in base.css, in the dark.
FELT, TILE, GOLD, WHITE, MUTED, INK = "#17452f", "#275640", "#f5c451", "#ffffff", "#c5d6cb", "#0b1710"
PLAYERS = ("#7fd4ee", "#ffb680", "#cdb8ff", "#ffaad2", "#bfe07a", "#aec6ff", "#e8d59a", "#cbd5df")

_FONTS = {bold: PACKAGE / "fonts" / f"Roboto-{'Bold' if bold else 'Regular'}.ttf" for bold in (False, True)}


@cache
def _font(pixels: float, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FONTS[bold]), pixels)


@cache
def _characters() -> frozenset[str]:
    """Return the characters that both weights have."""
    with TTFont(_FONTS[False]) as regular, TTFont(_FONTS[True]) as bold:
        return frozenset(map(chr, regular.getBestCmap().keys() & bold.getBestCmap().keys()))


def drawable(text: str) -> str:
    """Return the text without the characters that the font lacks, such as emoji."""
    marked = "".join(char if char in _characters() else "\0" for char in text.replace("→", "›"))
    kept = re.sub(r"\s\0[\s\0]*(?=[,.!?”»)])", "", marked).replace("\0", "")
    return re.sub(" +", " ", kept).strip()


def legible_names(names: Sequence[str]) -> list[str]:
    """Return the names as they can be drawn. One of which nothing is left is given a number."""
    found: list[str] = []
    for name in map(drawable, names):
        stand_ins = (f"{_('Player')} {number}" for number in range(1, len(names) + 1))
        legible = any(char.isprintable() and not char.isspace() for char in name)
        found.append(name if legible else next(each for each in stand_ins if each not in found))
    return found


def legible(known: Mapping[int, Person]) -> dict[int, Person]:
    """Return the same people, with names and badges that can be drawn."""
    names = legible_names([person.name for person in known.values()])
    return {
        player_id: Person(name, badge, person.colour)
        for (player_id, person), name, badge in zip(known.items(), names, badges(names), strict=True)
    }


def wrapped(text: str, size: float, bold: bool = False, room: float = ROOM) -> list[str]:
    return list(_lines(drawable(text), _font(size * ZOOM, bold), room * ZOOM))


def _lines(text: str, font: ImageFont.FreeTypeFont, room: float) -> Iterator[str]:
    line = ""
    for word in filter(None, text.split(" ")):
        if line and font.getlength(f"{line} {word}") > room:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    if line:
        yield line


class Canvas:
    def __init__(self, height: int) -> None:
        self.zoom = ZOOM // 2 if height > TALL else ZOOM
        self.image = Image.new("RGB", (WIDTH * self.zoom, height * self.zoom), FELT)
        self.draw, self.left, self.top = ImageDraw.Draw(self.image), 0, 0

    def at(self, x: float, y: float) -> tuple[float, float]:
        return (self.left + x) * self.zoom, (self.top + y) * self.zoom

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: str,
        anchor: str = "mm",
        room: float = ROOM,
        bold: bool | None = None,
    ) -> None:
        """Draw text, shrunk to fit the width `room`. By default, sizes over 11 are bold."""
        text, bold = drawable(text), size > 11 if bold is None else bold
        while size > 4 and _font(size * self.zoom, bold).getlength(text) > room * self.zoom:
            size -= 0.5
        self.draw.text(self.at(x, y), text, colour, _font(size * self.zoom, bold), anchor)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str, radius: float = 0) -> None:
        self.draw.rounded_rectangle((*self.at(left, top), *self.at(right, bottom)), radius * self.zoom, colour)

    def line(self, points: list[tuple[float, float]], colour: str, width: float) -> None:
        self.draw.line([self.at(*point) for point in points], colour, round(width * self.zoom), "curve")

    def png(self) -> BytesIO:
        file = BytesIO()
        self.image.reduce(2 * self.zoom // ZOOM).save(file, "png")
        return file
