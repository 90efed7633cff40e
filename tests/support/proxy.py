"""What every https proxy in front of the app must get right."""

from .games import EXAMPLE, conceded, file_of
from .phone import Phone
from .process import Server


def server_behind(port, folder):
    return Server(folder, PUBLIC_URL=f"https://127.0.0.1:{port}", TRUSTED_PROXY="127.0.0.1")


def phone_at(port, authority):
    phone = Phone(f"https://127.0.0.1:{port}")
    phone.client.verify = str(authority)
    return phone


def play(phone, server):
    """Play through the proxy, open every kind of link, and do so again with the app stopped. Returns the keys."""
    url = phone.new_game()
    page = phone.record(url, conceded(0))
    assert page.totals == [0, 60, 60]
    assert phone.get(page.link("[rel=manifest]")).headers["Content-Type"] == "application/manifest+json"
    assert len(phone.client.cookies) == 4 and all(cookie.secure for cookie in phone.client.cookies)
    assert phone.get(f"{url}/share").one("#watch-link").startswith(f"{phone.base}/watch/")
    assert phone.upload(file_of(EXAMPLE).ljust(64 * 2**20)).status == 303
    # Limits go by the address that the proxy reports, not the proxy's own.
    direct = Phone(server.url)
    assert [direct.get("/join/guess", X_Forwarded_For="203.0.113.5").status for _ in range(601)][-1] == 429
    assert phone.get("/join/guess", X_Forwarded_For="203.0.113.5").status == 404

    watch = phone.shared(url, "watch")
    owner = server.run("link").stdout.strip().removeprefix(phone.base)
    links = [watch, phone.shared(url, "board"), phone.shared(url, "invite"), owner]
    assert [phone.get(link).status for link in links] == [200, 200, 303, 303]
    server.stop()
    assert [phone.get(link, Referer=phone.base + link).status for link in links] == [502] * 4
    return {link.split("?")[0].split("/")[2] for link in links}
