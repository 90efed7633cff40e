"""The people in a pasted list of entrants."""

import pytest

from scorekeeper.formats.name_list import read

PEOPLE = ["Ola", "Jan Maria", "Ewa K.", "Łucja-Anna"]


@pytest.mark.parametrize(
    "text",
    [
        "Who is coming:\n1. Ola\n2.Jan Maria\n3) Ewa K.\n4 - Łucja-Anna\n5.\n",
        "Friday at the club\n\n• Ola +48 600 100 200\n- Jan Maria (600-100-201)\n* Ewa K., 600100202\n– Łucja-Anna",
        "1️⃣ Ola ✅\n2️⃣ Jan Maria 👍🏻\n3️⃣ Ewa K. - will be late\n4️⃣ Łucja-Anna tel. 600 100 203\nWho else?",
        "Imię\tMiasto\nOla\tKutno\nJan Maria\tKutno\nEwa K.\t\nŁucja-Anna\tPłock",
        "Town,Name,Rating\nKutno,Ola,900\nKutno,Jan Maria,1000\nPłock,Ewa K.,950\nPłock,Łucja-Anna,990",
        "Autumn cup\t\t\nLp.\tImię\tNazwisko\n1\tOla\t\n2\tJan\tMaria\n3\tEwa\tK.\n4\tŁucja-Anna\t",
        '"1";"Ola";"ola@example.org"\r\n"2";"Jan Maria";""\r\n"3";"Ewa K.";""\r\n"4";"Łucja-Anna";""\r\n',
        '"Name"\t"Fee"\n"Ola"\t"1,000"\n"Jan Maria"\t""\n"Ewa K."\t"5"\n"Łucja-Anna"\t"5"',
        "Ola, Jan Maria, Ewa K. and Łucja-Anna",
        "Signed up: Ola, Jan Maria; Ewa K., Łucja-Anna",
        "Ola\tJan Maria\tEwa K.\tŁucja-Anna",
        "Игроки\nOla i Jan Maria\nEwa K. + Łucja-Anna\nsee you all on Friday",
        "".join(f"[14.03.2026, 18:01] {name}: me too\n" for name in [*PEOPLE, "Ola"]),
        "".join(f"3/14/26, 6:01 PM - {name}: I'm in\n" for name in PEOPLE),
        "".join(f"{name}, [14.03.2026 18:01]\nЯ буду\n\n" for name in PEOPLE),
        "1. Ola 2. Jan Maria 3. Ewa K. (comes at six) 4. Łucja-Anna.",
        "Stolik 1: Ola, Jan Maria, Ewa K.\nŁucja-Anna @lucja\nPozdrawiam",
        "Turniej Tysiąca\nOla\nJan Maria\nEwa K.\nŁucja-Anna\nRazem",
    ],
)
def test_a_list_from_a_chat_or_a_sheet_gives_its_people(text):
    found = read(text)
    assert (found.names, found.is_clean) == (PEOPLE, False)


def test_it_says_what_it_left_out():
    found = read("Saturday:\n1. Ola 600 100 200\n2. Jan - after six\n3. Ewa +1")
    assert (found.left_out, found.marks, found.contacts) == (["Saturday:", "after six", "+1"], True, 1)


def test_a_second_column_with_no_heading_is_surnames_unless_it_repeats_itself():
    assert read("Jan\tNowak\tKutno\nEwa\tKról\tKutno").names == ["Jan Nowak", "Ewa Król"]
    assert read("Jan\tKutno\nEwa\tKutno\nOla\tPłock").names == ["Jan", "Ewa", "Ola"]


def test_those_under_a_second_heading_are_marked():
    assert read("Coming:\n- Jan\n- Ewa\nNot coming:\n- Ola").under == {"Ola": "Not coming:"}


@pytest.mark.parametrize("text", ["OSP Kutno\nJan\n\nKGW Żychlin\nEwa", "Jan\nEwa nie gra", "Jan (senior)\nEwa"])
def test_plain_lines_that_may_not_be_names_are_doubtful(text):
    assert not read(text).is_clean


def test_the_next_column_tells_namesakes_apart():
    assert read("Ela\tKutno\nJan\tKutno\nEla\tPłock").names == ["Ela Kutno", "Jan", "Ela Płock"]


@pytest.mark.parametrize(
    "names",
    [PEOPLE, ["Player 1", "Player 2"], ["2Pac", "O'Hara", "Jan van der Berg", "R2D2"], ["1", "2"], ["Марія", "रानी"]],
)
def test_a_name_to_a_line_is_clean(names):
    found = read("\r\n\r\n ".join(names))
    assert (found.names, found.is_clean) == (names, True)
