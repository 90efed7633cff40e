import pytest

from ..support.games import endless_rounds, game
from ..support.taps import bid_taps, pile_taps
from .drivers import HEIGHT, WIDTH


def test_the_screen_is_a_phone_on_plain_http(screen, tmp_path):
    screen.start()
    assert screen.script("return [innerWidth, innerHeight, isSecureContext]") == [WIDTH, HEIGHT, False]
    screen.screenshot(tmp_path / "game.png")
    assert (tmp_path / "game.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("row", "number"), [("last-child", 20), ("nth-child(10)", 10), ("first-child", 1)])
def test_a_row_of_a_long_game_opens_its_round(screen, row, number):
    screen.start(game(*endless_rounds(20)))
    screen.tap(f".sheet tbody tr:{row} td:nth-child(3)")
    screen.wait_for("h1", [f"Round {number}"])


@pytest.mark.slow
def test_a_whole_game_and_its_last_row(screen):
    screen.start()
    screen.press(*bid_taps(1, 100), "concede", "redeal")
    screen.wait_for(".total", ["60", "0", "60"])
    for bid, total in ((360, "420"), (360, "780"), (120, "880")):
        screen.press(*bid_taps(0, bid, hearts=0, diamonds=0, clubs=0, spades=0), *pile_taps(10, 12), "save")
        screen.wait_for(".tiles li:first-child .total", [total])
    screen.press(*bid_taps(2, 110), "mode called", "number 30", "number 20", "failed")
    screen.wait_for(".total", ["880", "50", "−20"])
    screen.press(*bid_taps(0, 120), "number 0", "number 40", "made")
    screen.wait_for("#dock", "Rematch")
    assert (screen.texts("#headline"), screen.texts(".total")) == (["Anna wins"], ["1000", "50", "20"])
    screen.tap(".sheet tbody tr:last-child td:nth-child(3)")
    screen.wait_for("h1", ["Round 6"])
