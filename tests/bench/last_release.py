"""Exports and an import, each beside the same job in the last release."""

import os
import shutil
import subprocess
import sys
import time
from functools import partial
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from ..support.games import ROOT, file_of
from ..support.phone import Phone
from ..support.process import Server
from . import sheets
from .scale import history
from .timing import report

RELEASE = "cd2e4ab"


def installed(folder):
    """Return the command of the release, in an environment of its own."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    with ZipFile(BytesIO(archive)) as files:
        files.extractall(folder)
    uv = shutil.which("uv", path=Path(sys.executable).parent)
    environment = os.environ | {"UV_PROJECT_ENVIRONMENT": str(folder / ".venv")}
    subprocess.run(
        [uv, "sync", "-q", "--frozen", "--no-dev", "--python", sys.executable], cwd=folder, env=environment, check=True
    )
    return [str(folder / ".venv/bin/scorekeeper")]


def measure(folder):
    print(f"Beside the last release, {RELEASE}")
    commands = {"then": installed(folder / "release"), "now": None}
    servers = {name: Server(folder / name, command) for name, command in commands.items()}
    phones = {name: Phone(server.url) for name, server in servers.items()}
    for name, server in servers.items():
        with server:
            phones[name].timeout = 600
            assert phones[name].upload(file_of(*history(10_000))).status == 303

    def export(kind, name, _turn):
        with servers[name] as server:
            started = time.perf_counter()
            assert phones[name].client.request("GET", f"{server.url}/export.{kind}").status_code == 200
            return time.perf_counter() - started

    def sheet(name, turn):
        return sheets.run(folder / f"sheet-{turn}", sheets.text(sheets.rows(20_000)), 20_000, commands[name])[0]

    jobs = {f"10,000 games exported as {kind}": partial(export, kind) for kind in ("csv", "xlsx")}
    for label, job in (jobs | {"a CSV of 20,000 games imported": sheet}).items():
        # The machine's speed drifts, so this release runs just before the last one and just after it.
        before, then, after = (1000 * job(name, turn) for turn, name in enumerate(("now", "then", "now")))
        report({"now": (before + after) / 2, "then": then}, f"{label} / then", "now", "then", 0.5)
