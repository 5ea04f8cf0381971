"""Copying, renaming and deleting games, and what the service tells the print and test screens."""

import json

import pytest
from support import copy_of, quiz

from generator.core.geometry import Rect
from generator.game.charts import make_bar, make_bar_chart
from generator.studio import service
from generator.studio.library import Library
from generator.studio.report_sections import describe_report
from generator.studio.routing import Request, Values


def ask(library, method, path, **values):
    answer = service.answer(library, Request(method, path, Values(values), "de"))
    return json.loads(answer.body) | {"http": answer.status}


def list_games(library, key="games"):
    return sorted((game["title"], game["former_names"]) for game in ask(library, "GET", "start")[key])


@pytest.mark.parametrize("trash", [".deleted/", ".deleted-"])
def test_deleted_namesakes_come_back_beside_each_other(tmp_path, trash):
    library, names = Library(tmp_path, trash=trash), []
    for title in ("Erste", "Zweite"):
        quiz(tmp_path / "quiz", f"title\n{title}\n")
        names.append(ask(library, "DELETE", "games/quiz")["name"])
    assert (list_games(library), list_games(library, "deleted")) == ([], [("Lagerquiz", ["quiz"])] * 2)
    assert [ask(library, "POST", f"games/{name}/deleted")["name"] for name in names] == ["quiz", "quiz-2"]
    assert "Zweite" in (tmp_path / "quiz-2/cards.csv").read_text()
    assert ask(library, "POST", f"games/{names[0]}/deleted")["http"] == 404


def test_only_a_deleted_game_is_erased_from_among_the_deleted(tmp_path):
    library = Library(tmp_path)
    for name in ("kept", "gone"):
        quiz(tmp_path / name)
    ask(library, "DELETE", "games/gone")
    answers = [ask(library, "DELETE", f"games/{name}/deleted")["http"] for name in ("kept", "..", "gone")]
    assert answers == [404, 404, 200]
    assert list(tmp_path.rglob("game.toml")) == [tmp_path / "kept/game.toml"]


def test_a_copy_has_its_own_title_and_none_of_the_former_names(tmp_path):
    quiz(tmp_path / "quiz")
    library = Library(tmp_path)
    ask(library, "POST", "games/quiz/rename", title="Eins")
    ask(library, "POST", "games/Eins/rename", title="Zwei")
    ask(library, "POST", "games/Zwei/copy", title='Drei "3"')
    assert list_games(library) == [('Drei "3"', []), ("Zwei", ["quiz", "Eins"])]


@pytest.mark.parametrize(("name", "text"), [("players", "0"), ("sets", "201"), ("sets", "drei"), ("down", "11")])
def test_a_wrong_answer_names_its_question(tmp_path, name, text):
    quiz(tmp_path / "quiz")
    (problem,) = ask(Library(tmp_path), "POST", "games/quiz/tasks/print", **{name: text})["problems"]
    assert problem["column"] == name


def test_no_piece_is_named_by_its_id(tmp_path):
    copy_of("haeuserspiel", tmp_path)
    pieces = [piece for part in ask(Library(tmp_path), "GET", "games/game")["components"] for piece in part["pieces"]]
    assert pieces and [piece["id"] for piece in pieces if piece["name"] == piece["id"]] == []


def test_a_report_gives_shares_of_the_width_and_no_markup():
    chart = make_bar_chart(Rect(0, 0, 9, 9), "Bank", "", [make_bar("{holz} **1**", 3, "3×")], line=1, maximum=4)
    (section,) = describe_report([{"intro": "", "charts": [chart]}])
    (bar,) = section["items"]
    assert (section["line"], bar["share"]) == (0.25, 0.75)
    assert [tuple(span.values()) for span in bar["label"]] == [
        ("holz", False, True),
        (" ", False, False),
        ("1", True, False),
    ]
