"""The sheets of an xlsx, xls or ods file."""

import json
import subprocess
import sys
from pathlib import Path

from scorekeeper.gamefile import MOST_GAMES
from scorekeeper.scoring import Refusal

from .file_kinds import DAMAGED_WORKBOOK, LARGEST_SHEET
from .worksheets import MOST_CELLS, MOST_CHARACTERS, TOO_MANY_CELLS, Worksheet, collect

SECONDS = 30


def read(data: bytes) -> list[Worksheet]:
    """Read the sheets in another process, since one far-flung cell can make the reader ask for gigabytes and crash."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py"))]
    limits = map(str, (MOST_CELLS, MOST_CHARACTERS, LARGEST_SHEET))
    try:
        done = subprocess.run([*command, *limits], input=data, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal(TOO_MANY_CELLS, most=MOST_GAMES) from None
    if done.returncode:
        raise Refusal(DAMAGED_WORKBOOK if done.returncode == 2 else TOO_MANY_CELLS, most=MOST_GAMES)
    return [
        Worksheet(name, collect(((row, zip(at, cells, strict=True)) for row, at, cells in rows), number), *unread)
        for number, (name, rows, *unread) in enumerate(json.loads(done.stdout), 1)
    ]
