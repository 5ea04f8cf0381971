"""The service beside other programs: merging, locked files, undo and what a zip holds."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from PIL import Image, ImageChops
from studio_support import encode_edit
from support import all_text, build, copy_of, edit, problems, quiz, render

from generator.studio.server import create_app

GAME = "/api/games/game"
CARDS = "title,text\nKnoten,eins\nFeuer,zwei\nZelt,drei\n"


class Form:
    """One record as a page holds it."""

    def __init__(self, game, record):
        self.client, self.address = create_app(game).test_client(), f"{GAME}/records/{record}"
        self.seen = self.client.get(self.address).json["seen"]

    def set(self, field, value, run="one"):
        answer = self.client.post(self.address, data=encode_edit(self.seen, field, value, run=run))
        self.seen = answer.json["seen"] if answer.status_code == 200 else self.seen
        return answer


def rows(game):
    return (game / "cards.csv").read_text("utf-8-sig").split()[1:]


@pytest.mark.parametrize(
    ("outside", "merged"),
    [
        ("Knoten,eins Feuer,zwei Zelt,3", "Knoten,eins Feuer,neu Zelt,3"),
        ("Zelt,drei Knoten,eins Feuer,zwei", "Zelt,drei Knoten,eins Feuer,neu"),
        ("Feuer,zwei Zelt,drei", "Feuer,neu Zelt,drei"),
        ("Knoten,eins Glut,zwei Zelt,drei", "Knoten,eins Glut,neu Zelt,drei"),
        ("Knoten,eins Zelt,drei", None),
        ("Knoten,eins Feuer,anders Zelt,drei", None),
    ],
)
def test_an_edit_follows_its_card_and_never_goes_onto_another(folder, outside, merged):
    form = Form(quiz(folder, CARDS), "cards/1")
    quiz(folder, "\n".join(["title,text", *outside.split()]))
    assert form.set("text", "neu").status_code == (200 if merged else 409)
    assert rows(folder) == (merged or outside).split()


def test_a_locked_file_is_told_and_takes_the_edit_later(folder, monkeypatch):
    form = Form(quiz(folder, CARDS), "cards/0")

    def locked(*_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        # What Windows does while Excel has the table open.
        patch.setattr(Path, "replace", locked)
        assert form.set("text", "neu").json["problems"][0]["code"] == "file.unwritable"
    assert sorted(path.name for path in folder.iterdir()) == ["cards.csv", "game.toml"]
    assert form.set("text", "neu").status_code == 200 and rows(folder)[0] == "Knoten,neu"


def test_typing_is_one_step_but_clearing_or_coming_back_is_another(folder):
    form = Form(quiz(folder, CARDS), "cards/0")
    for value, run in (("einsa", "one"), ("einsab", "one"), ("einsabc", "two"), ("", "two")):
        form.set("text", value, run)
    for before in ("einsabc", "einsab", "eins"):
        create_app(folder).test_client().post(f"{GAME}/undo")
        assert rows(folder)[0] == f"Knoten,{before}"


def test_a_removed_photo_stays_out_of_the_zip_beside_a_workbook(folder):
    form = Form(quiz(folder, CARDS), "cards/0")
    names = []
    for colour in ("red", "blue"):
        Image.new("RGB", (50, 50), colour).save(photo := io.BytesIO(), "PNG")
        names.append(
            form.client.post(f"{GAME}/pictures", data={"file": (io.BytesIO(photo.getvalue()), "a.png")}).json["name"]
        )
    book = openpyxl.Workbook()
    book.active.append([names[1]])
    book.save(folder / "mehr.xlsx")
    shared = zipfile.ZipFile(io.BytesIO(form.client.get(f"{GAME}/archive").data)).namelist()
    assert [f"game/{name}" in shared for name in names] == [False, True]
    assert not any(".studio" in name for name in shared)


def test_a_hidden_id_never_blocks_a_name(tmp_path):
    table = copy_of("haeuserspiel", tmp_path) / "lodgings.csv"
    edit(table, "Forsthaus", "Waldheim")
    edit(table, "Matschwiese", "Forsthaus")
    row = next(line for line in table.read_text("utf-8").splitlines() if "Steinbruch" in line)
    edit(table, row, f"{row}\r\n{row.replace('Steinbruch', 'Kiesgrube')}")
    assert problems(table.parent) == []


@pytest.mark.parametrize(("starter", "part"), [("haeuserspiel", "board"), ("loeschteich", "guide"), ("blank", "guide")])
def test_the_groups_colours_and_subtitle_show(tmp_path, starter, part):
    form, pages = Form(game := copy_of(starter, tmp_path), "-look/0"), []
    for field, value in (("group", "Stamm Fuchs"), ("colour", "#aa00aa"), ("accent", "#00cccc")):
        form.set(field, value)
        pages.append(render(build(game, "--only", part), pixels_per_mm=1))
    assert ImageChops.difference(*pages[:2]).getbbox() and (
        part == "board" or ImageChops.difference(*pages[1:]).getbbox()
    )
    form.set("subtitle", "Sommerlager")
    assert "Sommerlager" in all_text(build(game, "--only", part))


def test_a_name_that_is_backspaced_away_comes_back_whole_beside_an_outside_change(folder):
    form = Form(quiz(folder, CARDS), "cards/2")
    for value in ("Zel", "Ze", "Z", "", "H", "Hu", "Hut"):
        form.set("title", value)
    edit(folder / "cards.csv", "eins", "1")
    for way, title in (("undo", "Zelt"), ("redo", "Hut")):
        form.client.post(f"{GAME}/{way}")
        assert rows(folder) == ["Knoten,1", "Feuer,zwei", f"{title},drei"]


def test_a_reworded_text_is_offered_its_earlier_translation(folder):
    Form(quiz(folder, "title\nSingt ein Lid.\n"), "cards@en/0").set("title", "Sing a song.")
    (form := Form(folder, "cards/0")).set("title", "Singt ein Lied.")
    title = form.client.get(f"{GAME}/records/cards@en/0").json["fields"][0]
    assert title["value"] == "" and "Sing a song." in title["hint"]


def act(game, record, action):
    form = Form(game, record)
    answer = form.client.post(f"{form.address}/{action}", data={"seen": json.dumps(form.seen)})
    assert answer.status_code == 200


def work_on(game, steps):
    """Steps such as "delete 1" or "title 1 Glut". At "copy", another program opens the table. It saves at the end."""
    for action, *values in map(str.split, steps.split(", ")):
        if action == "copy":
            older = (game / "cards.csv").read_bytes()
        elif action in ("add", "duplicate", "delete"):
            act(game, f"cards/{values[0]}", action)
        else:
            assert Form(game, f"cards/{values[0]}").set(action, values[1]).status_code == 200
    wanted = cards(game)
    # The empty line tells it from a version that the studio wrote.
    (game / "cards.csv").write_bytes(older + b"\r\n")
    return wanted


def cards(game):
    return sorted(
        tuple(line.split(",")[:2]) for line in (game / "cards.csv").read_text("utf-8-sig").splitlines() if line
    )


def returned(client):
    return sorted(loss["card"] for loss in client.get(GAME).json["vanished"] if loss["is_deletion"])


@pytest.mark.parametrize(
    ("steps", "named"),
    [
        ("copy, delete 1", ["Feuer"]),
        ("copy, delete 0, delete 0", ["Feuer", "Knoten"]),
        ("copy, delete 0, text 1 neu", ["Knoten"]),
        ("copy, title 1 Glut, text 1 neu, delete 1", ["Feuer"]),
        ("copy, delete 2, add 1, title 2 Hut, text 2 drei", ["Zelt"]),
        ("copy, add 2, title 3 Hut, delete 0, delete 0, delete 0", ["Feuer", "Knoten", "Zelt"]),
        ("duplicate 1, copy, delete 2", ["Feuer"]),
        ("duplicate 1, duplicate 1, copy, delete 1, delete 1", ["Feuer", "Feuer"]),
        ("copy, duplicate 1, title 2 Glut, delete 1", ["Feuer"]),
        ("duplicate 1, copy, title 1 Glut, delete 2", ["Feuer"]),
        ("copy, text 2 neu, add 0, delete 3", ["Zelt"]),
        ("delete 1, copy, text 0 neu", []),
        ("copy, duplicate 1, delete 2", []),
        ("copy, duplicate 1, title 2 Glut, delete 2", []),
        ("duplicate 1, delete 1, copy, text 1 neu", []),
        ("add 0, delete 1, add 0, copy, title 1 Hut", []),
    ],
)
def test_a_deleted_card_that_an_older_copy_brings_back_is_named_and_deleted_again(folder, steps, named):
    wanted, client = work_on(quiz(folder, CARDS), steps), create_app(folder).test_client()
    assert returned(client) == named
    for _ in range(2):
        assert client.post(f"{GAME}/vanished/restore").status_code == 200
        assert cards(folder) == wanted and not client.get(GAME).json["vanished"]


@pytest.mark.parametrize("ways", [["vanished/dismiss"], ["vanished/restore", "undo"]])
def test_a_card_that_came_back_can_stay(folder, ways):
    work_on(quiz(folder, CARDS), "copy, delete 1")
    client = create_app(folder).test_client()
    for way in ways:
        client.post(f"{GAME}/{way}")
    assert rows(folder) == CARDS.split()[1:] and not returned(client)


def test_a_new_card_with_a_deleted_ones_title_is_no_loss(folder):
    act(quiz(folder, CARDS), "cards/1", "delete")
    edit(folder / "cards.csv", "Zelt,drei", "Zelt,drei\r\nFeuer,anders")
    assert not returned(create_app(folder).test_client())


@pytest.mark.parametrize(
    ("starter", "record", "file"),
    [
        ("haeuserspiel", "lodgings/3", "lodgings.csv"),
        ("haeuserspiel", "rules/1", "rules.toml"),
        ("loeschteich", "tiles/3", "tiles.toml"),
        ("blank", "", "game.toml"),
    ],
)
def test_lodgings_rules_tiles_and_decks_are_deleted_again(tmp_path, starter, record, file):
    client = create_app(game := copy_of(starter, tmp_path)).test_client()
    if not record:
        client.post(f"{GAME}/decks")
    older = (game / file).read_bytes()
    act(game, record, "delete") if record else client.delete(f"{GAME}/decks/cards")
    wanted = {name: (game / name).read_bytes() for name in (file, "game.toml")}
    (game / file).write_bytes(older)
    assert len(returned(client)) == 1
    client.post(f"{GAME}/vanished/restore")
    assert {name: (game / name).read_bytes() for name in wanted} == wanted


def test_a_history_that_counted_no_twins_opens_and_undoes(folder):
    act(quiz(folder, CARDS), "cards/1", "delete")
    steps = json.loads((history := folder / ".studio/history.json").read_text())
    del steps["done"][0]["twins"]
    history.write_text(json.dumps(steps))
    create_app(folder).test_client().post(f"{GAME}/undo")
    assert rows(folder) == CARDS.split()[1:]
