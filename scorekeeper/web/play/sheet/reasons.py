"""Puts the engine's reasons into the reader's language."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from scorekeeper.scoring import Cell, Reason, Row, Rules, Why
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.setting import STRIKES
from scorekeeper.scoring.sheet import FALLS, MADE

from ...common.i18n import _, ngettext

ARITHMETIC = {
    Why.MARRIAGES: N_("Cards %(before)s + marriages %(gap)s = %(after)s"),
    Why.BID_MADE: N_("Took %(before)s, bid %(size)s made: %(signed)s"),
    Why.BID_FAILED: N_("Took %(before)s, bid %(size)s failed: %(signed)s"),
    Why.ROUNDED: N_("Rounded: %(before)s → %(after)s"),
    Why.CALLED: N_("Called %(before)s → %(after)s"),
    Why.CALLED_MADE: N_("Bid %(size)s made, as called: %(signed)s"),
    Why.CALLED_FAILED: N_("Bid %(size)s failed, as called: %(signed)s"),
    Why.ABOVE_THE_BID: N_("Took %(before)s and made the bid, so the points count: %(signed)s"),
    Why.CONCEDED: N_("Conceded a bid of %(before)s: %(signed)s"),
    Why.PAID: N_("Paid for the concession: %(signed)s"),
    Why.FREE_BOMB: N_("A first bomb pays nothing"),
    Why.SAT_OUT: N_("Deals and sits out"),
    Why.TALON: N_("The dealer scores the talon: %(before)s → %(after)s"),
    Why.ADJUSTED: N_("Adjustment: %(signed)s"),
    Why.GOLDEN: N_("Golden round: %(before)s × 2 = %(after)s"),
    Why.DARK: N_("Dark bid: %(before)s × 2 = %(after)s"),
    Why.HELD_BY_BARREL: N_("On the barrel only a bid counts, so %(before)s is not added"),
    Why.HELD_BY_LOCK: N_("From the lock only a bid counts, so %(before)s is not added"),
    Why.KEPT_ON_BARREL: N_("%(before)s reaches the target, so it counts on the barrel too"),
    Why.BID_FORGIVEN: N_("On the barrel the bid is not lost: %(before)s → 0"),
    Why.ZERO: N_("Zero %(after)s of %(zeros)s"),
    Why.ZERO_AGAIN: N_("In this round it counts twice: zero %(after)s of %(zeros)s"),
    Why.ZEROS_CLEARED: N_("The run of zeros is over: %(before)s → 0"),
    Why.BARREL_ROUND: N_("Rounds used on the barrel: %(after)s"),
    Why.BARREL_ROUND_SPARED: N_("Another player's bid uses no round on the barrel"),
    Why.THIRD_ZERO: N_("%(nth)s zero: %(before)s − %(gap)s = %(after)s"),
    Why.THIRD_CONCESSION: N_("%(nth)s concession: %(before)s − %(gap)s = %(after)s"),
    Why.THIRD_REDEAL: N_("%(nth)s redeal in a row: %(before)s − %(gap)s = %(after)s"),
    Why.CAPPED: N_("%(before)s is short of the target, so it stays %(after)s"),
    Why.FELL: N_("Falls off the barrel"),
    Why.OUT_OF_ROUNDS: N_("No rounds left, falls off the barrel: %(before)s − %(gap)s = %(after)s"),
    Why.THIRD_FALL: N_("%(nth)s fall: %(before)s → 0"),
    Why.ARRIVED: N_("barrel: %(after)s"),
    Why.WON: N_("Wins with %(after)s"),
    Why.KNOCKED_OFF: N_("Knocked off the barrel by a newcomer: %(before)s − %(gap)s = %(after)s"),
    Why.DUMP_TRUCK: N_("Dump truck: %(before)s → 0"),
    Why.LAST_ROUND: N_("The last round is over, and the highest total wins: %(after)s"),
    Why.RESTARTED: N_("No bid was made in the golden rounds, so they begin again: %(before)s → %(after)s"),
}

TAGS = {
    Why.CONCEDED: N_("conceded"),
    Why.FREE_BOMB: N_("free bomb"),
    Why.SAT_OUT: N_("sits out"),
    Why.TALON: N_("talon"),
    Why.GOLDEN: N_("golden ×2"),
    Why.DARK: N_("dark ×2"),
    Why.HELD_BY_LOCK: N_("locked"),
    Why.BID_FORGIVEN: N_("not lost"),
    Why.ZERO: N_("zero %(after)s/%(zeros)s"),
    Why.ZERO_AGAIN: N_("zero ×2: %(after)s/%(zeros)s"),
    Why.ZEROS_CLEARED: N_("zeros cleared"),
    Why.BARREL_ROUND: N_("barrel %(after)s/%(rounds)s"),
    Why.BARREL_ROUND_SPARED: N_("barrel"),
    Why.THIRD_ZERO: N_("%(nth)s zero −%(gap)s"),
    Why.THIRD_CONCESSION: N_("%(nth)s concession −%(gap)s"),
    Why.THIRD_REDEAL: N_("%(nth)s redeal −%(gap)s"),
    Why.FELL: N_("fall"),
    Why.OUT_OF_ROUNDS: N_("fall −%(gap)s"),
    Why.THIRD_FALL: N_("%(nth)s fall → 0"),
    Why.ARRIVED: N_("barrel"),
    Why.WON: N_("wins"),
    Why.KNOCKED_OFF: N_("knocked off −%(gap)s"),
    Why.DUMP_TRUCK: N_("dump truck %(before)s → 0"),
    Why.LAST_ROUND: N_("wins"),
    Why.RESTARTED: N_("back to the start"),
}
ORDINALS = {3: N_("3rd"), 5: N_("5th")}
_LOSSES = FALLS | {Why.BID_FAILED, Why.CALLED_FAILED, Why.THIRD_ZERO, Why.THIRD_CONCESSION, Why.DUMP_TRUCK}


def number(value: int | None) -> str:
    return "–" if value is None else str(value).replace("-", "−")


def halves(points: float) -> str:
    return (f"{int(points)}" if int(points) or not points else "") + ("½" if points % 1 else "")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def _fill(message: str, reason: Reason, rules: Rules) -> str:
    return _(
        message,
        before=number(reason.before),
        after=number(reason.after),
        signed=signed(reason.after),
        size=abs(reason.after),
        gap=abs(reason.after - reason.before),
        zeros=rules.zeros_limit,
        rounds=rules.barrel_rounds,
        nth=_(ORDINALS[rules.zeros_limit if reason.why is Why.THIRD_ZERO else STRIKES]),
    )


def arithmetic(cell: Cell, rules: Rules) -> list[str]:
    """Return a line for each step from a side's cards to its new total."""
    lines: list[str] = []
    for reason in cell.reasons:
        why, before, after = reason
        if why is Why.ADDED:
            lines.append(f"{number(before)} {'+' if after > before else '−'} {abs(after - before)} = {number(after)}")
        elif why is Why.ARRIVED and lines:
            lines[-1] += ", " + _fill(ARITHMETIC[why], reason, rules)
        elif why is Why.ABOVE_THE_BID:
            lines[-1] = _fill(ARITHMETIC[why], reason, rules)
        elif why is Why.ROUNDED and not lines:
            line = ngettext("%(num)s card point → %(after)s", "%(num)s card points → %(after)s", before, after=after)
            lines.append(line)
        else:
            lines.append(_fill(ARITHMETIC[why], reason, rules))
    return lines


def tags(cell: Cell, rules: Rules) -> list[str]:
    """Return a few words for each rule that affected this cell."""
    fired = {reason.why for reason in cell.reasons}
    words = []
    for reason in cell.reasons:
        why = reason.why
        said_elsewhere = (
            (why is Why.ZERO and not fired.isdisjoint((Why.THIRD_ZERO, Why.ZERO_AGAIN)))
            or (why is Why.BARREL_ROUND and Why.OUT_OF_ROUNDS in fired)
            or (Why.RESTARTED in fired and why is not Why.RESTARTED)
            or (why is Why.FREE_BOMB and Why.CONCEDED not in fired)
            or (why is Why.CONCEDED and Why.FREE_BOMB in fired)
        )
        if why is Why.BARREL_ROUND and not rules.barrel_rounds:
            words.append(_("barrel"))
        elif why in TAGS and not said_elsewhere:
            words.append(_fill(TAGS[why], reason, rules))
    return words


COUNTS = {N_("Earlier zeros:"): (Why.ZERO, Why.ZERO_AGAIN), N_("Earlier rounds on the barrel:"): (Why.BARREL_ROUND,)}


def counted_before(rows: Sequence[Row], side: int) -> Iterator[tuple[str, list[Row], bool]]:
    """Yield each count that the last row adds to: its label, the earlier rows in it, and whether some are elsewhere."""
    for label, whys in COUNTS.items():
        count = next((each.before for each in rows[-1].cells[side].reasons if each.why in whys), 0)
        since = takewhile(lambda row: not row.cells[side].reason(Why.RESTARTED), reversed(rows[:-1]))
        found = [row for row in since for each in row.cells[side].reasons if each.why in whys][:count]
        if count:
            yield _(label), [*{row.number: row for row in reversed(found)}.values()], len(found) < count


def tone(cell: Cell) -> str:
    fired = {reason.why for reason in cell.reasons}
    return "loss" if fired & _LOSSES or cell.change < 0 else "made" if fired & MADE else ""
