"""Cutting, sorting and reprinting the tiles, and what the rules show of them."""

import pikepdf
from support import all_text, build, copy_of, page_texts, placed_faces, render

from generator.game.loading import load_game

DENSITY = 8


def test_only_the_cuts_are_lines(tmp_path):
    pdf = build(copy_of("loeschteich", tmp_path), "--only", "tiles")
    with pikepdf.open(pdf) as document:
        faces = placed_faces(document.pages[0])
    sheet = render(pdf, 0, DENSITY).convert("L")

    def measure_darkest(x, y):
        return min(sheet.getpixel((round(x * DENSITY) + step, round(y * DENSITY))) for step in (-1, 0, 1))

    for face in faces:
        assert all(measure_darkest(face.x, face.y + down) < 40 for down in range(1, 87))
        # Between two cells, just inside the tile, where no pipe and no picture reaches.
        assert all(measure_darkest(face.x + 29, face.y + down / 4) > 185 for down in range(3, 9))


def test_a_new_house_changes_its_own_tile_alone(tmp_path):
    def describe(game):
        (tiles,) = (part for part in load_game(game, with_rules=False).components if part.id == "tiles")
        return {piece.id: piece.front.values for piece in tiles.pieces}

    before = describe(game := copy_of("loeschteich", tmp_path))
    head, _, rest = (game / "tiles.toml").read_text("utf-8").partition('id = "t01"')
    (game / "tiles.toml").write_text(f'{head}id = "t01"{rest.replace(".", "house", 1)}', "utf-8")
    assert [name for name, values in describe(game).items() if values != before[name]] == ["t01"]


def test_each_tile_shows_its_set_and_a_single_set_has_no_mark(tmp_path):
    game = copy_of("loeschteich", tmp_path)
    pages = [
        text.partition("Löschteich ·")[0].split() for text in page_texts(build(game, "--only", "tiles", "--sets", 2))
    ]
    assert [(words.count("1"), words.count("2")) for words in pages] == [(9, 0), (9, 0), (6, 0), (0, 9), (0, 9), (0, 6)]
    assert "1" not in page_texts(build(game, "--only", "tiles"))[0].partition("Löschteich ·")[0].split()


def test_one_sided_help_cards_have_the_turn_and_page_1_no_number_of_players(tmp_path):
    text = all_text(build(copy_of("loeschteich", tmp_path), "--only", "guide,help", "--players", 14))
    assert text.count("Dein Zug") == text.count("Euer Rang") == 3 and "14 Personen" not in text


def test_the_rules_label_the_fittings_and_show_a_diagonal():
    figures = load_game("loeschteich").figures()
    assert [part["name"] for part in figures["fittings"].values["parts"]][:2] == ["Drehrad", "Holzbrücke"]
    after = figures["rescue"].values["panels"][1]
    ((across, down),) = after["crews"]
    assert any(abs(x - across) == abs(y - down) == 1 for x, y in after["ticks"])
