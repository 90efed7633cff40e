"""Sentences about a side, which change for a pair."""

from scorekeeper.scoring import Game
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.seating import Seating

from ...common.i18n import _

OF_A_PAIR = {
    "%(name)s wins": N_("%(name)s win"),
    "%(name)s now gains only as the bidder.": N_("%(name)s now gain only by their own bids."),
    "%(name)s must bid and make %(bid)s.": N_("%(name)s have to bid and make %(bid)s."),
    "%(name)s must make a bid, and take %(bid)s.": N_("%(name)s have to make a bid, and take %(bid)s."),
    "%(name)s must make %(bid)s, or score %(points)s as an opponent.": N_(
        "%(name)s must make %(bid)s, or score %(points)s as opponents."
    ),
    "%(name)s is %(points)s behind": N_("%(name)s are %(points)s behind"),
    "%(name)s wins from %(figure)s behind": N_("%(name)s win from %(figure)s behind"),
    "%(name)s wins at the last chance on the barrel": N_("%(name)s win at the last chance on the barrel"),
    "%(name)s wins by just %(figure)s": N_("%(name)s win by just %(figure)s"),
    "%(name)s wins, with %(other)s on the barrel too": N_("%(name)s win, with %(other)s on the barrel too"),
    "%(name)s leads from start to finish": N_("%(name)s lead from start to finish"),
    "%(name)s leads from round %(figure)s to the win": N_("%(name)s lead from round %(figure)s to the win"),
    "%(name)s wins by %(figure)s": N_("%(name)s win by %(figure)s"),
    "%(name)s wins with every bid made": N_("%(name)s win with every bid made"),
    "%(name)s wins in just %(figure)s": N_("%(name)s win in just %(figure)s"),
    "Stopped early: %(name)s wins by %(figure)s": N_("Stopped early: %(name)s win by %(figure)s"),
    "What each opponent calls, with their marriages added.": N_("The other pair's score, with marriages included."),
    "Adds points to one player, or takes them away: a penalty for a misdeal, say. It is not a round.": N_(
        "Adds points to a player's pair, or takes them away: a penalty for a misdeal, say. It is not a round."
    ),
}


def of_side(game: Game | Seating, message: str, **values: object) -> str:
    return _(OF_A_PAIR[message] if game.pairs else message, **values)
