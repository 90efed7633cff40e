"""The limit that imports, exports, joins and pictures share, so that they leave the server's other threads to saves."""

import threading
from contextlib import ExitStack

MOST_RUNNING, MOST_WAITING = 2, 3
WAIT_SECONDS = 30


class Busy(Exception):
    """Too many heavy jobs are running or waiting."""


class HeavyJobs:
    def __init__(self) -> None:
        self._admitted = threading.BoundedSemaphore(MOST_RUNNING + MOST_WAITING)
        self._running = threading.BoundedSemaphore(MOST_RUNNING)

    def place(self) -> ExitStack:
        """Wait for a place among the running jobs, or raise `Busy`. Closing the result gives the place up."""
        with ExitStack() as held:
            for semaphore, seconds in ((self._admitted, 0), (self._running, WAIT_SECONDS)):
                if not semaphore.acquire(timeout=seconds):
                    raise Busy
                held.callback(semaphore.release)
            return held.pop_all()
