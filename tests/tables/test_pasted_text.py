"""What people paste: rows from a spreadsheet, and lists from chats."""

import pytest

from generator.editing.incoming_list import read_incoming_list


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Fuchs\nDachs\n\nIgel\n", [["Fuchs"], ["Dachs"], ["Igel"]]),
        ("Fuchs, Dachs, Igel", [["Fuchs"], ["Dachs"], ["Igel"]]),
        ("Unsere Tiere\n- Fuchs\n- Dachs, jung\n- Igel", [["Fuchs"], ["Dachs, jung"], ["Igel"]]),
        ("1. Bild\n2) Zelt\n10. Axt", [["Bild"], ["Zelt"], ["Axt"]]),
        ("•\tFuchs\r\n•\tDachs", [["Fuchs"], ["Dachs"]]),
        ("[12:03, 1.5.2027] Anna: Fuchs\n[12:04, 1.5.2027] Ben K.: Dachs", [["Fuchs"], ["Dachs"]]),
        ("Hund = dog\nKatze = cat", [["Hund", "dog"], ["Katze", "cat"]]),
        ('"Gut Pfad" sagt wer?\nWer singt, wer pfeift?', [['"Gut Pfad" sagt wer?'], ["Wer singt, wer pfeift?"]]),
        ("| Name | Wert |\n|---|--:|\n| Axt | 3 |\n| Seil | 1 |", [["Axt", "3"], ["Seil", "1"]]),
        (
            'Frage\tAntwort\n"Zwei\nZeilen?"\t"Ja" und nein\n"Zitat"\t5" Nagel\n',
            [["Zwei\nZeilen?", '"Ja" und nein'], ['"Zitat"', '5" Nagel']],
        ),
        ("Name;Text\nAxt;hackt\nSeil;hält", [["Axt", "hackt"], ["Seil", "hält"]]),
        ("1.\tAxt\thackt\n2.\tSeil\thält", [["1.", "Axt", "hackt"], ["2.", "Seil", "hält"]]),
        ("-5 Grad\n=Summe\n3,5 Liter", [["-5 Grad"], ["=Summe"], ["3,5 Liter"]]),
    ],
)
def test_each_line_becomes_one_card_and_none_is_lost(text, cards):
    rows = read_incoming_list("pasted.txt", text.encode(), "de").rows
    assert [list(row.cells.values()) for row in rows] == cards


@pytest.mark.parametrize(
    ("text", "has_headings", "count"), [("Hund\tdog\nKuh\tcow", False, 2), ("Vögel\nAmsel\nStar", True, 2)]
)
def test_the_guess_about_headings_can_be_overruled(text, has_headings, count):
    assert read_incoming_list("pasted.txt", text.encode(), "de").has_headings != has_headings
    assert len(read_incoming_list("pasted.txt", text.encode(), "de", has_headings=has_headings).rows) == count
