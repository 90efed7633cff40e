"""Work that may outlast the request that starts it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack

from flask import copy_current_request_context, current_app


def attempt(work: Callable[[], None], seconds: float, place: ExitStack) -> None:
    """Run `work` in a thread, which gives up the heavy job's `place` at its end, and wait up to `seconds` for it.

    If it ends in time, its error is raised here. If not, it goes on, and an error is only logged.
    """
    ended: Future[None] = Future()
    logger = current_app.logger

    @copy_current_request_context
    def run() -> None:
        try:
            with place:
                work()
            ended.set_result(None)
        except Exception as error:
            ended.set_exception(error)

    def log_failure(_: object) -> None:
        if error := ended.exception():
            logger.warning("A long job failed: %r", error)

    threading.Thread(target=run, daemon=True).start()  # An executor's thread would keep the server from stopping.
    if wait([ended], seconds).done:
        ended.result()
    else:
        ended.add_done_callback(log_failure)
