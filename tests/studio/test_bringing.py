"""Lists and photos that are brought into a game."""

import io
import tomllib
import zipfile

import openpyxl
import pytest
from bringing_support import Deck, send_list
from openpyxl.drawing.image import Image as SheetImage
from photo_support import holds_location, photo
from support import all_text, build, copy_of, messages, quiz

from generator.studio.server import create_app
from generator.tables.ods_files import encode_ods

QUESTIONS = (
    "Frage\tAntwort\nWelcher Knoten hält ein Boot?\tPalstek\nWo geht die Sonne auf?\tIm Osten\nWer baut Dämme?\tBiber\n"
)


def read_deck_settings(deck):
    return tomllib.loads((deck.game / "game.toml").read_text("utf-8"))["deck"][0]


def save(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def test_a_list_becomes_a_game_without_samples_and_a_preview_writes_nothing(tmp_path):
    preview = send_list(create_app(tmp_path).test_client(), "/api/lists/preview", QUESTIONS).json
    assert [(column["label"], column["use"]) for column in preview["columns"]] == [
        ("Frage", "text"),
        ("Antwort", "answer"),
    ]
    assert [len(card["faces"]) for card in preview["cards"]] == [2, 2, 2]
    assert (preview["problems"], list(tmp_path.iterdir())) == ([], [])
    deck = Deck.from_list(tmp_path, QUESTIONS, "Lager_quiz.txt")
    assert (deck.game.name, read_deck_settings(deck)["template"]) == ("lager-quiz", "auto")
    assert not messages(deck.game, level="warning") and not messages(deck.game)
    text = all_text(build(deck.game))
    assert "Palstek" in text and "Lager quiz" in text and "New card" not in text and "Draw a card" not in text


@pytest.mark.parametrize(
    "text", ["Fuchs\nDachs", "Vögel:\nFuchs\nDachs", "2024:\n- Fuchs\n- Dachs", "Fuchs = 1\nDachs = 2"]
)
def test_the_stored_table_has_the_cards_that_the_list_had(tmp_path, text):
    assert [row["name"] for row in Deck.from_list(tmp_path, text).read_grid()["rows"]] == ["Fuchs", "Dachs"]


def test_columns_keep_the_uses_that_they_are_given(tmp_path):
    text = "Name;Art;Quelle;Intern\nFuchs;Jäger;Lexikon;geheim\nReh;Beute;Lexikon;geheim\n"
    uses = {"name": "answer", "art": "printed", "quelle": "note", "intern": "skipped"}
    deck = Deck.from_list(tmp_path, text, "tiere.csv", uses=uses)
    columns = {column["use"] for column in deck.preview(text, "tiere.csv")["columns"][:3]}
    assert columns == {"answer", "column:art", "note"}
    printed = all_text(build(deck.game))
    assert "Jäger" in printed and "Lexikon" not in printed and deck.read_column("Quelle") == ["Lexikon"] * 2
    assert b"geheim" not in b"".join(deck.read_files().values())


def test_a_second_import_updates_the_cards_and_keeps_their_photos(tmp_path):
    deck = Deck.from_list(tmp_path, QUESTIONS)
    assert deck.add_photos({"palstek.jpg": "red", "02.jpg": "blue", "Biber.JPG": "green"}) == ["matched"] * 3
    before = deck.read_files()
    changed = QUESTIONS.replace("Palstek", "Webeleinstek").replace("Sonne auf", "Sonne morgens auf") + "Neu?\tJa\n"
    preview = deck.preview(changed)
    assert [preview[key] for key in ("mode", "matched", "count")] == ["update", 3, 4]
    deck.bring(changed)
    assert deck.read_column("Antwort") == ["Webeleinstek", "Im Osten", "Biber", "Ja"]
    assert deck.read_photos() == ["palstek", "02", "Biber", ""]
    deck.undo()
    assert deck.read_files() == before
    deck.bring("Antwort\tFrage\nEin Biber\tWer baut Dämme?\nJa\tNeu?", mode="replace")
    assert (deck.read_column("Antwort"), deck.read_photos()) == (["Ein Biber", "Ja"], ["Biber", ""])
    deck.bring(QUESTIONS, mode="add")
    assert len(deck.read_column("Frage")) == 5


def test_another_list_with_the_same_numbers_updates_nothing(tmp_path):
    deck = Deck.from_list(tmp_path, "id;Name\n1;Haus\n2;Zelt", "a.csv")
    assert deck.preview("id;Name\n1;Maus\n2;Welt", "b.csv")["matched"] == 0


def test_pictures_that_a_list_names_are_found_later_and_survive_the_next_import(tmp_path):
    text = "Name;Foto\nFuchs;C:\\Bilder\\IMG_0001.JPG\nDachs;wald.jpg\nReh;wald.jpg\n"
    preview = send_list(create_app(tmp_path).test_client(), "/api/lists/preview", text, "a.csv").json
    assert (preview["missing_pictures"], preview["problems"], len(preview["cards"])) == (2, [], 3)
    deck = Deck.from_list(tmp_path, text, "a.csv")
    deck.add_photos({"img_0001.jpeg": "red", "Wald.jpg": "green"})
    assert deck.preview(text, "a.csv")["missing_pictures"] == 0
    deck.bring(text, "a.csv")
    assert deck.read_photos("Foto") == ["img_0001", "Wald", "Wald"] and not messages(deck.game)


def test_every_photo_is_accounted_for(folder):
    deck = Deck(quiz(folder, "title,text\nGroßer Bär,a\nFuchs,b\nReh,c\n"))
    photos = {
        "Fuchs 2.jpg": "red",
        "fuchs.jpg": "blue",
        "grosser_baer.jpg": "green",
        "07 Reh.jpg": "pink",
        "IMG_1234.jpg": "grey",
    }
    assert deck.add_photos(photos) == ["added", "matched", "matched", "matched", "added"]
    assert deck.read_column("title") == ["Großer Bär", "Fuchs", "Reh", "Fuchs 2", ""]
    assert deck.add_photos(photos) == ["known"] * 5
    assert deck.add_photos({"Reh.jpg": "black", "Fuchs 3.jpg": "white"}) == ["replaced", "added"]
    deck.undo()
    deck.undo()
    assert deck.read_column("title") == ["Großer Bär", "Fuchs", "Reh"]


def test_a_new_decks_sample_card_gives_way(folder):
    client = Deck(quiz(folder)).client
    first, second = (Deck(folder, client.post("/api/games/game/decks").json["part"]) for _ in range(2))
    first.add_photos({"1.jpg": "red"})
    second.bring("Axt\nSeil")
    assert [[row["name"] for row in deck.read_grid()["rows"]] for deck in (first, second)] == [["1"], ["Axt", "Seil"]]


def test_a_plain_deck_that_gets_more_columns_prints_them(folder):
    deck = Deck(quiz(folder))
    deck.bring("Name;Beschreibung;Stärke\nBär;brummt;97\n", "a.csv")
    assert (deck.read_column("title"), deck.read_column("text")[1]) == (["Knoten", "Bär"], "brummt")
    assert "97" in all_text(build(folder)) and read_deck_settings(deck)["template"] == "auto"


def test_an_own_template_stays(folder):
    deck = Deck(quiz(folder, "wort\nAxt\n", '<text x="9" y="40">{{ wort }}</text>'))
    deck.bring("Seil\nZelt", mode="replace")
    assert read_deck_settings(deck)["template"] == "front.svg"
    assert "Seil" in all_text(build(folder)) and deck.read_column("wort") == ["Seil", "Zelt"]


def test_a_workbook_asks_for_its_sheet_and_brings_its_pictures(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Einkauf"])
    book.create_sheet("Leer")
    sheet = book.create_sheet("Tiere")
    for row in (["Name", "Bild"], ["Fuchs"], ["Dachs"]):
        sheet.append(row)
    sheet.add_image(SheetImage(io.BytesIO(photo())), "B2")
    sheet._images[0].width = sheet._images[0].height = 15
    content, client = save(book), create_app(tmp_path).test_client()
    assert send_list(client, "/api/lists/preview", content, "a.xlsx").json == {"sheets": ["Sheet", "Tiere"]}
    assert send_list(client, "/api/lists", content, "a.xlsx").status_code == 400
    deck = Deck.from_list(tmp_path, content, "a.xlsx", sheet="Tiere")
    picture, none = deck.read_column("Bild")
    assert holds_location((deck.game / picture).read_bytes()) and not none and not messages(deck.game)
    with zipfile.ZipFile(io.BytesIO(deck.client.get(f"{deck.path}/archive").data)) as archive:
        assert not holds_location(archive.read(f"a/{picture}"))


def test_lodgings_are_replaced_by_names_and_events_added(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    lodgings, events = Deck(game, "lodgings"), Deck(game, "events")
    names = ["Steinbruch", "Eichenhof", "Seeblick", "Moorwiese", "Burg Rabe", "Talgrund", "Alte Mühle", "Sandkuhle"]
    preview = lodgings.preview("\n".join(names), mode="replace")
    lodgings.bring("\n".join(names), mode="replace")
    assert lodgings.read_column("name") == names and lodgings.read_column("image")[0] == "lodgings/steinbruch"
    assert [card["name"] for card in preview["cards"]] == names[:3] and len(set(lodgings.read_column("colour"))) == 8
    lodgings.bring("Name;Preis\nSeeblick;9 Holz", "a.csv")
    assert lodgings.read_column("price")[2] == "9 Holz"
    events.bring("Regen\nSonne", mode="replace")
    events.bring("Titel;Text;Wirkung\nFund;Ihr findet Holz.;gain 5 Holz", "a.csv")
    assert events.read_column("text") == ["Regen", "Sonne", "Ihr findet Holz."]
    assert not messages(game) and "Burg Rabe" in all_text(build(game))


@pytest.mark.parametrize(
    ("content", "name", "code"),
    [
        (b"%PDF", "a.docx", "list.no_table"),
        (b"PK\x03\x04", "a.xlsx", "workbook.unreadable"),
        (b" \n", "a.txt", "table.empty"),
        (b"Name;Text\n", "a.csv", "table.no_rows"),
        (b"x\n" * 30_000, "a.txt", "table.too_long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_is_refused_and_changes_nothing(folder, content, name, code):
    deck = Deck(quiz(folder))
    before, answer = deck.read_files(), send_list(deck.client, f"{deck.path}/decks/cards/list", content, name)
    assert (answer.json["problems"][0]["code"], deck.read_files()) == (code, before)


def test_an_ods_file_is_read_and_what_is_left_out_is_named(tmp_path):
    rows = [["Unsere Liste"], [], ["Name", "Anzahl"], ["Axt", "2"], ["Seil", "3"], ["Summe", "5"]]
    preview = send_list(
        create_app(tmp_path).test_client(), "/api/lists/preview", encode_ods({"Blatt": rows}), "a.ods"
    ).json
    assert preview["count"] == 2
    assert {problem["code"] for problem in preview["problems"]} == {"row.totals", "list.starts_below"}
