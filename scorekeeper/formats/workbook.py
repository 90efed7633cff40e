"""The sheets of an xlsx, xls or ods file."""

import json
import subprocess
import sys
from pathlib import Path

from ..gamefile import MOST_GAMES
from ..scoring import Refusal
from .kinds import DAMAGED_WORKBOOK
from .sheets import MOST_CELLS, TOO_MANY_CELLS, Sheet, collect

SECONDS = 60


def read(data: bytes) -> list[Sheet]:
    """Read the sheets in another process, since one far-flung cell can make the reader ask for gigabytes and crash."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py"))]
    try:
        done = subprocess.run([*command, str(MOST_CELLS)], input=data, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        done = None
    if done and done.returncode == 0:
        return [
            Sheet(name, collect((number, zip(columns, row, strict=True)) for number, columns, row in rows), hidden)
            for name, rows, hidden in json.loads(done.stdout)
        ]
    if done and done.returncode == 2:
        raise Refusal(DAMAGED_WORKBOOK)
    raise Refusal(TOO_MANY_CELLS, most=MOST_GAMES)
