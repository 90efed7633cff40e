"""`make pictures`: the pictures in the README and the guides, taken from the running app."""

import tempfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

from PIL import Image

from .browser.chromium import chromium
from .browser.screen import Screen
from .support.family import year_of_games
from .support.games import EXAMPLE, NAMES, ROOT
from .support.phone import Phone
from .support.process import Server

FOLDER = ROOT / "docs/pictures"
PHONE, COMPUTER = {"width": 360, "height": 560}, {"width": 744, "height": 560}
SCALE, GAP = 1.5, 18
HEADINGS = {"en": "Date", "pl": "Data"}
NOTEBOOK = """, Anna, Bartek, Celina
24.12.2019, 1000, 640, 385
25.12.2019, 720, 1010, 455
26.12.2019, 880, -85, 1000
"""


class Camera(Screen):
    def __init__(self, browser, server, language, size):
        options = {"viewport": size, "device_scale_factor": SCALE, "locale": language, "timezone_id": "Europe/Warsaw"}
        super().__init__(browser.new_context(base_url=f"http://table.test:{server.port}", **options), server)

    def shot(self):
        self.page.mouse.move(0, 0)
        return Image.open(BytesIO(self.page.screenshot(animations="disabled")))

    def shot_of(self, path):
        self.page.goto(path, wait_until="load")
        return self.shot()


def save(path, *shots):
    """Put the screens side by side."""
    strip = Image.new("RGB", (sum(shot.width + GAP for shot in shots) - GAP, shots[0].height), "lightgrey")
    left = 0
    for shot in shots:
        strip.paste(shot, (left, 0))
        left += shot.width + GAP
    strip.quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)


def connect(computer, phone, folder):
    computer.page.goto(computer.server.run("link").stdout.strip().replace("127.0.0.1", "table.test"))
    invite = computer.shot_of("/connect")
    save(folder / "connect.png", invite, phone.shot_of(computer.page.text_content("#invite-link").strip()))


def play(phone, family, folder):
    phone.page.goto("/games/new")
    phone.page.wait_for_selector(".scripted .new-game")
    for seat, name in enumerate(NAMES[:3]):
        phone.page.fill(f"[name=players-{seat}]", name)
    phone.page.evaluate("document.activeElement.blur()")
    players = phone.shot()
    phone.open(family.load(EXAMPLE | {"rounds": EXAMPLE["rounds"][:11]})[0])
    sheet = phone.shot()
    save(folder / "start.png", players, sheet)

    phone.press("bidder 0")
    bid = phone.shot()
    phone.press("bid 140", "marriage hearts 0", "tens 30")
    hand = phone.shot()
    phone.press("number 31", "tens 20", "number 23")
    verdict = phone.shot()
    save(folder / "round.png", bid, hand, verdict)
    phone.press("save")
    phone.shows(560, 795, 395)
    phone.has_sent_everything()
    return sheet, hand, verdict


def correct(phone, folder):
    phone.open_row(12)
    phone.page.wait_for_selector(".outcome-of")
    explained = phone.shot()
    phone.tap(".pinned .primary")
    phone.press("pile 1", "tens 30", "number 34")
    save(folder / "correct.png", explained, phone.shot())


def look_back(phone, family, folder):
    family.load(*year_of_games(NAMES, 24))
    result = phone.shot_of(family.get("/games?state=won").link(".games a"))
    save(folder / "history.png", result, phone.shot_of("/games"), phone.shot_of("/players"))
    return result


def bring_in(phone, language, folder):
    phone.page.goto("/import")
    phone.tap("details:has(textarea) summary")
    phone.page.fill("textarea", HEADINGS[language] + NOTEBOOK)
    phone.page.evaluate("scrollTo(0, document.querySelector('details:has(textarea)').offsetTop - 12)")
    pasted = phone.shot()
    with phone.page.expect_navigation():
        phone.tap("details:has(textarea) button")
    save(folder / "notebook.png", pasted, phone.shot())


def take_all(browser, server, language):
    folder = FOLDER / language
    folder.mkdir(parents=True, exist_ok=True)
    with (
        closing(Camera(browser, server, language, COMPUTER)) as computer,
        closing(Camera(browser, server, language, PHONE)) as phone,
    ):
        connect(computer, phone, folder)
        bring_in(phone, language, folder)
        family = Phone(server.url)
        family.client.cookies.update({each["name"]: each["value"] for each in phone.context.cookies()})
        table = play(phone, family, folder)
        correct(phone, folder)
        result = look_back(phone, family, folder)
    if language == "en":
        save(FOLDER / "overview.png", *table, result)


if __name__ == "__main__":
    with chromium(light=True) as browser:
        for language in HEADINGS:
            with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server:
                take_all(browser, server, language)
