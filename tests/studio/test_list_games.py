"""One list becomes each of the games that are made from a list, in the terminal and through the studio's service."""

import json

import pytest
from bringing_support import Deck, make_photo, send_list
from support import all_text, build, copy_of, messages, run, run_json, write

from generator.core import builtin
from generator.studio.server import create_app

KINDS = [name for name, starter in builtin.STARTERS.items() if "list_title" in starter.words["de"]]
WORDS = "Amsel Birke Chor Dachs Eiche Farn Gras Hecke Igel Jurte Kothe Linde Moos Nebel Otter Pilz".split()  # noqa: SIM905
SETTINGS = """format = 1
title = "Herbstlager"
[look]
group = "Stamm Eisvogel"
[[deck]]
id = "cards"
source = "tasks.csv"
template = "auto"
notes = ["Telefon"]
[[deck]]
id = "other"
source = "geheim.csv"
"""


def turn(game, kind, part="cards"):
    answer = create_app(game).test_client().post(f"/api/games/{game.name}/decks/{part}/other-game", data={"game": kind})
    assert answer.status_code == 200, answer.json
    return game.parent / answer.json["name"]


def list_entries(game, kind):
    return str(run_json("check", game)[kind])


def test_five_games_are_on_offer_and_build_prints_only_the_two(tmp_path):
    offered = create_app(tmp_path).test_client().get("/api/list-games").json["games"]
    assert [game["name"] for game in offered] == KINDS == ["pairs", "quartet", "bingo", "match", "track"]
    assert builtin.GAMES == ("loeschteich", "haeuserspiel") and (*builtin.GAMES, *KINDS) == builtin.READY_GAMES


@pytest.mark.parametrize("kind", KINDS)
def test_a_pasted_list_is_previewed_and_made_as_the_chosen_game(tmp_path, kind):
    text = "\n".join(WORDS)
    preview = send_list(create_app(tmp_path).test_client(), "/api/lists/preview", text, game=kind).json
    assert preview["cards"] and not [problem for problem in preview["problems"] if problem["level"] == "error"]
    assert not list(tmp_path.glob("*/game.toml"))
    game = Deck.from_list(tmp_path, text, game=kind, title="Wald & Wiese").game
    entries = list_entries(game, kind)
    assert all(word in entries for word in WORDS[:13]) and "Rothirsch" not in entries


def test_a_deck_becomes_a_new_game_with_its_photos_and_nothing_of_the_other_decks(folder):
    rows = "".join(f"{word};{'fotos/a.jpg' * (word == 'Amsel')};0171\n" for word in WORDS)
    files = {"tasks.csv": f"Wort;Foto;Telefon\n{rows}", "geheim.csv": "title,image\nX,fotos/b.jpg\n"}
    photos = {f"fotos/{name}.jpg": make_photo(colour) for name, colour in (("a", "red"), ("b", "blue"))}
    write(folder, {"game.toml": SETTINGS, **files, **photos})
    before = Deck(folder).read_files()
    made = turn(folder, "track")
    assert Deck(folder).read_files() == before
    assert [path.name for path in made.rglob("*.jpg")] == ["a.jpg"] and not (made / "geheim.csv").exists()
    # The starter has a table of that name too.
    assert (made / "tasks.csv").read_bytes() == (builtin.DATA / "track/tasks.csv").read_bytes()
    text = all_text(build(made))
    assert "Herbstlager" in text and "Kothe" in text and "0171" not in text


@pytest.mark.parametrize(("first", "second"), list(zip(KINDS, [*KINDS[1:], KINDS[0]], strict=True)))
def test_each_starters_list_makes_another_game(tmp_path, first, second):
    game = copy_of(first, tmp_path)
    gallery = create_app(game).test_client().get(f"/api/games/{game.name}").json
    (part,) = (own["id"] for own in gallery["components"] if own["list_kind"] == first)
    assert messages(turn(game, second, part)) == ""


def test_columns_without_a_place_are_named_in_one_warning_and_can_be_made_notes(tmp_path):
    game = Deck.from_list(
        tmp_path, "Wort;Alter;Gewicht\n" + "".join(f"{word};3;4\n" for word in WORDS), game="bingo"
    ).game
    assert '"Alter", "Gewicht"' in messages(game, level="warning")
    client, path = create_app(game).test_client(), f"/api/games/{game.name}/records/-settings/0"
    for column in ("alter", "gewicht"):
        values = {
            "values": json.dumps({f"bingo.notes.{column}": "note"}),
            "seen": json.dumps(client.get(path).json["seen"]),
        }
        assert client.post(path, data=values).status_code == 200
    assert messages(game, level="warning") == ""


def test_a_column_that_the_kind_reads_gives_up_the_role_that_it_had_in_the_deck(tmp_path):
    game = Deck.from_list(tmp_path, "Feld\tWirkung\n3\tgehe zu 9\n12\taussetzen\n", game="track").game
    fields = run_json("check", game)["track"]["fields"]
    assert [(own["field"], own["effect"]) for own in fields] == [(3, "goto 9"), (12, "skip")]


def test_a_folder_of_photos_goes_into_a_starter_and_a_short_list_is_told_what_it_lacks(tmp_path):
    photos = write(
        tmp_path / "fotos", {f"{word}.jpg": make_photo((at * 40, 90, 0)) for at, word in enumerate(WORDS[:4])}
    )
    assert run("new", tmp_path / "paare", "--from", "pairs", "--source", photos).exit_code == 0
    assert run_json("check", tmp_path / "paare")["pairs"]["cards"] == [[word, word] for word in WORDS[:4]]
    assert "error" in run("new", tmp_path / "bingo", "--from", "bingo", "--source", photos).stderr


def test_only_a_game_on_offer_can_be_asked_for(tmp_path):
    game = copy_of("quiz", tmp_path)
    for kind in ("haeuserspiel", "../quiz"):
        path = f"/api/games/{game.name}/decks/cards/other-game"
        assert create_app(game).test_client().post(path, data={"game": kind}).status_code == 400
