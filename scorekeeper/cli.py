"""The `scorekeeper` command."""

import argparse
import json
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .scoring import Refusal, Sheet
from .scoring.engine import replay_valid
from .settings import HOST, PORT, Settings, SetupError

if TYPE_CHECKING:
    from .gamefile import Record

# Each command imports what it needs, so that `score` and `--help` do not wait for the web framework.


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "serve")
    options = _parser().parse_args(arguments)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        options.run(options)
    except (SetupError, Refusal) as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        sys.stderr.close()  # The reader, such as `head`, has seen enough.
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scorekeeper", description="The score sheet for the card game 1000.")
    parser.add_argument("--version", action="version", version=version("scorekeeper"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Any, summary: str, file: bool = False, data: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        if file:
            added.add_argument("file", metavar="FILE", type=Path)
        if data:
            added.add_argument("--data-dir", metavar="DIR", help="where the database and the secret live")
        return added

    serve = command("serve", _serve, "serve the app to this machine and its network (the default)")
    serve.add_argument("--host", default=HOST, help="127.0.0.1 keeps it to this machine")
    serve.add_argument("--port", type=int, default=PORT, help="default: %(default)s")
    serve.add_argument("--no-browser", action="store_true", help="do not open the page that connects a phone")
    serve.add_argument("--start-afresh", action="store_true", help="if the database is lost, begin again with no games")
    score = command(
        "score", _score, "print the games in a game file, a spreadsheet or a BG Stats file", file=True, data=False
    )
    score.add_argument("--json", action="store_true", help="print JSON for another program")
    _add_reading_flags(score)
    link = command("link", _link, "print the owner link, which opens every group")
    link.add_argument("--replace", action="store_true", help="make a new link, and lock the old one's holders out")
    link.add_argument("--port", type=int, help="default: the one that the server last used")
    command("backup", _backup, "write a consistent copy of the database, also while serving", file=True)
    command("restore", _restore, "replace the database with a backup, setting the old one aside", file=True)
    command("rebuild", _rebuild, "score every game again from its rounds, also while serving")
    return parser


def _add_reading_flags(score: argparse.ArgumentParser) -> None:
    def flag(name: str, summary: str, value: str | None = None, choices: Sequence[str] | None = None) -> None:
        group.add_argument(name, action="append", default=[], metavar=value, choices=choices, help=summary)

    score.add_argument("--show-reading", action="store_true", help="also say how each sheet was read")
    group = score.add_argument_group("answers", "for a file that could mean two things")
    flag("--undated", "a row with no date takes the one above, or is left out", choices=["above", "skip"])
    flag("--bad-rows", "leave out the games that cannot be read", choices=["skip"])
    flag("--odd-games", "keep or leave out the games that look wrong", choices=["keep", "skip"])
    flag("--pairs", 'read names such as "Ola + Piet" as two people, or as one player', choices=["split", "keep"])
    flag("--game", "which game in a BG Stats file is 1000", "NAME")
    flag("--charset", "utf-8, windows-1250, windows-1251, windows-1252 or windows-1257", "NAME")
    group = score.add_argument_group(
        "the reading", "SHEET is a sheet's name or number, and 1 in a CSV. Each flag may be repeated."
    )
    flag("--sheet", "read or skip", "[SHEET:]CHOICE")
    flag("--heading-row", "the row of the headings, or 0 for none", "[SHEET:]ROW")
    flag("--column", "date, player, name, score, winner, place, game, note or left-out", "[SHEET:]LETTER=ROLE")
    flag("--cell", "correct a cell; a dash empties it", "[SHEET:]C3=TEXT")
    flag("--year", "for dates that have none; 2023/24 for a season that runs over New Year", "[SHEET:]YEAR")
    flag("--words", "absent, if a word in place of a total means so, or as-written", "[SHEET:]CHOICE")
    flag("--zeros", "absent, if a total of 0 means so, or as-written", "[SHEET:]CHOICE")
    flag(
        "--rows",
        "games, players, rounds, totals, places or columns; with no SHEET, only where it is asked",
        "[SHEET:]KIND",
    )
    flag("--dates", "day-first, month-first or year-first; with no SHEET, only where it is asked", "[SHEET:]ORDER")


def _serve(options: argparse.Namespace) -> None:
    from .server import serve

    config = {"DATA_DIR": options.data_dir, "START_AFRESH": options.start_afresh or None}
    serve(options.host, options.port, config, browser=not options.no_browser)


def _score(options: argparse.Namespace) -> None:
    records = _read(options)
    sheets = [replay_valid(record.whole_game) for record in records]
    if options.json:
        games = [_sheet_data(sheet) | _date_and_note(each) for sheet, each in zip(sheets, records, strict=True)]
        print(json.dumps({"games": games}))
        return
    from .web.play.sheet.plain_text import sheet_text

    continued = {each.continues.id for each in records if each.continues}
    texts = [
        sheet_text(sheet, _heading(each), each.note, each.id in continued)
        for sheet, each in zip(sheets, records, strict=True)
    ]
    print("\n\n".join(texts) or "The file holds no games.")


def _read(options: argparse.Namespace) -> "list[Record]":
    from . import gamefile, sheet_command
    from .formats.cells.file_kinds import is_game_file

    try:
        data = options.file.read_bytes()
    except OSError as error:
        raise SetupError(f"Cannot read {options.file}: {error.strerror}.") from None
    if is_game_file(data):
        return gamefile.loads(data)
    return sheet_command.read(data, options)


def _date_and_note(record: "Record") -> dict[str, Any]:
    return {"date": record.started_at and record.started_at.date().isoformat(), "note": record.note}


def _heading(record: "Record") -> str:
    """Return a game's title, and for a result also its date, since it has little else to know it by."""
    return " · ".join(filter(None, [record.title, _date_and_note(record)["date"] if record.game.is_result else ""]))


def _sheet_data(sheet: Sheet) -> dict[str, Any]:
    rows = [
        {
            "totals": row.totals,
            "counted": row.counted,
            "reasons": [[reason._asdict() for reason in cell.reasons] for cell in row.cells],
        }
        for row in sheet.rows
    ]
    standing = [each._asdict() | {"total": total} for each, total in zip(sheet.standing, sheet.totals, strict=True)]
    data = {"players": sheet.game.players, "rows": rows, "standing": standing, "winners": sheet.winners}
    return data | {"pairs": True} if sheet.game.pairs else data


def _existing_settings(options: argparse.Namespace) -> Settings:
    """Read the settings, and refuse if there is no database: a mistyped folder is not an empty history."""
    from .storage.backup import recovery, verify
    from .storage.db.connection import database_url, sqlite_path

    settings = Settings.read({"DATA_DIR": options.data_dir})
    path = sqlite_path(database_url(settings))
    if path and verify.is_blank(path):
        recovery.check_not_lost(settings, path)
        raise SetupError(f"There is no database at {path}. Check --data-dir, or start the server once.")
    return settings


def _link(options: argparse.Namespace) -> None:
    from .greeting import print_owner_link

    print_owner_link(_existing_settings(options), options.port, options.replace)


def _backup(options: argparse.Namespace) -> None:
    from .storage.backup.schedule import back_up
    from .storage.db.connection import database_url
    from .storage.db.migrate import connected

    settings = _existing_settings(options)
    with connected(database_url(settings)) as engine:
        damaged = back_up(engine, settings, options.file)
    if damaged:
        raise SetupError(
            f"{options.file} was written, but these games are damaged in it and in the database: {', '.join(damaged)}. "
            "To repair them, export the other games, restore an older backup, and import the export."
        )
    print(f"Backed up to {options.file}")


def _restore(options: argparse.Namespace) -> None:
    from .storage.backup import verify
    from .storage.backup.restore import restore
    from .storage.db import data_dir
    from .storage.db.connection import database_url
    from .storage.db.migrate import connected

    settings = Settings.read({"DATA_DIR": options.data_dir})
    data_dir.prepare(settings.data_dir)
    with connected(database_url(settings)):
        aside = restore(settings, options.file)
    print(
        f"Restored {options.file} (games: {verify.count_games(options.file)})"
        + (f". What it replaced is in {aside}" if aside else "")
    )
    if damaged := verify.damaged_games(options.file):
        print(f"These games are damaged in it: {', '.join(damaged)}.", file=sys.stderr)


def _rebuild(options: argparse.Namespace) -> None:
    from .storage.db.startup import opened
    from .storage.games.derived import rebuild

    with opened(_existing_settings(options)):
        report = rebuild()
    print(f"Games rebuilt: {report.games}")
    if report.unreadable:
        raise SetupError(f"These games cannot be read, and were left as they were: {', '.join(report.unreadable)}.")
