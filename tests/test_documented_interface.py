"""What the user docs of the last release show: commands, flags, JSON keys, file names and the Python API.

Change an expectation here only with an upgrade step in CHANGELOG.md.
"""

import dataclasses
import json
import subprocess
import sys

import pytest
from support import all_text, build, quiz, run, run_json, write

import generator

PRINTING = """--profile --paper --margin --sides --flip --back-offset --ink --lang --only --variant --players --cut-guides --gap
    --sets --sheet --box --card-thickness --booklet --proof --changed-since --copies --crop-marks --no-crop-marks --icc --deck-size"""
FLAGS = {
    "build": f"-o --output {PRINTING} --force --json",
    "check": f"{PRINTING} --json",
    "calibrate": "-o --output --profile --paper --back-offset --lang",
    "export": "--sheet --format -o --output --dpi --bleed --base-url --ink --lang --only --variant --force",
    "score": "--variant --json",
    "solve": "--order --picture --keep --json",
    "simulate": "--games --players --seed --rounds --variant --report --write-counts --lang --json",
    "new": "--from --source --sheet --generate --seed --lang",
    "studio": "--port --no-browser",
    "site": "-o --output --imprint --lang",
    "editions": "-o --output --imprint --profile --paper --margin --sides --flip --ink --lang --json",
    "translate": "--lang",
    "schema": "--layout",
}
PROBLEM = "level file line message drawing column code"
BROKEN = "title,count\nA,-1\n"


def has(value, keys):
    return set(keys.split()) <= set(value)


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag(command):
    assert has(run(command, "--help").stdout.replace(",", " ").split(), f"-h --help {FLAGS[command]}")


def test_the_language_of_messages(folder):
    assert "Zeile 2" in run("--messages", "de", "check", quiz(folder, BROKEN)).stderr


def test_the_api(folder, tmp_path):
    assert has(generator.__all__, "Game GameError OptionError Options Part Problem Report build check load")
    game = generator.load(quiz(folder), language="de", variants=(), players=None)
    assert (game.name, game.title, game.language, game.problems) == ("game", "Lagerquiz", "de", ())
    assert game.parts == (generator.Part("cards", game.parts[0].title, (63, 88), 1, ("cards-1",)),)
    options = generator.Options(
        profile="home", language="de", only=("cards",), force=False, ink="saver", paper="a3", margin=9, sides="duplex",
        variants=(), players=None, cut_guides=None, gap=None, box=False, card_thickness=None, booklet=False, proof=False,
        changed_since=None, copies=None, flip="short", back_offset=(1, 0), crop_marks=None, icc=None, deck_size=None,
        sets=1,
    )  # fmt: skip
    assert generator.check(game=game, options=options) == generator.Report(())
    report = generator.build(game=game, output=tmp_path, options=options)
    assert (report.ok, report.problems, report.files) == (True, (), (tmp_path / "game-only-cards.pdf",))
    with pytest.raises(generator.OptionError, match="no language code") as wrong:
        generator.Options(language="Deutsch")
    assert isinstance(wrong.value, ValueError)


def test_problems_in_the_api(folder, tmp_path):
    message = "the count -1 is negative. Write 0 to leave the card out."
    with pytest.raises(generator.GameError) as raised:
        generator.build(quiz(folder, BROKEN), tmp_path)
    (problem,) = raised.value.problems
    assert generator.check(folder).problems == generator.load(folder).problems == (problem,)
    assert dataclasses.astuple(problem)[:6] == ("error", "cards.csv", 2, message, "", "count")
    assert has(json.loads(json.dumps(dataclasses.asdict(problem))), PROBLEM)
    assert str(problem) == str(raised.value) == f"cards.csv, line 2: {message}"
    assert generator.Report((generator.Problem("warning", "mine.csv", 3, "mine"),)).ok
    assert isinstance(problem, generator.Problem)


def test_printing_commands_and_their_files(folder, tmp_path):
    out = tmp_path / "out"
    assert run_json("build", quiz(folder), "-o", out) == {"ok": True, "problems": [], "files": [str(out / "game.pdf")]}
    write(tmp_path, {"groups.csv": "name\nFuchs\n"})
    assert has(run_json("editions", folder, tmp_path / "groups.csv", "-o", out), "ok problems files")
    run("build", folder, "--profile", "shop", "-o", out)
    run("calibrate", "-o", out)
    for form in ("png", "svg", "tts"):
        run("export", folder, "--format", form, "--dpi", 20, "-o", out)
    assert has(
        [path.relative_to(out).as_posix() for path in out.rglob("*")],
        "game.pdf game-Fuchs.pdf previews/game-Fuchs.jpg index.html game-shop/cards.pdf game-shop/order-sheet.pdf "
        "calibration.pdf game-png/cards/cards-1.png game-svg/cards/cards-1.svg game-tts/game.json game-tts/cards-1-faces.png",
    )
    assert has(run_json("check", quiz(folder, BROKEN))["problems"][0], PROBLEM)
    assert has(
        json.loads(run("schema").stdout)["properties"],
        "format title look deck token board pipes lodging about imprint variant",
    )
    assert subprocess.run([sys.executable, "-m", "generator", "--version"], capture_output=True).returncode == 0


def test_a_site_and_its_files(without_studio, folder, tmp_path):
    quiz(folder)
    site = write(tmp_path, {"site.toml": 'address = "https://example.org"\n[[game]]\npath = "game"'}) / "site.toml"
    run("site", site, "-o", out := tmp_path / "out")
    assert has([path.name for path in out.iterdir()], "index.html poster.pdf spielpresse-site.json")
    assert (out / "games/game/game.pdf").is_file()


def test_playing_commands_and_their_json(tmp_path):
    tiles = run_json("check", "loeschteich")["tiles"]
    assert has(tiles, "start cells top_rank witness")
    layout = run_json("solve", "loeschteich", "--order", "t01,t02")
    assert has(layout, "score moves") and has(layout["moves"][0], "tile x y turn")
    write(tmp_path, {"good.json": json.dumps(tiles["witness"]), "bad.json": '[{"tile": "t01", "x": 0, "y": 0}]'})
    assert run_json("score", "loeschteich", tmp_path / "good.json") == {"legal": True, "score": 22, "rank": "Spitzenleistung"}  # fmt: skip
    assert run_json("score", "loeschteich", tmp_path / "bad.json") == {"legal": False, "move": 0, "reason": 'tile "t01" covers the start tile.'}  # fmt: skip
    pipes = run_json("simulate", "loeschteich", "--games", 1)
    assert has(pipes, "games ranks players tiles seed verdict advice")
    assert has(pipes["players"]["careful"], "median lowest highest top_rank ranks")
    assert has(pipes["tiles"]["t01"], "useful points places set_aside")
    lodging = run_json("simulate", "haeuserspiel", "--games", 4, "--players", 3, "--rounds", 9, "--variant", "younger")
    assert [lodging[key] for key in ("games", "players", "seed", "rounds", "variant")] == [4, 3, 1, 9, "younger"]
    assert has(lodging, "seat_wins hoarder_wins kind_wins builder_wins games_with_tents early_out payback tent_payback")
    assert has(lodging, "landings bank_short bank_short_for_players neutral_events recommended verdict advice")
    assert has(lodging["recommended"], "notes markers note_sheets")
    assert lodging["advice"] and all(isinstance(tip, str) for tip in lodging["advice"])
    assert has(run_json("simulate", "track", "--games", 4), "verdict advice")


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("pairs", "cards pairing"),
        ("quartet", "groups wins unbeatable hopeless"),
        ("bingo", "sheets grid sheets_without_shared_line first_bingo ties games"),
        ("match", "cards left_out"),
        ("track", "expected_turns length fields"),
    ],
)
def test_the_games_from_a_list_and_their_json(kind, keys):
    found = run_json("check", kind)[kind]
    assert has(found, keys)
    assert kind != "bingo" or has(found["first_bingo"], "mean median early late")
    assert kind != "track" or has(found["fields"][0], "field title effect")


def test_the_settings_of_decks_and_kinds():
    schema = json.loads(run("schema").stdout)
    assert has(schema["properties"], "pairs quartet bingo match track earlier_looks")
    table, cards = "source sheet columns notes", "size shape template back bleed colour accent"
    for name, settings in {
        "Deck": f"id title {table} {cards} stock variant",
        "Token": f"id title {table} {cards} stock variant",
        "Board": "id title source sheet notes template back size bleed count",
        "Look": "group logo cover cover_focus cover_zoom colour accent font heading_font bold_font italic_font",
        "PairsSettings": f"{table} {cards} pairing",
        "QuartetSettings": f"{table} {cards} wins",
        "BingoSettings": f"{table} grid players",
        "MatchSettings": f"{table} diameter",
        "TrackSettings": f"{table} length overshoot path background players",
        "LodgingSettings": "event_template event_back lodging_back top_up counted_for terms pictures",
        "Resource": "name plural article colour image icon formerly meaning",
        "Tent": "name plural article colour image icon formerly",
        "Terms": "lodging tent",
        "LodgingTerm": "name plural article icon image",
        "Picture": "image focus zoom",
        "PipeSettings": "tile_back",
    }.items():
        assert has(schema["$defs"][name]["properties"], settings), name
    roles = schema["$defs"]["Deck"]["properties"]["columns"]["propertyNames"]["enum"]
    assert has(roles, "title text answer image count colour category credit")


def test_the_settings_of_a_layout():
    schema = json.loads(run("schema", "--layout").stdout)
    assert has(schema["properties"], "size shape fill pattern picture original category box")
    assert has(schema["$defs"]["Category"]["properties"], "name colour symbol")
    assert has(
        schema["$defs"]["Box"]["properties"],
        "type place name inside shape corners turn fill pattern outline line opacity when hidden locked column columns "
        "words picture size colour font bold italic align valign padding fit stripes labels",
    )


def test_a_reprint_and_its_json(folder, tmp_path):
    (earlier,) = run_json("build", quiz(folder), "-o", tmp_path)["files"]
    result = run_json("build", quiz(folder, "title\nFeuer\n"), "--changed-since", earlier, "-o", tmp_path)
    assert result["discard"] == [{"component": "cards", "id": "cards-1", "name": "Knoten", "count": 1}]
    assert result["files"] == [str(tmp_path / "game-changes.pdf")]


def test_template_variables_and_filters(folder):
    names = "title subtitle group logo cover colour accent width height shape saver number total copy copies"
    template = "".join(f"<!-- {{{{ press.{name} }}}} -->" for name in names.split())
    template += """<rect width="9" height="9" fill="{{ press.colour | lighter(0.8) | darker(0.2) | readable }}"/>
        <text data-box="5 20 50 50">{{ card_title }} {{ _1_clue | int + 1 }} {{ press.logos | length }} {{ "Wort" | translate }}
        {{ press.rows[0].card_title }} {{ ["a", "a"] | shuffle | join }} {{ number_sign | float }}</text>"""
    assert "Knoten 3 0 Wort Knoten aa 1,5" in all_text(
        build(quiz(folder, "Card Title,1. Clue,#\nKnoten,2,1.5\n", template))
    )
