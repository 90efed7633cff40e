"""`make bench`, or `python -m tests.bench speed` for one part. docs/performance.md has the method."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from . import browser, draw, https, largest, last_release, limits, load, neighbours, scale, sheets, speed, transfer

PARTS = {
    "speed": speed,
    "https": https,
    "scale": scale,
    "transfer": transfer,
    "sheets": sheets,
    "limits": limits,
    "last-release": last_release,
    "draw": draw,
    "neighbours": neighbours,
    "largest": largest,
    "load": load,
    "browser": browser,
}

print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name].measure(Path(folder))
