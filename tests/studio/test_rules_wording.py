"""The rules in the studio: as they print, by edition, and in the order that a leader gives them."""

import json
import shutil
import tomllib

import pytest
from support import REPOSITORY, copy_of

from generator.game.loading import load_game
from generator.game.rules.wording import split_wording
from generator.studio.server import create_app
from generator.templating.sandbox import Sandbox

RULES = "/api/games/game/rules"


def list_titles(client, edition=""):
    return [section["title"] for section in client.get(f"{RULES}/sections?edition={edition}").json["sections"]]


@pytest.mark.parametrize("folder", ["data/haeuserspiel", "data/loeschteich", "tests/cases/format-1/haeuserspiel"])
def test_the_parts_are_the_source_and_show_what_prints(folder):
    facts = load_game(REPOSITORY / folder, with_rules=False).facts
    for section in tomllib.loads((REPOSITORY / folder / "rules.toml").read_text("utf-8"))["section"]:
        parts = split_wording(section["text"], facts, ",")
        assert "".join(part.source for part in parts) == section["text"]
        assert "".join(part.shown for part in parts) == Sandbox().fill_text(section["text"], facts, None, ",")
        assert not any("{%" in part.shown or "{{" in part.shown for part in parts)


def test_figures_lead_to_their_setting_and_a_text_is_shown_in_an_edition_that_prints_it(tmp_path):
    client = create_app(copy_of("haeuserspiel", tmp_path)).test_client()

    def describe(text, condition="", **values):
        values |= {"text": text, "condition": condition, "edition": ""}
        return client.post(f"{RULES}/wording", data=values).json

    assert describe("{{ corners.rest }}", language="en")["parts"][0]["shown"] == "Campfire"

    parts = describe("{{ corners.rest }}{{ tents[1].cost_factor }}{{ tents[1].a }}{{ about.age }}")["parts"]
    assert [(part["shown"], part["setting"]["field"]) for part in parts] == [
        ("Lagerfeuer", "lodging.corners.rest"),
        ("dreifach", "lodging.tent.1.cost"),
        ("eine Jurte", "lodging.tent.1.name"),
        ("8", "about.age"),
    ]
    assert describe("Hallo", "younger")["edition"] == "younger"
    assert all(part["setting"] and "{{" not in part["shown"] for part in describe("Hallo", "younger")["figures"])
    assert describe("{% if pencil %}Bleistift{% endif %}")["edition"] == "quick"
    assert describe("{% if pencil %}Bleistift")["parts"] is None


def test_sections_are_listed_by_edition_and_moved(tmp_path):
    client = create_app(game := copy_of("haeuserspiel", tmp_path)).test_client()
    before = (game / "rules.toml").read_text("utf-8")
    assert list_titles(client, "younger")[:3] == ["Zum Vorlesen", "Vorbereitung", "Wenn du dran bist"]
    assert list_titles(client, "-12")[1] == "Zuerst: Bildet Teams °"
    first, second, *_ = client.get(f"{RULES}/sections").json["sections"]
    named = {"section": second, "neighbour": first}
    move = {key: json.dumps([own["index"], own["seen"]]) for key, own in named.items()} | {"side": "before"}
    # The second request is that of a double click, or of another tab.
    assert [client.post(f"{RULES}/move", data=move).status_code for _ in range(2)] == [200, 200]
    assert list_titles(client)[:3] == ["Vorbereitung", "Darum geht es", "Dein Zug"]
    assert sorted((game / "rules.toml").read_text("utf-8").split()) == sorted(before.split())


@pytest.mark.parametrize("folder", ["data/haeuserspiel", "data/loeschteich"])
def test_a_house_rule_belongs_before_the_credits(tmp_path, folder):
    client = create_app(shutil.copytree(REPOSITORY / folder, tmp_path / "game")).test_client()
    answer = client.get(f"{RULES}/sections?edition=-all").json
    after = [section["title"] for section in answer["sections"][answer["house_rule_after"] + 1 :]]
    assert after in (["Woher das Spiel kommt"], ["So geht Spitzenleistung", "", "Woher das Spiel kommt"])
