"""The words that the scripts say, by name. A phone fetches them once for each language and release."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from flask_babel import force_locale, get_translations

from scorekeeper.scoring import Rules
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.rules import PRESETS
from scorekeeper.storage.games.patch import Action

from ...common.i18n import _
from ..sheet import reasons, reference, revision_wording, sides, wording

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
    "name_deals": N_("%(name)s deals"),
    "deals_out": N_("deals, sits out"),
    "of": N_("%(used)s of %(most)s"),
    "last_round": N_("The last round: after it, the highest total wins."),
    "golden_again": N_("No bid was made in the golden rounds, so they begin again."),
    "golden": N_("Golden round: all scores double."),
    "redeal_costs": N_("One more redeal costs the dealer %(penalty)s."),
    "only_as_bidder": N_("%(name)s now gains only as the bidder."),
    "must_make": N_("%(name)s must bid and make %(bid)s."),
    "must_take": N_("%(name)s must make a bid, and take %(bid)s."),
    "must_make_or_score": N_("%(name)s must make %(bid)s, or score %(points)s as an opponent."),
    "uses_none": N_("Sitting out uses none."),
    "bids_first": N_("%(name)s bids first"),
    "leads": N_("%(name)s leads"),
    "bid_wins": N_("%(bid)s wins"),
    "ahead": N_("%(points)s ahead"),
    "no_trumps": N_("no trumps"),
    "needs": N_("Needs %(points)s in cards"),
    "needs_one": N_("Needs a marriage"),
    "needs_another": N_("Needs another marriage"),
    "made_already": N_("The marriages have made it"),
    "out_of_reach": N_("It can no longer be made"),
    "others_stop": N_("The others stop it with %(points)s"),
    "opponent_stops": N_("The opponent stops it with %(points)s"),
    "surely_stops": N_("The opponent stops it for sure with %(points)s"),
    "tap_bidder": N_("Tap the bidder to enter the points"),
    "who_won": N_("Who won the bidding?"),
    "undo": N_("Undo"),
    "undo_bid": N_("Undo the bid"),
    "redo": N_("Redo"),
    "redeal": N_("Redeal"),
    "share": N_("Share"),
    "rematch": N_("Rematch"),
    "adjustment": N_("Adjustment"),
    "carried": N_("carried over"),
    "number": N_("Round"),
    "adjusted": N_("adjustment"),
    "adjusts": N_("Adjustment: %(name)s %(points)s"),
    "corrected": N_("corrected"),
    "uncounted": N_("Not counted, after the win:"),
    "after_the_win": N_("What was recorded after the win is kept on the sheet, but not counted."),
    "no_winner": N_("Ended without a winner"),
    "won_at_stop": N_("The game was stopped, and the highest total won."),
    "won_at_limit": N_("The round limit was reached, and the highest total won."),
    "empty": N_("Each round will appear here. Tap one to see its arithmetic."),
    "example": N_("Example game"),
    "house_rules": N_("House rules"),
    "scoreboard": N_("Scoreboard"),
    "earlier": N_("Earlier rounds: %(names)s"),
    "to_later": N_("Go to the later rounds"),
    "to_following": N_("Go to the new game: %(names)s"),
    "rematch_others": N_("Rematch with other players"),
    "next_pairs": N_("Change partners"),
    "reopen": N_("Reopen"),
    "review": N_("Review"),
    "deleted": N_("Deleted"),
    "is_deleted": N_("This game is deleted, and counts nowhere."),
    "restore": N_("Restore"),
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
    "bidder_took": N_("For the bidder, enter what they took if it is more than the bid."),
    "may_call": N_("If the bidder took more than the bid, tap their number and enter it."),
    "back": N_("Take back the last tap"),
    "empty_pile": N_("An empty pile: 0"),
    "counted": N_("Done: %(points)s"),
    "concede": N_("Concede"),
    "save": N_("Save round"),
    "was_it_made": N_("Was the bid made?"),
    "made": N_("Made"),
    "failed": N_("Failed"),
    "in_cards": N_("%(points)s in cards"),
    "short": N_("%(points)s short"),
    "arrives": N_("%(name)s goes on the barrel"),
    "over_120": N_("Over 120 needs a marriage"),
    "exact": N_("Type an exact number"),
    "done": N_("Done"),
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
    "no_connection": N_("No connection."),
    "out_of_date": N_("No connection. This sheet may be out of date."),
    "server_fails": N_("The server cannot save just now."),
    "locked": N_("This link no longer works. Ask for a new one."),
    "keep_open": N_("This phone cannot store anything just now. Keep this page open, or save the game."),
    "save_file": N_("Save as a game file"),
    "stay_open": N_("Keep this page open, and do not reload it. The screen may sleep."),
    "no_answer": N_("That needs a connection. You can go on scoring."),
    "overtaken": N_("The game moved on while you were typing. Finish and save to compare."),
    "clear": N_("Clear"),
    "check": N_("Check it"),
    "recorded": N_("Recorded:"),
    "correct": N_("Correct"),
    "insert": N_("Insert a round"),
    "cancel": N_("Cancel"),
    "ask.concede": N_("Card points are typed. Concede all the same?"),
    "ask.redeal": N_("A round is being entered. Drop it, and redeal?"),
    "ask.clear": N_("Drop what is typed?"),
    "drop": N_("Drop it"),
    "yours_unsaved": N_("What you entered is not saved yet."),
    "went_back": N_("The server had gone back to an older copy. This phone has sent it what it lost."),
    "other_game": N_("This is the other phone's game. Yours is now a separate one, under Games."),
    "own_game": N_("Its earlier part has changed since, so this is now a game of its own."),
    "ended_meanwhile": N_("The game was ended on another phone while you were typing. Finish and save to compare."),
    "noted": N_("OK"),
    "lost": N_("The server no longer has this game."),
    "send-again": N_("Send it again"),
    "gone": N_("That round is no longer on the sheet."),
    "goes_on": N_(
        "This game has gone on with other players. To go on with it here, undo the later rounds, and reopen it."
    ),
}
_QUESTIONS_AND_NEWS = {
    "saved": N_("Saved."),
    "put_back": N_("Put it back"),
    "change": N_("Change"),
    "deal_moved": N_("The next deal has moved. Dealer: %(name)s."),
    "carried_on": N_("The later rounds now start from these totals."),
    "no_such_deal": N_("No deal gives these scores with this verdict. They count as called, so check them."),
    "clash": N_("Another phone has entered this round differently."),
    "theirs": N_("Another phone has:"),
    "yours": N_("Yours:"),
    "discard": N_("Discard mine"),
    "keep_mine": N_("Keep mine"),
    "take_theirs": N_("Take the other phone's"),
    "later": N_("Decide later"),
    "which_is_right": N_("Another phone has changed the same part of the game. Which is right?"),
    "one_or_two": N_("Another phone started a game with the same players. Is it this one?"),
    "two_games": N_("These are two games"),
    "each_keeps": N_("Each keeps its own rounds."),
    "begun_at": N_("Begun at %(time)s"),
    "restored": N_("The server has gone back to an older copy, and lost some of yours."),
    "later_stays": N_("If this game goes on, the rounds with the other players stay as a game of their own."),
    "closed_meanwhile": N_(
        "The organiser has closed this game, and keeping that drops your rounds. "
        "To keep them, decide later, and ask the organiser to tap Undo in this game."
    ),
    "another_needs_answer": N_("Another game on this phone needs your decision."),
    "rest_stays": N_("Rounds that are not highlighted stay either way."),
    "keep.theirs": N_("Keep what is recorded"),
    "keep.mine": N_("Keep mine"),
    "keep.both": N_("Keep both"),
    "goes_on_here": N_("The game goes on"),
    "cannot_start": N_("This phone cannot store anything, so the game was not started."),
}
_PAGES = {
    "inserted": N_("Inserted later."),
    "it_was": N_("Corrected. It was:"),
    "changes_nothing": N_("Nothing changes, and the same player deals again."),
    "row_uncounted": N_("This comes after the win, so it is not counted."),
    "remove": N_("Remove"),
    "insert_before": N_("Insert a round before"),
    "insert_after": N_("Insert a round after"),
    "this_game": N_("This game"),
    "who_deals": N_("Who deals next"),
    "menu.adjustment": N_("Adjustment: a penalty or a bonus"),
    "menu.continue": N_("Continue with other players or seats"),
    "menu.rules": N_("Change the rules"),
    "menu.seats": N_("Names and seats"),
    "menu.start": N_("Totals from paper"),
    "menu.details": N_("Date and note"),
    "menu.review": N_("Review and export"),
    "menu.changes": N_("Changes"),
    "ask_the_organiser": N_("For anything else, ask the organiser."),
    "tap_to_correct": N_("To correct, remove or insert a round, tap it on the sheet."),
    "title": N_("Title"),
    "date": N_("Date"),
    "a_note": N_("Note"),
    "spelling.title": N_("Fix a spelling"),
    "spelling.about": N_("The same person, spelt differently. It changes in every game."),
    "rename": N_("Rename"),
    "seat.title": N_("Someone else sits here"),
    "seat.about": N_("Another person takes the seat, with its rounds. It changes in this game only."),
    "make_pairs": N_("Make it a game in pairs"),
    "optional": N_("optional"),
    "save_form": N_("Save"),
    "delete": N_("Delete the game"),
    "menu.at_the_table": N_("At the table"),
    "menu.set_up": N_("Putting things right"),
    "menu.keeping": N_("Sharing and looking back"),
    "swap": N_("Two players swap places"),
    "mover": N_("Who moves"),
    "swaps_with": N_("Swaps places with"),
    "about_adjustment": N_(
        "Adds points to one player, or takes them away: a penalty for a misdeal, say. It is not a round."
    ),
    "player": N_("Player"),
    "points": N_("Points, such as −120 or 50"),
    "note": N_("Note (optional)"),
    "save_adjustment": N_("Save adjustment"),
    "end": N_("End the game"),
    "stop.highest": N_("The highest total wins"),
    "stop.none": N_("No winner"),
    "counts": N_("The game counts in the statistics."),
    "counts_nowhere": N_("The game is kept, but counts nowhere."),
    "can_reopen": N_("The game can be reopened afterwards."),
    "is_over": N_("This game is over."),
    "round_unsaved": N_("A round is entered and not saved, so it is not in these totals: %(round)s."),
    "finish_round": N_("Finish the round"),
    "other_players": N_("Other players"),
    "about_continue": N_("Empty the seat of someone who leaves, or type who takes it over, with its total."),
    "about_handing_over": N_("Type who takes over a seat. The pairs and their totals stay."),
    "leaves": N_("leaves"),
    "someone_joins": N_("Someone joins"),
    "name": N_("Name"),
    "starting_total": N_("Starting total"),
    "sits_after": N_("Sits after"),
    "continue": N_("Continue with these players"),
    "counts_as_one": N_(
        "The rounds so far keep the names of those who played them. It counts as one game, for those who finish it."
    ),
    "replayed": N_("Replayed under the new rules"),
    "now": N_("Now"),
    "after": N_("After"),
    "play_by": N_("Play by these rules"),
    "nobody_won": N_("Nobody would have won yet."),
    "no_longer_counts": N_("What was recorded after round %(number)s would no longer count."),
    "only_this_part": N_("This game changed players. Only this part of it is replayed, and the other keeps its rules."),
    "talon_lacks.cards": N_("The talon's card points are missing in these rounds: %(rounds)s."),
    "talon_lacks.aces": N_("The talon's aces are missing in these rounds: %(rounds)s."),
    "talon_lacks.marriage": N_("The talon's marriage is missing in these rounds: %(rounds)s."),
    "talon_unscored": N_("Their dealers get nothing for what is missing, until you correct those rounds."),
    "off_the_barrel": N_("%(name)s was carried over on the barrel. Under these rules %(total)s is not on the barrel."),
}
_FAULTS = {
    "same_name": N_("Two players are called %(name)s. Add an initial to one."),
    "same_player": N_("%(one)s and %(other)s are the same player here."),
    "too_long": N_("The text is too long. The limit in characters is %(most)s."),
    "not_whole": N_("%(value)s is not a whole number of a sensible size."),
    "bad_limit": N_("Enter a number from 1 to %(most)s, or leave it empty."),
    "nameless_total": N_("A total is carried over for a seat with no name."),
    "pair_total": N_("A pair has one total. Enter the two totals in the first two columns."),
    "four_in_pairs": N_("A game in pairs needs four players."),
    "bidder_called": N_("The bidder scores the bid, and has no called score. Leave it empty."),
    "bad_total": N_("A starting total is a multiple of 5 from %(least)s to %(most)s, so it cannot be %(total)s."),
    "bad_zeros": N_("At the start, zeros go from 0 to %(most)s."),
    "bad_barrel_rounds": N_("At the start, barrel rounds go from 0 to %(most)s."),
    "bad_falls": N_("At the start, falls and concessions go from 0 to %(most)s."),
    "no_barrel": N_("These rules have no barrel, so no barrel rounds can have been used."),
    "off_barrel": N_("Only a player on the barrel, at %(barrel)s, has used barrel rounds. This total is %(total)s."),
    "rounds_needed": N_("Golden rounds and the round limit depend on this. Enter it, even if it is 0."),
    "bad_rounds": N_("The rounds before the start go from 0 to %(most)s."),
    "rounds_past_limit": N_("The game ends after round %(limit)s, so this must be less."),
    "no_date": N_("Enter the date."),
    "future_date": N_("That date is in the future."),
    "no_name": N_("A player needs a name."),
    "name_taken": N_("There is already a player called %(name)s. If they are one person, merge them."),
    "bad_points": N_("An adjustment is a multiple of 5 from −1000 to 1000, and not 0."),
    "bad_swap": N_("Choose two different players to swap places."),
    "limit_passed": N_("The game has reached round %(number)s, so the limit cannot be lower."),
    "keeps_seat": N_("%(name)s is in this game already. Whoever stays keeps their own seat."),
    "two_to_four": N_("A game needs two, three or four players."),
    "same_players": N_("These are the same players. Empty a seat, type another name in it, or add someone."),
    "same_rules": N_("These are the rules that the game has now."),
    "no_dark": N_("These rules have no dark bid."),
    "no_aces": N_("These rules have no ace marriage."),
    "bad_score": N_("A called score goes from 0 to %(most)s, so it cannot be %(score)s."),
}
_OFFLINE = {
    "waiting": N_("Waiting on this phone"),
    "resume": N_("Resume at round %(number)s"),
    "not_sent_yet": N_("This game is only on this phone so far."),
    "needs_answer": N_("Something here needs your decision. Open the game."),
    "others_wait": N_("Some changes are still waiting on this phone."),
    "no_key": N_("This phone has no key to this game. Ask for a new invite, or save the game as a file."),
    "forget": N_("Remove from this phone"),
    "ask.forget": N_("The server does not have these rounds. Remove them for good?"),
    "unreadable": N_("This phone's storage does not answer, so any games that wait in it are not shown."),
    "reload": N_("Try again"),
    "why_file": N_(
        "If the server's address has changed, open your group's invite at the new one, and then import this file."
    ),
    "server_busy": N_(
        "The server is busy with other imports and exports, so this was not done. Try again in a moment."
    ),
    "tap_again": N_("The file is ready. Tap again to save it."),
    "again": N_("Same players again"),
    "two_names": N_("Enter at least two names."),
    "bad_dealer": N_("The first dealer must be one of the players."),
}
_PLURALS = {"one": 1, "few": 2, "many": 5, "other": 5}


def _plural_forms(ngettext: Callable[[str, str, int], str]) -> Iterator[tuple[str, str]]:
    """Yield each plural form of the counted messages, with its placeholders unfilled."""
    for form, n in _PLURALS.items():
        yield f"rounds.{form}", ngettext("%(num)s round", "%(num)s rounds", n)
        yield f"card_points.{form}", ngettext("%(num)s card point → %(after)s", "%(num)s card points → %(after)s", n)
        yield f"rounds_left.{form}", ngettext("%(num)s round left.", "%(num)s rounds left.", n)
        yield f"bids_left.{form}", ngettext("%(num)s bid left.", "%(num)s bids left.", n)
        yield (
            f"rounds_waiting.{form}",
            ngettext("%(num)s round is kept on this phone.", "%(num)s rounds are kept on this phone.", n),
        )
        yield (
            f"changes_waiting.{form}",
            ngettext("%(num)s change is kept on this phone.", "%(num)s changes are kept on this phone.", n),
        )


@cache
def catalog(language: str, offline: bool = False) -> bytes:
    messages = _SHEET | _ENTRY | _SAVING | (_QUESTIONS_AND_NEWS | _PAGES | _FAULTS | _OFFLINE if offline else {})
    by_prefix: dict[str, Mapping[Any, str]] = {
        "why": reasons.ARITHMETIC,
        "tag": reasons.TAGS,
        "nth": reasons.ORDINALS,
        "trumps": wording.TRUMPS,
        "did": revision_wording.ACTIONS if offline else {Action.CONTINUE: revision_wording.ACTIONS[Action.CONTINUE]},
        "preset": PRESETS,
    }
    for prefix, named in by_prefix.items():
        messages |= {f"{prefix}.{key}": message for key, message in named.items()}
    messages |= {f"{name}.pair": sides.OF_A_PAIR[each] for name, each in messages.items() if each in sides.OF_A_PAIR}
    with force_locale(language):
        words = {name: _(message) for name, message in messages.items()} | {"language": language, "text": "%(text)s"}
        words.update(_plural_forms(get_translations().ungettext))
        for name, (symbol, label) in wording.marriage_signs().items():
            words |= {f"symbol.{name}": symbol, f"marriage.{name}": label}
        words |= {f"card.{points}": letter for _name, letter, points in reference.cards()}
    words["presets"] = json.dumps({name: Rules.from_preset(name).as_dict() for name in PRESETS}, separators=(",", ":"))
    return json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()


@cache
def version(language: str) -> str:
    return hashlib.sha256(catalog(language, offline=True)).hexdigest()[:8]
