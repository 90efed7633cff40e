import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from ..support.games import EXAMPLE, ROOT, conceded
from ..support.phone import Phone
from ..support.process import COMMAND, Server, environment, free_port, run


def test_serve_says_where_it_is_and_keeps_the_owner_link_out_of_a_log(server):
    assert f"On this machine:  {server.url}" in server.output
    assert str(server.database) in server.output
    assert "/owner/" not in server.output
    assert "Server" not in Phone(server.url).get("/healthz").headers


def test_on_a_terminal_it_shows_the_owner_link_and_its_qr_code(tmp_path):
    port, (terminal, program_end) = free_port(), pty.openpty()
    env = environment(DATA_DIR=tmp_path, PUBLIC_URL="http://table.test") | {"PYTHONUTF8": "1"}
    with subprocess.Popen(
        [*COMMAND, "--host", "127.0.0.1", "--port", str(port)], env=env, stdout=program_end
    ) as process:
        os.close(program_end)
        try:
            shown = b""
            while "▀".encode() not in shown:
                shown += os.read(terminal, 4096)
            link = next(word for word in shown.decode().split() if "/owner/" in word)
            assert Phone(f"http://127.0.0.1:{port}").get(link.removeprefix("http://table.test")).status == 303
        finally:
            process.terminate()
    os.close(terminal)


@pytest.mark.slow
def test_what_stops_the_start_is_told_in_one_line(server, tmp_path):
    (tmp_path / "file").touch()
    for arguments, settings, cause in [
        (["--port", server.port], {}, f"Port {server.port} is in use"),
        (["--port", 70000], {}, "Cannot listen"),
        (["--data-dir", tmp_path / "file/data"], {}, "Cannot write to the folder"),
        ([], {"MAX_IMPORT_MB": "lots"}, "SCOREKEEPER_MAX_IMPORT_MB"),
        ([], {"PUBLIC_URL": "scores.example.org"}, "SCOREKEEPER_PUBLIC_URL"),
        ([], {"PUBLIC_URL": "http://[::1"}, "SCOREKEEPER_PUBLIC_URL"),
        ([], {"DATABASE_URL": "mysql://u:hunter2@localhost/x"}, "must start with postgresql://"),
    ]:
        result = run("--host", "127.0.0.1", "--port", 0, *arguments, DATA_DIR=tmp_path / "other", **settings)
        assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (1, 1, True), result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_whole_and_keeps_its_data_in_the_users_folder(tmp_path, monkeypatch, source):
    def call(*command, cwd=tmp_path):
        subprocess.run(command, cwd=cwd, check=True, capture_output=True)

    copy, uv = tmp_path / "copy", find_uv_bin()
    for name in ("scorekeeper", "templates"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        call(uv, "build", "--out-dir", tmp_path, cwd=copy)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        for command in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-m."],
        ):
            call("git", *command, cwd=copy)
        requirement = f"git+{copy.as_uri()}"
    call(uv, "venv", "--python", sys.executable, "venv")
    call(uv, "pip", "install", "--python", "venv", requirement)
    shutil.rmtree(copy)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("PATH", "")  # It must need no Node.
    with Server(tmp_path / "elsewhere", [tmp_path / "venv/bin/scorekeeper"], DATA_DIR=None) as server:
        phone = Phone(server.url)
        page = phone.record(url := phone.new_game(), conceded(0))
        assert phone.get(page.link("[rel=stylesheet]")).status == 200
        won = phone.record(phone.new_game(first_dealer=2), *EXAMPLE["rounds"])
        assert (won.totals, "Anna" in won.one("#headline")) == ([1010, 880, 720], True)
        assert {phone.get(each["src"]).status for each in won.soup.select("script[src]")} == {200}
        assert phone.follow(phone.send("/example")).totals == [1010, 880, 720]
        headlines = [phone.get(url, Accept_Language=code).one("#headline") for code in ("en", "pl", "ru", "uk")]
        assert headlines == ["Round 2", "Rozdanie 2", "Кон 2", "Кін 2"]
    (database,) = Path(tmp_path).rglob("scorekeeper.sqlite")
    assert database.is_relative_to(tmp_path / "home")
