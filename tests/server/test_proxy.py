"""The https recipe of docs/hosting.md, tried as written, with its addresses moved to loopback."""

import re
import subprocess

import pytest

from ..support.games import EXAMPLE, ROOT, conceded, file_of
from ..support.needs import program
from ..support.phone import Phone
from ..support.process import Server, free_port, wait_for_port


@pytest.mark.slow
def test_the_nginx_recipe(tmp_path):
    nginx, port = program("nginx"), free_port()
    certificate = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-days", "1"]
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([program("openssl"), *certificate, *files], cwd=tmp_path, check=True, capture_output=True)
    with Server(tmp_path, PUBLIC_URL=f"https://127.0.0.1:{port}", TRUSTED_PROXY="127.0.0.1") as server:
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
                watch = play(Phone(f"https://127.0.0.1:{port}"), Phone(server.url), tmp_path)
                server.stop()
                late = Phone(f"https://127.0.0.1:{port}")
                late.client.verify = str(tmp_path / "fullchain.pem")
                assert late.get(watch).status == 502
            finally:
                proxy.terminate()
    assert not [log for log in tmp_path.glob("*.log") if watch in log.read_text()]


def play(phone, direct, folder):
    phone.client.verify = str(folder / "fullchain.pem")
    url = phone.new_game()
    page = phone.record(url, conceded(0))
    assert page.totals == [0, 60, 60]
    assert phone.get(page.link("[rel=manifest]")).headers["Content-Type"] == "application/manifest+json"
    assert len(phone.client.cookies) == 3 and all(cookie.secure for cookie in phone.client.cookies)
    assert phone.get(f"{url}/share").one("#watch-link").startswith(f"{phone.base}/watch/")
    assert phone.upload(file_of(EXAMPLE).ljust(20 * 2**20)).status == 303
    # Limits go by the address that the proxy reports, not the proxy's own.
    assert [direct.get("/join/guess", X_Forwarded_For="203.0.113.5").status for _ in range(601)][-1] == 429
    assert phone.get("/join/guess", X_Forwarded_For="203.0.113.5").status == 404
    watch = phone.shared(url, "watch")
    assert phone.get(watch).status == 200
    return watch
