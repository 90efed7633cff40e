"""The game file: one JSON format for export, import and `scorekeeper score`. See docs/game-file.md."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime
from io import BytesIO
from typing import Any

from scorekeeper.scoring import Adjustment, Called, Game, Refusal, Rules
from scorekeeper.scoring.edits import bare_game
from scorekeeper.scoring.game import check_game, check_length, check_players
from scorekeeper.scoring.plain_data import Facts, game_facts, game_from
from scorekeeper.scoring.refusal import Text, quoted
from scorekeeper.scoring.rounds import contract
from scorekeeper.scoring.text import MAX_NOTE, MAX_TITLE, clean_name, clean_note, clean_text

from . import large_json, shapes, tournament_records
from .times import is_day, time_from, time_text
from .tournament_records import TournamentRecord, Tournaments

__all__ = ["Link", "Record", "dumps", "loads"]

FORMAT = "scorekeeper"
VERSION = 5
MOST_GAMES = 20_000


@dataclass(frozen=True, kw_only=True)
class Link:
    """The game that another continues with other players."""

    id: str
    seats: tuple[int | None, ...]
    """For each seat of the later game, the earlier seat whose total it took; None for a seat that was added."""


@dataclass(frozen=True, kw_only=True)
class PhoneIds:
    """The ids that a phone gives a game's changes and entries. With them, it does not send what its file brought."""

    changes: tuple[str, ...] = ()
    entries: tuple[str, ...] = ()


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
    note: str = ""
    day_only: bool = False
    """The file gives a bare date, which is the date of `started_at`."""
    continues: Link | None = None
    phone: PhoneIds | None = None

    @property
    def whole_game(self) -> Game:
        return replace(self.game, ended=self.ended or self.game.ended)


def loads(data: bytes | str) -> list[Record]:
    """Read a game file. Raises `Refusal`, naming the game, the round and the cause."""
    return list(Games(data))


def check_count(games: int) -> None:
    """Refuse a file with too many games to import. `loads` has no limit."""
    if games > MOST_GAMES:
        raise Refusal("A file may hold %(most)s games, and this one has more. Split it.", most=MOST_GAMES)


class Games:
    """A game file's games, checked one at a time as they are taken, so that they need not all be in memory."""

    def __init__(self, data: bytes | str, most_rounds: int | None = None) -> None:
        """An import gives `most_rounds`, and then the other limits on a file apply too."""
        self.rounds = 0
        document = large_json.parse(data, self._kept, most_rounds and large_json.MOST_ENTRIES)
        if document.get("format") != FORMAT:
            raise Refusal('This is not a game file: it lacks "format": "scorekeeper".')
        version = document.get("version")
        if type(version) is int and version > VERSION:
            raise Refusal(
                "This file is in format version %(version)s. Upgrade scorekeeper to read it.", version=quoted(version)
            )
        shapes.check_file(document)
        self._entries = document["games"]
        self.group: str | None = document.get("group")
        self.tournaments = Tournaments(document.get("tournaments", ()))
        if most_rounds:
            check_count(len(self))
            if self.rounds > most_rounds:
                raise Refusal("A file may hold %(most)s rounds, and this one has more. Split it.", most=most_rounds)
        self.tournaments.check(limited=bool(most_rounds))
        self.evenings = {
            _day(day): clean_text(name, MAX_TITLE) for day, name in document.get("evenings", {}).items() if name.strip()
        }

    def _kept(self, _key: str, entry: Any, text: bytes) -> bytes:
        """An entry waits as its text, in a tenth of the memory that its dicts and lists take."""
        rounds = entry.get("rounds") if isinstance(entry, dict) else None
        self.rounds += len(rounds) if isinstance(rounds, list) else 0
        return text

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[Record]:
        ids = set()
        for number, entry in enumerate(self._entries, 1):
            try:
                record = _record(shapes.entry_from(entry))
                if record.id is not None and record.id in ids:
                    raise Refusal("An earlier game in this file has the same id, %(id)s.", id=quoted(record.id))
            except Refusal as refusal:
                raise refusal.within(Text("game %(number)s", number=number)) from None
            ids.add(record.id)
            yield record


def dumps(records: Iterable[Record]) -> str:
    """Write a game file, with one round to a line, in the oldest version that holds these games."""
    file = BytesIO()
    dump(records, file)
    return file.getvalue().decode(errors="surrogatepass")


def dump(
    records: Iterable[Record],
    file: BytesIO,
    with_tournaments: Sequence[TournamentRecord] = (),
    evenings: Mapping[date, str] | None = None,
) -> None:
    file.write(f'{{"format": "{FORMAT}", "version": '.encode())
    version, place = 1, file.tell()
    file.write(b'1, "games": [')
    for number, record in enumerate(records):
        version = max(version, _version(record))
        file.write(f"{', ' if number else ''}{_game_text(record)}".encode(errors="surrogatepass"))
    if with_tournaments:
        version = max(version, *map(tournament_records.version, with_tournaments))
        lines = (f"\n {_json(tournament_records.facts(each))}" for each in with_tournaments)
        file.write(f'], "tournaments": [{",".join(lines)}\n'.encode())
    file.write(b"]")
    if evenings:
        version = max(version, 5)
        file.write(f', "evenings": {_json({str(day): name for day, name in evenings.items()})}'.encode())
    file.write(b"}\n")
    file.seek(place)
    file.write(str(version).encode())


def _version(record: Record) -> int:
    game = record.game
    added = (record.note, record.day_only, record.continues, game.is_result, game.highest_wins, game.rounds_before)
    called = any(isinstance(round, Called) for round in game.rounds)
    noted = any(round.note and not isinstance(round, Adjustment) for round in game.rounds)
    unknown = any(bid.partner_unknown for bid in map(contract, game.rounds) if bid)
    newest = record.phone or noted or unknown or game.places or (game.is_result and record.continues)
    own = 5 if newest else 3 if game.pairs else 2 if any(added) or called else 1
    return max(game.rules.version, own)


def _game_text(record: Record) -> str:
    entry = record_facts(record)
    if record.day_only and record.started_at:
        entry["started_at"] = record.started_at.date().isoformat()
    rounds = "[{}\n ]".format(",".join(f"\n  {_json(round)}" for round in entry.get("rounds", ())))
    lines = (f"\n {_json(key)}: {rounds if key == 'rounds' else _json(value)}" for key, value in entry.items())
    return f"{{{','.join(lines)}\n}}"


def metadata_facts(record: Record) -> Facts:
    """What a file says of a game, beside its players, set-up and rounds."""
    link = record.continues
    extras = {
        "id": record.id,
        "title": record.title,
        "started_at": record.started_at and time_text(record.started_at),
        "changed_at": record.changed_at and time_text(record.changed_at),
        "ended": record.whole_game.ended,
        "note": record.note,
        "continues": link and {"id": link.id, "seats": list(link.seats)},
    }
    return {key: value for key, value in extras.items() if value}


def record_facts(record: Record) -> Facts:
    game = record.game
    facts = metadata_facts(record) | {"players": list(game.players)}
    facts |= game_facts(bare_game(game)) | {"rules": game.rules.as_of(_version(record))}
    if record.phone:
        facts["phone"] = asdict(record.phone)
    if game.is_result:
        del facts["rounds"]
        if game.rules == Rules() and not game.first_dealer:
            del facts["rules"], facts["first_dealer"]
    return facts


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _record(entry: Any) -> Record:
    game = _game(entry)
    return Record(
        game=replace(game, ended=False),
        id=None if entry.get("id") is None else _id(entry["id"]),
        title=clean_text(entry.get("title", ""), MAX_TITLE),
        started_at=time_from(entry.get("started_at")),
        changed_at=time_from(entry.get("changed_at")),
        ended=game.ended,
        note=clean_note(entry.get("note", "")),
        day_only=is_day(entry.get("started_at") or ""),
        continues=_link(entry),
        phone=_phone_ids(entry.get("phone"), game),
    )


def _game(entry: Any) -> Game:
    shapes.check_game(entry)
    check_players(entry["players"])
    check_length(len(entry.get("rounds", ())))
    settings = dict(entry.get("rules", {}))
    rules = Rules.from_preset(settings.pop("preset", "classic"), **settings)
    for number, round in enumerate(entry.get("rounds", ()), 1):
        try:
            shapes.check_round(round)
            if "note" in round:
                round["note"] = clean_text(round["note"], MAX_NOTE)
        except Refusal as refusal:
            raise refusal.within(Text("round %(number)s", number=number)) from None
    game = game_from(entry, [clean_name(name) for name in entry["players"]], rules)
    check_game(game)
    return game


def _day(text: str) -> date:
    if not (is_day(text) and 1800 < date.fromisoformat(text).year < 9999):
        raise Refusal("%(value)s is not a date such as 2026-03-14.", value=quoted(text))
    return date.fromisoformat(text)


def _id(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_.:-]{1,64}", text):
        raise Refusal("An id is 1 to 64 Latin letters, digits or dashes, so it cannot be %(id)s.", id=quoted(text))
    return text


def _link(entry: Any) -> Link | None:
    link = entry.get("continues")
    if link is None:
        return None
    if len(link["seats"]) != len(entry["players"]) or link["id"] == entry.get("id"):
        raise Refusal("A game that continues another needs that game's id, and one entry for each seat.")
    return Link(id=_id(link["id"]), seats=tuple(link["seats"]))


def _phone_ids(ids: Any, game: Game) -> PhoneIds | None:
    if ids is None:
        return None
    if not len(ids["entries"]) == len(set(ids["entries"])) == len(game.rounds):
        raise Refusal("%(key)s needs a different id for each round.", key=quoted("phone.entries"))
    return PhoneIds(changes=tuple(ids["changes"]), entries=tuple(ids["entries"]))
