"""Pictures from the library get into a game, with their credit."""

import json

import pytest
from picture_support import use_mock_library
from support import all_text, build, copy_of, edit, write

from generator.core.messages import Message
from generator.core.problems import BadValueError, Place, make_error
from generator.game.loading import load_game
from generator.picture_library import catalogue, fluent_emoji
from generator.publishing.site.public_copy import make_public_copy
from generator.studio.server import create_app

GAME = "/api/games/game"
CREDIT = "Microsoft Fluent Emoji (MIT)"
SETTINGS = 'format = 1\ntitle = "Tiere"\nlanguage = "de"\n[[deck]]\nid = "cards"\nsource = "cards.csv"\nsize = "poker"\ntemplate = "auto"\n'


@pytest.fixture(autouse=True)
def library(monkeypatch):
    use_mock_library(monkeypatch)


def open_studio(folder, cards="Tier\nFuchs\nBiber\nQuastenflosser\nLöwe\n"):
    client = create_app(write(folder, {"game.toml": SETTINGS, "cards.csv": cards})).test_client()
    assert client.post("/api/picture-library").status_code == 200
    return client


def search(client, words, chosen="", first="", start=0):
    query = {"words": words, "chosen": chosen, "first": first}
    return client.get(f"/api/picture-library/pictures/{start}", query_string=query).json


def prepare_accepting(client, part=f"{GAME}/proposals/cards"):
    cards = [card | {"picture": card["picture"]["id"]} for card in client.get(part).json["cards"] if card["picture"]]
    return lambda: client.post(part, data={"cards": json.dumps(cards)}).json


def read_rows(folder):
    return (folder / "cards.csv").read_text("utf-8-sig").splitlines()


def test_proposals_are_one_step_to_undo_and_a_second_click_changes_nothing(folder):
    client = open_studio(folder)
    before, accept = read_rows(folder), prepare_accepting(client)
    assert accept()["count"] == 3
    after = read_rows(folder)
    assert after[0] == "Tier;image" and after[2:4] == ["Biber;events/beaver", "Quastenflosser"]
    assert 'r="2"' in (folder / after[1].split(";")[1]).read_text("utf-8")
    assert accept()["count"] == 0 and read_rows(folder) == after
    assert client.post(f"{GAME}/undo").json["status"]["undo"] is False and read_rows(folder) == before
    client.post(f"{GAME}/redo")
    assert read_rows(folder) == after


def test_a_picture_column_of_any_name_is_filled_and_its_pictures_stay(folder):
    client = open_studio(folder, "Foto;Tier;Gewicht\nevents/axe;Fuchs;6 kg\n;Biber;20 kg\n")
    prepare_accepting(client)()
    assert read_rows(folder) == ["Foto;Tier;Gewicht", "events/axe;Fuchs;6 kg", "events/beaver;Biber;20 kg"]
    assert not client.get(GAME).json["components"][0]["lacks_pictures"]


def test_proposals_follow_rows_that_moved_and_spare_cards_that_changed(folder):
    client = open_studio(folder, "Tier;Bild\nFuchs;\nBiber;\nLöwe;\n")
    accept = prepare_accepting(client)
    write(folder, {"cards.csv": "Tier;Bild\nBiber;\nFuchs;events/axe\nTiger;\n"})
    assert accept()["skipped"] == ["Fuchs", "Löwe"]
    assert read_rows(folder)[1:] == ["Biber;events/beaver", "Fuchs;events/axe", "Tiger;"]


def test_a_deck_whose_cards_show_no_picture_is_offered_none(folder):
    card = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88"><text y="40">{{ title }}</text></svg>'
    client = open_studio(folder, "title\nFuchs\n")
    write(folder, {"card.svg": card})
    edit(folder / "game.toml", '"auto"', '"card.svg"')
    assert not client.get(GAME).json["components"][0]["lacks_pictures"]


def test_the_credit_prints_without_the_library_and_is_published_with_the_licence(folder, monkeypatch):
    client = open_studio(folder)
    prepare_accepting(client)()
    monkeypatch.setattr(catalogue, "_opened", ())
    assert f"{CREDIT} (Fuchs, Löwe)" in " ".join(all_text(build(folder)).split())
    copies = [file.content for name, file in make_public_copy(load_game(folder)).items() if name.endswith(".svg")]
    assert len(copies) == 2 and all(CREDIT.encode() in own and b"Corporation. Permission" in own for own in copies)
    client.post(f"{GAME}/undo")
    assert not load_game(folder).sources.credits


def test_a_logo_is_credited_and_a_card_that_is_not_printed_is_not(folder):
    client = open_studio(folder)
    name = client.post(f"{GAME}/library-pictures", data={"picture": "fox"}).json["name"]
    write(folder, {"cards.csv": f"title,image,count\nFuchs,{name},0\nReh,,1\n"})
    assert not load_game(folder).sources.credits
    write(folder, {"game.toml": f'{SETTINGS}[look]\nlogo = "{name}"\n'})
    assert list(load_game(folder).sources.credits) == [CREDIT]


def test_a_lodging_shows_a_picture_whole_unless_it_is_a_scene(tmp_path):
    client = create_app(game := copy_of("haeuserspiel", tmp_path)).test_client()
    path = f"/api/games/{game.name}/records/lodgings/0"
    for picture, zoom in (("camp/jurte", "whole"), ("lodgings/floss", "")):
        edited = {"seen": json.dumps(client.get(path).json["seen"]), "values": json.dumps({"image": picture})}
        assert client.post(path, data=edited).json["seen"]["cells"]["image_zoom"] == zoom


def test_the_chosen_picture_is_marked_and_listed_first_and_pages_follow_each_other(folder):
    client = open_studio(folder)
    for chosen, wanted in (
        (search(client, "Fuchs")["pictures"][0]["cell"], "fox"),
        ("art/events/axe.svg", "events/axe"),
    ):
        first, second, *others = search(client, "", chosen, "lodgings")["pictures"]
        assert (first["id"], first["is_chosen"]) == (wanted, True) and second["id"].startswith("lodgings/")
        assert not any(picture["is_chosen"] for picture in (second, *others))
    ids = [picture["id"] for start in (0, 60, 120) for picture in search(client, "", start=start)["pictures"]]
    assert len(set(ids)) == len(ids) == search(client, "")["total"]


def fail_to_fetch(pin):
    raise make_error(Place(pin.name), Message("site.no_network", tool="npm", reason="ENOTFOUND"))


@pytest.mark.parametrize(
    ("owner", "name", "stand_in", "remedy"),
    [
        (catalogue, "find_spec", lambda _: None, 'pip install ".[web]"'),
        (fluent_emoji, "fetch_files", fail_to_fetch, "need the internet"),
    ],
)
def test_without_the_library_it_says_why_and_offers_our_drawings(folder, monkeypatch, owner, name, stand_in, remedy):
    monkeypatch.setattr(owner, name, stand_in)
    client = create_app(write(folder, {"game.toml": SETTINGS, "cards.csv": "Tier\nFuchs\nBiber\n"})).test_client()
    assert remedy in client.post("/api/picture-library").json["problems"][0]["message"]
    assert [picture["id"] for picture in search(client, "Biber")["pictures"]] == ["events/beaver"]
    assert prepare_accepting(client)()["count"] == 1
    assert client.post(f"{GAME}/library-pictures", data={"picture": "fox"}).status_code == 409


@pytest.mark.parametrize("end", [0, 40])
def test_a_broken_library_file_is_refused(end):
    with pytest.raises(BadValueError):
        catalogue.open_library(fluent_emoji.make_library_file()[:end] or b"<html>Please log in</html>")
    assert not catalogue.is_open()
