"""The script shows the server's own markup for the menu, filled in for the game."""

import pytest

from ..support.games import conceded, game, pairs, played

SHOWN = """(page) => {
    page.querySelector("#switches")?.replaceChildren(); // Only a script has these, and any redraw brings them back.
    return [
        page.innerText.split(/\\s+/).join(" ").trim(),
        [...page.querySelectorAll("input, select, textarea")]
            .filter((field) => field.checkVisibility() && (field.checked || !field.matches("[type=radio]")))
            .map((field) => [field.name, field.value]),
        [...page.querySelectorAll("a")].map((link) => link.pathname),
    ];
}"""
ODD = ["<b>Ola</b>", "__name0__", 'Zosia "$&"']
GAMES = {
    "three": (
        game(conceded(0), players=ODD, title="<i>Friday", note="A\nnote"),
        "adjustment players end details",
    ),
    "pairs": (pairs(played(2, 140, [66, 54], hearts=0), totals=[300, -20]), "adjustment players rules"),
    "two, ended": (game(conceded(0), players=2, ended=True), "players rules"),
}


@pytest.mark.parametrize(("entry", "pages"), GAMES.values(), ids=GAMES)
def test_the_menus_pages_read_the_same_over_the_sheet_as_on_their_own(screen, entry, pages):
    screen.start(entry)
    plain = screen.context.new_page()
    for name in ["menu", *pages.split()]:
        screen.tap("#options")
        if name != "menu":
            screen.press(f"page {name}")
        screen.page.wait_for_selector(f"#page-{name} {'.menu' if name == 'menu' else 'form'}")
        plain.goto(f"{screen.url}/{'options' if name == 'menu' else name}")
        assert screen.page.locator(".over .page").evaluate(SHOWN) == plain.locator("main").evaluate(SHOWN), name
        screen.press("close")
