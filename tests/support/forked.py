"""Runs the `scorekeeper` command in a fork of a process that has imported it, since importing is most of a start."""

import multiprocessing
import os
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from sqlalchemy.orm import configure_mappers

from scorekeeper import cli, server

from .templates import create_cached_app

configure_mappers()
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload([__name__, "pytest", "psycopg", "sqlalchemy.dialects.postgresql"])


def _main(arguments, environment, folder, outputs):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), descriptor)
    server.create_app = create_cached_app
    raise SystemExit(cli.main(arguments))


class Forked:
    """The part of `subprocess.Popen` that the tests use. `stdout` and `stderr` are paths."""

    def __init__(self, arguments, env, cwd, stdout, stderr):
        self.args = arguments
        self._process = _context.Process(target=_main, args=(arguments, env, cwd, (stdout, stderr)), daemon=True)
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)


def run(arguments, env):
    """As `subprocess.run`, with the output captured."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = Forked(arguments, env, Path.cwd(), *outputs)
        try:
            process.wait(120)
        finally:
            process.kill()
        return subprocess.CompletedProcess(
            arguments, process.returncode, *(each.read_text("utf-8") for each in outputs)
        )
