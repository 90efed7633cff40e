"""The sheet of rounds, which has a line for each player in each round or result."""

from collections.abc import Callable, Iterator
from datetime import date

from scorekeeper.chronicle.whole_game import WholeGame
from scorekeeper.scoring import Cell, Game, Reason, Row, Sheet
from scorekeeper.scoring.points import marriage_value
from scorekeeper.scoring.rounds import Kind, contract, dealer_of, marriages_of, side_marriages
from scorekeeper.scoring.rules import Rules
from scorekeeper.storage.games import continuations
from scorekeeper.storage.models import StoredGame

from ..common.i18n import _, start_clock
from ..play.sheet import reasons, rows

Line = list[int | str | date]
Tags = dict[tuple[Reason, ...], str]


class RoundLines:
    """One export's lines. It remembers the words that it has translated, which are much of the work."""

    def __init__(self, guard: Callable[[str], str]) -> None:
        """`guard` escapes the text that users wrote."""
        self.headings = [
            *(_("Game"), _("Title"), _("Date"), _("Round"), _("Kind"), _("Player"), _("Bid")),
            *(_("Card points"), _("Marriages"), _("Change in total"), _("Total"), _("Note")),
            *(_("Points in the standings"), _("Started")),
        ]
        self._guard, self._result, self._start, self._wins = guard, _("Result"), _("Start"), _("wins")
        self._kinds: dict[Kind, str] = {}
        self._tags: dict[Rules, Tags] = {}

    def of_game(self, number: int, day: date | str, parts: list[StoredGame], game: WholeGame) -> list[Line]:
        of_game: Line = [number, self._guard(parts[-1].title), day]
        lines: list[Line] = []
        note = continuations.note_of(parts)
        totals: dict[int, int] = {}
        for sheet, players, _carried in game.parts:
            for seat, player in enumerate(players):
                change = sheet.start[seat].total - totals.get(player, 0)
                lines.append([*of_game, *self._opening(sheet, seat, change, "" if lines else note), "", ""])
            lines += self._entries(of_game, sheet.game, [row for row in sheet.rows if row.counted])
            totals |= {player: each.total for player, each in zip(players, sheet.standing, strict=True)}
        lines[0][-1] = start_clock(parts[0])
        if game.winners:  # Each player's last line has what the game adds to their standing.
            for line, total in zip(lines[-len(game.finishers) :], game.sheet.totals, strict=True):
                line[-2] = "" if total is None else total
        return [*lines, *self._entries(of_game, game.sheet.game, [row for row in game.sheet.rows if not row.counted])]

    def _opening(self, sheet: Sheet, seat: int, change: int, note: str) -> Line:
        """Return the cells for a seat's starting total, or for its total in a game that has only a result."""
        game = sheet.game
        total = sheet.totals[seat] if game.is_result else sheet.start[seat].total
        pair = game.side_names[game.seating.side(seat)] if game.pairs else ""
        words = [pair, self._wins if game.is_result and seat in sheet.winners else "", " ".join(note.split())]
        entry: Line = ["", self._result] if game.is_result else [game.rounds_before, self._start]
        figures: Line = ["", ""] if total is None else [change, total]
        name, remark = self._guard(game.players[seat]), self._guard(", ".join(filter(None, words)))
        return [*entry, name, "", "", "", *figures, remark]

    def _entries(self, of_game: Line, game: Game, some: list[Row]) -> Iterator[Line]:
        names, tags = list(map(self._guard, game.players)), self._tags.setdefault(game.rules, {})
        for row in some:
            round, bid = row.round, contract(row.round)
            kind = self._kinds.get(round.kind) or self._kinds.setdefault(round.kind, rows.kind_name(round))
            cards, owner = game.seating.by_seat(rows.card_points(round)), bid.bidder if bid else dealer_of(round)
            for seat, cell in enumerate(row.cells):
                remark = _tags_of(cell, game.rules, tags) if row.counted else _("not counted")
                if round.note and (seat == owner or rows.note(round, [seat])):
                    remark = f"{round.note}, {remark}" if remark else round.note
                # Where the partner is unknown, the pair's bid and marriages stand beside both.
                shared = bid and bid.partner_unknown
                marriages = side_marriages(round, seat) if shared else marriages_of(round, seat)
                points, own = cards[seat] if cards else None, game.seating.seats(seat) if shared else (seat,)
                yield [
                    *of_game,
                    row.number or "",
                    kind,
                    names[seat],
                    bid.bid if bid and bid.bidder in own else "",
                    "" if points is None else points,
                    sum(marriage_value(name, game.rules) for name in marriages) if marriages else "",
                    cell.change,
                    cell.standing.total,
                    remark and self._guard(remark),
                    "",
                    "",
                ]


def _tags_of(cell: Cell, rules: Rules, known: Tags) -> str:
    tagged = tuple([reason for reason in cell.reasons if reason.why in reasons.TAGS])
    if tagged not in known:
        known[tagged] = ", ".join(reasons.tags(cell, rules))
    return known[tagged]
