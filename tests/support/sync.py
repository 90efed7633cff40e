"""The requests of a phone's script."""

import json

from .games import file_of, game, sheet_of

CODE = "00112233aabb"


def copy_of(phone, url):
    return json.loads(phone.get(f"{url}/sync").body)["copy"]


def post_changes(phone, url, *changes, stamp=None, clock=0):
    stamp = stamp or phone.get(f"{url}/poll").body.decode()
    return phone.send(f"{url}/sync", stamp=stamp, changes=json.dumps(changes, separators=(",", ":")), clock=clock)


def send(phone, url, *changes, **options):
    """Post changes that can be read, and return the reply."""
    page = post_changes(phone, url, *changes, **options)
    assert page.status == 200, page.body
    return json.loads(page.body)


def begin(phone, entry=None, **fields):
    """Post a game that began on the phone. Return its address, or the status of a refusal."""
    page = phone.send("/games/sync", **{"code": CODE, "file": file_of(entry or game()).decode()} | fields)
    return json.loads(page.body)["url"] if page.status == 200 else page.status


def record_at(phone, url, seconds, round):
    """Send a round that a phone entered at that time."""
    dealer = sheet_of(phone.export(url)[-1]).game.dealer
    change = {"id": f"at-{seconds}", "kind": "record", "made_at": seconds}
    assert "refused" not in send(phone, url, change | {"round": {"id": change["id"], "dealer": dealer} | round})
