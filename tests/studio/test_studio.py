"""The studio's server, without a browser."""

import csv
import http.client
import io
import json
import threading
import time
import urllib.parse
import urllib.request
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from PIL import Image
from studio_support import encode_edit, running_studio
from support import QUIZ, all_text, build, card_svg, copy_of, edit, problems, quiz, run, run_json

from generator.core import builtin
from generator.studio.server import create_app

GAME = "/api/games/game"
GERMAN = {"Accept-Language": "de-AT,en;q=0.5"}


def studio(game):
    return create_app(game).test_client()


def act(client, record, action="", headers=None, **values):
    seen = client.get(f"{GAME}/records/{record}").json["seen"]
    address = f"{GAME}/records/{record}/{action}".rstrip("/")
    return client.post(address, data=encode_edit(seen, **values), headers=headers)


def finished(client, kind, **values):
    address = f"/api/tasks/{client.post(f'{GAME}/tasks/{kind}', data=values).json['task']}"
    while not (state := client.get(address).json)["finished"]:
        time.sleep(0.02)
    return state, address


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return {"file": (io.BytesIO(buffer.getvalue()), "geteilt.zip")}


def test_a_save_keeps_titles_unknown_columns_and_the_separator(folder):
    quiz(folder, "Unsere Fragen,,\n\nNotiz,Title,Text\ngeprüft,Knoten,alt\n,Feuer,bleibt\n".encode("cp1252"))
    assert act(studio(folder), "cards/0", field="text", value="neu, mit\nUmbruch").status_code == 200
    assert (folder / "cards.csv").read_bytes().decode("utf-8-sig") == (
        'Unsere Fragen,,\r\n\r\nNotiz,Title,Text\r\ngeprüft,Knoten,"neu, mit\nUmbruch"\r\n,Feuer,bleibt\r\n'
    )


@pytest.mark.parametrize("text", ["=1+1", "+49 123", "- eins", "@alle", "a;=1+1", "'=1"])
def test_what_looks_like_a_formula_is_saved_as_text_and_prints_as_typed(folder, text):
    client = studio(quiz(folder))
    assert act(client, "cards/0", field="text", value=text).json["fields"][1]["value"] == text
    rows = csv.reader(io.StringIO((folder / "cards.csv").read_text("utf-8-sig")))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert f"Knoten {text} " in all_text(build(folder))


@pytest.mark.parametrize("effect", ["goto Lagerfeuer", "Gehe  zum lagerfeuer"])
def test_an_event_follows_the_corner_that_it_leads_to_when_that_is_renamed(tmp_path, effect):
    game = copy_of("haeuserspiel", tmp_path)
    (game / "events.csv").write_text(f"text;effect\nEs wird kalt.;{effect}\n", "utf-8")
    assert act(studio(game), "-settings/0", field="lodging.corners.rest", value="Teeküche").status_code == 200
    assert "„Teeküche“" in all_text(build(game, "--only", "events"))


def test_the_look_is_saved_with_the_comments_and_a_bad_value_is_not(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    client, before = studio(game), (game / "game.toml").read_text("utf-8")
    act(client, "-look/0", field="group", value='Stamm "Fuchs"')
    assert act(client, "-look/0", field="title", value="").status_code == 422
    after = (game / "game.toml").read_text("utf-8").splitlines()
    assert [line for line in after if line not in before.splitlines()] == ['group = "Stamm \\"Fuchs\\""']
    assert len(after) == len(before.splitlines()) + 1


def test_undo_takes_back_a_whole_word_and_redo_brings_it_back(folder):
    client, original = studio(quiz(folder)), (folder / "cards.csv").read_bytes()
    for typed in ("F", "Fe", "Feuer"):
        act(client, "cards/0", field="title", value=typed)
    assert client.post(f"{GAME}/undo").json["status"]["undo"] is False
    assert (folder / "cards.csv").read_bytes() == original
    client.post(f"{GAME}/redo")
    assert "Feuer" in (folder / "cards.csv").read_text("utf-8")


def test_a_change_from_outside_is_seen_and_never_overwritten(folder):
    client = studio(quiz(folder))
    record = act(client, "cards/0", field="title", value="Feuer").json
    edit(folder / "cards.csv", "Feuer", "Glut")
    assert client.get(f"{GAME}/status").json["revision"] != record["status"]["revision"]
    stale = client.post(f"{GAME}/records/cards/0", data=encode_edit(record["seen"], "title", "x"))
    assert (stale.status_code, client.post(f"{GAME}/undo").status_code) == (409, 409)
    assert "Glut,Wie geht der Palstek?" in (folder / "cards.csv").read_text("utf-8")


def test_undo_goes_past_a_step_that_was_changed_outside(folder):
    client = studio(quiz(folder))
    act(client, "-look/0", field="group", value="Fuchs")
    act(client, "cards/0", field="title", value="Feuer")
    edit(folder / "cards.csv", "Feuer", "Glut")
    assert [client.post(f"{GAME}/undo").status_code for _ in range(2)] == [409, 200]
    assert (folder / "game.toml").read_text("utf-8") == QUIZ


def test_a_photo_that_was_replaced_is_not_shared(folder):
    client = studio(quiz(folder))
    for radius in (1, 2):
        art = {"file": (io.BytesIO(card_svg(f'<circle r="{radius}"/>').encode()), "a.svg")}
        name = client.post(f"{GAME}/pictures", data=art).json["name"]
        act(client, "cards/0", field="image", value=name)
    shared = zipfile.ZipFile(io.BytesIO(client.get(f"{GAME}/archive").data)).namelist()
    assert [path for path in shared if "pictures" in path] == [f"game/{name}"]


def test_a_game_too_large_to_share_names_its_largest_file(folder):
    with (quiz(folder) / "Übung.mp4").open("wb") as film:
        film.truncate(61_500_000)
    answer = studio(folder).get(f"{GAME}/archive", headers=GERMAN)
    assert "„Übung“ mit 62 MB" in answer.json["problems"][0]["message"]


def test_a_zip_from_a_mac_keeps_its_umlauts(tmp_path):
    archive = zip_of({"game.toml": QUIZ, "BXXr.svg": ""})["file"][0].read().replace(b"BXXr", "Bär".encode())
    studio(tmp_path).post("/api/archives", data={"file": (io.BytesIO(archive), "mac.zip")})
    assert (tmp_path / "mac/Bär.svg").is_file()


def test_a_picture_redrawn_outside_changes_the_preview(folder):
    client = studio(quiz(folder, "title,image\nA,a.svg\n", files={"a.svg": card_svg('<circle r="9"/>')}))
    before = client.get(f"{GAME}/records/cards/0").json["previews"]
    edit(folder / "a.svg", 'r="9"', 'r="19"')
    assert client.get(f"{GAME}/records/cards/0").json["previews"] != before


@pytest.mark.parametrize(
    ("record", "field", "value", "german"),
    [
        ("lodgings/1", "name", "Floß 漢", "Keine Schrift kann"),
        ("lodgings/1", "name", "Matschwiese", "gibt es schon"),
        ("lodgings/0", "name", "Floß", "gibt es schon"),
        ("lodgings/0", "name", "", "braucht einen Namen"),
        ("lodgings/0", "rent", "1.5 Holz", "keine ganze Zahl"),
        ("lodgings/0", "price", "5", "ganze Zahl"),
        ("lodgings/0", "price", "3 Stien", "Meint ihr"),
        ("lodgings/0", "colour", "Türkis", "Farbe"),
        ("lodgings/0", "image", "weg.png", "fehlt"),
        ("events/0", "text", "**Viele** Worte " * 90, "passt nicht in sein Feld"),
        ("events/0", "text", "Nehmt {holtz}", "gibt es nicht"),
        ("events/0", "effect", "move 99", "1 bis 12 Felder"),
        ("events/0", "count", "-1", "nicht negativ"),
    ],
)
def test_a_problem_stands_at_its_field_in_the_browsers_language(tmp_path, record, field, value, german):
    client = studio(copy_of("haeuserspiel", tmp_path))
    (problem,) = act(client, record, headers=GERMAN, field=field, value=value).json["problems"]
    assert problem["column"] == field
    assert german in problem["message"]


@pytest.mark.parametrize(
    ("starter", "part"),
    [("haeuserspiel", "lodgings"), ("haeuserspiel", "events"), ("blank", "cards"), ("loeschteich", "tiles")],
)
def test_adding_duplicating_and_deleting_leave_a_game_that_prints(tmp_path, starter, part):
    game = copy_of(starter, tmp_path)
    client = studio(game)
    count = client.get(f"{GAME}/records/{part}/0").json["records"]
    for action in ("add", "add", "duplicate", "delete"):
        assert act(client, f"{part}/2", action).status_code == 200
    (component,) = (entry for entry in client.get(GAME).json["components"] if entry["id"] == part)
    assert sorted(piece["record"] for piece in component["pieces"] if piece["face"]) == list(range(count + 2))
    assert not problems(game)


def test_a_workbook_is_left_alone_and_goes_on_as_a_copy(folder):
    book = openpyxl.Workbook()
    for row in (["title", "count"], ["Knoten", 2]):
        book.active.append(row)
    book.save(quiz(folder, settings=QUIZ.replace("cards.csv", "cards.xlsx")) / "cards.xlsx")
    client, untouched = studio(folder), {path: path.read_bytes() for path in folder.glob("cards.*")}
    assert act(client, "cards/0", field="title", value="Feuer").status_code == 422
    act(client, "cards/0", "convert")
    act(client, "cards/0", field="title", value="Feuer")
    assert all_text(build(folder)).count("Feuer") == 2
    assert untouched == {path: path.read_bytes() for path in folder.glob("cards.*")}


def test_a_users_svg_is_only_ever_served_redrawn_and_sandboxed(folder):
    client = studio(quiz(folder))
    art = card_svg('<script>alert(1)</script><circle r="9" onload="alert(1)"/>').encode()
    name = client.post(f"{GAME}/pictures", data={"file": (io.BytesIO(art), "../../a.svg")}).json["name"]
    assert (folder / name).parent == folder / "pictures"
    served = client.get(f"{GAME}/picture", query_string={"name": name})
    assert b"<circle" in served.data
    assert b"alert" not in served.data
    assert "sandbox" in served.headers["Content-Security-Policy"]
    assert client.get(f"{GAME}/picture", query_string={"name": "../game/game.toml"}).status_code == 422


@pytest.mark.parametrize(
    ("content", "name", "status"), [(b"x", "a.png", 422), (b"<p>", "a.html", 422), (None, "a.png", 413)]
)
def test_a_bad_upload_is_refused_and_not_kept(folder, content, name, status):
    upload = {"file": (io.BytesIO(content or bytes(50_000_001)), name)}
    assert studio(quiz(folder)).post(f"{GAME}/pictures", data=upload).status_code == status
    assert not (folder / "pictures").exists()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_request_from_another_site_is_refused(tmp_path, headers):
    client = studio(tmp_path)
    assert client.post("/api/games", data={"starter": "blank"}, headers=headers).status_code in (400, 403)
    assert not list(tmp_path.iterdir())
    assert (
        client.post("/api/games", data={"starter": "blank"}, headers={"Origin": "http://localhost"}).status_code == 200
    )


def test_built_in_games_are_copied_in_the_browsers_language_and_never_opened(tmp_path):
    client = studio(tmp_path)
    names = [
        client.post("/api/games", data={"starter": "haeuserspiel"}, headers=headers).json["name"]
        for headers in (GERMAN, GERMAN, {})
    ]
    assert names == ["haeuserspiel", "haeuserspiel-2", "lodging-game"]
    assert "Quarry;Orange;4 Stone" in (tmp_path / "lodging-game/lodgings.csv").read_text("utf-8")
    assert client.get("/api/games/../status").status_code == 404
    assert run("studio", builtin.DATA / "haeuserspiel", "--no-browser").exit_code == 1


@pytest.mark.parametrize("starter", ["loeschteich", "haeuserspiel", "blank"])
def test_an_english_copy_prints_in_both_languages_without_a_problem(tmp_path, starter):
    assert run("new", tmp_path / "game", "--from", starter, "--lang", "en").exit_code == 0
    for options in ((), ("--lang", "de")):
        problems = run_json("check", tmp_path / "game", *options)["problems"]
        assert problems == []


def test_a_shared_game_arrives_whole(folder, tmp_path):
    photo = io.BytesIO()
    Image.new("RGB", (9, 9)).save(photo, "PNG")
    client = studio(quiz(folder, files={"bilder/Zelt ö.png": photo.getvalue()}))
    (tmp_path / "private.txt").write_text("privat")
    with suppress(OSError):  # Windows lets few accounts make links
        (folder / "link.txt").symlink_to(tmp_path / "private.txt")
    archive = {"file": (io.BytesIO(client.get(f"{GAME}/archive").data), "game.zip")}
    copy = tmp_path / client.post("/api/archives", data=archive).json["name"]
    files = {path.relative_to(copy): path.read_bytes() for path in copy.rglob("*.*") if path.name != ".studio"}
    assert len(files) == 3
    assert all((folder / name).read_bytes() == content for name, content in files.items())


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../outside.txt": ""}, "leads out"),
        ({"a\\..\\..\\outside.txt": ""}, "leads out"),
        ({"/outside.txt": ""}, "outside the game folder"),
        ({"nul.svg": ""}, "does not work on Windows"),
        ({"big.png": 50_000_001}, "at most"),
        ({"big.png": 50_000_001}, 'largest is "big", with 51 MB'),
        ({"two/game.toml": QUIZ}, "exactly one game"),
        ({"game.toml": "title = "}, "cannot read"),
    ],
)
def test_a_bad_archive_leaves_nothing_behind(tmp_path, files, message):
    files = {name: bytes(content) if isinstance(content, int) else content for name, content in files.items()}
    answer = studio(tmp_path / "games").post("/api/archives", data=zip_of({"game.toml": QUIZ, **files}))
    assert message in "{message} {details}".format(**answer.json["problems"][0])
    assert list(tmp_path.rglob("*")) == [tmp_path / "games"]


def test_printing_counts_sheets_and_a_shop_gets_a_bundle(folder):
    client = studio(quiz(folder, "title,count\nA,10\n", settings=QUIZ + 'back = "plain-back"\n'))
    state, address = finished(client, "print", sides="duplex")
    assert (state["sheets"], state["pages"]) == (3, 6)
    assert client.get(f"{address}/download").data == build(folder, "--sides", "duplex").read_bytes()
    _, address = finished(client, "print", profile="shop")
    names = zipfile.ZipFile(io.BytesIO(client.get(f"{address}/download").data)).namelist()
    assert names == ["game-shop/cards.pdf", "game-shop/order-sheet.pdf"]
    act(client, "cards/0", field="title", value="漢")
    state, _ = finished(client, "print")
    assert (state["download"], state["problems"][0]["record"]) == (False, ["cards", 0])


def test_killing_the_server_while_it_saves_loses_nothing_that_it_confirmed(folder):
    confirmed, enough = [], threading.Event()

    def keep_typing(address):
        try:
            seen = json.load(urllib.request.urlopen(address))["seen"]
            while True:
                form = encode_edit(seen, "title", str(len(confirmed) + 1))
                seen = json.load(urllib.request.urlopen(address, urllib.parse.urlencode(form).encode()))["seen"]
                confirmed.append(len(confirmed) + 1)
                if len(confirmed) == 9:
                    enough.set()
        except (OSError, ValueError, http.client.HTTPException):
            enough.set()

    with running_studio(quiz(folder)) as (process, address):
        assert address.startswith("http://127.0.0.1:")
        typist = threading.Thread(target=keep_typing, args=[f"{address[:-1]}{GAME}/records/cards/0"])
        typist.start()
        enough.wait()
        process.kill()
        typist.join()
    title, text = (folder / "cards.csv").read_text("utf-8").splitlines()[1].split(",")
    assert int(title) >= confirmed[-1] >= 9
    assert text == "Wie geht der Palstek?"


def test_a_reprint_offers_the_box_that_the_earlier_print_had(folder):
    earlier = build(quiz(folder), "--box")
    client = studio(folder)
    sent = client.post(f"{GAME}/earlier", data={"file": (io.BytesIO(earlier.read_bytes()), earlier.name)})
    state, _ = finished(client, "print", changed_since=sent.json["digest"])
    assert [part["id"] for part in state["parts"]] == ["cards", "box-cards", "cover"]
