"""A deck as a grid, and changes to several cards at once."""

import io
import json

import pytest
from bringing_support import Deck
from studio_support import encode_edit
from support import all_text, build, copy_of, edit, messages, quiz

CARDS = "title,text,id\nZelt 10,a,z\nÄpfel,,y\nZelt 2,c,x\nBaum,d,w\n"


@pytest.fixture
def deck(folder):
    return Deck(quiz(folder, CARDS))


def paste(deck, index, columns, text):
    return deck.change("paste", index, columns=json.dumps(columns), file=(io.BytesIO(text.encode()), "cells.txt"))


@pytest.mark.parametrize(
    ("action", "chosen", "values", "ids"),
    [
        ("delete", (0, 2), {}, "y w"),
        ("copy", (1, 0), {}, "z z-2 y y-2 x w"),
        ("move", (3, 1), {"position": "0"}, "y w z x"),
        ("move", (0,), {"position": "99"}, "y x w z"),
        ("sort", (), {"column": "title", "descending": "false"}, "y w x z"),
        ("sort", (), {"column": "text", "descending": "true"}, "w x z y"),
    ],
)
def test_each_change_is_one_step_to_undo(deck, action, chosen, values, ids):
    before = deck.read_files()
    assert deck.change(action, *chosen, **values).status_code == 200
    assert deck.read_column("id") == ids.split()
    deck.undo()
    assert deck.read_files() == before


def test_chosen_cards_are_followed_when_another_program_moves_them(deck):
    chosen = deck.choose(0, 1)
    edit(deck.game / "cards.csv", "Zelt 10", "Neu,n,v\nZelt 10")
    deck.change("delete", chosen=chosen)
    assert deck.read_column("id") == ["v", "x", "w"]
    assert deck.change("delete", chosen=chosen).status_code == 409
    assert deck.change("delete", 0, 1, 2).json["problems"][0]["code"] == "edit.last_card"


def test_pasted_cells_overwrite_and_extend_but_never_spill(deck):
    paste(deck, 3, ["title", "text"], 'Eiche\t"zwei\nZeilen"\n=1+1\tf\n')
    assert deck.read_column("text")[2:] == ["c", "zwei\nZeilen", "f"]
    assert deck.read_column("title")[4] == "\t=1+1"
    assert paste(deck, 0, ["text"], "a\tb").json["problems"][0]["code"] == "list.paste_too_wide"


def test_the_grid_has_the_tables_columns_first(folder):
    columns = Deck(quiz(folder, "Frage,Antwort\nWer?,Ich\n")).read_grid()["columns"]
    assert [column["label"] for column in columns[:2]] == ["Frage", "Antwort"]


def test_a_new_column_is_printed_and_titles_and_margin_notes_stay(folder):
    deck = Deck(quiz(folder, "Unser Quiz\n\ntitle,text,,\nAxt,hackt,,prüfen\nSeil,hält\nZelt,steht\n"))
    deck.change("add_column", heading="Gewicht")
    assert deck.change("add_column", heading="gewicht ").json["problems"][0]["code"] == "list.heading_taken"
    paste(deck, 0, ["gewicht"], "950 g")
    lines = (folder / "cards.csv").read_text("utf-8-sig").splitlines()
    assert (lines[0], lines[3]) == ("Unser Quiz", "Axt,hackt,950 g,,prüfen")
    assert "950 g" in all_text(build(folder))


@pytest.mark.parametrize(
    ("cards", "heading", "cell"), [(CARDS, "colour", "#e2493b"), ("title,Farbe\nAxt,blau\n", "Farbe", "Rot")]
)
def test_cards_are_recoloured_in_the_tables_own_manner(folder, cards, heading, cell):
    deck = Deck(quiz(folder, cards))
    deck.change("recolour", 0, colour=next(value for value, label, _ in deck.read_grid()["colours"] if label == "Red"))
    assert deck.read_column(heading)[0] == cell and not messages(folder, level="warning")
    assert any(column["kind"] == "choice" for column in deck.read_grid()["columns"])


@pytest.mark.parametrize("cards", ["Fuchs\nDachs\n", "Fuchs;3\nDachs;4\n"])
def test_a_list_without_headings_gains_no_card_by_being_edited(folder, cards):
    deck = Deck(quiz(folder, cards))
    seen = deck.read_grid()["rows"][0]["seen"]
    deck.client.post(f"{deck.path}/records/cards/0", data=encode_edit(seen, "column_1", "Luchs"))
    deck.change("copy", 1)
    assert [row["name"] for row in deck.read_grid()["rows"]] == ["Luchs", "Dachs", "Dachs"]


def test_lodgings_are_deleted_together_and_a_copy_gets_its_own_name(tmp_path):
    deck = Deck(copy_of("haeuserspiel", tmp_path), "lodgings")
    deck.change("delete", 0, deck.read_column("name").index("Steinbruch"))
    deck.change("copy", 0)
    assert deck.read_column("name")[:2] == ["Hängematte", "Hängematte 2"]
    assert "Steinbruch" not in deck.read_column("name")
