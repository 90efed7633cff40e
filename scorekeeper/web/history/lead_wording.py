"""How the lead changed in an evening or a year, in two or three sentences."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import dropwhile

from babel.lists import format_list

from scorekeeper.chronicle import lead
from scorekeeper.scoring.refusal import N_
from scorekeeper.scoring.text import name_key
from scorekeeper.storage.games import games as stored_games
from scorekeeper.storage.reports.ratings import RatedGames

from ..common.i18n import _, language, short_day_text
from ..common.people import Person
from .review import Review, stage_name

MOST_TOLD = 3
"""Only the latest leads are told, so that no change between two sentences is left out."""
MOST_NAMED = 4


def sentences(games: RatedGames, days: Mapping[int, date], everyone: Mapping[int, Person]) -> list[str]:
    """Tell the lead in wins from game to game, or in a single game the lead in points. `days` has the games' dates."""
    if len(games) == 1:
        return _of_one_game(next(iter(games)), everyone)
    winners = ([each.player_id for each in results if each.won] for results in games.values())
    by_date = len(set(days.values())) > 1
    steps = [
        short_day_text(days[game_id]) if by_date else _("Game %(number)s", number=number)
        for number, game_id in enumerate(games, 1)
    ]
    return _told(lead.leads(lead.running_wins(winners)), steps, everyone)


def _of_one_game(game_id: int, everyone: Mapping[int, Person]) -> list[str]:
    review = Review(stored_games.by_id(game_id), lambda seated: {player: everyone[player] for player in seated})
    stages = [*dropwhile(lambda each: not any(one.total for one in each.standing.values()), review.game.stages)]
    stages = stages if review.has_entries else []
    leads = lead.leads({player: each.total for player, each in stage.standing.items()} for stage in stages)
    names = [stage_name(stage) for stage in stages]
    return [*_told(leads, names, everyone)[-2:], f"{review.verdict}."]


def _told(leads: Sequence[lead.Lead], steps: Sequence[str], everyone: Mapping[int, Person]) -> list[str]:
    told = []
    for each in leads[-MOST_TOLD:]:
        names = sorted((everyone[player].name for player in each.players), key=name_key)
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [_("others (%(count)s)", count=len(names) - MOST_NAMED + 1)]
        if names[1:]:
            message = N_("%(when)s: %(names)s are in front.")
        elif each is leads[-1] and each.steps > 1:
            message = N_("%(when)s: %(names)s takes the lead, and keeps it.")
        else:
            message = N_("%(when)s: %(names)s takes the lead.")
        told.append(_(message, when=steps[each.since], names=format_list(names, locale=language())))
    return [*told, _("Nobody else draws level.")] if len(leads) == 1 and leads[0].steps > 1 else told
