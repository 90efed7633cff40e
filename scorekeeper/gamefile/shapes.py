"""The game file's JSON, keys and types. What the values mean is checked by `scoring`."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from scorekeeper.scoring.game import ONLY_TOTALS
from scorekeeper.scoring.refusal import N_, Refusal, quoted


def entry_from(text: bytes) -> Any:
    """Parse a game or a tournament, whose text `large_json` has found to be valid."""
    return json.loads(text.decode(errors="surrogatepass"), object_pairs_hook=_object)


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
    tournaments: list[Any] = []
    evenings: Annotated[dict[str, str], Field(max_length=20_000)] = {}
    group: str | None = None


class _Start(_Shape):
    total: int = 0
    zeros: int = 0
    barrel_rounds: int = 0
    falls: int = 0
    concessions: int = 0


class _Link(_Shape):
    id: str
    seats: Annotated[list[Annotated[int, Field(ge=0, le=3)] | None], Field(fail_fast=True)]


Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,80}$")]
"""Of a change or an entry."""


class _PhoneIds(_Shape):
    changes: Annotated[list[Id], Field(fail_fast=True)]
    entries: Annotated[list[Id], Field(fail_fast=True)]


class _Game(_Shape):
    players: Annotated[list[str], Field(fail_fast=True)]
    pairs: bool = False
    rounds: list[Any] = []
    rules: dict[str, Any] = {}
    first_dealer: int = 0
    next_dealer: int | None = None
    start: Annotated[list[_Start], Field(fail_fast=True, max_length=4)] = []
    id: str | None = None
    title: str = ""
    started_at: str | None = None
    changed_at: str | None = None
    ended: bool = False
    highest_wins: bool = False
    totals: Annotated[list[int | None], Field(fail_fast=True)] = []
    winners: Annotated[list[int], Field(fail_fast=True, min_length=1)] = []
    places: Annotated[list[int], Field(fail_fast=True)] = []
    note: str = ""
    continues: _Link | None = None
    rounds_before: int = 0
    phone: _PhoneIds | None = None


class _Kind(_Shape):
    model_config = ConfigDict(extra="ignore")
    kind: Literal["played", "called", "conceded", "redeal", "adjustment"]


class _Redeal(_Shape):
    kind: str
    dealer: int = 0
    note: str = ""


class _Conceded(_Redeal):
    bidder: int
    bid: int
    dark: bool = False
    partner_unknown: bool = False


class _Talon(_Shape):
    aces: int = 0
    cards: int = 0
    marriage: str | None = None


class _Played(_Conceded):
    cards: Annotated[list[int | None], Field(fail_fast=True)]
    marriages: dict[str, int] = {}
    talon: _Talon | None = None


class _Called(_Conceded):
    made: bool
    scores: Annotated[list[int | None], Field(fail_fast=True)]
    marriages: dict[str, int] = {}


class _Adjustment(_Shape):
    kind: str
    seat: int
    points: int
    note: str = ""


_Names = Annotated[list[str], Field(fail_fast=True)]


class _Tournament(_Shape):
    id: str
    title: str
    players: _Names
    draw: Annotated[list[Annotated[list[_Names], Field(fail_fast=True)]], Field(fail_fast=True)]
    rules: dict[str, Any] = {}
    begun: int = 0
    rounds_each: int = 0
    table_size: Annotated[int, Field(ge=3, le=4)] = 3
    totals_first: bool = False
    finished: bool = False
    apart: Annotated[list[_Names], Field(fail_fast=True)] = []
    stays: dict[str, int] = {}
    swaps: dict[str, Annotated[list[int], Field(fail_fast=True)]] = {}
    created_at: str | None = None
    changed_at: str | None = None


_ROUNDS: dict[str, type[_Shape]] = {
    "played": _Played,
    "called": _Called,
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
    "literal_error": N_("%(key)s is played, called, conceded, redeal or adjustment, not %(value)s."),
    "too_short": N_("%(key)s cannot be empty."),
    "list_type": N_("%(key)s must be a list, not %(value)s."),
}


def check_file(document: Any) -> None:
    _check_shape(_File, document)


def check_game(entry: Any) -> None:
    """Check a game's keys and types, except in its rounds."""
    _check_shape(_Game, entry)
    if "totals" not in entry and "rounds" not in entry:
        raise Refusal("The key %(key)s is missing.", key=quoted("rounds"))
    if "totals" in entry and ("rounds" in entry or "start" in entry):
        raise Refusal(ONLY_TOTALS)


def check_tournament(entry: Any) -> None:
    _check_shape(_Tournament, entry)


def check_round(entry: Any) -> None:
    _check_shape(_Kind, entry)
    _check_shape(_ROUNDS[entry["kind"]], entry)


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
