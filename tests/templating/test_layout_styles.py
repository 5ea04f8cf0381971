"""Whole-card pictures, bleed, opacity, colours that follow a column, hidden boxes, and hostile layouts."""

import io
import json
import random
import tomllib

import pytest
import tomlkit
from layout_support import DENSITY, apply, box, draw, open_side, with_layout
from list_support import card_pictures, codes, picture
from photo_support import pictures_in
from PIL import Image
from support import all_text, build, card_svg, line_of, problems, render, run, write

from generator.core.problems import GameError
from generator.editing.box_findings import find_box_findings
from generator.editing.designs import list_designs
from generator.game.loading import load_game
from generator.publishing.site.public_copy import load_copy, make_public_copy
from generator.templating.layouts.schema import Box, Layout, list_box_settings

NAME = box("text", (8, 36, 47, 12), column="Name", fill="white")
ONE = "Name\nFuchs\n"
RED, BLUE, CREAM = (255, 0, 0), (0, 0, 255), (255, 246, 224)


def frame(margin=0):
    """A blue poker card at 12 pixels a mm, whose outer 4 mm are red, with `margin` mm of bleed."""
    width, height, rim = 12 * (63 + 2 * margin), 12 * (88 + 2 * margin), 12 * (4 + margin)
    image = Image.new("RGB", (width, height), RED)
    image.paste(BLUE, (rim, rim, width - rim, height - rim))
    image.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def read_colours(root, *points):
    (card,) = draw(root, bleed=3, most=1)
    # Scaling a photo leaves its colours a little off.
    return [pytest.approx(card.getpixel((int((x + 3) * DENSITY), int((y + 3) * DENSITY))), abs=3) for x, y in points]


@pytest.mark.parametrize("margin", [0, 2])
def test_a_whole_card_picture_keeps_its_measures_and_fills_the_bleed(folder, margin):
    root = with_layout(folder, 'picture = "a.png"\n' + NAME, ONE, {"a.png": frame(margin)}, f"bleed = {margin}\n")
    inside, outside = [(2.5, 20), (5.5, 20), (30, 82.5), (30, 85.5)], [(-2.9, -2.9), (65.9, 20), (30, 90.9), (-0.1, 20)]
    assert read_colours(root, *inside, *outside) == [RED, BLUE, BLUE, *[RED] * 5]


@pytest.mark.parametrize(
    ("layout", "filled", "bare"),
    [
        (box("picture", (0, 0, 63, 30), picture="red.png"), [(-2.9, -2.9), (65.9, 29)], (-2, 31)),
        (box("picture", (0, 0, 40, 30), picture="red.png", corners=4), [(20, -2.9), (-2.9, 15)], (0.2, 0.2)),
        (box("shape", (20, 68, 20, 20), fill="#ff0000", corners=4), [(30, 90.9)], (18, 90)),
        (box("shape", (-39, 39, 88, 10), fill="#ff0000", turn=90), [(-2.9, -2.9), (5, 90.9)], (11, 90)),
        (box("shape", (0.03, 0, 62.95, 10), fill="#ff0000"), [(-2.9, 5), (65.9, 5)], (-2, 12)),
    ],
)
def test_a_box_at_the_cut_runs_on_into_the_bleed(folder, layout, filled, bare):
    root = with_layout(folder, layout + NAME, ONE, {"red.png": picture("red")})
    assert read_colours(root, *filled, bare) == [*[RED] * len(filled), CREAM]


@pytest.mark.parametrize("content", [{"type": "shape", "fill": "#ff0000"}, {"type": "picture", "picture": "red.png"}])
def test_a_disc_that_fills_a_round_card_has_bleed_all_round(folder, content):
    layout = 'shape = "circle"\n' + box(content["type"], (0, 0, 63, 88), shape="circle", **dict([*content.items()][1:]))
    root = with_layout(folder, layout + NAME, ONE, {"red.png": picture("red")}, 'shape = "circle"\n')
    assert read_colours(root, (-2.9, 44), (31.5, 90.9), (7.5, 11.5)) == [RED] * 3


def test_a_picture_with_words_and_faded_boxes_passes_a_shops_preflight(folder):
    art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88"><rect width="63" height="88" fill="#ff0"/><text x="3.5" y="7" font-size="4">Lager</text></svg>'
    layout = (
        'picture = "art.svg"\n'
        + box("picture", (0, 58, 63, 30), picture="a.png", opacity=0.5)
        + box("shape", (10, 10, 20, 20), fill="#0000ff", opacity=0.5, outline="ink", line=1.5)
        + box("picture", (40, 10, 15, 15), picture="icons/die", fit="whole", opacity=0.5)
    )
    root = with_layout(folder, layout + NAME, ONE, {"art.svg": art, "a.png": frame()})
    assert codes(root, "--profile", "shop") == []
    assert run("build", root, "-o", root.parent / "shop", "--profile", "shop").exit_code == 0
    (pdf,) = (root.parent / "shop").rglob("*cards*.pdf")
    assert all_text(pdf).count("Lager") == 1
    # Half blue over yellow is grey, where blue alone would be dark and yellow light.
    page = render(pdf, 0, 1).convert("L")
    assert all(80 < page.getpixel(point) < 170 for point in [(23, 23), (34, 75)])
    (card,) = card_pictures(build(root), 1)
    assert card.getpixel((20, 20)) == pytest.approx((128, 128, 128), abs=2)


def test_a_mirrored_photo_is_not_stored_for_each_edge_and_card(folder):
    root = with_layout(folder, 'picture = "a.png"\n' + NAME, "Name\nFuchs\nHase\n", {"a.png": frame()})
    assert run("build", root, "-o", root.parent / "shop", "--profile", "shop").exit_code == 0
    (pdf,) = (root.parent / "shop").rglob("*cards*.pdf")
    assert sum(image.width * image.height for image in pictures_in(pdf.read_bytes())) < 1.2 * 756 * 1056


def test_the_ink_saver_keeps_a_whole_card_picture_pale_and_its_text_black(folder):
    layout = 'picture = "a.png"\n' + box("text", (8, 30, 47, 20), column="Name", colour="white", size=40, bold=True)
    (card,) = card_pictures(build(with_layout(folder, layout, ONE, {"a.png": frame()}), "--ink", "saver"))
    assert min(ground := card.getpixel((90, 220))) > 127
    assert max(ground) - min(ground) < 3
    assert card.convert("L").crop((20, 90, 170, 150)).getextrema()[0] < 20


def test_a_colour_follows_a_column(folder):
    cards = "Name;{% Team %}\nA;#ff0000\nB;Wölfe\nC;wölfe\nD;Dorf\nE;\n".replace("{% Team %}", "Mein Team")
    root = with_layout(
        folder, 'fill = "{{ Mein Team }}"\n' + box("shape", (5, 5, 9, 9), fill="light {{Mein Team}}") + NAME, cards
    )
    faces = draw(root, most=5)
    named, wolf, other_wolf, village, empty = (face.getpixel((60, 150)) for face in faces)
    assert (named, wolf, empty) == (RED, other_wolf, (0x3A, 0x85, 0x45))
    assert len({named, wolf, village}) == 3
    assert faces[0].getpixel((20, 20)) == (255, 204, 204)
    assert codes(root) == []


@pytest.mark.parametrize(
    "setting", ['fill = "on {{ Atr }}"', 'when = "Atr"', 'inside = "Atr"', 'column = "Atr"', "opacity = 2", "line = -1"]
)
def test_an_error_has_the_line_of_its_setting(folder, setting):
    content = {} if "column" in setting else {"words": "Hallo"}
    root = with_layout(folder, NAME + box("text", (5, 5, 50, 9), **content) + f"\n\n{setting}\n")
    (error,) = problems(root)
    assert (error["file"], error["line"]) == ("look.toml", line_of(root / "look.toml", setting))


def test_a_missing_picture_and_a_box_off_the_card_have_their_lines(folder):
    root = with_layout(folder, 'picture = "canva.png"\n' + NAME + box("shape", (63, 0, 9, 9), fill="red"), ONE)
    found = [
        (own["code"], own["file"], own["line"]) for level in ("error", "warning") for own in problems(root, level=level)
    ]
    assert found == [
        ("missing.picture", "look.toml", 2),
        ("layout.off_card", "look.toml", line_of(root / "look.toml", "[63, 0")),
    ]


def test_the_json_schema_has_the_new_settings():
    schema = json.loads(run("schema", "--layout").stdout)
    assert {"opacity", "line", "locked", "hidden"} <= schema["$defs"]["Box"]["properties"].keys()
    assert "picture" in schema["properties"]


def test_a_public_copy_prints_the_same_and_holds_nothing_of_a_hidden_box(folder, tmp_path):
    layout = (
        'picture = "a.png"\noriginal = "Geheimvorlage.png"\n'
        + box("text", (5, 5, 50, 40), name="holder", words="Geheimwort", corners=9, hidden=True)
        + box("picture", (5, 5, 50, 20), picture="icon.svg", inside="holder")
        + box("text", (5, 60, 50, 9), column="Geheimnummer", fill="{{ Geheimfarbe }}", hidden=True)
        + box("picture", (5, 70, 9, 9), column="Geheimfoto", hidden=True)
        + box("picture", (5, 70, 9, 9), picture="Geheim2.png", hidden=True)
        + NAME.replace("white", "light {{ Art }}")
    )
    files = {
        "a.png": frame(),
        "icon.svg": card_svg('<rect width="63" height="88"/>'),
        "Geheim1.png": picture("red"),
        "Geheim2.png": picture("red"),
    }
    root = with_layout(
        folder, layout, "Name;Art;Geheimnummer;Geheimfarbe;Geheimfoto\nFuchs;Jäger;Geheim3;rot;Geheim1.png\n", files
    )
    copy = make_public_copy(game := load_game(root))
    assert sorted(copy) == ["a.png", "cards.csv", "game.toml", "icon.svg", "look.toml"]
    assert not any(b"Geheim" in file.content for file in copy.values())
    published = load_copy(game, copy, tmp_path / "site")
    assert (list(published.findings), draw(published.source, bleed=3)) == ([], draw(root, bleed=3))


def test_a_public_copy_keeps_the_heading_that_a_layout_names(folder, tmp_path):
    root = with_layout(
        folder,
        NAME.replace("Name", "Wesen"),
        "Wesen;Heimat\nFuchs;Wald\nHase;Feld\n",
        settings='columns = { title = "Wesen" }\n',
    )
    published = load_copy(game := load_game(root), make_public_copy(game), tmp_path / "site")
    assert (list(published.findings), draw(published.source)) == ([], draw(root))


HOSTILE = [
    "{{ 7 * 191 }}",
    "{% raw %}",
    "{# x",
    '"/><script>a</script>',
    "]]>&amp;",
    "{{ press }}",
    "\u202e\x07",
    "../../x",
    " ",
]


@pytest.mark.parametrize("text", HOSTILE[:5])
def test_headings_and_words_stay_text(folder, text):
    heading = text.replace("{", "(").replace("}", ")")
    boxes = [{"type": "text", "place": [4, 4, 55, 30], "name": text, "column": text, "font": text, "when": text},
             {"type": "text", "place": [4, 40, 55, 30], "words": "Wort " + text.replace("{{", "{ {"), "outline": f"{{{{ {heading} }}}}"}]  # fmt: skip
    cells = [text, heading + " "][: 1 + (heading != text)]
    table = ";".join('"' + cell.replace('"', '""') + '"' for cell in ("Name", *cells))
    root = with_layout(folder, "", f"{table}\n{table.replace('Name', 'Fuchs')}\n")
    write(root, {"look.toml": tomlkit.dumps({"size": [63, 88], "box": boxes})})
    printed = all_text(build(root))
    assert text in printed
    assert "1337" not in printed


_COLOURS = [
    "red",
    "none",
    "card",
    "on game",
    "light {{ Art }}",
    "{{ title }}",
    "cmyk(0, 50, 100, 0)",
    "#0008",
    "{{ press.title }}",
]
_LENGTHS = [0, 1e-9, 0.05, 1, 3, 20, 44, 63, 88, 500, -5]
_VALUES = {
    **dict.fromkeys(("fill", "outline", "colour", "stripes"), _COLOURS),
    **dict.fromkeys(("corners", "line", "padding"), _LENGTHS[:-1]),
    **dict.fromkeys(("name", "inside"), ("a", "a", "b", "")),
    **dict.fromkeys(("locked", "hidden", "bold", "italic"), (True, False)),
    "turn": [0, 90, -180, 33.3, 360],
    "opacity": [0, 1e-9, 0.5, 1],
    "size": [1, 9, 500],
    "shape": ["rectangle", "circle", "hexagon"],
    "pattern": ["dots", "rays", "bunting"],
    "when": ["Art", "not image", ["Art = Jäger", "Name != x"], "press.logo"],
    "fit": ["auto", "fill", "whole"],
    "labels": ["headings", "none", "mixed"],
}
_CONTENTS = {
    "text": [{"column": "Name"}, {"columns": ["Name", "Art", "text"]}, {"words": "Nr. {{ press.number }} {die} 🦊"}],
    "picture": [{"column": "Bild"}, {"picture": "a.png"}, {"picture": "symbols/star"}, {"picture": "{{ Name }}"}],
    "figures": [{}, {"columns": ["Art", "answer"]}, {"columns": "answer"}],
}


def make_random_layout(chance):
    """Most are valid. In every third, one value is of the wrong kind, or hostile."""
    boxes = []
    for _ in range(chance.randrange(5)):
        kind = chance.choice(["text", "picture", "figures", "symbol", "shape"])
        place = [*chance.choices(_LENGTHS, k=2), *chance.choices(_LENGTHS[1:-1], k=2)]
        names = chance.sample(sorted(list_box_settings(kind) & _VALUES.keys()), chance.randrange(6))
        boxes.append(
            {
                "type": kind,
                "place": place,
                **chance.choice(_CONTENTS.get(kind, [{}])),
                **{name: chance.choice(_VALUES[name]) for name in names},
            }
        )
    layout = {"size": chance.choice(["poker", [5, 5], [300, 20]]), "shape": chance.choice(_VALUES["shape"])}
    layout |= chance.choice([{}, {"picture": "a.png"}, {"picture": "{{ Bild }}"}, {"fill": chance.choice(_COLOURS)}])
    if chance.random() < 1 / 3:
        table = chance.choice([layout, *boxes])
        name = chance.choice(list((Layout if table is layout else Box).model_fields))
        table[name] = chance.choice([*HOSTILE, [], [[1]], {"a": 1}, float("nan"), float("inf"), 2**62, True, "x" * 999])
    return tomlkit.dumps({"box": boxes} | layout)


def try_random_layouts(folder, seeds):
    """Returns how many of them could be printed."""
    root = with_layout(folder, "", "Name;Art;Bild\nFuchs;Jäger;a.png\nHase;;\n", {"a.png": picture("red", (40, 40))})
    printed = 0
    for seed in seeds:
        write(root, {"look.toml": (text := make_random_layout(random.Random(seed)))})
        game = load_game(root)
        side = list_designs(game)["cards"].sides["front"]
        for found in game.findings:
            assert found.place.file == "cards.csv" or found.place.line, (seed, found)
        is_sound = all(found.level != "error" for found in find_box_findings(game, side))
        printed += (result := run("check", root)).exit_code == 0
        assert is_sound or result.exit_code == 1, seed
        try:
            apply(side.save(side.read_layout()))
        except GameError:
            assert game.findings.error_count, seed
        else:
            assert len(tomllib.loads(open_side(root).read_layout()).get("box", [])) == len(tomllib.loads(text)["box"])
    return printed


def test_any_layout_is_printed_or_refused_with_its_line(folder):
    assert try_random_layouts(folder, range(30)) >= 3


def test_a_box_inside_a_turned_box_is_cut_off_by_the_turned_outline(folder):
    holder = box("shape", (11.5, 39, 40, 10), name="bar", turn=90)
    root = with_layout(folder, holder + box("shape", (2, 2, 59, 84), fill="#ff0000", inside="bar") + NAME, ONE)
    assert read_colours(root, (31.5, 27), (31.5, 61), (14, 30)) == [RED, RED, CREAM]


def test_a_square_token_tells_that_it_has_no_room_for_a_text(folder):
    settings = 'format = 1\ntitle = "T"\n[[token]]\nid = "t"\nsource = "t.csv"\n'
    write(folder, {"game.toml": settings, "t.csv": "title,text\nAxt,scharf\n"})
    assert codes(folder) == ["column.unprinted"]
    write(folder, {"game.toml": settings + 'shape = "circle"\n'})
    assert codes(folder) == [] and "scharf" in all_text(build(folder))
