"""The announcer, with the device's voices replaced by ones that write down what they are given."""

import json

import pytest
from playwright.sync_api import expect

from ..support.games import conceded

pytestmark = pytest.mark.slow

REMOTE = {"name": "Remote", "lang": "en-US", "localService": False, "default": True}
POLISH = {"name": "Polish", "lang": "pl-PL", "localService": True}
ENGLISH = {"name": "English", "lang": "en_GB", "localService": True}


def give_voices(screen, *voices):
    screen.context.add_init_script(f"""
        window.said = [];
        window.SpeechSynthesisUtterance = function (text) {{ this.text = text; }};
        speechSynthesis.getVoices = () => {json.dumps(voices)};
        speechSynthesis.speak = ({{ voice, text }}) => said.push([voice.name, text]);
    """)


def said(screen):
    return screen.page.evaluate("said")


def test_once_it_is_on_a_saved_round_is_said_once_by_the_devices_own_voice(screen):
    give_voices(screen, REMOTE, POLISH, ENGLISH)
    screen.start()
    screen.concede(0)
    assert said(screen) == []
    screen.tap("#options")
    screen.press("aloud on", "close")
    screen.reload()
    screen.play(0, 140, (31, 23), hearts=0)
    screen.saved()
    screen.press("undo")
    ((voice, text),) = said(screen)
    assert voice == "English"
    assert "Anna makes 140" in text and text.endswith("Anna 140, Bartek 90, Celina 85.")


def test_it_is_not_offered_without_a_voice_of_the_pages_language_on_the_device(screen):
    give_voices(screen, REMOTE, POLISH)
    other = screen.start()
    screen.tap("#options")
    expect(screen.key("calling on")).to_be_visible()
    expect(screen.key("aloud on")).to_have_count(0)
    screen.page.goto(other.shared(screen.url, "board"))
    expect(screen.page.locator("#speaker")).to_be_hidden()


def test_a_tv_says_only_the_rounds_that_come_after_it_was_turned_on(open_screen):
    tv = open_screen(1920, 1080, locale="pl")
    give_voices(tv, ENGLISH, POLISH)
    other = tv.start()
    other.record(tv.url, conceded(0))
    tv.page.goto(other.shared(tv.url, "board"))
    tv.tap("#speaker")
    other.record(tv.url, conceded(1))
    tv.shows(60, 60, 120)
    _, (voice, text) = said(tv)
    assert (voice, text.endswith("Anna 60, Bartek 60, Celina 120.")) == ("Polish", True)
