"""From a table to the check, the PDF and the play-test."""

import io
import json
import re

import pytest
from PIL import Image, ImageChops
from support import REPOSITORY, all_text, build, copy_of, edit, messages, problems, render, run_json, write

from generator.game.loading import load_game
from generator.studio.server import create_app

SETTINGS = 'format = 1\ntitle = "Rennen"\nlanguage = "de"\n[track]\nsource = "fields.csv"\n'
CALM = '[[variant]]\nid = "calm"\ntitle = "Ruhig"\n'
LONG = "Erzähl den anderen ganz genau, was du bei einem Gewitter im Wald tust und was du lieber lässt. " * 3


def track(folder, table, settings="", files=None):
    return write(folder, {"game.toml": SETTINGS + settings, "fields.csv": table, **(files or {})})


def list_fields(game):
    return {own["field"]: (own["title"], own["effect"]) for own in run_json("check", game)["track"]["fields"]}


def print_board(game):
    """On this paper the board is one page."""
    return build(game, "--only", "board", "--paper", "420x594")


@pytest.mark.parametrize("options", [(), ("--lang", "en", "--ink", "saver"), ("--profile", "shop", "--box")])
def test_the_starter_has_no_warning(options):
    assert run_json("check", "track", *options)["problems"] == []


def test_the_starter_prints_the_race_that_was_proven(tmp_path):
    found = run_json("check", game := copy_of("track", tmp_path))["track"]
    text = all_text(print_board(game))
    phrases = {
        "goto": r"(?:Vor|Zurück) auf {}", "move": "{} Felder vor", "back": "{} Felder zurück",
        "skip": "Einmal aussetzen", "again": "Würfle noch mal", "card": "Zieh eine Aufgabe",
    }  # fmt: skip
    special = {own["field"]: own for own in found["fields"]}
    pattern = "Start"
    for field in range(1, 40):
        pattern += f" ?{field}"
        if own := special.get(field):
            verb, *number = own["effect"].split()
            pattern += rf" ?{own['title']}\D*{phrases[verb].format(*number)}\D*"
    assert len(special) == 16 and re.search(f"{pattern} ?40 ?Ziel", text), text
    assert f"etwa {found['expected_turns']:.0f} Züge" in all_text(build(game, "--only", "rules"))


@pytest.mark.parametrize("path", ["winding", "spiral", "rows"])
def test_ladders_and_slides_change_no_pixel_of_any_field(folder, path):
    table = "field,title,effect\n2,Hinauf,goto 19\n6,Quer,goto 15\n17,Hinab,goto 1\n"
    background = io.BytesIO()
    Image.new("RGB", (30, 20), "blue").save(background, "PNG")
    game = track(folder, table, f'length = 20\npath = "{path}"\nbackground = "b.png"', {"b.png": background.getvalue()})
    linked = render(print_board(game), pixels_per_mm=1.5)
    template = (REPOSITORY / "templates/track/board.svg").read_text("utf-8")
    write(game, {"track/board.svg": template.replace("in links", "in []")})
    plain = render(print_board(game), pixels_per_mm=1.5)
    # A field that is drawn alone on the blue ground is everything that is not blue.
    fields_alone = re.sub(r"\{\{ outlined\(trail.*|in (links|arrows)", lambda own: "in []" * bool(own[1]), template)
    write(game, {"track/board.svg": fields_alone})
    alone = render(print_board(game), pixels_per_mm=1.5)
    fields = alone.getchannel("R").point(lambda red: 255 * (red > 200))
    changed = ImageChops.difference(linked, plain).convert("L").point(lambda step: 255 * (step > 8))
    assert changed.histogram()[255] > 2000 and fields.histogram()[255] > 20_000
    assert not ImageChops.multiply(changed, fields).getbbox()


@pytest.mark.parametrize(("overshoot", "turns"), [("finish", (7 / 6) ** 5), ("stay", 6), ("bounce", 6)])
def test_the_check_gives_the_mean_number_of_turns(folder, overshoot, turns):
    game = track(folder, "field,title\n3,Bank\n", f'length = 6\novershoot = "{overshoot}"')
    assert run_json("check", game)["track"]["expected_turns"] == pytest.approx(turns)


def test_a_bare_list_is_spread_over_the_track_and_lengthens_it_if_need_be(folder):
    assert list(list_fields(track(folder, "Zelt\nAxt\nSeil\n"))) == [7, 20, 33]
    words = [f"Wort{number}" for number in range(45)]
    assert [title for title, _ in list_fields(track(folder, "\n".join(words))).values()] == words
    assert "46 fields long" in messages(folder, level="warning")
    assert "at most 119" in messages(track(folder, "Wort\n" + "Zelt\n" * 400))


def test_a_german_table_with_some_numbers_and_a_title_as_a_target(folder):
    table = "Feld;Name;Aktion\nZiel;Gipfel;\n5;Alte Mühle;\n;Sturm;zurück zur Alte Mühle\n9;Rad;Gehe 2 Felder vor\n"
    assert list_fields(track(folder, table)) == {
        5: ("Alte Mühle", ""), 9: ("Rad", "move 2"), 21: ("Sturm", "goto 5"), 40: ("Gipfel", ""),
    }  # fmt: skip


@pytest.mark.parametrize("heading", ["Wirkung", "Effekt", "Aktion"])
def test_german_headings_hold_in_an_english_game_and_in_its_form(folder, heading):
    edit(track(folder, f"Feld;{heading}\n3;gehe zu 9\n") / "game.toml", '"de"', '"en"')
    assert list_fields(folder) == {3: ("", "goto 9")}
    client, path = create_app(folder).test_client(), "/api/games/game/records/fields/0"
    record = client.get(path).json
    (name,) = (own["name"] for own in record["fields"] if own["kind"] == "track effect")
    client.post(path, data={"seen": json.dumps(record["seen"]), "values": json.dumps({name: "again"})})
    assert (folder / "fields.csv").read_text("utf-8-sig").split() == [f"Feld;{heading}", "3;again"]


def test_a_folder_of_photos(folder):
    track(folder, "", "length = 10").joinpath("fotos").mkdir()
    for name in ("Zelt", "IMG_0042"):
        Image.new("RGB", (900, 900), "teal").save(folder / f"fotos/{name}.jpg")
    edit(folder / "game.toml", "fields.csv", "fotos")
    assert len(list_fields(folder)) == 2 and "Zelt" in all_text(print_board(folder))


def test_words_that_are_too_long_for_their_field_are_printed_on_a_card(folder):
    game = track(folder, f"field;title;text\n4;Gewitter;{LONG * 2}\n8;Rast;Trink etwas.\n")
    board, cards = all_text(print_board(game)), all_text(build(game, "--only", "field-cards"))
    assert "Lies Karte 4!" in board and "Trink etwas." in board
    assert "Karte 4" in cards and cards.count("Wald") == 6 and "Rast" not in cards


@pytest.mark.parametrize(
    ("rows", "level", "line", "words"),
    [
        ("".join(f"{field},,goto 2\n" for field in range(11, 17)), "error", 2, "from field 10: the fields 11, 12, 13"),
        ("41,Weit,\n", "error", 2, "no field 41"),
        ("3,Eins,\n3,Zwei,\n", "error", 3, "already has"),
        ("drei,Eins,\n", "error", 2, "whole number"),
        ("3,,tanze\n", "error", 2, "is unknown"),
        ("40,,again\n", "error", 2, "Nothing acts"),
        ("38,,move 5\n", "warning", 2, "On to the goal"),
        ("3,,card\n", "warning", 2, "has no cards"),
        ("".join(f"{field},,goto 20\n" for field in range(1, 7)) + "9,Einsam,\n", "warning", 8, "gets to field 9"),
    ],
)
def test_a_fault_is_told_at_its_row(folder, rows, level, line, words):
    (problem,) = problems(track(folder, "field,title,effect\n" + rows), level=level)
    assert (problem["file"], problem["line"]) == ("fields.csv", line) and words in problem["message"]


@pytest.mark.parametrize(("of_deck", "of_variant"), [('variant = "not calm"', ""), ("", 'without = ["tasks"]')])
def test_a_variant_without_task_cards_asks_for_none_on_the_board(folder, of_deck, of_variant):
    settings = f'[[deck]]\nid = "tasks"\nsource = "tasks.csv"\n{of_deck}\n{CALM}{of_variant}'
    game = track(folder, "field,title\n3,Bank\n", "length = 6\n" + settings, {"tasks.csv": "text\nSing!\n"})
    assert [load_game(game, variants=names).facts["has_tasks"] for names in ([], ["calm"])] == [True, False]


def test_the_play_test_goes_by_the_minutes_of_the_variant(folder):
    game = track(folder, "field,title\n3,Bank\n", f"players = 4\n[about]\nminutes = 10\n{CALM}set.about.minutes = 60")
    results = (run_json("simulate", game, "--games", 20, *options) for options in ([], ["--variant", "calm"]))
    assert [result["verdict"] for result in results] == ["ok", "too easy"]


def test_the_answers_of_a_quiz_are_not_dropped_in_silence(folder):
    assert "Antwort" in messages(track(folder, "Frage;Antwort\nWo ist Norden?;Oben\n"), level="warning")


def test_the_play_test_finds_the_starter_as_long_as_it_says():
    result = run_json("simulate", "track", "--games", 300)
    assert (result["verdict"], result["advice"]) == ("ok", []) and 12 < result["minutes"] < 18
    assert result["minutes_by_players"]["2"] < result["minutes"] < result["minutes_by_players"]["8"]


def test_the_minutes_that_a_proposal_promises_come_true(folder):
    game = track(folder, "field,title,effect\n" + "".join(f"{field},Sumpf,goto 1\n" for field in (38, 39)))
    edit(game / "game.toml", "[track]", "[about]\nminutes = 5\n[track]\nplayers = 2\novershoot = 'stay'")
    before = run_json("simulate", game, "--games", 300, "--report", folder / "report.pdf")
    field, end, minutes = re.findall(r"\d+", next(tip for tip in before["advice"] if "Sumpf" in tip))
    edit(game / "fields.csv", f"{field},Sumpf,goto 1", f"{field},Sumpf,goto {end}")
    after = run_json("simulate", game, "--games", 300)["minutes"]
    assert before["verdict"] == "too hard" and after < before["minutes"]
    assert after == pytest.approx(int(minutes), rel=0.15) and "Wer gewinnt?" in all_text(folder / "report.pdf")


def test_a_race_that_never_ends_in_practice_is_broken_off(folder):
    rows = "".join(f"{field},goto 0\n" for field in range(1, 40) if field % 6)
    result = run_json("simulate", track(folder, "field,effect\n" + rows), "--games", 20)
    assert result["broken_off"] > 0.8 and "over 300 turns" in messages(folder, level="warning")


def test_the_studio_shows_each_field_and_gives_a_copy_the_next_free_one(tmp_path):
    client = create_app(game := copy_of("track", tmp_path)).test_client()
    fields = next(part for part in client.get("/api/games/game").json["components"] if part["id"] == "fields")
    assert fields["is_close_up"] and all(piece["face"] for piece in fields["pieces"])
    record = client.get(path := "/api/games/game/records/fields/0").json
    assert next(own for own in record["fields"] if own["name"] == "effect")["detail"]["effect"] == "move 3"
    assert client.post(f"{path}/duplicate", data={"seen": json.dumps(record["seen"])}).status_code == 200
    assert list_fields(game)[3] == ("Rückenwind", "move 3")
