"""The fixture of format 3. `tests/browser/test_format_3.py` opens what its phone had yet to send."""

import json

from ..support.games import ROOT
from ..support.phone import Phone
from .old_folders import browser, copy_folder

FIXTURE = ROOT / "tests/fixtures/format-3"
HELD = json.loads((FIXTURE / "browsers.json").read_text("utf-8"))


def test_its_data_folder_opens_whole(make_app, tmp_path, database_url):
    copy_folder(FIXTURE, tmp_path, database_url)
    app = make_app(DATABASE_URL=database_url)
    phone, links = browser(app, HELD["cookies"]), HELD["links"]
    assert Phone(app).get(links["board"]).status == 200
    assert phone.get("/games").all(".scores") == ["Bartek 60 Celina 60 Anna 0", "Anna 1000 Bartek 500 Celina −85"]
    assert phone.export(links["game"])[0]["title"] == "There"
    phone.act(links["game"], "undo")
    assert phone.export(links["game"])[0]["title"] == "Here"
    assert phone.get(links["preview"]).status == 404  # A preview waits for a day.
    preview = phone.upload(b"Date,Anna,Cela\n2020-01-01,5,1000").location  # Celina's name before a rename.
    phone.follow(phone.send(preview))
    phone.send(f"{links['import']}/undo")
    assert phone.get("/games").all(".scores") == ["Bartek 60 Celina 60 Anna 0", "Celina 1000 Anna 5"]
