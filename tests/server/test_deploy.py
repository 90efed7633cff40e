"""The files of deploy/: the Caddyfile run on loopback, and the unit as systemd reads it."""

import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from ..support.games import ROOT
from ..support.needs import program
from ..support.process import free_port
from ..support.proxy import phone_at, play, server_behind

pytestmark = pytest.mark.slow

# Caddy keeps to one port on loopback, signs its own certificate, and leaves the machine's trust store alone.
OPTIONS = "admin off\nskip_install_trust\nauto_https disable_redirects\nocsp_stapling off\n"
SITE = "bind 127.0.0.1\ntls internal\n"


def replaced(text, old, new):
    assert text.count(old) == 1, old
    return text.replace(old, new)


@contextmanager
def caddy_before(server, port, folder):
    """Runs the Caddyfile, and yields the root certificate. All that Caddy writes is in `folder`."""
    config = replaced((ROOT / "deploy/Caddyfile").read_text("utf-8"), "\n{\n", f"\n{{\n{OPTIONS}")
    folder.mkdir()
    (folder / "Caddyfile").write_text(replaced(config, "\treverse_proxy ", f"{SITE}reverse_proxy "), "utf-8")
    variables = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder))
    variables |= {"SCOREKEEPER_HOST": f"127.0.0.1:{port}", "SCOREKEEPER_UPSTREAM": f"127.0.0.1:{server.port}"}
    command, log = [program("caddy"), "run", "--config", "Caddyfile"], folder / "log"
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=folder, env=variables, stdout=output, stderr=output) as caddy,
    ):
        try:
            authority = folder / "caddy/pki/authorities/local/root.crt"
            deadline = time.monotonic() + 60
            while not answers(phone_at(port, authority)):
                assert caddy.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
                time.sleep(0.05)
            yield authority
        finally:
            caddy.terminate()


def answers(phone):
    """The port opens before the certificate is ready."""
    try:
        return phone.get("/healthz").status == 200
    except OSError:
        return False


def test_the_caddyfile(tmp_path):
    port = free_port()
    with server_behind(port, tmp_path) as server, caddy_before(server, port, tmp_path / "proxy") as authority:
        keys = play(phone_at(port, authority), server)
    log = (tmp_path / "proxy/log").read_text("utf-8")
    assert log.count('"status":502') == 4, "the errors are still logged"
    assert not [key for key in keys if key in log + server.output]


def test_the_systemd_unit(tmp_path):
    analyze = program("systemd-analyze", hint="install systemd to run this test")
    unit = tmp_path / "scorekeeper.service"
    # The command has to exist.
    unit.write_text(replaced((ROOT / "deploy" / unit.name).read_text("utf-8"), "/opt/scorekeeper/.venv", sys.prefix))
    result = subprocess.run([analyze, "verify", unit], capture_output=True, encoding="utf-8", timeout=120)
    # A misspelt setting is only a warning, and the machine's own units may have warnings too.
    assert result.returncode == 0 and unit.name not in result.stderr, result.stderr
