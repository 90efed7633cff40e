"""The geometry of the chart of totals by round."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, dist, floor

from scorekeeper.chronicle.story import Highlight
from scorekeeper.chronicle.whole_game import Side, Stage, WholeGame
from scorekeeper.scoring.rules import SETTINGS

from ..common.i18n import _
from ..common.people import Person, side

WIDTH, HEIGHT = 340, 210
LEFT, TOP, BOTTOM = 36, 12, 188
LABEL_HEIGHT = 14
LETTER_WIDTH = 7.7
MOST_LETTERS = 10
MARK_RADIUS = 8
MOST_POINTS = 2000

Point = tuple[float, float]


@dataclass
class ChartLine:
    person: Person
    """A player, or a pair."""
    label: str
    """The name. If that is too long, the name's first word or the badge."""
    won: bool
    paths: list[list[Point]]
    """A path for each part of the game that this side played."""
    finished: bool
    """Whether the side played to the end. If not, its label stands where its line ends."""
    label_x: float = 0
    label_y: float = 0

    @property
    def points(self) -> list[str]:
        return [" ".join(f"{x:g},{y:g}" for x, y in path) for path in self.paths]

    @property
    def is_badge(self) -> bool:
        return self.label not in (self.person.name, self.person.name.split()[0])

    @property
    def end(self) -> Point:
        return self.paths[-1][-1]


class Chart:
    width, height, left, bottom, mark_radius = WIDTH, HEIGHT, LEFT, BOTTOM, MARK_RADIUS

    def __init__(self, game: WholeGame, people: Mapping[int, Person], highlights: Sequence[Highlight] = ()) -> None:
        sides = {each: side([people[player] for player in each]) for part in game.parts for each in part.sides}
        rules, labels, finishers = game.sheet.game.rules, _labels(sides), game.parts[-1].sides
        winners = [each for each in finishers if each[0] in game.winners]
        # A pair's badge is all capitals, which are wider.
        letters = (len(label) + 2 * (len(players) > 1) for players, label in labels.items())
        self._label_x = round(WIDTH - 2 - LETTER_WIDTH * max(2, *letters))
        self.right = self._label_x - MARK_RADIUS - 4
        places = _places(game)
        self._rounds = max(1, ceil(max(places)))
        totals = [each.total for stage in game.stages for each in stage.standing.values()]
        self._low, self._high = min(0, *totals), max(1000, *totals)
        self.threshold = rules.threshold.total if rules.threshold else 0
        self.band = (self.y(1000), self.y(self.threshold)) if self.threshold else None
        self.band_label = _(SETTINGS[rules.threshold.setting].title).lower() if rules.threshold else ""
        self.levels = self._levels()
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if self._rounds / step <= 7)
        self.rounds = [(game.stages[0].rounds + each, self.x(each)) for each in range(0, self._rounds + 1, step)]
        placed = _thinned(list(zip(game.stages, places, strict=True)))
        self.lines = [
            ChartLine(sides[each], labels[each], each in winners, self._paths(each, placed), each in finishers)
            for each in sorted(sides, key=lambda each: each in winners)
        ]
        for finished in (True, False):
            self._place_labels([line for line in self.lines if line.finished == finished])
        self.marks: list[Point] = []
        for each in highlights:
            at = bisect_left(game.stages, each.stage.order, key=lambda stage: stage.order)
            self._mark(self.x(places[at]), self.y(each.stage.standing[each.player].total))

    def x(self, number: float) -> float:
        return round(LEFT + (self.right - LEFT) * number / self._rounds, 1)

    def y(self, total: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (total - self._low) / (self._high - self._low), 1)

    def _levels(self) -> list[tuple[int, float]]:
        """Return the totals that get a grid line, each with its y. Of two whose labels would touch, keep the first."""
        step = 500 * ceil((self._high - self._low) / 3000)
        regular = range(ceil(self._low / step) * step, floor(self._high / step) * step + 1, step)
        shown: list[tuple[int, float]] = []
        for total in (1000, 0, self.threshold, *regular, self._low):
            if all(abs(self.y(total) - y) >= LABEL_HEIGHT for _total, y in shown):
                shown.append((total, self.y(total)))
        return shown

    def _paths(self, players: Side, placed: Sequence[tuple[Stage, float]]) -> list[list[Point]]:
        paths: list[list[Point]] = []
        for stage, at in placed:
            if players not in stage.sides:
                continue
            x, y = self.x(at), self.y(stage.standing[players[0]].total)
            if stage.row is None:
                paths.append([(x, y)])
            elif stage.row.number:
                paths[-1].append((x, y))
            elif any(cell.change for cell in stage.row.cells):
                paths[-1] += [(x, paths[-1][-1][1]), (x, y)]
        return paths

    def _place_labels(self, lines: Sequence[ChartLine]) -> None:
        ordered, lowest = sorted(lines, key=lambda line: line.end[1]), float(TOP)
        for place, line in enumerate(ordered):
            room_below = LABEL_HEIGHT * (len(ordered) - 1 - place)
            x, y = line.end
            if line.finished:
                line.label_x = self._label_x
            else:
                line.label_x, y = round(max(LEFT, x - LETTER_WIDTH * len(line.label))), y - LABEL_HEIGHT + 2
            line.label_y = round(min(max(y, lowest), BOTTOM - room_below), 1)
            lowest = line.label_y + LABEL_HEIGHT

    def _mark(self, x: float, y: float) -> None:
        """Add a numbered mark at this point, moved towards the middle until it covers no other mark."""
        step = 2 if y < (TOP + BOTTOM) / 2 else -2
        while any(dist((x, y), other) < 2 * MARK_RADIUS for other in self.marks):
            y += step
        self.marks.append((x, round(y, 1)))


def _places(game: WholeGame) -> list[float]:
    """Return each stage's position on the axis of rounds. An adjustment or a redeal lies between two rounds."""
    played, places = 0, [0.0]
    for stage in game.stages[1:]:
        if stage.row and stage.row.number:
            played += 1
            places.append(played)
        else:
            moves = stage.row and any(cell.change for cell in stage.row.cells)
            places.append(played + 0.5 if moves else places[-1])
    return places


def _thinned(placed: Sequence[tuple[Stage, float]]) -> list[tuple[Stage, float]]:
    """Return about `MOST_POINTS` evenly spaced stages at most, with the start and the end of every part."""
    step, ends = ceil(len(placed) / MOST_POINTS), {stage.part: at for at, (stage, _) in enumerate(placed)}
    return [each for at, each in enumerate(placed) if at % step == 0 or not each[0].row or at == ends[each[0].part]]


def _labels(sides: Mapping[Side, Person]) -> dict[Side, str]:
    first_words = [person.name.split()[0] for person in sides.values()]
    labels = {}
    for (players, person), word in zip(sides.items(), first_words, strict=True):
        word_will_do = len(players) == 1 and first_words.count(word) == 1 and len(word) <= MOST_LETTERS
        labels[players] = person.name if len(person.name) <= MOST_LETTERS else word if word_will_do else person.badge
    return labels
