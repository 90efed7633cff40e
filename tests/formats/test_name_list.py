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
        "[14.03.2026, 18:01] Ola: me\n[14.03.2026, 18:02] Jan Maria: me too\nEwa K.\nŁucja-Anna +1",
    ],
)
def test_a_list_from_a_chat_or_a_sheet_gives_its_people(text):
    found = read(text)
    assert (found.names, found.is_clean) == (PEOPLE, False)


def test_it_says_what_it_left_out():
    found = read("Saturday:\n1. Ola 600 100 200\n2. Jan - after six\n3. Ewa +1")
    assert (found.left_out, found.marks, found.contacts) == (["Saturday:", "after six", "Ewa +1"], True, 1)


def test_the_next_column_tells_namesakes_apart():
    assert read("Ela\tKutno\nJan\tKutno\nEla\tPłock").names == ["Ela Kutno", "Jan", "Ela Płock"]


@pytest.mark.parametrize(
    "names",
    [PEOPLE, ["Player 1", "Player 2"], ["2Pac", "O'Hara", "Jan van der Berg", "R2D2"], ["1", "2"], ["Марія", "रानी"]],
)
def test_a_name_to_a_line_is_clean(names):
    found = read("\r\n\r\n ".join(names))
    assert (found.names, found.is_clean) == (names, True)
