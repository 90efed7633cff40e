"""The words that the scripts say, by name. A phone fetches them once for each language and release."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from flask_babel import force_locale, get_translations

from ...scoring.refusal import N_
from . import reasons, reference, wording
from .i18n import _

_SHEET = {
    "round": N_("Round %(number)s"),
    "round_of": N_("Round %(number)s of %(limit)s"),
    "wins": N_("%(name)s wins"),
    "share_the_win": N_("%(names)s share the win"),
    "plays": N_("%(name)s plays %(bid)s"),
    "makes": N_("%(name)s makes %(bid)s"),
    "fails": N_("%(name)s fails %(bid)s"),
    "concedes": N_("%(name)s concedes %(bid)s"),
    "is_bidder": N_("%(name)s is the bidder"),
    "called": N_("called: %(scores)s"),
    "plain.bid": N_("%(score)s bid"),
    "apart.bid": N_("bid %(bid)s"),
    "plain.conceded": N_("%(score)s conceded"),
    "apart.conceded": N_("conceded %(bid)s"),
    "zeros": N_("zeros"),
    "falls": N_("falls"),
    "concessions": N_("concessions"),
    "bombs": N_("bombs: %(count)s"),
    "deals": N_("deals"),
    "deals_out": N_("deals, sits out"),
    "of": N_("%(used)s of %(most)s"),
    "last_round": N_("The last round: after it, the highest total wins."),
    "golden_again": N_("No bid was made in the golden rounds, so they begin again."),
    "golden": N_("Golden round: all scores double."),
    "redeal_costs": N_("One more redeal costs the dealer %(penalty)s."),
    "only_as_bidder": N_("%(name)s now gains only as the bidder."),
    "must_make": N_("%(name)s must bid and make %(bid)s."),
    "must_make_or_score": N_("%(name)s must make %(bid)s, or score %(points)s as an opponent."),
    "uses_none": N_("Sitting out uses none."),
    "bids_first": N_("%(name)s bids first"),
    "who_won": N_("Who won the bidding?"),
    "undo": N_("Undo"),
    "undo_bid": N_("Undo the bid"),
    "redo": N_("Redo"),
    "redeal": N_("Redeal"),
    "share": N_("Share"),
    "rematch": N_("Rematch"),
    "adjustment": N_("Adjustment"),
    "carried": N_("carried over"),
}
_ENTRY = {
    "sheet": N_("Sheet"),
    "rules": N_("Rules"),
    "bid": N_("Bid"),
    "change_bid": N_("Change the bid"),
    "other": N_("Other"),
    "dark": N_("Dark bid ×2"),
    "dealer": N_("Dealer"),
    "adjust_instead": N_("Insert an adjustment instead"),
    "mode.cards": N_("Card points"),
    "mode.count": N_("Count a pile"),
    "mode.called": N_("As called"),
    "cards": N_("cards"),
    "calls": N_("calls"),
    "aces": N_("aces"),
    "with_marriages": N_("Each opponent's score, with marriages included."),
    "back": N_("Take back the last tap"),
    "empty_pile": N_("An empty pile: 0"),
    "counted": N_("Done: %(points)s"),
    "concede": N_("Concede"),
    "save": N_("Save round"),
    "was_it_made": N_("Was the bid made?"),
    "made": N_("Made"),
    "failed": N_("Failed"),
    "taken": N_("Points taken: %(points)s."),
    "ends_the_game": N_("Saving ends the game: %(result)s."),
    "keys": N_(
        "From the keyboard: the bidder's seat (1, 2, 3), the bid, H D C S for the bidder's marriages, the points, "
        "Enter. Space ends a short number. M and F mean made and failed, X concedes, Esc starts again."
    ),
    "too_large": N_("%(value)s is too much: the most here is %(most)s."),
    "bad_bid": N_("A bid is a multiple of 5 from 100 to %(most)s, so it cannot be %(bid)s."),
    "too_many": N_(
        "These add up to %(total)s; that is %(extra)s too many. If they include marriages, record the round as called."
    ),
    "one_missing": N_("These add up to 119; 1 is missing."),
    "missing": N_("These add up to %(total)s; %(missing)s are missing."),
    "too_few": N_("These add up to %(total)s; even with cards set aside there are at least 76."),
    "no_such_pile": N_("No cards add up to %(points)s. Count again."),
    "bid_too_low": N_("%(bid)s is too low to win from the barrel. It takes %(needed)s."),
    "needs_marriage": N_("A bid over 120 needs a marriage. Was one scored?"),
    "close": N_("It is close: count the bidder's pile."),
    "talon_same": N_("The talon has the same points as the bidder's pile. Is that right?"),
    "sounds_called": N_("Do these include marriages? Then record the round as called."),
}
_SAVING = {
    "unsaved": N_("Not saved yet."),
    "yours_unsaved": N_("Your round is not saved yet."),
    "no_connection": N_("No connection."),
    "out_of_date": N_("No connection. This sheet may be out of date."),
    "went_back": N_("The server went back to an older copy. Check the sheet."),
    "server_fails": N_("The server cannot save just now."),
    "locked": N_("This link no longer works. Ask for a new one."),
    "keep_open": N_("Keep this page open: this phone cannot store anything."),
    "stay_open": N_("Keep this page open, and do not reload it. The screen may sleep."),
    "server_corrects": N_("The server has this round, so correcting it needs a connection."),
    "sent_meanwhile": N_("That round has reached the server unchanged. Correct it on the sheet."),
    "undo_waits": N_("An Undo is still to be sent."),
    "no_answer": N_("That needs a connection. You can go on scoring."),
    "not_confirmed": N_("The server did not answer. If the sheet does not change, try again."),
    "not_sent": N_("No connection, so this is not saved yet. Keep this page open, and try again."),
    "overtaken": N_("The game moved on while you were typing. Finish and save to compare."),
    "clear": N_("Clear"),
    "check": N_("Check it"),
    "clash": N_("Another phone has entered this round differently."),
    "theirs": N_("Another phone has:"),
    "recorded": N_("Recorded:"),
    "yours": N_("Yours:"),
    "keep_recorded": N_("Keep the recorded one"),
    "replace": N_("Replace it with mine"),
    "keep_both": N_("Keep both: mine is the next round"),
    "save_mine": N_("Save mine"),
    "discard": N_("Discard mine"),
    "keep_mine": N_("Keep mine"),
    "take_theirs": N_("Take the other phone's"),
    "correct": N_("Correct"),
    "insert": N_("Insert a round"),
    "later": N_("Decide later"),
    "cancel": N_("Cancel"),
    "ask.concede": N_("Card points are typed. Concede all the same?"),
    "ask.redeal": N_("A round is being entered. Drop it, and redeal?"),
    "ask.clear": N_("Drop what is typed?"),
    "drop": N_("Drop it"),
}
_OFFLINE = {
    "waiting": N_("Waiting on this phone"),
    "resume": N_("Resume at round %(number)s"),
    "not_sent_yet": N_("This game is only on this phone so far."),
    "needs_answer": N_("A round needs your decision. Open the game."),
    "no_key": N_("This phone has no key to this game. Ask for a new invite, or save the game as a file."),
    "others_wait": N_("Some rounds are still waiting on this phone."),
    "forget": N_("Remove from this phone"),
    "ask.forget": N_("The server does not have these rounds. Remove them for good?"),
    "save_file": N_("Save as a game file"),
    "why_file": N_("If the server's address has changed, import this file at the new one."),
    "tap_again": N_("The file is ready. Tap again to save it."),
    "cannot_start": N_("No connection, and this phone cannot store anything, so the game was not started."),
    "two_names": N_("Enter at least two names."),
    "same_name": N_("Two players are called %(name)s. Add an initial to one."),
    "same_player": N_("%(one)s and %(other)s are the same player here."),
    "too_long": N_("The text is too long. The limit in characters is %(most)s."),
    "not_whole": N_("%(value)s is not a whole number of a sensible size."),
    "bad_limit": N_("Enter a number from 1 to %(most)s, or leave it empty."),
    "bad_dealer": N_("The first dealer must be one of the players."),
    "nameless_total": N_("A total is carried over for a seat with no name."),
    "bad_total": N_("A starting total is a multiple of 5 from %(least)s to %(most)s, so it cannot be %(total)s."),
    "bad_zeros": N_("At the start, zeros go from 0 to %(most)s."),
    "bad_barrel_rounds": N_("At the start, barrel rounds go from 0 to %(most)s."),
    "bad_falls": N_("At the start, falls and concessions go from 0 to %(most)s."),
    "no_barrel": N_("These rules have no barrel, so no barrel rounds can have been used."),
    "off_barrel": N_("Only a player on the barrel, at %(barrel)s, has used barrel rounds. This total is %(total)s."),
}
_PLURALS = {"one": 1, "few": 2, "many": 5, "other": 5}


def _plural_forms(ngettext: Callable[[str, str, int], str]) -> Iterator[tuple[str, str]]:
    """Yield each plural form of the counted messages, with its placeholders unfilled."""
    for form, n in _PLURALS.items():
        yield f"card_points.{form}", ngettext("%(num)s card point → %(after)s", "%(num)s card points → %(after)s", n)
        yield f"rounds_left.{form}", ngettext("%(num)s round left.", "%(num)s rounds left.", n)
        yield f"bids_left.{form}", ngettext("%(num)s bid left.", "%(num)s bids left.", n)
        yield (
            f"rounds_waiting.{form}",
            ngettext("%(num)s round is kept on this phone.", "%(num)s rounds are kept on this phone.", n),
        )


@cache
def catalog(language: str, offline: bool = False) -> bytes:
    messages = _SHEET | _ENTRY | _SAVING | (_OFFLINE if offline else {})
    by_prefix: dict[str, Mapping[Any, str]] = {
        "why": reasons.ARITHMETIC,
        "tag": reasons.TAGS,
        "nth": reasons.ORDINALS,
        "trumps": wording.TRUMPS,
    }
    for prefix, named in by_prefix.items():
        messages |= {f"{prefix}.{key}": message for key, message in named.items()}
    with force_locale(language):
        words = {name: _(message) for name, message in messages.items()} | {"language": language, "text": "%(text)s"}
        words.update(_plural_forms(get_translations().ungettext))
        for name, (symbol, label) in wording.marriage_signs().items():
            words |= {f"symbol.{name}": symbol, f"marriage.{name}": label}
        words |= {f"card.{points}": letter for _name, letter, points in reference.cards()}
    return json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()


@cache
def version(language: str) -> str:
    return hashlib.sha256(catalog(language, offline=True)).hexdigest()[:8]
