"""The game file: one JSON format for export, import and `scorekeeper score`. See docs/game-file.md."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .scoring import Game, Refusal, Rules
from .scoring.edits import forget_trails
from .scoring.facts import Facts, game_facts, game_from
from .scoring.game import check_game, check_length, check_players
from .scoring.refusal import N_, Text, quoted
from .scoring.text import MAX_NOTE, MAX_TITLE, clean_name, clean_text

__all__ = ["Record", "dumps", "loads"]

FORMAT = "scorekeeper"
VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Record:
    """A game, and what else a file says about it."""

    game: Game
    id: str | None = None
    title: str = ""
    started_at: datetime | None = None
    changed_at: datetime | None = None
    ended: bool = False
    """The players stopped without a winner. `loads` says so here, and not in `game`; `dumps` takes it from either."""

    @property
    def whole_game(self) -> Game:
        return replace(self.game, ended=self.ended or self.game.ended)


def loads(data: bytes | str) -> list[Record]:
    """Read a game file. Raises `Refusal`, naming the game, the round and the cause."""
    document = _parse(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal('This is not a game file: it lacks "format": "scorekeeper".')
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise Refusal(
            "This file is in format version %(version)s. Upgrade scorekeeper to read it.", version=quoted(version)
        )
    _check_shape(_File, document)
    records: list[Record] = []
    ids = set()
    for number, entry in enumerate(document["games"], 1):
        try:
            record = _record(entry)
            if record.id is not None and record.id in ids:
                raise Refusal("An earlier game in this file has the same id, %(id)s.", id=quoted(record.id))
        except Refusal as refusal:
            raise refusal.within(Text("game %(number)s", number=number)) from None
        ids.add(record.id)
        records.append(record)
    return records


def dumps(records: Iterable[Record]) -> str:
    """Write a game file, with one round to a line."""
    return "".join(chunks(records))


def chunks(records: Iterable[Record]) -> Iterator[str]:
    yield f'{{"format": "{FORMAT}", "version": {VERSION}, "games": ['
    for number, record in enumerate(records):
        entry = record_facts(record)
        rounds = ",".join(f"\n  {_json(round)}" for round in entry.pop("rounds"))
        setup = "".join(f"\n {_json(key)}: {_json(value)}," for key, value in entry.items())
        yield f'{", " if number else ""}{{{setup}\n "rounds": [{rounds}\n ]\n}}'
    yield "]}\n"


def record_facts(record: Record) -> Facts:
    extras = {
        "id": record.id,
        "title": record.title,
        "started_at": record.started_at and _time_text(record.started_at),
        "changed_at": record.changed_at and _time_text(record.changed_at),
        "ended": record.whole_game.ended,
    }
    present = {key: value for key, value in extras.items() if value}
    return present | {"players": list(record.game.players)} | game_facts(forget_trails(record.game))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _time_text(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _parse(data: bytes | str) -> Any:
    try:
        # Given bytes, `json` itself tells UTF-8, UTF-16 and UTF-32 apart, with or without a byte-order mark.
        return json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data, object_pairs_hook=_object)
    except UnicodeDecodeError:
        raise Refusal("This file is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise Refusal(
            "This file is not valid JSON: see line %(line)s, column %(column)s.", line=error.lineno, column=error.colno
        ) from None
    except RecursionError:
        raise Refusal("This file is nested far too deeply to be a game file.") from None
    except Refusal:
        raise
    except ValueError:
        raise Refusal("This file holds a number that is far too long.") from None


class _Repeats(dict[str, Any]):
    """An object that named a key twice. It is refused later, where its game and round are known."""

    key: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) == len(pairs):
        return found
    repeats = _Repeats(found)
    seen: set[str] = set()
    for key, _ in pairs:
        if key in seen:
            repeats.key = key
        seen.add(key)
    return repeats


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class _File(_Shape):
    format: str
    version: Annotated[int, Field(ge=1)]
    games: list[Any]


class _Start(_Shape):
    total: int = 0
    zeros: int = 0
    barrel_rounds: int = 0
    falls: int = 0
    concessions: int = 0


class _Game(_Shape):
    players: Annotated[list[str], Field(fail_fast=True)]
    rounds: list[Any]
    rules: dict[str, Any] = {}
    first_dealer: int = 0
    next_dealer: int | None = None
    start: Annotated[list[_Start], Field(fail_fast=True, max_length=4)] = []
    id: str | None = None
    title: str = ""
    started_at: str | None = None
    changed_at: str | None = None
    ended: bool = False


class _Kind(_Shape):
    model_config = ConfigDict(extra="ignore")
    kind: Literal["played", "conceded", "redeal", "adjustment"]


class _Redeal(_Shape):
    kind: str
    dealer: int = 0


class _Conceded(_Redeal):
    bidder: int
    bid: int
    dark: bool = False


class _Talon(_Shape):
    aces: int = 0
    cards: int = 0
    marriage: str | None = None


class _Played(_Conceded):
    cards: Annotated[list[int | None], Field(fail_fast=True)]
    marriages: dict[str, int] = {}
    talon: _Talon | None = None


class _Adjustment(_Shape):
    kind: str
    seat: int
    points: int
    note: str = ""


_ROUNDS: dict[str, type[_Shape]] = {
    "played": _Played,
    "conceded": _Conceded,
    "redeal": _Redeal,
    "adjustment": _Adjustment,
}

_COMPLAINTS = {
    "extra_forbidden": N_("The key %(key)s is unknown. Is it misspelt?"),
    "missing": N_("The key %(key)s is missing."),
    "int_type": N_("%(key)s must be a whole number, not %(value)s."),
    "string_type": N_("%(key)s must be text, not %(value)s."),
    "bool_type": N_("%(key)s must be true or false, not %(value)s."),
    "literal_error": N_("%(key)s is played, conceded, redeal or adjustment, not %(value)s."),
    "list_type": N_("%(key)s must be a list, not %(value)s."),
}


def _check_shape(shape: type[_Shape], value: Any) -> None:
    if not isinstance(value, dict):
        raise Refusal("An object in braces is needed here, not %(value)s.", value=_shown(value))
    inner = value.get("start") if isinstance(value.get("start"), list) else ()
    for each in (value, *value.values(), *(inner or ())):
        if isinstance(each, _Repeats):
            raise Refusal("The key %(key)s appears twice.", key=quoted(each.key))
    try:
        shape.model_validate(value)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and the misspelling is the better clue.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        message = _COMPLAINTS.get(fault["type"], N_("%(key)s cannot be %(value)s."))
        key = ".".join(str(part) for part in fault["loc"])
        raise Refusal(message, key=quoted(key), value=_shown(fault["input"])) from None


def _shown(value: object) -> str:
    return "[…]" if isinstance(value, list) else "{…}" if isinstance(value, dict) else quoted(value)


def _record(entry: Any) -> Record:
    _check_shape(_Game, entry)
    check_players(entry["players"])
    check_length(len(entry["rounds"]))
    settings = dict(entry.get("rules", {}))
    rules = Rules.from_preset(settings.pop("preset", "classic"), **settings)
    for number, round in enumerate(entry["rounds"], 1):
        try:
            _check_shape(_Kind, round)
            _check_shape(_ROUNDS[round["kind"]], round)
            if "note" in round:
                round["note"] = clean_text(round["note"], MAX_NOTE)
        except Refusal as refusal:
            raise refusal.within(Text("round %(number)s", number=number)) from None
    game = game_from(entry, [clean_name(name) for name in entry["players"]], rules)
    check_game(game)
    if entry.get("id") is not None and not re.fullmatch(r"[A-Za-z0-9_.:-]{1,64}", entry["id"]):
        raise Refusal(
            "An id is 1 to 64 Latin letters, digits or dashes, so it cannot be %(id)s.", id=quoted(entry["id"])
        )
    return Record(
        game=replace(game, ended=False),
        id=entry.get("id"),
        title=clean_text(entry.get("title", ""), MAX_TITLE),
        started_at=_time(entry.get("started_at")),
        changed_at=_time(entry.get("changed_at")),
        ended=game.ended,
    )


def _time(text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        time = datetime.fromisoformat(text)
        time = time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        time = None
    if time is None or not 1900 <= time.year <= 2999:
        raise Refusal("%(value)s is not a time such as 2026-03-14T19:30:00Z.", value=quoted(text))
    return time
