import pytest

from ..support.games import endless_rounds, game
from .drivers import HEIGHT, WIDTH


def test_the_screen_is_a_phone_on_plain_http(screen, tmp_path):
    screen.start()
    assert screen.script("return [innerWidth, innerHeight, isSecureContext]") == [WIDTH, HEIGHT, False]
    screen.screenshot(tmp_path / "game.png")
    assert (tmp_path / "game.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("row", "number"), [("last-child", 20), ("nth-child(10)", 10)])
def test_a_row_of_a_long_game_opens_its_round(screen, row, number):
    screen.start(game(*endless_rounds(20)))
    screen.tap(f".sheet tbody tr:{row} td:nth-child(3)")
    screen.wait_for("h1", [f"Round {number}"])
