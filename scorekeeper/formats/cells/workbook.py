"""The sheets of an xlsx, xls or ods file."""

import json
import subprocess
import sys
from pathlib import Path

from scorekeeper.gamefile import MOST_GAMES
from scorekeeper.scoring import Refusal

from .file_kinds import DAMAGED_WORKBOOK
from .worksheets import MOST_CELLS, TOO_MANY_CELLS, Worksheet, collect

SECONDS = 60


def read(data: bytes) -> list[Worksheet]:
    """Read the sheets in another process, since one far-flung cell can make the reader ask for gigabytes and crash."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py"))]
    try:
        done = subprocess.run([*command, str(MOST_CELLS)], input=data, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        done = None
    if done and done.returncode == 0:
        return [
            Worksheet(name, collect((number, zip(columns, row, strict=True)) for number, columns, row in rows), hidden)
            for name, rows, hidden in json.loads(done.stdout)
        ]
    if done and done.returncode == 2:
        raise Refusal(DAMAGED_WORKBOOK)
    raise Refusal(TOO_MANY_CELLS, most=MOST_GAMES)
