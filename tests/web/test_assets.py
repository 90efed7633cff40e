import gzip
import re

from scorekeeper.web.common import assets


def test_the_game_pages_files_are_packed_and_can_be_kept(phone):
    page = phone.get(phone.new_game())
    paths = [each.get("src") or each["href"] for each in page.soup.select("script[src], link[rel=stylesheet]")]
    assert len(paths) >= 2
    for path in paths:
        packed, plain = phone.get(path, Accept_Encoding="gzip"), phone.get(path)
        assert packed.headers["Cache-Control"] == "max-age=31536000"
        assert gzip.decompress(packed.body) == plain.body
        assert b"/*" not in plain.body


def test_no_script_nests_template_literals():
    """rjsmin would take the inner one's text for code, and strip its spaces."""
    nested = re.compile(r"\$\{(?:[^{}`]|\{[^{}`]*\})*`")
    assert nested.search("`a ${b({ c }) ? `d e` : f}`")
    assert [path.name for path in assets.FOLDER.rglob("*.js") if nested.search(path.read_text("utf-8"))] == []
