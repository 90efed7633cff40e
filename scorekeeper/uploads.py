"""Where waitress holds a request's body: in a temporary file, unless the disk has no room for one."""

import shutil
import sys
import tempfile

import waitress.parser
from waitress.buffers import OverflowableBuffer


def install(most_bytes: int) -> None:
    """By itself it would reset the connection. Holding every body in memory would let a few strangers exhaust that."""

    class Body(OverflowableBuffer):
        def append(self, data: bytes) -> None:
            if len(self) < self.overflow <= len(self) + len(data) and not _has_room(most_bytes):
                self.overflow = sys.maxsize
            super().append(data)

    waitress.parser.OverflowableBuffer = Body  # type: ignore[attr-defined]


def _has_room(size: int) -> bool:
    try:
        with tempfile.TemporaryFile() as probe:
            probe.truncate(size)  # This finds a limit on a file's size.
        return shutil.disk_usage(tempfile.gettempdir()).free > size
    except OSError:
        return False
