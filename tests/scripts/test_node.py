"""Runs the scripts' own tests under `node --test`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from ..support.needs import program

FILES = sorted(path.name for path in Path(__file__).parent.glob("*.test.js") if path.name != "evenings.test.js")


def run_node(name, **settings):
    node = program("node", hint="the scripts' tests need Node 18 or later: on Debian, `apt install nodejs`")
    environment = os.environ | {"PYTHON_FOR_TESTS": sys.executable} | settings
    command = [node, "--experimental-vm-modules", "--test", Path(__file__).with_name(name)]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=900)
    assert done.returncode == 0, done.stdout[-20_000:] + done.stderr


@pytest.mark.parametrize("name", FILES)
def test_the_scripts(name):
    run_node(name)


@pytest.mark.parametrize(
    "count", [3, pytest.param(25, marks=pytest.mark.slow), pytest.param(100, marks=pytest.mark.release)]
)
def test_seeded_evenings(count):
    run_node("evenings.test.js", EVENINGS=str(count))
