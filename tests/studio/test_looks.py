"""What "Gestalten" offers, shows and saves."""

import base64
import io
import tomllib

import pytest
from PIL import Image
from support import REPOSITORY, all_text, build, card_svg, copy_of, first_card, problems, write
from wording_support import JARGON

from generator.game.loading import load_game
from generator.publishing.site.public_copy import make_public_copy
from generator.studio.server import create_app

HEAD = 'format = 1\ntitle = "Tiere"\nlanguage = "de"\n'
ANIMALS = "Tier;Text;Bild;Kraft\nBiber;Baut Burgen.;events/beaver;7\nWespe;Sticht gern.;events/wasp;3\n"
OWN_LAYOUT = '# Von Hand.\nsize = [63, 88]\n[[box]]\ntype = "text"\nplace = [6, 6, 50, 20]\ncolumn = "title"\n'


def describe_deck(name="cards", table="deck", **settings):
    lines = (f'{key} = "{value}"\n' for key, value in {"id": name, "source": f"{name}.csv", **settings}.items())
    return f"[[{table}]]\n{''.join(lines)}"


class Deck:
    def __init__(self, folder, part="cards"):
        self.folder, self.client = folder, create_app(folder).test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "de"
        self.game = f"/api/games/{folder.name}"
        self.path = f"{self.game}/looks/{part}"

    def describe(self):
        return self.client.get(self.path).json

    def list_options(self, what):
        return [option for option in self.describe()["options"] if option["what"] == what]

    def find_chosen(self, what):
        (chosen,) = (option for option in self.list_options(what) if option["is_chosen"])
        return chosen

    def sample(self, what="", value="", **query):
        choice = {"what": what, "value": value} if what else {}
        return self.client.get(f"{self.path}/sample", query_string={"sides": "front,back", **choice, **query}).json

    def choose(self, what, value, status=200):
        answer = self.client.post(self.path, data={"what": what, "value": value})
        assert answer.status_code == status, answer.json
        return answer.json

    def copy(self, game, part, side="front"):
        return self.client.post(f"{self.path}/copy", data={"game": game, "part": part, "side": side}).json

    def undo(self):
        return self.client.post(f"{self.game}/undo").json["step"]

    def read_files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file() and ".studio" not in path.parts)
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def read_settings(self):
        return tomllib.loads((self.folder / "game.toml").read_text("utf-8"))


def open_animals(folder, files=None, **settings):
    deck = describe_deck(**{"template": "auto"} | settings)
    return Deck(write(folder, {"game.toml": HEAD + deck, "cards.csv": ANIMALS, **(files or {})}))


def make_png(colour):
    Image.new("RGB", (800, 1100), colour).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def read_svg(sample, side="front"):
    return base64.b64decode(sample["faces"][side].partition(",")[2]).decode()


@pytest.mark.parametrize(
    ("what", "value"),
    [("front", "role"), ("back", "title-back"), ("colour", "blue"), ("size", "44 x 68"), ("shape", "hexagon")],
)
def test_a_choice_gives_what_its_picture_showed_and_is_one_step_even_if_sent_twice(folder, what, value):
    deck = open_animals(folder, back="plain-back")
    (option,) = (option for option in deck.list_options(what) if option["value"] == value)
    files, before, promised = deck.read_files(), deck.sample(), deck.sample(what, value)
    assert deck.read_files() == files and promised["faces"] != before["faces"]
    for _ in range(2):
        deck.choose(what, value)
    now = deck.describe()
    assert deck.sample() == promised and deck.find_chosen(what)["value"] == value
    assert [option[key] for key in ("size", "shape", "stamp")] == [now["size"], now["shape"], promised["stamp"]]
    assert deck.undo()["action"] == f"choose_{what}" and deck.read_files() == files and deck.undo() is None


@pytest.mark.parametrize("starter", ["blank", "example", "quiz", "haeuserspiel", "loeschteich", "pairs", "quartet"])
def test_every_deck_of_a_starter_has_one_chosen_picture_of_each_sort_in_plain_words(tmp_path, starter):
    game = copy_of(starter, tmp_path)
    components = Deck(game).client.get(f"/api/games/{game.name}").json["components"]
    parts = [component["id"] for component in components if component["has_looks"]]
    assert parts
    for deck in (Deck(game, part) for part in parts):
        options = deck.describe()["options"]
        chosen = [option["what"] for option in options if option["is_chosen"]]
        assert chosen == list(dict.fromkeys(option["what"] for option in options))
        assert [option for option in options if JARGON.search(option["label"])] == []
        if "colour" in chosen:
            assert deck.sample("colour", "pink")["faces"] != deck.sample()["faces"]


def test_two_decks_of_tokens_print_in_their_own_colours(folder):
    decks = "".join(describe_deck(name, "token") for name in ("wood", "water"))
    game = write(folder, {"game.toml": HEAD + decks, "wood.csv": "title\nHolz\n", "water.csv": "title\nWasser\n"})
    Deck(game, "wood").choose("colour", "green")
    Deck(game, "water").choose("colour", "blue")
    rims = [first_card(build(game, "--only", name)) for name in ("wood", "water")]
    assert [rim.getpixel((4, rim.height // 2))[:3] for rim in rims] == [(0x55, 0xA8, 0x4F), (0x4D, 0xB3, 0xE6)]


def test_a_decks_colour_goes_before_its_categories_but_not_before_a_cards_own(folder):
    cards = "Tier;Kategorie;Farbe\nBiber;Nager;\nWespe;Insekt;#123456\n"
    deck = open_animals(folder, {"cards.csv": cards}, template="word")
    deck.choose("colour", "#0a0b7c")
    wasp, beaver = (read_svg(deck.sample(card=card)) for card in (0, 1))
    assert ("#0a0b7c" in beaver, "#0a0b7c" in wasp, "#123456" in wasp) == (True, False, True)
    deck.choose("colour", "")
    assert "colour" not in deck.read_settings()["deck"][0]


def test_a_picture_names_the_columns_that_its_look_leaves_out(folder):
    deck = open_animals(folder)
    left_out = {name: deck.sample("front", name)["unprinted"] for name in ("auto", "word", "photo", "figures")}
    assert left_out == {"auto": [], "word": ["Text", "Bild", "Kraft"], "photo": ["Text", "Kraft"], "figures": ["Text"]}


def test_a_back_without_the_answers_says_so(tmp_path):
    deck = Deck(copy_of("quiz", tmp_path))
    assert deck.find_chosen("back")["label"] == "Antwort"
    assert [deck.sample("back", name)["unprinted"] for name in ("solution-back", "title-back")] == [[], ["Antwort"]]


def test_a_size_is_judged_by_the_longest_text(folder):
    deck = open_animals(folder, {"cards.csv": ANIMALS + f"Eule;{'Jagt in der Nacht. ' * 14};;\n"})
    verdicts = [deck.sample("size", size, card="longest")["is_too_full"] for size in ("25 x 25", "105 x 148")]
    assert verdicts == [True, False]


def test_a_look_that_prints_nothing_is_marked_and_refused(folder):
    deck = open_animals(folder, {"cards.csv": "Bild\nevents/beaver\n"})
    files, sample = deck.read_files(), deck.sample("front", "word")
    assert not sample["faces"] and sample["problems"]
    deck.choose("front", "word", 422)
    deck.choose("front", "gone.svg", 422)
    assert deck.read_files() == files


@pytest.mark.parametrize("size", ["riesig", "0 x 40", "63 x ", "-5 x 9", "99999 x 4"])
def test_a_bad_size_is_refused_in_plain_words(folder, size):
    deck = open_animals(folder)
    files, (problem,) = deck.read_files(), deck.choose("size", size, 422)["problems"]
    assert not JARGON.search(problem["message"]) and deck.read_files() == files


def test_sizes_and_shapes_stay_regular(folder):
    deck = open_animals(folder, size="⌀ 3 cm", template="round-token")

    def choose(what, value):
        deck.choose(what, value)
        (component,) = load_game(folder).components
        return component.shape, tuple(component.size), deck.read_settings()["deck"][0]["template"]

    assert choose("size", "63") == ("circle", (63, 63), "round-token")
    assert choose("shape", "hexagon") == ("hexagon", (63, 72.75), "hexagon")
    assert choose("shape", "rectangle") == ("rectangle", (63, 88), "auto")
    assert choose("size", "90,5 x 55") == ("rectangle", (90.5, 55), "auto")
    assert deck.find_chosen("size")["hint"] == "90,5 × 55 mm"


def test_a_hexagon_that_lies_on_its_side_stays_so(folder):
    deck = open_animals(folder, size="69.28 x 60", shape="hexagon")
    (promised,) = (option["size"] for option in deck.list_options("size") if option["value"] == "45")
    deck.choose("size", "45")
    assert deck.describe()["size"] == promised == [51.96, 45]


def test_a_deck_that_only_a_variant_prints_is_shown(folder):
    deck = open_animals(folder, variant="long")
    with (folder / "game.toml").open("a") as settings:
        settings.write('[[variant]]\nid = "long"\ntitle = "Lang"\n')
    assert not load_game(folder).components and deck.sample()["faces"] and deck.describe()["cards"] == 2


def test_both_cards_of_a_pair_lead_to_their_row(tmp_path):
    deck = Deck(copy_of("pairs", tmp_path))
    (cards,) = (own for own in deck.client.get(deck.game).json["components"] if own["id"] == "cards")
    assert sorted(piece["record"] for piece in cards["pieces"]) == sorted([*range(cards["records"])] * 2)


@pytest.mark.parametrize(
    ("name", "content", "source"),
    [
        ("mine.toml", OWN_LAYOUT, "own layout"),
        ("mine.svg", card_svg('<text x="9" y="20" font-size="5">{{ title }}</text>'), "own template"),
    ],
)
def test_an_own_file_stays_as_it_is_and_on_offer(folder, name, content, source):
    deck = open_animals(folder, {name: content}, template=name)
    files, side = deck.read_files(), deck.describe()["sides"]["front"]
    assert (side["source"], side["can_design"]) == (source, source == "own layout")
    deck.choose("front", "photo")
    deck.choose("front", "word")
    (earlier,) = (option for option in deck.list_options("front") if option["is_earlier"])
    assert earlier["value"] == name and name.encode() not in make_public_copy(load_game(folder))["game.toml"].content
    deck.choose("front", name)
    assert deck.read_files()[name] == files[name]
    assert deck.read_settings() == tomllib.loads(files["game.toml"].decode())
    deck.choose("front", "word")
    deck.choose("forget_front", name)
    assert name not in [option["value"] for option in deck.list_options("front")] and (folder / name).is_file()


def test_a_deck_whose_template_is_gone_can_be_mended(folder):
    deck = open_animals(folder, template="gone.toml")
    assert deck.sample()["problems"] and deck.sample("front", "auto")["faces"]
    deck.choose("front", "auto")
    assert problems(folder) == [] and not any(option["is_earlier"] for option in deck.list_options("front"))


def test_a_deck_is_renamed_and_a_column_becomes_a_note_and_back(folder):
    deck = open_animals(folder)
    deck.choose("title", " Wilde  Tiere ")
    assert [use["label"] for use in deck.describe()["columns"] if use["can_change"]] == ["Kraft"]
    deck.choose("note", "Kraft")
    text = all_text(build(folder))
    assert "Wilde Tiere" in text and "Kraft" not in text and deck.sample()["unprinted"] == []
    deck.choose("print", "Kraft")
    assert "Kraft" in all_text(build(folder))


@pytest.mark.parametrize(("starter", "part"), [("haeuserspiel", "events"), ("loeschteich", "tiles")])
def test_a_bundled_games_back_goes_back_to_the_original(tmp_path, starter, part):
    deck = Deck(copy_of(starter, tmp_path), part)
    settings, before = deck.read_settings(), deck.sample()
    assert deck.describe()["sides"]["back"]["original"] is None
    deck.choose("back", "pattern-back")
    assert deck.sample()["faces"]["back"] != before["faces"]["back"]
    deck.choose("back", deck.describe()["sides"]["back"]["original"])
    assert deck.sample()["faces"] == before["faces"] and deck.read_settings() == settings
    deck.choose("size", "mini", 422)


TRADING_CARD = """# Unsere Sammelkarte.
size = [63, 88]
picture = "frame.png"
[[box]]
type = "text"
place = [6, 6, 50, 12]
column = "Name"
font = "DejaVu Sans"
[[box]]
name = "coin"
type = "text"
place = [6, 20, 20, 12]
column = "Kosten"
fill = "{{ Seltenheit }}"
[[box]]
type = "text"
place = [6, 40, 50, 12]
words = "Leben: {{ Leben }}"
[[box]]
type = "text"
place = [6, 60, 50, 12]
words = "Selten!"
when = "Seltenheit = hoch"
[[box]]
type = "text"
place = [6, 72, 50, 10]
words = "Gratis"
when = "not Leben"
"""


def write_lender(folder):
    font = (REPOSITORY / "templates/fonts/DejaVuSans-Signs.ttf").read_bytes()
    files = {
        "game.toml": HEAD + describe_deck("heroes", template="look.toml", columns="").replace('""', '{title="Name"}'),
        "heroes.csv": "Name;Kosten;Leben;Seltenheit\nRitter;4;9;hoch\n",
        "look.toml": TRADING_CARD,
        "frame.png": make_png("#ccddee"),
        "fonts/signs.ttf": font,
    }
    return write(folder, files)


def test_a_layout_is_copied_to_another_game_with_its_files_and_bound_to_other_columns(tmp_path):
    write_lender(tmp_path / "lender")
    deck = open_animals(
        tmp_path / "animals", {"frame.png": make_png("#ff0000"), "mine.toml": OWN_LAYOUT}, template="mine.toml"
    )
    files = deck.read_files()
    for _ in range(2):
        copied = deck.copy("lender", "heroes")
    assert (copied["replaced"], sorted(copied["left_out"])) == ([["Kosten", "Kraft"]], ["Leben", "Seltenheit"])
    now = deck.read_files()
    assert [name for name in files if files[name] != now[name]] == ["game.toml"]
    assert "fonts/signs.ttf" in now and b"# Unsere Sammelkarte." in now["cards-front.toml"]
    pdf = build(deck.folder, "--only", "cards")
    text = all_text(pdf)
    assert all(word in text for word in ("Biber", "7", "Gratis")) and "Leben" not in text and "Selten" not in text
    assert first_card(pdf).getpixel((150, 180))[:3] == pytest.approx((0xCC, 0xDD, 0xEE), abs=3)
    assert deck.describe()["sides"]["front"]["original"] == "mine.toml"
    deck.undo()
    assert deck.read_files() == files and deck.undo() is None


def test_a_layout_that_shows_none_of_a_decks_columns_is_not_copied(tmp_path):
    write_lender(tmp_path / "lender")
    deck = open_animals(tmp_path / "animals", {"cards.csv": "Bild\nevents/beaver\n"})
    files = deck.read_files()
    assert "zeigt nichts" in deck.copy("lender", "heroes")["problems"][0]["message"] and deck.read_files() == files


@pytest.mark.parametrize(("starter", "part"), [("haeuserspiel", "events"), ("quiz", "cards"), ("blank", "cards")])
@pytest.mark.parametrize("side", ["front", "back"])
def test_a_starters_look_is_copied_to_a_deck_with_other_headings(tmp_path, starter, part, side):
    lender, deck = copy_of(starter, tmp_path), open_animals(tmp_path / "animals")
    offered = deck.client.get(f"/api/games/{lender.name}/looks").json["sources"]
    assert (part, side) in [(source["part"], source["side"]) for source in offered]
    assert "problems" not in deck.copy(lender.name, part, side)
    assert deck.describe()["sides"][side]["source"] == "own layout" and problems(deck.folder) == []


def test_a_copied_drawing_keeps_the_picture_that_it_links_to_beside_one_of_the_same_name(tmp_path):
    layout = OWN_LAYOUT.replace("size =", 'picture = "ground"\nsize =')
    ground = card_svg('<image href="frame.png" width="63" height="88"/>')
    write(write_lender(tmp_path / "lender"), {"look.toml": layout, "ground.svg": ground})
    deck = open_animals(tmp_path / "animals", {"frame.png": make_png("red")})
    deck.copy("lender", "heroes")
    card = first_card(build(deck.folder, "--only", "cards"))
    assert card.getpixel((150, 300))[:3] == pytest.approx((0xCC, 0xDD, 0xEE), abs=3)


def test_a_second_design_comes_after_the_first_and_leaves_it_its_name(folder):
    settings = f'{HEAD}{describe_deck(template="own-2.toml")}[earlier_looks.cards]\nfront = ["own.toml"]\n'
    files = {"game.toml": settings, "cards.csv": ANIMALS, "own.toml": OWN_LAYOUT, "own-2.toml": OWN_LAYOUT}
    options = Deck(write(folder, files)).list_options("front")[:2]
    assert [(option["value"], option["label"]) for option in options] == [
        ("own.toml", "Eure Gestaltung"),
        ("own-2.toml", "Eure Gestaltung 2"),
    ]
