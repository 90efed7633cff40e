"""Version 5 of the game file, as a phone saves it."""

from ..support.games import ROOT


def test_a_phones_file_opens_whole_and_only_once(phone):
    for _ in range(2):
        phone.upload((ROOT / "tests/fixtures/export-5.json").read_bytes())
    (entry,) = phone.export()
    assert (entry["title"], [round["bid"] for round in entry["rounds"]]) == ("Wigilia", [140, 110, 120])
    # Anna makes 140 while the others take 31 and 23, and each concession then pays both opponents 60.
    assert phone.get(phone.get("/games").link(".games a")).totals == [260, 90, 85]
