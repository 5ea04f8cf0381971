"""A game that is made of an own list says and shows only what is true of that list."""

import io
import re

import pytest
from PIL import Image
from support import all_text, build, run, run_json, write

from generator.core import builtin
from generator.game.list_cards import choose_title_size
from generator.game.loading import load_game

NAMES = ["Eltz", "Katz", "Maus", "Stahleck", "Cochem", "Thurant", "Landshut", "Arras"]


def start_game(tmp_path, kind, lines, files=None):
    write(tmp_path, {"in/liste.csv": "\n".join(lines), **(files or {})})
    run("new", tmp_path / "game", "--from", kind, "--source", tmp_path / "in/liste.csv")
    return tmp_path / "game"


def read_rules(game):
    return all_text(build(game, "--only", "rules"))


@pytest.mark.parametrize("kind", ["pairs", "quartet", "bingo", "match"])
def test_the_cover_for_an_own_list_shows_nothing_of_the_sample(tmp_path, kind):
    game = start_game(tmp_path, kind, ["Wort", *(f"Ding {at}" for at in range(16))])
    link = load_game(game).settings.look.cover
    cover = (builtin.TEMPLATES / "art" / f"{link}.svg").read_text(encoding="utf-8")
    assert set(re.findall(r'href="\.\./(\w+)/', cover)) == {"parts", "camp", "symbols"}


def test_the_rules_of_a_match_show_two_of_its_own_cards(tmp_path):
    game = start_game(tmp_path, "match", ["Wort", *(f"Ding{letter}" for letter in "abcdefghijklm")])
    shown = re.findall("Ding[a-m]", read_rules(game))
    cards = [set(card) for card in run_json("check", game)["match"]["cards"]]
    assert len(shown) == 8
    assert set(shown[:4]) in cards
    assert set(shown[4:]) in cards
    assert shown[0] == shown[4]


def test_long_words_in_the_picture_of_a_match_stay_legible_in_a_booklet(tmp_path):
    game = start_game(tmp_path, "match", ["Wort", *(f"Stammesversammlungsprotokoll {at}" for at in range(57))])
    assert run_json("check", game, "--booklet")["problems"] == []
    assert "nur einige" in read_rules(game)


@pytest.mark.parametrize(
    ("last", "has_ranges", "has_gaps"), [("8", False, False), ("8–9", True, False), ("-", False, True)]
)
def test_a_quartet_explains_ranges_and_gaps_only_if_it_has_any(tmp_path, last, has_ranges, has_gaps):
    rows = [f"{name};{9 - at};{at + 1 if at < 7 else last}" for at, name in enumerate(NAMES)]
    rules = read_rules(start_game(tmp_path, "quartet", ["Burg;Türme;Tore", *rows]))
    assert ("zweite Zahl" in rules, "keine Zahl" in rules) == (has_ranges, has_gaps)


def test_a_field_on_which_a_task_is_drawn_says_so(tmp_path):
    game = start_game(tmp_path, "track", ["Feld;Titel;Wirkung", "3;Eltz;", "7;Katz;", "9;Maus;vor auf 20"])
    board = all_text(build(game, "--only", "board", "--paper", "420x594"))
    assert board.count("Zieh eine Aufgabe") == 2
    assert "kletterst" in (rules := read_rules(game))
    assert "saust" not in rules


@pytest.mark.parametrize(("title", "width"), [("Zelt", 44), ("", 63)])
def test_a_bingo_photo_without_a_name_gets_a_card_large_enough_to_show(tmp_path, title, width):
    Image.new("RGB", (900, 900), "teal").save(photo := io.BytesIO(), "PNG")
    lines = ["Titel;Bild", f"{title};IMG_1234.png", *(f"{name};" for name in NAMES)]
    game = start_game(tmp_path, "bingo", lines, {"in/IMG_1234.png": photo.getvalue()})
    assert int(next(own for own in load_game(game).components if own.id == "calls").size.width) == width


def test_only_a_list_of_mostly_long_words_gets_smaller_type():
    long = "Zeltplatzverwaltungsgebäude"
    assert choose_title_size([*NAMES, long], 44, 15, 22) == choose_title_size([], 44, 15, 22) == 22
    assert choose_title_size([long, long, "Ei"], 44, 15, 22) == 15


def test_page_1_speaks_of_cut_marks_only_where_there_are_some(tmp_path):
    text = all_text(build(start_game(tmp_path, "match", ["Wort", *NAMES[:7]])))
    assert "feinen Linie" in text and "Schnittmarken" not in text
