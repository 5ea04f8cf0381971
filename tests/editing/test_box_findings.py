"""The designer's checks, box by box over a whole deck."""

from layout_support import box, with_layout
from list_support import picture

from generator.editing.box_findings import find_box_findings, find_longest_card
from generator.editing.designs import list_designs
from generator.game.loading import load_game

CARDS = f"Name;Text;Foto\nFuchs;Schlau.;big.png\nHase;{'Er läuft weit. ' * 60};small.png\nDachs;Brummig.;lost.png\n"
PHOTOS = {"big.png": picture("white"), "small.png": picture("black", (60, 60))}
BOXES = [
    box("picture", (5, 5, 53, 40), column="Foto"),
    box("text", (8, 20, 47, 10), column="Name"),
    box("text", (5, 50, 53, 15), column="Text"),
    box("text", (0, 80, 30, 4), words="Am Rand", align="left", size=8),
    box("text", (30, 70, 28, 4), words="Winzig", size=4),
    box("shape", (70, 0, 9, 9), fill="red"),
    box("text", (0, 0, 2, 2), column="Text", hidden=True),
]


def check(game, text=None):
    found = find_box_findings(game, list_designs(game)["cards"].sides["front"], text)
    return {(own.box, own.message.code): [card.name for card in own.cards] for own in found}


def test_each_box_is_named_with_the_cards_that_it_fails_on(folder):
    everyone = ["Fuchs", "Hase", "Dachs"]
    assert check(load_game(with_layout(folder, "".join(BOXES), CARDS, PHOTOS))) == {
        (0, "picture.too_coarse"): ["Hase"],
        (0, "missing.picture"): ["Dachs"],
        (1, "text.faint"): ["Hase"],
        (2, "text.overflow"): ["Hase"],
        (3, "text.near_cut"): everyone,
        (4, "text.too_small"): everyone,
        (5, "layout.off_card"): [],
    }


def test_a_layouts_own_errors_come_as_findings(folder):
    game = load_game(with_layout(folder, BOXES[1], CARDS, PHOTOS))
    assert check(game, "size = [63, 88]\n" + BOXES[1] + box("text", (5, 5, 9, 9), column="Nmae")) == {
        (1, "layout.no_column"): []
    }
    assert check(game, "size = ") == {(None, "toml.syntax"): []}


def test_after_a_change_only_that_box_is_drawn_again(folder):
    root = with_layout(folder, "".join(BOXES[:3]), CARDS, PHOTOS)
    check(game := load_game(root))
    drawn = len(game.cache.box_faces)
    check(load_game(root, cache=game.cache), (root / "look.toml").read_text().replace("[8, 20,", "[8, 21,"))
    assert len(game.cache.box_faces) == drawn + 3


def test_the_longest_card_is_that_with_the_most_text_in_sight(folder):
    side = list_designs(load_game(with_layout(folder, "".join(BOXES), CARDS, PHOTOS)))["cards"].sides["front"]
    assert find_longest_card(side).name == "Hase"
    assert find_longest_card(side, "size = [63, 88]\n" + BOXES[1] + BOXES[6]).name == "Fuchs"
