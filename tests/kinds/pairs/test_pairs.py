"""Games of pairs: how a list becomes cards, and that every card has exactly one partner."""

import itertools
import random
from collections import Counter

import pikepdf
import pytest
from card_list_support import list_card_texts, list_codes, make_game, make_photo
from support import all_text, build, copy_of, placed_faces, problems, run_json

from generator.game.loading import load_game
from generator.kinds.pairs.proof import Shown, find_clashes

PHOTOS = {"a.png": make_photo(1), "b.png": make_photo(2), "c.png": make_photo(3), "copy.png": make_photo(1)}


def pairs_game(tmp_path, table, settings="", files=None):
    return make_game(tmp_path, "pairs", table, settings, PHOTOS | (files or {}))


def list_pairs(game):
    return run_json("check", game)["pairs"]["cards"]


def test_the_proof_agrees_with_comparing_every_two_cards():
    chance, verdicts = random.Random(1), Counter()
    for _ in range(1500):
        cards = [
            Shown(at // 2, chance.choice(["", *"abcdefgh"]), chance.choice(["", "", *"123456"])) for at in range(6)
        ]
        confused = {
            second
            for (_, one), (second, two) in itertools.combinations(enumerate(cards), 2)
            if one.pair != two.pair
            and (
                (one.picture and one.picture == two.picture)
                or (one.words and one.words == two.words and not (one.picture and two.picture))
            )
        }
        assert {clash.card for clash in find_clashes(cards) if clash.reason != "caption"} == confused
        verdicts[bool(confused)] += 1
    assert min(verdicts[True], verdicts[False]) > 100


def test_the_starter_prints_the_pairs_that_were_proven_and_one_back(tmp_path):
    game = copy_of("pairs", tmp_path)
    pairs = list_pairs(game)
    pdf = build(game, "--only", "cards", "--sides", "duplex")
    assert len(pairs) == 12
    assert ["Luchs", "Runde Pfote ohne Krallen"] in pairs
    assert sorted(list_card_texts(pdf, pages=[0, 2])) == sorted(name for pair in pairs for name in pair)
    with pikepdf.open(pdf) as document:
        backs = [face.form for page in document.pages[1::2] for face in placed_faces(page)]
    assert len(backs) == 24
    assert len(set(backs)) == 1


@pytest.mark.parametrize("options", [("--lang", "en", "--ink", "saver"), ("--profile", "shop", "--box", "--booklet")])
def test_the_starter_has_no_warning(options):
    assert run_json("check", "pairs", *options)["problems"] == []


def test_at_home_the_backs_are_printed_unasked(tmp_path):
    with pikepdf.open(build(pairs_game(tmp_path, "Wort\nZelt\nAxt\n"), "--only", "cards")) as document:
        assert sorted(Counter(face.form for face in placed_faces(document.pages[0])).values()) == [2, 2, 4]


@pytest.mark.parametrize(
    ("table", "pairs"),
    [
        ("Wort\nZelt\nAxt\n", [["Zelt", "Zelt"], ["Axt", "Axt"]]),
        ("Name;Foto\nLena;a.png\nTom;b.png\n", [["Lena", "Lena"], ["Tom", "Tom"]]),
        ("Land;Hauptstadt\nPolen;Warschau\nItalien;Rom\n", [["Polen", "Warschau"], ["Italien", "Rom"]]),
        ("Deutsch;Englisch\nHand;hand\nZelt;tent\n", [["Hand", "hand"], ["Zelt", "tent"]]),
        ("Nr.;Frage;Antwort\n1;2 - 1?;1\n2;21?;21\n", [["2 - 1?", "1"], ["21?", "21"]]),
        ("Ereignis;Jahr\nErstes Lager;1907\nJamboree;1920\n", [["Erstes Lager", "1907"], ["Jamboree", "1920"]]),
        ("Wort;Gegenteil;Notiz\nwarm;kalt;leicht\nnass;trocken;schwer\n", [["warm", "kalt"], ["nass", "trocken"]]),
        ("Vorderseite;Rückseite\na.png;b.png\nc.png;gear/axe\n", [["a", "b"], ["c", "axe"]]),
        ("Tier;Gruppe;Kilo;Jahre\nReh;Wald;25;12\nFuchs;Wald;7;10\n", [["Reh", "Reh"], ["Fuchs", "Fuchs"]]),
    ],
)
def test_the_list_decides_what_a_pair_is(tmp_path, table, pairs):
    game = pairs_game(tmp_path, table)
    assert list_pairs(game) == pairs
    assert problems(game) == []


def test_a_picture_and_its_word_are_on_separate_cards(tmp_path):
    game = pairs_game(tmp_path, "Name;Foto\nLena;a.png\nTom;b.png\n", 'pairing = "word"')
    assert list_card_texts(build(game, "--only", "cards", "--sides", "duplex"), pages=[0]) == ["", "Lena", "", "Tom"]


@pytest.mark.parametrize(
    ("table", "settings", "code"),
    [
        ("Wort\nZelt\nzelt \n", "", "pairs.same.words"),
        ("Wort\nErste Hilfe\n**Erste-Hilfe**\n", "", "pairs.same.words"),
        ("Frage;Antwort\nWer bellt?;Hund\nWer wedelt?;HUND\n", "", "pairs.same.words"),
        ("Deutsch;Englisch\nGift;poison\nGeschenk;gift\n", "", "pairs.same.words"),
        ("Name;Foto\nLena;a.png\nTom;copy.png\n", "", "pairs.same.picture"),
        ("Name;Foto\nLena;a.png\nLena;b.png\n", 'pairing = "word"', "pairs.same.words"),
        ("Name;Foto\nLena;a.png\nTom;\n", 'pairing = "word"', "pairs.blank.picture"),
        ("Name;Foto\nLena;a.png\nIMG_1234;b.png\n", 'pairing = "word"', "pairs.blank.word"),
        ("Frage;Antwort\nWer bellt?;Hund\nWer miaut?;\n", "", "pairs.blank.partner"),
    ],
)
def test_a_card_without_exactly_one_partner_is_an_error_at_its_row(tmp_path, table, settings, code):
    assert [(own["code"], own["line"]) for own in problems(pairs_game(tmp_path, table, settings))] == [(code, 3)]


@pytest.mark.parametrize(
    ("table", "settings", "code"),
    [
        ("Wort\nZelt\n", "", "pairs.too_few"),
        ("Wort\nZelt\nAxt\n", 'pairing = "partner"', "pairs.no_partners"),
        ("Wort\nZelt\nAxt\n", 'pairing = "word"', "pairs.no_words_or_pictures"),
    ],
)
def test_a_list_that_does_not_fit_is_told_why(tmp_path, table, settings, code):
    assert list_codes(pairs_game(tmp_path, table, settings)) == [code]


def test_partners_that_the_chosen_pairing_leaves_out_are_no_warning_and_are_not_published(tmp_path):
    game = load_game(pairs_game(tmp_path, "Frage;Antwort\nWer bellt?;Hund\nWer miaut?;Katze\n", 'pairing = "same"'))
    assert list(game.findings) == []
    assert ["antwort" in columns for _, columns, _ in game.sources.rows] == [False, False]


def test_two_parts_of_one_photo_are_two_pictures_and_one_name_for_two_photos_is_a_warning(tmp_path):
    table = "Name;image;image_focus;image_zoom\nLena;a.png;links;120%\nLena;a.png;rechts;120%\n"
    game = pairs_game(tmp_path, table)
    assert problems(game) == []
    assert "pairs.same.caption" in list_codes(game, level="warning")


def test_a_cameras_name_for_a_photo_is_not_printed(tmp_path):
    game = pairs_game(tmp_path, "Name;Foto\nIMG_1234;a.png\nDSC01234.JPG;b.png\nLena;c.png\n")
    text = all_text(build(game))
    assert "Lena" in text
    assert "1234" not in text


def layout_of(box):
    return f'size = [60, 60]\n[[box]]\ntype = "text"\nplace = [5, 5, 50, 50]\n{box}\n'


@pytest.mark.parametrize("box", ['words = "Nr. {{ press.number }}"', 'column = "Wort"', 'words = "{{ press.copy }}"'])
def test_a_back_that_tells_cards_apart_is_an_error(tmp_path, box):
    game = pairs_game(tmp_path, "Wort\nZelt\nAxt\n", 'back = "back.toml"', {"back.toml": layout_of(box)})
    assert list_codes(game) == ["list.telling_back"]


def test_a_back_in_the_cards_colour_is_the_same_for_all_categories(tmp_path):
    files = {"back.toml": 'size = [60, 60]\nfill = "card"\n'}
    game = pairs_game(tmp_path, "Wort;Kategorie\nZelt;Lager\nAxt;Wald\n", 'back = "back.toml"', files)
    assert len({repr(piece.back) for piece in load_game(game).components[0].pieces}) == 1


def test_the_proof_judges_what_an_own_look_prints(tmp_path):
    table, files = "Name;Foto\nLena;a.png\nLena;b.png\n", {"look.toml": layout_of('column = "title"')}
    assert list_codes(pairs_game(tmp_path, table, 'template = "look.toml"', files)) == ["pairs.same.words"]


def test_a_translation_that_makes_two_words_one_is_an_error(tmp_path):
    texts = "original;translation\nSchnecke;snail\nWeinbergschnecke;Snail\nSpiel;Game\n"
    game = pairs_game(tmp_path, "Wort\nSchnecke\nWeinbergschnecke\n", files={"translations/en/texts.csv": texts})
    assert list_codes(game) == []
    assert list_codes(game, "--lang", "en") == ["pairs.same.words"]
