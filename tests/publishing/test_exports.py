import io
import json
import re

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageStat
from support import QUIZ, card_svg, first_card, quiz, run

from generator.writers import raster


def export(game, form, output, *options):
    assert run("export", game, "--format", form, "-o", output, *options).exit_code == 0
    return next(output.glob(f"*-{form}"))


def difference(one, other):
    """The mean difference out of 255, at a coarser size so that antialiasing counts little."""
    size = (one.width // 3, one.height // 3)
    return max(
        ImageStat.Stat(ImageChops.difference(one.convert("RGB").resize(size), other.convert("RGB").resize(size))).mean
    )


@pytest.mark.parametrize(
    ("game", "component", "card"), [("haeuserspiel", "lodgings", "steinbruch"), ("loeschteich", "tiles", "t15")]
)
@pytest.mark.parametrize("rasteriser", ["cairosvg", "resvg"])
def test_png_svg_and_pdf_show_the_same_card(tmp_path, monkeypatch, game, component, card, rasteriser):
    if rasteriser == "resvg":
        monkeypatch.setattr(raster, "load_cairosvg", lambda: None)
    elif not raster.load_cairosvg():
        pytest.skip("libcairo is not installed")
    png = Image.open(export(game, "png", tmp_path, "--only", card, "--dpi", 254) / component / f"{card}.png")
    svg = (export(game, "svg", tmp_path, "--only", card) / component / f"{card}.svg").read_text()
    assert run("build", game, "--only", card, "-o", tmp_path).exit_code == 0
    from_pdf = first_card(tmp_path / f"{game}-only-{card}.pdf", 10)
    from_svg = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=svg, dpi=254, skip_system_fonts=True)))
    assert png.size == from_pdf.size == from_svg.size
    # A home print draws the tiles' cuts over their edges.
    inner = (3, 3, png.width - 3, png.height - 3)
    png, from_pdf, from_svg = (image.crop(inner) for image in (png, from_pdf, from_svg))
    assert difference(png, from_pdf) < 3
    assert difference(from_svg, from_pdf) < 3
    assert "<text" not in svg
    assert all(link.startswith("#") for link in re.findall(r'href="([^"]*)', svg))


def test_png_with_bleed_has_the_size_that_card_shops_ask_for(folder, tmp_path):
    settings = QUIZ.replace('"poker"', "[63.5, 88.9]")
    png = export(quiz(folder, settings=settings), "png", tmp_path, "--bleed", 3.175) / "cards/cards-1.png"
    assert Image.open(png).size == (825, 1125)


def test_an_id_cannot_choose_where_a_file_goes(folder, tmp_path):
    exported = export(quiz(folder, "id,title\n../../x,A\nCON,B\n"), "svg", tmp_path)
    assert sorted(path.name for path in exported.rglob("*.svg")) == ["con_.svg", "x.svg"]


def test_tabletop_sheets_and_saved_object(folder, tmp_path):
    cards = "shade,count\n" + "".join(f"{number},{1 + (number == 0)}\n" for number in range(72))
    face = '<rect width="63" height="88" fill="rgb({{ shade }},0,0)"/>'
    exported = export(
        quiz(folder, cards, face, QUIZ + 'back = "plain-back"\n'),
        "tts",
        tmp_path,
        "--base-url",
        "https://example.org/q/",
    )
    (deck,) = json.loads((exported / "game.json").read_text("utf-8"))["ObjectStates"]
    assert deck["Name"] == "DeckCustom"
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]] == [100, *range(100, 170), 200, 201]
    for key, sheet in deck["CustomDeck"].items():
        assert (sheet["BackIsHidden"], sheet["UniqueBack"]) == (True, False)
        assert (exported / sheet["BackURL"].removeprefix("https://example.org/q/")).is_file()
        image = Image.open(exported / sheet["FaceURL"].removeprefix("https://example.org/q/"))
        assert (image.mode, max(image.size) <= 4096, sheet["NumWidth"] <= 10, sheet["NumHeight"] <= 7) == (
            "RGB",
            True,
            True,
            True,
        )
        for slot in (card % 100 for card in deck["DeckIDs"] if card // 100 == int(key)):
            row, column = divmod(slot, sheet["NumWidth"])
            corner = column * image.width // sheet["NumWidth"] + 1, row * image.height // sheet["NumHeight"] + 1
            assert image.getpixel(corner) == (slot + 70 * (int(key) - 1), 0, 0)


def test_a_tabletop_deck_lies_face_down_beside_a_board_that_is_a_tile(folder, tmp_path):
    settings = QUIZ + '[[board]]\ntemplate = "board.svg"\nsize = [63, 88]\n'
    files = {"board.svg": card_svg('<rect y="44" width="63" height="44" fill="#00f"/>')}
    exported = export(quiz(folder, "title,count\nHolz,2\n", settings=settings, files=files), "tts", tmp_path)
    board, deck = json.loads((exported / "game.json").read_text("utf-8"))["ObjectStates"]
    assert [(one["Name"], one["Transform"]["rotZ"]) for one in (board, deck)] == [
        ("Custom_Tile", 0),
        ("DeckCustom", 180),
    ]
    assert board["Transform"]["scaleX"] / board["Transform"]["scaleZ"] == pytest.approx(63 / 88, abs=0.01)
    image = Image.open(exported / board["CustomImage"]["ImageURL"].rpartition("/")[2])
    assert (image.width, image.getpixel((image.width - 2, image.height - 2))) == (image.height, (0, 0, 255))


def test_each_kind_of_note_has_its_own_tabletop_stack(tmp_path):
    run("export", "haeuserspiel", "--format", "tts", "--only", "notes", "-o", tmp_path)
    (saved,) = tmp_path.glob("*/*.json")
    stacks = json.loads(saved.read_text("utf-8"))["ObjectStates"]
    assert {len(set(stack["DeckIDs"])) for stack in stacks} == {1}
    assert sum(len(stack["DeckIDs"]) for stack in stacks) == 180
    assert len({(stack["Transform"]["posX"], stack["Transform"]["posZ"]) for stack in stacks}) == len(stacks)


@pytest.mark.parametrize(("shape", "tile_type"), [("rectangle", 0), ("hexagon", 1), ("circle", 2)])
def test_tabletop_tokens_are_tiles_of_their_shape(folder, tmp_path, shape, tile_type):
    settings = QUIZ.replace("[[deck]]", "[[token]]").replace('"poker"', f'[52, 45]\nshape = "{shape}"')
    exported = export(
        quiz(folder, "title,count\nHolz,2\n", settings=settings.replace("text-card", "token")), "tts", tmp_path
    )
    tokens = json.loads((exported / "game.json").read_text("utf-8"))["ObjectStates"]
    assert [(one["Name"], one["CustomImage"]["CustomTile"]["Type"]) for one in tokens] == [
        ("Custom_Tile", tile_type)
    ] * 2
