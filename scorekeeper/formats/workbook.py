"""The sheets of an xlsx, xls or ods file."""

import json
import subprocess
import sys
from pathlib import Path

from ..gamefile import MOST_GAMES
from ..scoring import Refusal
from .grids import MOST_COLUMNS, MOST_ROWS, Grid
from .kinds import DAMAGED_WORKBOOK

SECONDS = 60


def read(data: bytes) -> list[Grid]:
    """Read the sheets in another process, since one far-flung cell can make the reader ask for gigabytes and crash."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py"))]
    try:
        done = subprocess.run(
            [*command, str(MOST_ROWS), str(MOST_COLUMNS)], input=data, capture_output=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        done = None
    if done and done.returncode == 0:
        return [Grid(name, rows) for name, rows in json.loads(done.stdout)]
    if done and done.returncode == 2:
        raise Refusal(DAMAGED_WORKBOOK)
    raise Refusal("This workbook has too many cells. Save only the results, up to %(most)s games.", most=MOST_GAMES)
