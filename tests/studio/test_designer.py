"""The designer's requests: a layout is changed by box and setting, merged, undone and checked."""

import json
import tomllib

import pytest
from support import QUIZ, card_svg, copy_of, edit, quiz

from generator.studio.server import create_app

CARDS = "Name,Text\nFuchs,schlau\nAxt,sehr scharf und auch ziemlich schwer\n"
HEAD = '# Our look\nsize = [63, 88]\nfill = "white"\n'
BAND = '\n# The band\n[[box]]\nname = "band"\ntype = "shape"\nplace = [0, 0, 63, 20]  # to the edge\nfill = "sky"\n'
TITLE = '\n# The title\n[[box]]\ntype = "text"\nplace = [5, 5, 53, 10]\n# a heading\ncolumn = "Name"\nsize = 14\n'
TEXT = '\n[[box]]\ntype = "text"\nplace = [5, 30, 53, 40]\ncolumn = "Text"\n'
LAYOUT = HEAD + BAND + TITLE + TEXT


class Tab:
    def __init__(self, game, part="cards", side="front"):
        self.game, self.client = game, create_app(game).test_client()
        self.path, self.part = f"/api/games/{game.name}", f"-design:{part}:{side}"
        self.read()

    def read(self, card=0):
        self.record = self.client.get(f"{self.path}/records/{self.part}/0?card={card}").json
        return self.record["design"]

    def send(self, values, **more):
        data = {"seen": json.dumps(self.record["seen"]), "values": json.dumps(values), **more}
        answer = self.client.post(f"{self.path}/records/{self.part}/0", data=data)
        self.record = answer.json if answer.status_code == 200 else self.record
        return answer

    def change(self, values, **more):
        answer = self.send(values, **(more or {"is_own_step": "true"}))
        assert answer.status_code == 200, answer.json

    def act(self, action, **values):
        return self.client.post(f"{self.path}/designer/{self.part}/{action}", data=values)

    def check(self):
        return self.client.get(f"{self.path}/designer/{self.part}/check").json

    def undo(self):
        assert self.client.post(f"{self.path}/undo").json["step"]
        self.read()

    def read_files(self):
        return {path.name: path.read_bytes() for path in self.game.glob("*.*") if path.is_file()}

    @property
    def text(self):
        return (self.game / "look.toml").read_text("utf-8")


def open_layout(folder, layout=LAYOUT):
    return Tab(quiz(folder, CARDS, settings=QUIZ.replace("text-card", "look.toml"), files={"look.toml": layout}))


@pytest.fixture
def tab(folder):
    return open_layout(folder)


def test_a_change_touches_only_its_line_and_a_default_is_not_written(tab):
    tab.change({"band/place": "0 0 63 22.5", "text/size": "11", "text/bold": "true", "text 2/align": "centre"})
    assert tab.text == LAYOUT.replace("63, 20]", "63, 22.5]").replace("size = 14", "bold = true")


def test_comments_move_and_go_with_their_boxes_and_unnamed_boxes_keep_their_keys(tab):
    tab.change({"order": "text 2\ntext\nband"})
    assert tab.text == f'{HEAD}{TEXT}name = "text 2"\n{TITLE}name = "text"\n{BAND}'
    tab.change({"text/type": ""})
    assert tab.text == f'{HEAD}{TEXT}name = "text 2"\n{BAND}'


def test_a_layout_is_emptied_and_filled_again(tab):
    tab.change({"band/type": "", "text/type": "", "text 2/type": ""})
    tab.change({"new/words": 'a "b"\n[[box]]', "new/place": "5 5 40 20", "new/type": "text", "pattern": "dots"})
    tab.change({"list/type": "figures", "list/place": "5 50 40 20", "list/columns": "Text", "list/stripes": "none"})
    assert tomllib.loads(tab.text) == tomllib.loads(HEAD) | {
        "pattern": "dots",
        "box": [
            {"name": "new", "type": "text", "place": [5, 5, 40, 20], "words": 'a "b"\n[[box]]'},
            {"name": "list", "type": "figures", "place": [5, 50, 40, 20], "columns": ["Text"], "stripes": "none"},
        ],
    }


@pytest.mark.parametrize(
    "layout",
    [
        'size = [63, 88]\nbox = [{ type = "shape", place = [1, 1, 9, 9] }, { type = "symbol", place = [2, 2, 9, 9] }]\n',
        'size = [63, 88]\r\n[[box]]\r\ntype = "shape"\r\nplace = [1, 1, 9, 9]\r\n[[category]]\r\nname = "Tier"\r\n'
        '[[box]]\r\ntype = "symbol"\r\nplace = [2, 2, 9, 9]',
    ],
    ids=["inline tables", "another table in between, and no last line break"],
)
def test_a_layout_written_in_another_way_is_changed_too(folder, layout):
    tab = open_layout(folder, layout)
    tab.change({"order": "symbol\nshape", "shape/fill": "red", "fill": "sky"})
    tab.change({"new/type": "shape", "new/place": "3 3 9 9"})
    data = tomllib.loads(tab.text)
    assert [(box["name"], box.get("fill")) for box in data["box"]] == [
        ("symbol", None),
        ("shape", "red"),
        ("new", None),
    ]
    assert (data["fill"], data.get("category")) == ("sky", tomllib.loads(layout).get("category"))


def test_two_tabs_merge_by_box_and_setting(tab):
    other = Tab(tab.game)
    tab.change({"band/fill": "red", "one/type": "shape", "one/place": "1 1 9 9", "text/type": ""})
    assert other.send({"band/fill": "leaf"}).json["theirs"] == "red"
    assert other.send({"text/bold": "true"}).json["problems"][0]["code"] == "edit.box_gone"
    other.change({"band/corners": "2", "text 2/size": "9", "two/type": "shape", "two/place": "2 2 9 9"})
    band, text, one, two = tomllib.loads(tab.text)["box"]
    assert (band["fill"], band["corners"], text["column"], text["size"]) == ("red", 2, "Text", 9)
    assert (one["name"], two["name"]) == ("one", "two")


def test_each_click_is_a_step_and_typing_is_one(tab):
    for size in ("15", "16"):
        tab.change({"text/size": size}, run="a", is_own_step="true")
    for size in ("2", "24"):
        tab.change({"text/size": size}, run="a")
    sizes = []
    for _ in range(3):
        tab.undo()
        sizes.append(tab.record["seen"]["cells"]["text/size"])
    assert (sizes, tab.text) == (["16", "15", "14"], LAYOUT)


def test_undo_keeps_what_an_editor_has_changed_since(tab):
    tab.change({"text/size": "20"})
    edit(tab.game / "look.toml", '"sky"', '"pink"')
    tab.undo()
    assert tab.text == LAYOUT.replace('"sky"', '"pink"')


@pytest.mark.parametrize(
    "values",
    [
        {"text/size": "nan"},
        {"text/place": "1 2 3"},
        {"band/words": "x"},
        {"text/column": ""},
        {"size": "9"},
        {"band/name": "x"},
    ],
)
def test_what_is_no_layout_is_refused(tab, values):
    assert (tab.send(values).status_code, tab.text) == (422, LAYOUT)


def test_the_first_change_makes_a_file_and_undo_or_the_original_go_back(tmp_path):
    tab = Tab(copy_of("haeuserspiel", tmp_path), "events")
    before = tab.read_files()
    assert not tab.read()["is_printed"]
    tab.change({"fill": "pink"})
    assert tab.read_files().keys() - before.keys() == {"events-front.toml"} and tab.record["design"]["has_original"]
    tab.undo()
    assert tab.read_files() == before
    tab.change({"fill": "pink"})
    tab.act("restore")
    assert tomllib.loads(tab.read_files()["game.toml"].decode()) == tomllib.loads(before["game.toml"].decode())


def test_an_own_template_is_never_replaced(folder):
    tab = Tab(quiz(folder, template=card_svg("<text>{{ title }} {{ text }}</text>")))
    before = tab.read_files()
    assert not tab.read()["is_editable"]
    assert (tab.send({"fill": "red"}).status_code, tab.read_files()) == (422, before)


def test_a_new_column_and_its_box_are_one_step(folder):
    tab = Tab(quiz(folder))
    tab.change({"cost/type": "text", "cost/place": "5 5 20 9", "cost/words": "?"})
    before, key = tab.read_files(), "cost"
    assert tab.act("columns", box=key, heading="Text", cell="", record="0").status_code == 422
    assert tab.act("columns", box=key, heading=" Kosten ", cell="3", record="0").status_code == 200
    assert "Kosten" in [column["name"] for column in tab.read()["columns"]] and key not in tab.read()["empty"]
    assert tab.record["seen"]["cells"][f"{key}/column"] == "Kosten" and tab.read()["is_printed"]
    tab.undo()
    assert tab.read_files() == before


def test_a_box_is_absent_from_the_cards_that_its_condition_leaves_out(tab):
    tab.change({"band/when": "Name = Fuchs"})
    assert [tab.read(card)["absent"] for card in (0, 1, 99)] == [[], ["band"], ["band"]]


def test_the_check_names_the_box_and_its_cards(tab):
    assert tab.check() == {"problems": [], "longest": 1}
    tab.change({"text 2/place": "5 30 12 4", "text/colour": "sky"})
    assert sorted((problem["box"], problem["cards"]) for problem in tab.check()["problems"]) == [
        ("text", [0, 1]),
        ("text 2", [1]),
    ]


def test_a_text_that_does_not_fit_is_told_that_its_box_can_grow(tab):
    tab.change({"text 2/place": "5 30 12 4"})
    (problem,) = tab.check()["problems"]
    assert problem["code"] == "edit.box_too_small" and "sehr scharf" in problem["message"]


def test_the_check_names_a_column_that_no_box_shows(tab):
    tab.change({"text 2/type": ""})
    (problem,) = tab.check()["problems"]
    assert (problem["code"], problem["box"]) == ("edit.columns_not_shown", "") and "Text" in problem["message"]


def test_a_layout_whose_column_is_gone_can_be_mended(tab):
    edit(tab.game / "cards.csv", "Name,", "Wesen,")
    assert tab.read()["is_editable"] and [problem["box"] for problem in tab.check()["problems"]] == ["text"]
    tab.change({"text/column": "Wesen"})
    assert tab.record["previews"] and not tab.check()["problems"]
