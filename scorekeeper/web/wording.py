"""Puts the engine's reasons, and the state of a game, into the reader's language."""

from collections.abc import Iterator, Mapping, Sequence

from ..scoring import Adjustment, Cell, Conceded, Played, Reason, Redeal, Round, Row, Rules, Sheet, Why
from ..scoring.engine import is_golden, winning_bid
from ..scoring.facts import round_from
from ..scoring.refusal import N_
from ..scoring.rounds import sitting_out
from ..scoring.rules import PRESETS
from ..scoring.sheet import FALLS
from ..scoring.statistics import TurningPoint
from ..storage.games import Draft
from ..storage.revisions import Action, Revision
from .i18n import _, ngettext

# U+FE0E keeps phones from drawing the suits as emoji.
_SUIT_SIGNS = {"hearts": "♥\ufe0e", "diamonds": "♦\ufe0e", "clubs": "♣\ufe0e", "spades": "♠\ufe0e"}
MARRIAGE_NAMES = {
    "hearts": N_("hearts"),
    "diamonds": N_("diamonds"),
    "clubs": N_("clubs"),
    "spades": N_("spades"),
    "aces": N_("four aces"),
}
_TRUMPS = {
    "hearts": N_("hearts are trumps"),
    "diamonds": N_("diamonds are trumps"),
    "clubs": N_("clubs are trumps"),
    "spades": N_("spades are trumps"),
}

_ARITHMETIC = {
    Why.MARRIAGES: N_("Cards %(before)s + marriages %(gap)s = %(after)s"),
    Why.BID_MADE: N_("Took %(before)s, bid %(size)s made: %(signed)s"),
    Why.BID_FAILED: N_("Took %(before)s, bid %(size)s failed: %(signed)s"),
    Why.ROUNDED: N_("Rounded: %(before)s → %(after)s"),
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
    Why.BID_FORGIVEN: N_("On the barrel the bid is not lost: %(before)s → 0"),
    Why.ZERO: N_("Zero %(after)s of 3"),
    Why.ZEROS_CLEARED: N_("The run of zeros is over: %(before)s → 0"),
    Why.BARREL_ROUND: N_("Rounds used on the barrel: %(after)s"),
    Why.THIRD_ZERO: N_("Third zero: %(before)s − 120 = %(after)s"),
    Why.THIRD_CONCESSION: N_("Third concession: %(before)s − 120 = %(after)s"),
    Why.CAPPED: N_("%(before)s is short of the target, so it stays %(after)s"),
    Why.FELL: N_("Falls off the barrel"),
    Why.OUT_OF_ROUNDS: N_("No rounds left, falls off the barrel: %(before)s − %(gap)s = %(after)s"),
    Why.THIRD_FALL: N_("Third fall: %(before)s → 0"),
    Why.ARRIVED: N_("barrel: %(after)s"),
    Why.WON: N_("Wins with %(after)s"),
    Why.KNOCKED_OFF: N_("Knocked off the barrel by a newcomer: %(before)s − %(gap)s = %(after)s"),
    Why.DUMP_TRUCK: N_("Dump truck: %(before)s → 0"),
}

_TAGS = {
    Why.FREE_BOMB: N_("free bomb"),
    Why.SAT_OUT: N_("sits out"),
    Why.TALON: N_("talon"),
    Why.GOLDEN: N_("golden ×2"),
    Why.DARK: N_("dark ×2"),
    Why.HELD_BY_LOCK: N_("locked"),
    Why.BID_FORGIVEN: N_("not lost"),
    Why.ZERO: N_("zero %(after)s/3"),
    Why.ZEROS_CLEARED: N_("zeros cleared"),
    Why.BARREL_ROUND: N_("%(after)s of 3 used"),
    Why.THIRD_ZERO: N_("3rd zero −120"),
    Why.THIRD_CONCESSION: N_("3rd concession −120"),
    Why.FELL: N_("fall"),
    Why.OUT_OF_ROUNDS: N_("fall −%(gap)s"),
    Why.THIRD_FALL: N_("3rd fall → 0"),
    Why.ARRIVED: N_("barrel"),
    Why.WON: N_("wins"),
    Why.KNOCKED_OFF: N_("knocked off −%(gap)s"),
    Why.DUMP_TRUCK: N_("dump truck %(before)s → 0"),
}
_LOSSES = FALLS | {Why.BID_FAILED, Why.THIRD_ZERO, Why.THIRD_CONCESSION, Why.DUMP_TRUCK}


def symbol(marriage: str) -> str:
    return _SUIT_SIGNS.get(marriage) or "4" + _("A")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def _fill(message: str, reason: Reason) -> str:
    return _(
        message,
        before=number(reason.before),
        after=number(reason.after),
        signed=signed(reason.after),
        size=abs(reason.after),
        gap=abs(reason.after - reason.before),
    )


def arithmetic(cell: Cell) -> list[str]:
    """A line for each step from the cards to the new total."""
    lines: list[str] = []
    for reason in cell.reasons:
        why, before, after = reason
        if why is Why.ADDED:
            lines.append(f"{number(before)} {'+' if after > before else '−'} {abs(after - before)} = {number(after)}")
        elif why is Why.ARRIVED and lines:
            lines[-1] += ", " + _fill(_ARITHMETIC[why], reason)
        elif why is Why.ROUNDED and not lines:
            line = ngettext("%(num)s card point → %(after)s", "%(num)s card points → %(after)s", before, after=after)
            lines.append(line)
        else:
            lines.append(_fill(_ARITHMETIC[why], reason))
    return lines


def score_label(row: Row, seat: int) -> str:
    """The first words under a total: the round's score, and for the bidder the bid."""
    round, added = row.round, row.cells[seat].reason(Why.ADDED)
    score = added.after - added.before if added else 0
    if isinstance(round, Played | Conceded) and round.bidder == seat:
        if abs(score) == round.bid:
            message = N_("%(score)s bid") if isinstance(round, Played) else N_("%(score)s conceded")
            return _(message, score=signed(score))
        message = N_("bid %(bid)s") if isinstance(round, Played) else N_("conceded %(bid)s")
        label = _(message, bid=round.bid)
        return f"{signed(score)}, {label}" if score else label
    return signed(score) if score or (row.counted and row.number and not row.cells[seat].reasons[1:]) else ""


def tags(cell: Cell, rules: Rules) -> list[str]:
    """A few words for each rule that fired."""
    fired = {reason.why for reason in cell.reasons}
    words = []
    for reason in cell.reasons:
        why = reason.why
        said_elsewhere = (
            (why is Why.ZERO and Why.THIRD_ZERO in fired)
            or (why is Why.BARREL_ROUND and Why.OUT_OF_ROUNDS in fired)
            or (why is Why.FREE_BOMB and Why.CONCEDED not in fired)
        )
        if why is Why.BARREL_ROUND and not rules.barrel_rounds:
            words.append(_("barrel"))
        elif why in _TAGS and not said_elsewhere:
            words.append(_fill(_TAGS[why], reason))
    return words


def tone(cell: Cell) -> str:
    fired = {reason.why for reason in cell.reasons}
    return "loss" if fired & _LOSSES or cell.change < 0 else "made" if Why.BID_MADE in fired else ""


def marriages_of(round: Round, seat: int) -> list[str]:
    return [name for name, owner in round.marriages.items() if owner == seat] if isinstance(round, Played) else []


def describe(round: Round, names: Sequence[str]) -> str:
    """All the facts of a round on one line."""

    def name(seat: int) -> str:
        # The log outlives an import that took a seat away.
        return names[seat] if seat < len(names) else "?"

    if isinstance(round, Adjustment):
        text = _("Adjustment: %(name)s %(points)s", name=name(round.seat), points=signed(round.points))
        return f"{text} ({round.note})" if round.note else text
    if isinstance(round, Redeal):
        return _("Redeal")
    dark = " ({})".format(_("dark ×2")) if round.dark else ""
    if isinstance(round, Conceded):
        return _("%(name)s concedes %(bid)s", name=name(round.bidder), bid=round.bid) + dark
    piles = [
        " ".join([name(seat), str(points), *map(symbol, marriages_of(round, seat))])
        for seat, points in enumerate(round.cards)
        if points is not None
    ]
    if round.talon:
        talon = round.talon
        found = [talon.cards or "", _("A") * talon.aces, talon.marriage and symbol(talon.marriage)]
        piles.append(" ".join([_("talon"), *(str(each) for each in found if each)]))
    return _("%(name)s plays %(bid)s", name=name(round.bidder), bid=round.bid) + f"{dark} · {', '.join(piles)}"


def describe_stored(facts: Mapping[str, object], names: Sequence[str]) -> str:
    return describe(round_from(facts), names)


def row_name(row: Row) -> str:
    if row.number:
        return _("Round %(number)s", number=row.number)
    return _("Redeal") if isinstance(row.round, Redeal) else _("Adjustment")


def winners_line(names: Sequence[str], winners: Sequence[int]) -> str:
    if len(winners) == 1:
        return _("%(name)s wins", name=names[winners[0]])
    return _("%(names)s share the win", names=", ".join(names[seat] for seat in winners))


def headline(sheet: Sheet, ended: bool) -> str:
    if sheet.winners:
        return winners_line(sheet.game.players, sheet.winners)
    return _("Ended without a winner") if ended else _("Round %(number)s", number=sheet.rounds_counted + 1)


def totals_line(sheet: Sheet) -> str:
    return ", ".join(f"{name} {number(total)}" for name, total in zip(sheet.game.players, sheet.totals, strict=True))


def events(row: Row, sheet: Sheet) -> Iterator[str]:
    """What a row did beyond adding points, such as "Celina: 3rd zero −120."."""
    for name, cell in zip(sheet.game.players, row.cells, strict=True):
        notable = cell._replace(reasons=tuple(each for each in cell.reasons if each.why not in _ROUTINE))
        if words := tags(notable, sheet.game.rules):
            yield f"{name}: {', '.join(words)}."


_ROUTINE = {Why.SAT_OUT, Why.TALON, Why.GOLDEN, Why.FREE_BOMB, Why.WON}


def announcement(sheet: Sheet, ended: bool) -> str:
    """The latest result, for a screen reader."""
    latest = [f"{row_name(sheet.rows[-1])}.", *events(sheet.rows[-1], sheet)] if sheet.rows else []
    finish = [f"{headline(sheet, ended)}."] if sheet.winners or ended else []
    return " ".join([*latest, f"{totals_line(sheet)}.", *finish])


def duties(sheet: Sheet) -> Iterator[str]:
    """What the coming round means for the players."""
    game, rules = sheet.game, sheet.game.rules
    golden = is_golden(game, sheet.rounds_counted + 1)
    if golden:
        yield _("Golden round: all scores double.")
    for seat, (name, standing) in enumerate(zip(game.players, sheet.standing, strict=True)):
        if standing.barrel_rounds is not None:
            parts = [_("%(name)s must bid and make %(bid)s.", name=name, bid=winning_bid(game, standing.total, golden))]
            if rules.barrel_rounds:
                left = rules.barrel_rounds - standing.barrel_rounds
                parts.append(ngettext("%(num)s round left.", "%(num)s rounds left.", left))
            if rules.barrel_rounds and seat == sitting_out(game.dealer, len(game.players)):
                parts.append(_("Sitting out uses none."))
            yield " ".join(parts)
        elif rules.lock and standing.total >= rules.lock:
            yield _("%(name)s now gains only as the bidder.", name=name)


def draft_title(draft: Draft, names: Sequence[str]) -> str:
    if draft.bid is None:
        return _("%(name)s is the bidder", name=names[draft.bidder])
    return _("%(name)s plays %(bid)s", name=names[draft.bidder], bid=draft.bid)


def draft_line(draft: Draft, names: Sequence[str]) -> str:
    parts = [draft_title(draft, names), *([_("dark ×2")] if draft.dark else [])]
    parts += [_(_TRUMPS[suit]) for suit in draft.marriages if suit in _TRUMPS][-1:]
    scored = [f"{symbol(marriage)}\u00a0{names[seat]}" for marriage, seat in draft.marriages.items()]
    return ", ".join(parts) + (f" ({', '.join(scored)})" if scored else "")


def rules_label(rules: Rules) -> str:
    return _(PRESETS[rules.preset]) if rules.preset else _("House rules")


def turning_point(point: TurningPoint, names: Sequence[str]) -> str:
    message = {
        "lead": N_("%(name)s takes the lead with %(points)s"),
        "swing": N_("The largest swing: %(points)s between %(name)s and %(other)s"),
        "fall": N_("%(name)s falls off the barrel to %(points)s"),
    }[point.kind]
    return _(message, name=names[point.seat], points=number(point.points), other=names[point.other or 0])


_ACTIONS = {
    Action.RECORD: N_("Recorded"),
    Action.EDIT: N_("Corrected"),
    Action.INSERT: N_("Inserted"),
    Action.REMOVE: N_("Removed"),
    Action.DEALER: N_("Dealer changed"),
    Action.RULES: N_("Rules changed"),
    Action.START: N_("Starting totals changed"),
    Action.END: N_("Ended without a winner"),
    Action.REOPEN: N_("Reopened"),
    Action.IMPORT: N_("Replaced from a file"),
    Action.UNDO: N_("Undone"),
    Action.REDO: N_("Redone"),
}


def action_name(action: Action) -> str:
    return _(_ACTIONS[action])


def revision_detail(revision: Revision, names: Sequence[str]) -> str:
    """The round that a revision touched, if it touched just one."""
    patch = revision.patch
    if len(patch.old) > 1 or len(patch.new) > 1:
        return ""
    return " → ".join(describe_stored(facts, names) for facts in patch.old + patch.new)


def step_taken(action: Action, taken_back: Revision, names: Sequence[str]) -> str:
    """What an undo or a redo did. A redo takes back an undo, so the round it brings back is that undo's old one."""
    rounds = taken_back.patch.new or taken_back.patch.old if action is Action.UNDO else taken_back.patch.old
    what = [] if taken_back.action in (Action.RECORD, Action.UNDO, Action.REDO) else [action_name(taken_back.action)]
    what += [describe_stored(facts, names) for facts in rounds if len(rounds) == 1]
    return f"{action_name(action)}: {' · '.join(what)}" if what else f"{action_name(action)}."
