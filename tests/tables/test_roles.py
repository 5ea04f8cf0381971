"""Someone's own headings, with the built-in template: each column is printed, has a job, or is named."""

import pytest
from list_support import auto_deck, card_texts, codes, middle_colours, picture, workbook
from support import QUIZ, build, messages, problems, quiz, run


@pytest.mark.parametrize(
    "headings", ["Name;Description;Qty", "Wort;Aufgabe;Stück", "Card Name;Rules Text;Copies", "BEGRIFF ;Frage;Anz."]
)
def test_usual_headings_are_title_text_and_count(folder, headings):
    game = quiz(folder, f"{headings}\nFuchs;Schleicht.;2\nEule;Wacht.;1\n")
    assert codes(game) == []
    assert card_texts(build(game)) == ["FuchsSchleicht.", "FuchsSchleicht.", "EuleWacht."]


def test_build_says_in_one_line_how_it_read_the_columns(folder, tmp_path):
    game = quiz(folder, "Wort;Qty;Quelle\nFuchs;2;Oma\n", settings=QUIZ + 'notes = ["quelle"]\n')
    told = run("build", game, "-o", tmp_path / "out").stderr.splitlines()
    assert told[0] == 'cards.csv: "Wort" as the title; "Qty" as the count; "Quelle" as notes.'
    assert len(told) == 2


def test_a_question_is_in_front_and_its_answer_behind(folder):
    game = quiz(folder, "Frage;Antwort\nWer ruft nachts?;Die Eule\n")
    assert codes(game) == []
    front, back = sorted(card_texts(build(game)), key=lambda text: "Eule" in text)
    assert front == "Werruftnachts?" and "DieEule" in back


def test_a_column_of_picture_files_is_a_picture_whatever_it_is_called(folder):
    game = quiz(folder, "Name;Datei\nFuchs;a.png\n", files={"a.png": picture("red")})
    assert middle_colours(pdf := build(game)) == [(255, 0, 0)] and card_texts(pdf) == ["Fuchs"]


def test_a_filled_column_that_does_not_print_is_named_and_an_empty_one_is_not(folder):
    (warning,) = problems(quiz(folder, "Name;Gewicht;Leer\nFuchs;7 kg;\n"), level="warning")
    assert (warning["code"], warning["line"]) == ("column.unprinted", 1) and '"Gewicht"' in warning["message"]


def test_a_misspelt_note_is_an_error_that_offers_the_heading(folder):
    assert 'Did you mean "Quelle"?' in messages(auto_deck(folder, "Name;Quelle\nFuchs;Oma\n", 'notes = ["Qelle"]\n'))


def test_a_blank_card_is_an_error_at_its_line(folder):
    (error,) = problems(quiz(folder, "Name;Anzahl\nFuchs;1\n;2\nEule;5\n"))
    assert (error["code"], error["line"]) == ("row.blank", 3)


def test_a_name_that_a_template_sets_is_not_offered_as_a_column(folder):
    template = '{% set frame = 3 %}<text x="{{ frame + 9 }}" y="20">{{ title }}</text>'
    assert "frame" not in messages(quiz(folder, "title;Frage\nA;B\n", template), level="warning")


def test_a_column_that_a_template_reads_keeps_its_meaning(folder):
    game = quiz(folder, "name;qty\nMehl;3\n", '<text x="9" y="20">{{ qty }} {{ name }}</text>')
    assert card_texts(build(game)) == ["3Mehl"]


def test_amounts_with_a_unit_are_no_count(folder):
    (card,) = card_texts(build(auto_deck(folder, "Name;Menge\nMehl;200 g\n")))
    assert "Menge" in card and "200g" in card


def test_columns_gives_any_heading_a_role(folder):
    settings = QUIZ + 'columns = { title = "Wer", count = "Wie oft" }\n'
    assert card_texts(build(quiz(folder, "Wie oft;Wer\n2;Fuchs\n", settings=settings))) == ["Fuchs"] * 2


def test_signs_are_headings(folder):
    game = auto_deck(folder, "#;Name;💰;Wert +;Wert -\n17;Fuchs;4;5;6\n")
    (card,) = card_texts(build(game))
    assert all(part in card for part in ("17", "Fuchs", "💰", "4", "Wert+", "5", "6"))


def test_rows_may_share_an_id(folder):
    assert card_texts(build(quiz(folder, "id;title\n1;Fuchs\n1;Eule\n"))) == ["Fuchs", "Eule"]


@pytest.mark.parametrize("last", ["Summe;;5", "Total:;;5", ";;5", ";Gesamt;5"])
def test_a_totals_row_is_no_card_and_is_named(folder, last):
    game = quiz(folder, f"Name;Text;Anzahl\nFuchs;a;2\nEule;b;3\n{last}\n")
    assert [(own["code"], own["line"]) for own in problems(game, level="warning")] == [("row.totals", 4)]
    assert len(card_texts(build(game))) == 5


def test_a_card_may_be_called_like_a_total(folder):
    game = quiz(folder, "Name;Text;Anzahl\nPlus;a;2\nSumme;Was zusammenkommt;2\n")
    assert codes(game) == [] and len(card_texts(build(game))) == 4


def test_notes_beside_the_table_are_named_and_left_out(folder):
    rows = [["Name", "Anzahl"], ["Fuchs", 1, None, "Kleber kaufen"], ["Eule", 1], [None, None, None, "bis Freitag"]]
    game = quiz(folder, settings=QUIZ.replace(".csv", ".xlsx"), files={"cards.xlsx": workbook(Karten=rows)})
    assert '"Kleber kaufen", "bis Freitag"' in messages(game, level="warning")
    assert card_texts(build(game)) == ["Fuchs", "Eule"]
