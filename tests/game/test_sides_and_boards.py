"""What card makers expect: pictures as backs, a look for each row, numbers, sizes, and boards with data."""

import pytest
from list_support import auto_deck, card_texts, codes, middle_colours, picture
from support import QUIZ, all_text, build, card_svg, messages, quiz, write

import generator

RED, GREEN, BLUE = (255, 0, 0), (0, 128, 0), (0, 0, 255)
ART = {f"{colour}.png": picture(colour, (750, 1050)) for colour in ("red", "green", "blue")}
PICTURES = QUIZ.replace("text-card", "picture-card")


def line(words):
    return f'<text x="8" y="20">{words}</text>'


def test_a_picture_as_the_back_prints_by_default(folder):
    game = quiz(folder, "image\nred.png\n", settings=PICTURES + 'back = "blue.png"\n', files=ART)
    assert middle_colours(build(game)) == [RED, BLUE]


@pytest.mark.parametrize(("heading", "setting"), [("Rückseite", ""), ("Hinten", 'back = "{{ Hinten }}"\n')])
def test_each_row_has_its_own_back(folder, heading, setting):
    cards = f"Bild;{heading}\nred.png;blue.png\nred.png;green.png\n"
    game = quiz(folder, cards, settings=PICTURES + setting, files=ART)
    assert sorted(middle_colours(build(game))) == [BLUE, GREEN, RED, RED]


def test_each_row_has_its_own_template_and_a_missing_one_names_its_cell(folder):
    files = {f"{name}.svg": card_svg(line(name + " {{ title }}")) for name in "ab"}
    game = quiz(folder, "title;template\nEins;a.svg\nZwei;b\nDrei;\n", files=files)
    assert card_texts(build(game)) == ["aEins", "bZwei", "Drei"]
    quiz(folder, "title;template\nEins;a.svg\nZwei;b\nDrei;c.svg\n")
    with pytest.raises(generator.GameError) as refusal:
        generator.build(generator.load(game), folder.parent)
    assert [(own.file, own.line) for own in refusal.value.problems] == [("cards.csv", 4)]


def test_an_unknown_template_is_offered_those_meant_for_users(folder):
    message = messages(quiz(folder, settings=QUIZ.replace("text-card", "xyz")))
    assert "auto" in message and "order-sheet" not in message


def test_cards_and_copies_are_numbered(folder):
    template = line("{{ title }}{{ press.number }}/{{ press.total }}.{{ press.copy }}")
    game = quiz(folder, "title;count\nA;2\nB;0\nC;1\n", template)
    assert card_texts(build(game)) == ["A1/2.1", "A1/2.2", "C2/2.1"]


def test_a_shuffle_differs_by_copy_and_is_the_same_in_each_build(folder):
    game = quiz(folder, "title;count\nA;4\n", line('{{ title }}{{ range(10) | shuffle | join("") }}'))
    cards = card_texts(build(game))
    assert len(set(cards)) == 4 and all(sorted(card) == list("0123456789A") for card in cards)
    assert card_texts(build(game)) == cards


@pytest.mark.parametrize(
    ("size", "shape", "meant"),
    [
        ('"A6"', "rectangle", (105, 148)),
        ('"DIN A7 quer"', "rectangle", (105, 74)),
        ('"3 cm"', "rectangle", (30, 30)),
        ('"4,5 x 6 cm"', "rectangle", (45, 60)),
        ("40", "circle", (40, 40)),
        ('"Ø 4 cm"', "circle", (40, 40)),
        ("52", "hexagon", (52, 60.04)),
    ],
)
def test_sizes_as_people_write_them(folder, size, shape, meant):
    game = quiz(folder, settings=QUIZ.replace('"poker"', size) + f'shape = "{shape}"\n')
    assert generator.load(game).parts[0].size == pytest.approx(meant, abs=0.01)


def test_a_stretched_hexagon_is_named(folder):
    assert codes(auto_deck(folder, "Name\nWald\n", 'shape = "hexagon"\n')) == ["size.stretched_hexagon"]


def board_game(folder, settings, files):
    return write(
        folder, {"game.toml": f'format = 1\ntitle = "Plan"\n[[board]]\nsize = [126, 176]\n{settings}', **files}
    )


def test_a_board_is_a_picture_with_copies_and_a_back(folder):
    art = {f"{colour}.png": picture(colour, (1500, 2100)) for colour in ("red", "blue")}
    game = board_game(folder, 'template = "red.png"\nback = "blue.png"\ncount = 2\n', art)
    assert sorted(middle_colours(build(game))) == [BLUE, BLUE, RED, RED]


def test_a_board_takes_a_table_and_names_the_column_that_it_leaves_out(folder):
    template = card_svg(line("{% for row in press.rows %}{{ row.feld }}={{ row.ort }} {% endfor %}"))
    files = {"plan.svg": template, "felder.csv": "Feld;Ort;Höhe\n1;See;3\n2;<Wald>;4\n"}
    game = board_game(folder, 'template = "plan.svg"\nsource = "felder.csv"\n', files)
    assert "1=See 2=<Wald>" in all_text(build(game))
    assert codes(game) == ["column.unprinted_on_board"] and '"Höhe"' in messages(game, level="warning")


def test_a_long_wrong_value_is_quoted_in_part(folder):
    assert len(messages(quiz(folder, settings=QUIZ.replace('"poker"', str([63] * 5000))))) < 400
