"""The names of the figures of style, the records and the awards, and their values as text."""

from flask_babel import format_decimal

from scorekeeper.chronicle.awards import Award
from scorekeeper.scoring.refusal import N_

from ..common.i18n import _, ngettext
from ..play.sheet.reasons import number

STYLE = {
    "bidding": N_("Takes the bid"),
    "mean_bid": N_("Mean bid"),
    "made": N_("Bids made"),
    "spare": N_("Points to spare on a made bid"),
    "marriages": N_("Marriages per round"),
    "zeros": N_("Zeros per round"),
    "mean_total": N_("Mean total"),
}
RECORDS = {
    "comeback": N_("Biggest comeback"),
    "run": N_("Longest run of wins"),
    "best_bid": N_("Highest bid made"),
    "costliest_bid": N_("Costliest bid"),
    "best_round": N_("Best round"),
    "margin": N_("Widest winning margin"),
    "shortest": N_("Shortest game"),
    "longest": N_("Longest game"),
    "lowest_total": N_("Lowest total"),
}
LENGTHS = ("shortest", "longest")
AWARDS = RECORDS | {
    "shortest": N_("Quickest win"),
    "longest": N_("Longest game won"),
    "bidding": N_("Boldest"),
    "made": N_("Surest bidder"),
    "spare": N_("Most careful"),
    "marriages": N_("Most marriages per round"),
}


def _whole(value: float) -> int:
    """Round a half up."""
    return int((2 * value + 1) // 2)


def rate(name: str, value: float | None) -> str:
    if value is None:
        return "–"
    if name in ("bidding", "made"):
        return f"{_whole(100 * value)}%"
    if name in ("marriages", "zeros"):
        return str(format_decimal(_whole(100 * value) / 100, "0.00"))
    return number(_whole(value))


def record(name: str, value: int) -> str:
    if name in LENGTHS:
        return ngettext("%(num)s round", "%(num)s rounds", value)
    return number(-value if name == "costliest_bid" else value)


def award(award: Award) -> str:
    message = {
        "bidding": N_("takes the bid in %(figure)s of rounds"),
        "made": N_("makes %(figure)s of bids"),
        "spare": N_("%(figure)s to spare on a bid"),
        "comeback": N_("from %(figure)s behind"),
        "run": N_("%(figure)s in a row"),
    }.get(award.kind)
    figure = rate(award.kind, award.figure) if award.game is None else record(award.kind, int(award.figure))
    return _(message, figure=figure) if message else figure
