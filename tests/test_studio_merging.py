"""The service beside other programs: merging, locked files, undo and what a zip holds."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from PIL import Image, ImageChops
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
        answer = self.client.post(
            self.address, data={"field": field, "value": value, "run": run, "seen": json.dumps(self.seen)}
        )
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
        form.client.post(f"{GAME}/{way}", data={"merge": "true"})
        assert rows(folder) == ["Knoten,1", "Feuer,zwei", f"{title},drei"]


def test_a_reworded_text_is_offered_its_earlier_translation(folder):
    Form(quiz(folder, "title\nSingt ein Lid.\n"), "cards@en/0").set("title", "Sing a song.")
    (form := Form(folder, "cards/0")).set("title", "Singt ein Lied.")
    title = form.client.get(f"{GAME}/records/cards@en/0").json["fields"][0]
    assert title["value"] == "" and "Sing a song." in title["hint"]
