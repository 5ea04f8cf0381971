"""A table or a folder of pictures is a game, with no game.toml."""

import tomllib

import pytest
from list_support import card_texts, codes, list_faces, middle_colours, picture, workbook
from support import all_text, build, edit, messages, page_texts, problems, run, run_json, write

import generator

ANIMALS = "Tier;Foto;Gewicht\nFuchs;bilder/a.png;7 kg\nEule;bilder/b.png;1 kg\n"
PHOTOS = {"bilder/a.png": picture("red"), "bilder/b.png": picture("blue")}


def list_files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def build_table(table, *options):
    (pdf,) = run_json("build", table, "-o", table.parent.parent / "out", *options)["files"]
    return table.parent.parent / "out" / pdf


def test_a_table_prints_under_its_name_and_nothing_is_written_beside_it(folder, tmp_path):
    write(folder, {"unsere_tiere.csv": ANIMALS, **PHOTOS})
    before, pdf = list_files(folder), build_table(folder / "unsere_tiere.csv")
    assert pdf == tmp_path / "out/unsere_tiere.pdf" and list_files(folder) == before
    assert "Unsere tiere" in all_text(pdf) and middle_colours(pdf) == [(255, 0, 0), (0, 0, 255)]


def test_other_files_beside_a_table_do_not_matter(folder):
    write(
        folder,
        {"tiere.csv": "Name\nFuchs\n", "old.ttf": b"no font", "game.toml": "[", "words.toml": "[", "guide.svg": "<"},
    )
    assert codes(folder / "tiere.csv") == []


@pytest.mark.parametrize(
    "content", ["Fuchs\nEule\nDachs\n", "Wörter\nFuchs\nEule\nDachs", "Für Freitag:\n\nFuchs\r\nEule\r\nDachs\r\n"]
)
def test_a_bare_list_loses_no_word_and_prints_no_heading(folder, content):
    """The list's name stands on each card."""
    assert card_texts(build_table(write(folder, {"a.txt": content}) / "a.txt")) == ["FuchsA", "EuleA", "DachsA"]


def test_sentences_are_not_split_at_their_commas(folder):
    table = write(folder, {"a.csv": "Hüpfe, bis du lachst.\nSinge, so laut du kannst.\n"}) / "a.csv"
    assert card_texts(build_table(table)) == ["!AHüpfe,bisdulachst.", "!ASinge,solautdukannst."]


def test_a_first_row_that_may_be_a_card_is_named(folder):
    assert codes(write(folder, {"a.csv": "Hund;dog\nKatze;cat\n"}) / "a.csv") == ["table.doubtful_header"]


def test_english_headings_give_an_english_guide(folder):
    assert "What is inside" in all_text(build_table(write(folder, {"a.csv": "Word,Qty\nFox,1\n"}) / "a.csv"))


def test_several_sheets_are_a_question_that_sheet_answers(folder):
    book = write(folder, {"a.xlsx": workbook(Alt=[["Name", "Text"], ["Wolf", "alt"]], Neu=[["Name"], ["Fuchs"]])})
    assert '"Alt", "Neu"' in messages(book / "a.xlsx")
    assert card_texts(build_table(book / "a.xlsx", "--sheet", "Neu")) == ["FuchsA"]


def test_a_folder_of_photos_gives_a_card_for_each_titled_by_its_name(tmp_path):
    names = ["10 Dachs.png", "2 Roter_Fuchs.JPG", "IMG_20270314.png", ".hidden.png"]
    photos = write(tmp_path / "fotos", {name: picture("red") for name in names} | {"Liste.docx": "x", "Thumbs.db": "x"})
    assert '"Liste.docx" is no picture' in messages(photos, level="warning")
    assert card_texts(pdf := build(photos)) == ["2RoterFuchs", "10Dachs", ""] and pdf.name == "fotos.pdf"


def test_long_texts_get_a_larger_card(folder):
    table = write(folder, {"a.csv": "Name;Text\nSage;" + "Es war einmal ein Fuchs im Wald. " * 40}) / "a.csv"
    ((_, face),) = list_faces(build_table(table))
    assert codes(table) == [] and face.width * face.height > 63 * 88 * 1.4


def test_a_reprint_of_a_list_holds_only_what_changed(folder, tmp_path):
    table = write(folder, {"a.csv": "Name\nFuchs\nEule\n"}) / "a.csv"
    first = build_table(table, "--lang", "en").rename(tmp_path / "first.pdf")
    edit(table, "Eule", "Kauz")
    text = all_text(build_table(table, "--changed-since", first))
    assert "Kauz" in text and "Fuchs" not in text


def test_the_api_loads_a_list(folder):
    game = generator.load(write(folder, {"a.csv": "Wort;Qty\nFuchs;3\n"}) / "a.csv")
    assert [part.count for part in game.parts] == [3]


def test_new_copies_the_list_with_its_pictures_and_leaves_a_layout_to_edit(folder, tmp_path):
    write(folder, {"tiere.csv": ANIMALS, **PHOTOS, "bilder/privat.png": picture("green")})
    game = tmp_path / "neu"
    assert run("new", game, "--source", folder / "tiere.csv").exit_code == 0
    assert {"tiere.csv", "layout.toml", *PHOTOS} <= {*list_files(game)}
    assert not {"cards.csv", "bilder/privat.png"} & {*list_files(game)}
    assert tomllib.loads((game / "game.toml").read_text("utf-8"))["deck"][0]["columns"]["title"] == "Tier"
    direct = all_text(build_table(folder / "tiere.csv"))
    assert "Gewicht 7 kg" in direct and "Gewicht 7 kg" in all_text(build(game))
    with (game / "layout.toml").open("a", encoding="utf-8") as layout:
        layout.write('\n[[box]]\ntype = "text"\nplace = [10, 40, 40, 10]\nwords = "Stamm {{ Tier }}"\n')
    assert "Stamm Eule" in all_text(build(game))


def test_new_from_a_folder_of_photos_writes_a_table(folder, tmp_path):
    photos = write(folder, {"Fuchs.png": picture("red"), "=Eule.png": picture("blue")})
    game = tmp_path / "neu"
    assert run("new", game, "--source", photos).exit_code == 0
    assert problems(game) == [] and "\t=Eule" in (game / "cards.csv").read_text("utf-8")
    assert middle_colours(build(game))[-2:] == [(0, 0, 255), (255, 0, 0)]


def test_the_quiz_starter_takes_own_questions_and_keeps_its_rules(folder, tmp_path):
    table = write(folder, {"fragen.xlsx": workbook(A=[["Frage", "Lösung"], ["Wer ruft nachts?", "Der Kauz"]])})
    game = tmp_path / "neu"
    assert run("new", game, "--from", "quiz", "--source", table / "fragen.xlsx").exit_code == 0
    text = all_text(build(game))
    assert "Wer ruft nachts?" in text and "Der Kauz" in text and "Euer Zug" in text and "Biber" not in text


def test_new_writes_nothing_for_a_list_without_cards(folder, tmp_path):
    assert run("new", tmp_path / "neu", "--source", write(folder, {"a.csv": "\n"}) / "a.csv").exit_code == 1
    assert not (tmp_path / "neu").exists()


def test_one_line_of_credits_takes_no_sheet_of_its_own(folder):
    table = write(folder, {"a.csv": "Name;Foto;Fotograf\nFuchs;bilder/a.png;Stammesarchiv\n", **PHOTOS}) / "a.csv"
    guide, _ = page_texts(build_table(table))
    assert "Stammesarchiv" in guide
