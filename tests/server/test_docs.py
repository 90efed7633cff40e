"""The manual's examples do what it says, and its links lead somewhere."""

import doctest
import re

import pytest

from ..support.games import ROOT
from ..support.process import COMMAND, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(page, kind):
    (found,) = re.findall(rf"```{kind}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    return found


def test_the_python_example():
    failed, attempted = doctest.testfile(str(ROOT / "docs/interface.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_game_file_example(tmp_path):
    (tmp_path / "game.json").write_text(block("docs/game-file.md", "json"), "utf-8")
    assert run("score", tmp_path / "game.json", command=COMMAND).stdout == block("docs/game-file.md", "text")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.is_file(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
