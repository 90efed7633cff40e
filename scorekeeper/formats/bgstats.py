"""Reads the exports and plays of the app BG Stats."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from scorekeeper import gamefile
from scorekeeper.gamefile import large_json
from scorekeeper.scoring import Refusal
from scorekeeper.scoring.refusal import Text, quoted
from scorekeeper.scoring.text import name_key

from . import checks
from .cells import dates, values
from .reading import NO_TOTALS, NOT_A_DATE, NOT_A_GAME, Doubt, Findings, Found, Question, Side, result

ID_PREFIX = "bgstats-"


class _Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, defer_build=True)


class _Named(_Shape):
    id: int
    name: str
    is_anonymous: bool | None = None


_Short = Annotated[str, Field(max_length=200)]


class _Score(_Shape):
    player_ref_id: int
    score: _Short | None = None
    winner: bool | None = None
    seat_order: int | None = None
    rank: int | None = None
    team: str | None = None


class _Play(_Shape):
    uuid: str | None = None
    play_date: _Short
    ignored: bool | None = None
    uses_teams: bool | None = None
    comments: str | None = None
    player_scores: Annotated[list[_Score], Field(fail_fast=True, max_length=100)] = []


def _kept(key: str, entry: Any, text: bytes) -> object:
    """A play waits as its game, its date and its text. It is checked only if it is of the game that is chosen."""
    fields = entry if isinstance(entry, dict) else {}
    if key == "plays":
        return str(fields.get("gameRefId"))[:20], str(fields.get("playDate"))[:40], text
    return _Named.model_validate(fields) if key in ("players", "games") else None


def read(data: bytes, found: Findings) -> None:
    """Put the plays of 1000 into `found`."""
    try:
        export = large_json.parse(data, _kept, large_json.MOST_ENTRIES)
    except ValidationError as error:
        raise _unreadable(error) from None
    if not all(isinstance(export.get(key), list) and export[key] for key in ("players", "games", "plays")):
        raise Refusal("This BG Stats file holds no plays.")
    names = {str(each.id): each.name for each in export["games"]}
    players = {each.id: each for each in export["players"]}
    chosen = _game(Counter(names.get(game, "?") for game, _, _ in export["plays"]), found)
    plays = [
        (day, at, text) for at, (game, day, text) in enumerate(export["plays"], 1) if names.get(game, "?") == chosen
    ]
    gamefile.check_count(len(plays))
    games: dict[object, Found] = {}
    for day, number, text in sorted(plays):
        place = Text("play %(number)s of %(date)s", number=number, date=quoted(day))
        try:
            play = _Play.model_validate(json.loads(text))
            if reason := _why_left_out(play):
                found.skipped.append(reason.within(place))
            else:
                game = _found(play, players, place)
                games[game.record.id or number] = game  # A play that comes twice is one play.
        except (Refusal, ValidationError) as error:
            cause = error if isinstance(error, Refusal) else _unreadable(error)
            found.faults.append(cause.with_traceback(None).within(place))
    found.games += games.values()


def _unreadable(error: ValidationError) -> Refusal:
    key = ".".join(map(str, error.errors()[0]["loc"]))
    return Refusal("BG Stats would have written %(key)s differently. Export the file again.", key=quoted(key))


def _game(plays: Counter[str], found: Findings) -> str:
    """Return the title of the game to import, or none until the reader has chosen."""
    likely = [name for name in plays if checks.is_our_game(name)]
    if len(plays) == 1 and "game" not in found.answers and checks.OUR_GAME.fullmatch(name_key(next(iter(plays)))):
        return likely[0]
    ranked = sorted(plays, key=lambda name: (name not in likely, -plays[name], name))
    choices = {name: Text("%(name)s (plays: %(count)s)", name=name, count=plays[name]) for name in ranked}
    return found.ask(Question("game", Text("Which of these games is 1000?"), choices), "")


def _why_left_out(play: _Play) -> Refusal | None:
    if play.ignored:
        return Refusal("It is marked to be ignored.")
    if not 2 <= len(play.player_scores) <= 4:
        return Refusal(NOT_A_GAME, count=len(play.player_scores))
    if not any(each.winner or each.rank or (each.score or "").strip() for each in play.player_scores):
        return Refusal(NO_TOTALS)
    return None


def _found(play: _Play, players: dict[int, _Named], place: Text) -> Found:
    seats = sorted(play.player_scores, key=lambda each: each.seat_order or 0)
    days = list(dates.readings(play.play_date).values())
    if len(days) != 1:
        raise Refusal(NOT_A_DATE, value=quoted(play.play_date))
    names: list[str] = []
    for seat, each in enumerate(seats):
        player = players.get(each.player_ref_id)
        if player is None:
            raise Refusal("A player needs a name.")
        guests = sum(other.player_ref_id == player.id for other in seats[:seat]) if player.is_anonymous else 0
        names.append(f"{player.name} {guests + 1}" if guests else player.name)
    sides = [Side(_total(each.score or ""), bool(each.winner), each.rank) for each in seats]
    teams = [each.team if play.uses_teams is not False and each.team else seat for seat, each in enumerate(seats)]
    seated, sides = _in_pairs(names, sides, teams) or (names, sides)
    record = result(seated, sides, days[0], note=play.comments or "")
    known = re.fullmatch("[0-9a-f-]{1,48}", (play.uuid or "").lower())
    game = checks.checked(replace(record, id=known and ID_PREFIX + known[0]), sides, place, trusted=True)
    if 1 < len(set(teams)) < len(teams) and not record.game.pairs:
        game.doubts.append(Doubt(Text("Its teams are not two pairs with a total each, so each player counts alone.")))
    return game


def _in_pairs(names: list[str], sides: list[Side], teams: Sequence[object]) -> tuple[list[str], list[Side]] | None:
    """Return the names by seat and the two sides, if the teams are pairs. Either partner may have the pair's total."""
    pairs = [[seat for seat, own in enumerate(teams) if own == team] for team in dict.fromkeys(teams)]
    totals = [{sides[seat].total for seat in pair} - {None} for pair in pairs]
    if list(map(len, pairs)) != [2, 2] or any(len(each) > 1 for each in totals):
        return None
    return [names[seat] for seats in zip(*pairs, strict=True) for seat in seats], [
        Side(max(total, default=None, key=bool), sides[one].won or sides[other].won, sides[one].place)
        for total, (one, other) in zip(totals, pairs, strict=True)
    ]


def _total(score: str) -> int | None:
    """Read a score, which may be a sum such as 880+120, or one that was left open, such as 86+84+."""
    terms = [values.whole(term) for term in re.split(r"(?<=\d) *(?=[-+])", values.tidy(score).removesuffix("+"))]
    if values.absent(score):
        return None
    if None in terms:
        raise Refusal("%(value)s is not a whole number of a sensible size.", value=quoted(score))
    return sum(filter(None, terms))
