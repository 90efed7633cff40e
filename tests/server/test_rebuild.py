import pytest

from ..support.database import sql
from ..support.games import conceded, game, played
from ..support.process import COMMAND, run

WON = game(played(0, 120, [120, 0, 0]), totals=[880, 0, 0], started_at="2026-01-01T12:00:00Z")


@pytest.mark.postgresql
@pytest.mark.slow
def test_rebuild_recomputes_what_is_derived_while_serving(app, phone, tmp_path, database_url):
    playing, won = phone.load(WON, game(conceded(0)))
    player = phone.get("/players").link(".leaders a")
    paths = ["/games", "/games?state=won", "/players", player, f"/games?player={player.split('/')[-1]}&from=2025-01-01"]
    right, exported = [phone.get(path).text for path in paths], phone.export()
    assert phone.get("/games").all(".scores") == ["Bartek 60 Celina 60 Anna 0", "Anna 1000 Bartek 0 Celina 0"]
    for damage in (
        """UPDATE games SET state = 'ended', outcome = '{"totals": [1, 2, 3], "winners": [], "rounds": 9}'""",
        "UPDATE results SET won = 1 - won, game_id = (SELECT max(id) FROM games)",
        "UPDATE games SET listed_at = NULL",
        "UPDATE seats SET started_at = 0, listed_id = NULL",
        "UPDATE tables SET stamp = 'damaged'",
    ):
        sql(app, damage)
    assert all(phone.get(path).text != text for path, text in zip(paths, right, strict=True))
    done = run("rebuild", "--data-dir", tmp_path / "data", DATABASE_URL=database_url)
    assert (done.returncode, done.stdout) == (0, "Games rebuilt: 2\n")
    assert [phone.get(path).text for path in paths] == right
    assert phone.export() == exported

    sql(app, f"UPDATE games SET facts = '{{' WHERE code = '{won.split('/')[-1]}'")
    done = run("rebuild", "--data-dir", tmp_path / "data", DATABASE_URL=database_url)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "Games rebuilt: 1\n", 1)
    assert won.split("/")[-1] in done.stderr and playing.split("/")[-1] not in done.stderr


def test_rebuild_does_not_take_a_mistyped_folder_for_an_empty_one(tmp_path):
    done = run("rebuild", "--data-dir", tmp_path / "nowhere", command=COMMAND)
    assert (done.returncode, "There is no database" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])
