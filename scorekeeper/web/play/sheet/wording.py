"""Rounds, and the state of a game, in the reader's language."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from scorekeeper.chronicle.elo import places_in
from scorekeeper.chronicle.game_figures import BID_SIZES
from scorekeeper.scoring import Adjustment, Called, Conceded, Game, Played, Redeal, Round, Row, Rules, Sheet, Why
from scorekeeper.scoring.draft import Draft
from scorekeeper.scoring.engine import winning_bid
from scorekeeper.scoring.points import bid_made
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.rounds import Contract, first_bidder, points_of, side_marriages
from scorekeeper.scoring.rules import PRESETS
from scorekeeper.scoring.seating import PAIRS, Seating, side_name
from scorekeeper.scoring.setting import PENALTY
from scorekeeper.scoring.steps import redeal_costs

from ...common.i18n import _, ngettext
from . import rows
from .reasons import number, signed, tags
from .sides import of_side

# U+FE0E keeps phones from drawing the suits as emoji.
_SUIT_SIGNS = {"hearts": "♥\ufe0e", "diamonds": "♦\ufe0e", "clubs": "♣\ufe0e", "spades": "♠\ufe0e"}
_MARRIAGE_NAMES = {
    "hearts": N_("hearts"),
    "diamonds": N_("diamonds"),
    "clubs": N_("clubs"),
    "spades": N_("spades"),
    "aces": N_("four aces"),
}
TRUMPS = {
    "hearts": N_("hearts are trumps"),
    "diamonds": N_("diamonds are trumps"),
    "clubs": N_("clubs are trumps"),
    "spades": N_("spades are trumps"),
}


def symbol(marriage: str) -> str:
    return _SUIT_SIGNS.get(marriage) or "4" + _("A")


def marriage_signs() -> dict[str, tuple[str, str]]:
    """Return each marriage's symbol, and its name for a screen reader."""
    return {marriage: (symbol(marriage), _(name)) for marriage, name in _MARRIAGE_NAMES.items()}


def describe(round: Round, names: Sequence[str]) -> str:
    """Return all the facts of an entry on one line."""

    match round:
        case Played():
            played = _("%(name)s plays %(bid)s", name=bidder_name(round, names), bid=round.bid)
            return f"{played}{_dark(round)} · {_piles(round, names)}"
        case Called():
            own = [_outcome(round.made, bidder_name(round, names), round.bid)]
            if round.scores[round.bidder % len(round.scores)] is None:
                own += _married(round, round.bidder, names)
            called = _("called: %(scores)s", scores=", ".join(_by_side(round, names)))
            return f"{' '.join(own)}{_dark(round)} · {called}"
        case Conceded():
            return _("%(name)s concedes %(bid)s", name=bidder_name(round, names), bid=round.bid) + _dark(round)
        case Redeal():
            return _("Redeal")
        case Adjustment():
            text = _("Adjustment: %(name)s %(points)s", name=_name(names, round.seat), points=signed(round.points))
            return f"{text} ({round.note})" if round.note else text
        case _:
            assert_never(round)


def with_note(round: Round, names: Sequence[str]) -> str:
    """Return `describe`, with a deal's note too."""
    own = round.note and not isinstance(round, Adjustment)
    return describe(round, names) + (f" ({round.note})" if own else "")


def verdict(round: Round, game: Game) -> str:
    """Return how a round ended for its bidder. Any other entry is described whole."""
    if not isinstance(round, Played | Called):
        return describe(round, game.players)
    made = round.made if isinstance(round, Called) else bid_made(round, game.rules)
    return _outcome(made, bidder_name(round, game.players), round.bid)


def bidder_name(round: Contract, names: Sequence[str]) -> str:
    if round.partner_unknown and len(names) == PAIRS.players:
        return side_name(names[seat] for seat in PAIRS.seats(round.bidder))
    return _name(names, round.bidder)


def _outcome(made: bool, name: str, bid: int) -> str:
    message = N_("%(name)s makes %(bid)s") if made else N_("%(name)s fails %(bid)s")
    return _(message, name=name, bid=bid)


def _dark(round: Contract) -> str:
    return " ({})".format(_("dark ×2")) if round.dark else ""


def _name(names: Sequence[str], seat: int) -> str:
    # The log outlives an import that took a seat away.
    return names[seat] if 0 <= seat < len(names) else "?"


def _in_pairs(round: Played | Called, names: Sequence[str]) -> bool:
    return (len(points_of(round)), len(names)) == (PAIRS.sides, PAIRS.players)


def _married(round: Played | Called, seat: int, names: Sequence[str]) -> list[str]:
    """Return the symbols of the marriages of a seat's side. In pairs, each is followed by its owner's name."""
    named = _in_pairs(round, names) and not round.partner_unknown
    return [
        symbol(name) + (f"\u00a0({names[round.marriages[name]]})" if named else "")
        for name in side_marriages(round, seat)
    ]


def _by_side(round: Played | Called, names: Sequence[str]) -> list[str]:
    sides = list(map(side_name, PAIRS.by_side(names))) if _in_pairs(round, names) else names
    return [
        " ".join([_name(sides, side), str(points), *_married(round, side, names)])
        for side, points in enumerate(points_of(round))
        if points is not None
    ]


def _piles(round: Played, names: Sequence[str]) -> str:
    piles = _by_side(round, names)
    if round.talon:
        talon = round.talon
        found = [talon.cards or "", _("A") * talon.aces, talon.marriage and symbol(talon.marriage)]
        piles.append(" ".join([_("talon"), *(str(each) for each in found if each)]))
    return ", ".join(piles)


def winners_line(game: Game, winners: Sequence[int]) -> str:
    return who_won(game.seating, [name for side, name in enumerate(game.side_names) if side in winners])


def who_won(seating: Seating, names: Sequence[str]) -> str:
    """Return the sentence for the winning sides, given their names."""
    if len(names) == 1:
        return of_side(seating, N_("%(name)s wins"), name=names[0])
    return _("%(names)s share the win", names=", ".join(names))


def headline(sheet: Sheet, continued: bool = False) -> str:
    if sheet.winners:
        return winners_line(sheet.game, sheet.winners)
    if sheet.stopped:
        return _("Players changed") if continued else _("Ended without a winner")
    return round_title(sheet.rounds_counted + 1, sheet.game.rules)


def round_title(number: int, rules: Rules) -> str:
    if number <= rules.round_limit:
        return _("Round %(number)s of %(limit)s", number=number, limit=rules.round_limit)
    return _("Round %(number)s", number=number)


def win_line(sheet: Sheet) -> str:
    """Return how many rounds a won game took, and the winner's lead."""
    others = [each.total for seat, each in enumerate(sheet.standing) if seat not in sheet.winners]
    lead = sheet.standing[sheet.winners[0]].total - max(others) if others else 0
    rounds = ngettext("%(num)s round", "%(num)s rounds", sheet.rounds_counted)
    return f"{rounds} · " + _("%(points)s ahead", points=lead) if lead > 0 else rounds


def early_finish(sheet: Sheet) -> str | None:
    """Explain a win short of the target. Return None for any other game."""
    if sheet.stopped and sheet.winners:
        return _("The game was stopped, and the highest total won.")
    if any(cell.reason(Why.LAST_ROUND) for row in sheet.rows if sheet.game.rules.round_limit for cell in row.cells):
        return _("The round limit was reached, and the highest total won.")
    return None


def places_line(sheet: Sheet) -> str:
    return " · ".join(
        f"{place}.\u00a0{name}" for place, name in sorted(zip(places_in(sheet), sheet.game.side_names, strict=True))
    )


def totals_line(sheet: Sheet) -> str:
    return ", ".join(
        f"{name} {number(total)}" for name, total in zip(sheet.game.side_names, sheet.totals, strict=False)
    )


def events(row: Row, sheet: Sheet) -> Iterator[str]:
    """Yield what a row did to each side beyond adding points, such as "Celina: 3rd zero −120" with a full stop."""
    for name, cell in zip(sheet.game.side_names, row.cells, strict=False):
        notable = cell._replace(reasons=tuple(each for each in cell.reasons if each.why not in _ROUTINE))
        if words := tags(notable, sheet.game.rules):
            yield f"{name}: {', '.join(words)}."


_ROUTINE = {Why.SAT_OUT, Why.TALON, Why.GOLDEN, Why.CONCEDED, Why.FREE_BOMB, Why.BARREL_ROUND_SPARED}
_ROUTINE |= {Why.WON, Why.LAST_ROUND}


def announcement(sheet: Sheet, continued: bool) -> str:
    """Return the latest row's result and the totals, for a screen reader."""
    latest = [f"{rows.name(sheet.rows[-1])}.", *events(sheet.rows[-1], sheet)] if sheet.rows else []
    finish = [f"{headline(sheet, continued)}."] if sheet.is_over else []
    return " ".join([*latest, f"{totals_line(sheet)}.", *finish])


def spoken(sheet: Sheet) -> str:
    """Return the last entry's verdict and the totals, for the announcer. Not every voice reads a minus sign."""
    said = [verdict(sheet.rows[-1].round, sheet.game), totals_line(sheet), *[headline(sheet)] * sheet.is_over]
    return ". ".join(said).replace("−", _("minus") + " ") + "."


def duties(sheet: Sheet) -> Iterator[str]:
    """Yield notices about the coming round, such as who must bid from the barrel."""
    game, rules = sheet.game, sheet.game.rules
    if sheet.rounds_counted + 1 >= rules.round_limit > 0:
        yield _("The last round: after it, the highest total wins.")
    if sheet.rows and sheet.rows[-1].cells[0].reason(Why.RESTARTED):
        yield _("No bid was made in the golden rounds, so they begin again.")
    if sheet.golden:
        yield _("Golden round: all scores double.")
    if redeal_costs(rules, sheet.redeals):
        yield _("One more redeal costs the dealer %(penalty)s.", penalty=PENALTY)
    for side, (name, standing) in enumerate(zip(game.side_names, sheet.standing, strict=False)):
        if standing.barrel_rounds is not None:
            yield " ".join(_barrel_duty(sheet, side, standing.barrel_rounds))
        elif rules.holds_back(standing.total):
            yield of_side(game, N_("%(name)s now gains only as the bidder."), name=name)


def _barrel_duty(sheet: Sheet, side: int, used: int) -> Iterator[str]:
    game, rules, total = sheet.game, sheet.game.rules, sheet.standing[side].total
    values = {"name": game.side_names[side], "bid": winning_bid(game, total, sheet.golden)}
    if rules.barrel_opponent_wins:
        points = -((total - rules.target) // 5) * 5
        yield of_side(
            game, N_("%(name)s must make %(bid)s, or score %(points)s as an opponent."), points=points, **values
        )
    elif rules.bidder_scores == "taken":
        yield of_side(game, N_("%(name)s must make a bid, and take %(bid)s."), **values)
    else:
        yield of_side(game, N_("%(name)s must bid and make %(bid)s."), **values)
    if rules.barrel_rounds and rules.barrel_own_bids:
        yield ngettext("%(num)s bid left.", "%(num)s bids left.", rules.barrel_rounds - used)
    elif rules.barrel_rounds:
        yield ngettext("%(num)s round left.", "%(num)s rounds left.", rules.barrel_rounds - used)
        if side == game.seating.out(game.dealer):
            yield _("Sitting out uses none.")


def who_bids_first(game: Game, dealer: int) -> str:
    return _("%(name)s bids first", name=game.players[first_bidder(dealer, len(game.players))])


def draft_title(draft: Draft, names: Sequence[str]) -> str:
    if draft.bid is None:
        return _("%(name)s is the bidder", name=names[draft.bidder])
    return _("%(name)s plays %(bid)s", name=names[draft.bidder], bid=draft.bid)


def contract(draft: Draft, names: Sequence[str]) -> str:
    return draft_title(draft, names) + (", " + _("dark ×2") if draft.dark else "")


def trumps_of(draft: Draft) -> str | None:
    """Return the suit of the last marriage, or None before the first."""
    return next((name for name in reversed([*draft.marriages]) if name in TRUMPS), None)


def draft_line(draft: Draft, names: Sequence[str]) -> str:
    parts = [contract(draft, names)]
    if trumps := trumps_of(draft):
        parts.append(_(TRUMPS[trumps]))
    return ", ".join(parts) + (f" ({marriages_line(draft, names)})" if draft.marriages else "")


def marriages_line(draft: Draft, names: Sequence[str]) -> str:
    return ", ".join(f"{symbol(marriage)}\u00a0{names[seat]}" for marriage, seat in draft.marriages.items())


def rules_label(rules: Rules) -> str:
    return _(PRESETS[rules.preset]) if rules.preset else _("House rules")


def bid_sizes() -> dict[str, str]:
    """Return a label for each size of bid, such as "125–160"."""
    *closed, top = BID_SIZES
    labels = {size: f"{BID_SIZES[size].start}–{BID_SIZES[size].stop - 5}" for size in closed}
    return labels | {top: f"{BID_SIZES[top].start}+"}
