"""Limits the slow requests, so that they leave three of the server's eight threads to saves.

Long jobs are imports, exports and joins. Short jobs are pictures and draws. Each kind has a queue of its own.
"""

import threading
from contextlib import ExitStack

MOST_JOBS, MOST_LONG_JOBS = 5, 4
"""These count the jobs that wait too, since each holds a thread."""
LONG_RUNNING, SHORT_RUNNING = 2, 1
WAIT_SECONDS = 30


class Busy(Exception):
    """Too many heavy jobs are running or waiting."""


class HeavyJobs:
    def __init__(self) -> None:
        self._jobs, self._long_jobs = threading.BoundedSemaphore(MOST_JOBS), threading.BoundedSemaphore(MOST_LONG_JOBS)
        self._long_running = threading.BoundedSemaphore(LONG_RUNNING)
        self._short_running = threading.BoundedSemaphore(SHORT_RUNNING)

    def place(self, short: bool = False) -> ExitStack:
        """Wait until a job may run, or raise `Busy`. Closing the result gives its place up."""
        with ExitStack() as held:
            _take(self._jobs, held)
            if not short:
                _take(self._long_jobs, held)
            _take(self._short_running if short else self._long_running, held, WAIT_SECONDS)
            return held.pop_all()


def _take(semaphore: threading.BoundedSemaphore, held: ExitStack, seconds: int = 0) -> None:
    if not semaphore.acquire(timeout=seconds):
        raise Busy
    held.callback(semaphore.release)
