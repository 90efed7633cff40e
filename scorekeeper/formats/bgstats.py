"""The app BG Stats: reading its exports and plays, and the link that sends it a play."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from scorekeeper.gamefile import Record, shapes
from scorekeeper.scoring import Refusal, Sheet
from scorekeeper.scoring.refusal import Text, quoted
from scorekeeper.scoring.text import name_key

from . import checks
from .cells import dates, values
from .reading import NO_TOTALS, NOT_A_DATE, NOT_A_GAME, Findings, Found, Question, result

ID_PREFIX = "bgstats-"


class _Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, defer_build=True)


class _Named(_Shape):
    id: int
    name: str
    is_anonymous: bool | None = None


class _Score(_Shape):
    player_ref_id: int
    score: str | None = None
    winner: bool | None = None
    seat_order: int | None = None


class _Play(_Shape):
    uuid: str | None = None
    play_date: str
    ignored: bool | None = None
    comments: str | None = None
    player_scores: list[_Score] = []


class _Export(_Shape):
    players: list[_Named]
    games: list[_Named]
    plays: list[dict[str, Any]]


def parse(data: bytes) -> dict[str, Any]:
    """Return the file's players, games and plays. A play is checked only if it is of the game that is chosen."""
    try:
        export = _Export.model_validate(shapes.parse(data))
    except ValidationError as error:
        raise _unreadable(error) from None
    if not export.plays:
        raise Refusal("This BG Stats file holds no plays.")
    return export.model_dump(by_alias=True)


def read(parsed: dict[str, Any], found: Findings) -> None:
    """Put the plays of 1000 into `found`."""
    export = _Export.model_validate(parsed)
    names, players = {str(each.id): each.name for each in export.games}, {each.id: each for each in export.players}
    titles = [names.get(str(play.get("gameRefId")), "?") for play in export.plays]
    chosen, games = _game(Counter(titles), found), dict[object, Found]()
    plays = [(number, play) for number, play in enumerate(export.plays, 1) if titles[number - 1] == chosen]
    for number, entry in sorted(plays, key=lambda each: str(each[1].get("playDate"))):
        place = Text("play %(number)s of %(date)s", number=number, date=quoted(entry.get("playDate")))
        try:
            play = _Play.model_validate(entry)
            if reason := _why_left_out(play):
                found.skipped.append(reason.within(place))
                continue
            record, marked = _record(play, players), any(each.winner for each in play.player_scores)
            # The app had the winner ticked, so a lower total is no reason to ask.
            lower = [doubt._replace(odd=False) for doubt in checks.of_winners(record)]
            # A play that comes twice is one play.
            games[record.id or number] = Found(record, [place], [*checks.of_any_result(record, marked), *lower], marked)
        except (Refusal, ValidationError) as error:
            found.faults.append((error if isinstance(error, Refusal) else _unreadable(error)).within(place))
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
    if not any(each.winner or (each.score or "").strip() for each in play.player_scores):
        return Refusal(NO_TOTALS)
    return None


def _record(play: _Play, players: dict[int, _Named]) -> Record:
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
    winners = [seat for seat, each in enumerate(seats) if each.winner]
    record = result(names, [_total(each.score or "") for each in seats], winners, days[0], play.comments or "")
    known = re.fullmatch("[0-9a-f-]{1,48}", (play.uuid or "").lower())
    return replace(record, id=known and ID_PREFIX + known[0])


def _total(score: str) -> int | None:
    """Read a score, which may be a sum such as 880+120, or one that was left open, such as 86+84+."""
    terms = [values.whole(term) for term in re.split(r"(?<=\d) *(?=[-+])", values.tidy(score).removesuffix("+"))]
    if values.absent(score):
        return None
    if None in terms:
        raise Refusal("%(value)s is not a whole number of a sensible size.", value=quoted(score))
    return sum(filter(None, terms))


def link(sheet: Sheet, places: Sequence[int], play_id: str, ended: datetime, lasted: timedelta, note: str) -> str:
    """Return the link that offers the play to BG Stats on a phone. `places` are by side."""
    game = sheet.game
    places = game.seating.by_seat(places)
    starter = None if game.is_result else (game.first_dealer + 1) % len(game.players)
    players = [
        {"name": name, "sourcePlayerId": name_key(name), "rank": places[seat], "winner": seat in sheet.winners}
        | {"startPlayer": seat == starter}
        | ({} if total is None else {"score": total})
        for seat, (name, total) in enumerate(zip(game.players, sheet.totals, strict=True))
    ]
    play = {
        "sourceName": "scorekeeper",
        "sourcePlayId": play_id,
        "playDate": f"{ended.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        **({"durationMin": minutes} if (minutes := lasted // timedelta(minutes=1)) else {}),
        "comments": note,
        "game": {"name": "1000", "sourceGameId": "1000", "highestWins": True, "noPoints": False},
        "players": players,
    }
    return "https://app.bgstatsapp.com/createPlay.html?data=" + quote(json.dumps(play, ensure_ascii=False), safe="")
