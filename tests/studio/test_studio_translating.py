"""A problem of a print in another language leads to the form that can mend it, and never to the original's text."""

import time

import pytest
from studio_support import encode_edit
from support import copy_of, edit

from generator.studio.server import create_app

GAME = "/api/games/game"
LONG = "Far too many words for one card. " * 40


def print_problems(client, language="en"):
    task = client.post(f"{GAME}/tasks/print", data={"language": language}).json["task"]
    while not (state := client.get(f"/api/tasks/{task}").json)["finished"]:
        time.sleep(0.05)
    return state["problems"]


def links(problems):
    return {(*problem["record"], problem["column"]) if problem["record"] else None for problem in problems}


def type_in(client, part, index, field, value):
    seen = client.get(address := f"{GAME}/records/{part}/{index}").json["seen"]
    assert client.post(address, data=encode_edit(seen, field, value)).status_code == 200


@pytest.mark.parametrize("starter", [pytest.param("haeuserspiel", marks=pytest.mark.slow), "loeschteich"])
def test_each_missing_translation_leads_to_a_field_that_mends_it_or_nowhere(tmp_path, starter):
    (texts := copy_of(starter, tmp_path) / "translations/en/texts.csv").unlink()
    client = create_app(game := texts.parents[2]).test_client()
    originals = {path: path.read_bytes() for path in (*game.glob("*.csv"), *game.glob("*.toml"))}
    found = links(problem for problem in print_problems(client) if problem["code"] == "text.untranslated") - {None}
    parts = {part for part, *_ in found}
    assert {"rules@en", "-look@en", "-settings@en"} <= parts and all(part.endswith("@en") for part in parts)
    # One of each sort of field.
    chosen = {(part, field): (part, index, field) for part, index, field in sorted(found)}.values()
    for number, link in enumerate(chosen):
        type_in(client, *link, f"Word {number}")
    assert not links(print_problems(client)) & set(chosen)
    assert {path: path.read_bytes() for path in originals} == originals


@pytest.mark.parametrize(
    ("part", "index", "field", "text"),
    [
        ("events", 1, "text", LONG),
        pytest.param("lodgings", 3, "name", LONG, marks=pytest.mark.slow),
        pytest.param("rules", 0, "text", "Take {nothing}.", marks=pytest.mark.slow),
        ("rules", 0, "text", "Take {{ nothing }}."),
        pytest.param("-look", 0, "title", LONG, marks=pytest.mark.slow),
        ("-settings", 0, "lodging.corners.rest", LONG),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_translation_leads_to_itself(tmp_path, part, index, field, text):
    client = create_app(copy_of("haeuserspiel", tmp_path)).test_client()
    type_in(client, f"{part}@en", index, field, text)
    found = links(print_problems(client)) - {None}
    assert (f"{part}@en", index, field) in found and all(link[0].endswith("@en") for link in found)


def test_a_fault_in_the_games_data_still_leads_to_the_original(tmp_path):
    edit(table := copy_of("haeuserspiel", tmp_path) / "lodgings.csv", "Bachufer;Blau", "Floß;Lachs")
    found = links(print_problems(create_app(table.parent).test_client()))
    assert found == {("lodgings", 3, "colour"), ("lodgings", 4, "name")}


def test_a_name_that_is_never_translated_leads_to_the_original(tmp_path):
    client = create_app(copy_of("haeuserspiel", tmp_path)).test_client()
    type_in(client, "-look", 0, "group", "Stamm \u0f00")
    assert links(print_problems(client)) - {None} == {("-look", 0, "group")}
