"""Quizzes under many headings: the front asks, and never tells."""

import pytest
from list_support import auto_deck, card_pictures, card_texts, picture
from support import build, problems, run


def print_sides(folder, cards):
    return card_texts(build(auto_deck(folder, cards), "--sides", "duplex"))


@pytest.mark.parametrize(
    "cards",
    [
        "Question,Correct option,Points\nLargest planet?,Jupiter,1",
        "Station;Aufgabe;Lösungswort\nDom;Zählt die Türme.;Jupiter",
        "Aussage;Wahr/Falsch\nSaturn ist am größten.;Nein, Jupiter",
        "Frage 1;Antwort 1;Frage 2;Antwort 2\nKleinster Planet?;Merkur;Größter Planet?;Jupiter",
        "Deutsch;Englisch;Beispiel\nder Planet;planet;Jupiter is a planet",
        "Frage;Kurzantwort;Erläuterung\nIst Mars am größten?;Nein;Jupiter",
    ],
)
def test_what_gives_the_answer_away_is_on_the_back(folder, cards):
    front, back = print_sides(folder, cards)
    assert "Jupiter" in back and "Jupiter" not in front


@pytest.mark.parametrize(
    ("cards", "answer"),
    [
        ("Frage;A;B;Richtig\nWer ist größer?;Mars;Jupiter;b", "B:Jupiter"),
        ("Frage;Antwort 1;Antwort 2;Lösung (Nr.)\nWer ist größer?;Mars;Jupiter;2", "2:Jupiter"),
        (
            "Frage;Lösung;Antwortmöglichkeiten\nWer ist größer?;Jupiter;Der rote Mars oder der gestreifte Jupiter?",
            "Jupiter",
        ),
    ],
)
def test_choices_stay_in_front(folder, cards, answer):
    front, back = print_sides(folder, cards)
    assert "Mars" in front and "Jupiter" in front and answer in back and "Mars" not in back


def test_a_number_among_numbers_is_not_taken_for_a_choices_place(folder):
    _, back = print_sides(folder, "Frage;Option 1;Option 2;Lösung\nEins und eins?;2;7;2")
    assert "7" not in back


def test_the_right_answer_is_mixed_among_the_wrong_ones(folder):
    rows = "".join(f"Frage {number}?;Ja;Nie;Oft\n" for number in range(9))
    faces = print_sides(folder, "Frage;Richtige Antwort;Falsche Antwort 1;Falsche Antwort 2\n" + rows)
    fronts, backs = faces[:9], faces[9:]
    assert {front[front.index("Ja") - 1] for front in fronts} == set("ABC")
    assert all("Nie" in front and "Falsch" not in front for front in fronts)
    assert all("Ja" in back and "Nie" not in back for back in backs)


@pytest.mark.parametrize(
    "cards", ["Rätsel;Lösung;Lösungsbild\nWas beißt nicht?;Kamm;a.png", "Name;Bild hinten\nRaupe;a.png"]
)
def test_a_picture_of_the_answer_is_on_the_back(folder, cards):
    sides = card_pictures(build(auto_deck(folder, cards, files={"a.png": picture("red")}), "--sides", "duplex"))
    assert [(255, 0, 0) in dict(map(reversed, side.getcolors(2**24))) for side in sides] == [False, True]


def test_a_row_that_heads_a_section_is_named(folder):
    (warning,) = problems(auto_deck(folder, "Frage;Antwort\nTIERE;\nGrößtes Tier?;Blauwal\n"), level="warning")
    assert (warning["code"], warning["line"]) == ("row.no_answer", 2)


def test_build_tells_on_which_side_a_column_is(folder, tmp_path):
    game = auto_deck(folder, "Frage;Punkte;Antwort;Erklärung\nWer?;1;Ich;Darum\n")
    told = run("build", game, "-o", tmp_path / "out").stderr
    assert '"Punkte" on the front' in told and '"Erklärung" on the back' in told


def test_headings_that_only_count_through_are_not_printed(folder):
    (card,) = card_texts(build(auto_deck(folder, "Begriff;Tabu 1;Tabu 2;Tabu 3\nZelt;Plane;Hering;Nacht\n")))
    assert "PlaneHeringNacht" in card
