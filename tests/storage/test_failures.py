"""Only an outage is a 503. A bug is a 500, with its traceback in the log."""

import logging

from ..support.database import sql
from ..support.games import conceded
from ..support.phone import Phone


def test_a_misspelt_column_is_a_bug_and_no_outage(make_app, database_url, caplog):
    app = make_app(DATABASE_URL=database_url, TESTING=False)
    phone = Phone(app)
    url = phone.new_game()
    fields = phone.tokens(url) | conceded(0)
    sql(app, "ALTER TABLE revisions RENAME COLUMN made_at TO maid_at")
    page = phone.post(f"{url}/rounds", fields)
    assert (page.status, "disk" in page.text, page.fields("form")["bid"]) == (500, False, "100")
    (logged,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert "made_at" in str(logged.exc_info[1])
    sql(app, "ALTER TABLE revisions RENAME COLUMN maid_at TO made_at")
    assert phone.follow(phone.post(f"{url}/rounds", page.fields("form"))).totals == [0, 60, 60]


def test_a_commit_is_flushed_through_the_drives_cache(make_app):
    assert sql(make_app(), "PRAGMA fullfsync") == 1
