"""The https recipe of docs/hosting.md, tried as written, with its addresses moved to loopback."""

import re
import subprocess

import pytest

from ..support.games import ROOT
from ..support.needs import program
from ..support.process import free_port, wait_for_port
from ..support.proxy import phone_at, play, server_behind


@pytest.mark.slow
def test_the_nginx_recipe(tmp_path):
    nginx, port = program("nginx"), free_port()
    certificate = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-days", "1"]
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([program("openssl"), *certificate, *files], cwd=tmp_path, check=True, capture_output=True)
    with server_behind(port, tmp_path) as server:
        (recipe,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)
        recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{server.port}")
        recipe = re.sub(r"/etc/\S+/|/var/log/nginx/", f"{tmp_path}/", recipe)
        folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log access.log; {folders} {recipe} }}"
        )
        with subprocess.Popen([nginx, "-p", tmp_path, "-e", "error.log", "-c", "nginx.conf"]) as proxy:
            try:
                wait_for_port(port, proxy)
                keys = play(phone_at(port, tmp_path / "fullchain.pem"), server)
            finally:
                proxy.terminate()
    logs = server.output + "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert not [key for key in keys if key in logs]
