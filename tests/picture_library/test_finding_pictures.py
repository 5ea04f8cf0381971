"""What a search finds, and what is proposed for a deck's titles."""

import pytest
from picture_support import use_mock_library

from generator.core import builtin
from generator.picture_library import catalogue
from generator.picture_library.pictures import list_own_drawings
from generator.picture_library.proposing import propose_pictures
from generator.picture_library.searching import search_pictures


@pytest.fixture(autouse=True)
def library(monkeypatch):
    use_mock_library(monkeypatch)
    catalogue.download_library()


def search(words, language="de"):
    return [picture.id for picture in search_pictures(catalogue.list_pictures(), words, language)]


def propose(*titles, language="de"):
    return [picture and picture.id for picture in propose_pictures(catalogue.list_pictures(), titles, language)]


@pytest.mark.parametrize(
    ("words", "first"),
    [
        *((words, "fox") for words in ("Der Fuchs", "FÜCHSE", "Fuechse", "Rotfuchs", "Fuchsbau", "fuch", "foxes")),
        *((words, "lion") for words in ("Löwe", "Lo\u0308we", "Lowe", "löwen")),
        ("mice", "mouse"),
        ("Australien", "kangaroo"),
        ("Pause", "pause-button"),
        ("Kohte", "camp/kothe"),
        ("sleeping bags", "events/snore"),
    ],
)
def test_a_search_finds_a_word_however_it_is_written(words, first):
    assert search(words)[0] == first


def test_our_own_drawings_come_first():
    assert search("Biber") == ["events/beaver", "beaver"]
    assert search("Tier").index("events/mole") < search("Tier").index("fox")


@pytest.mark.parametrize("words", ["Xylofon", "?!", "🦊", "{holz}", "Mittelfinger"])
def test_a_search_may_find_nothing(words):
    assert search(words) == []


@pytest.mark.parametrize(
    ("title", "picture"),
    [
        *((title, "fox") for title in ("Der Fuchs", "**FUCHS**!", "3 Füchse", "Rotfuchs", "Der schlaue Fuchs")),
        ("Mäuse", "mouse"),
        ("Steinadler", "eagle"),
        ("Bücher", "open-book"),
        ("Biber", "events/beaver"),
        # Our own owl is drawn for a few millimetres.
        ("Eule", "owl"),
    ],
)
def test_a_title_that_names_a_picture_gets_it(title, picture):
    assert propose(title) == [picture]


@pytest.mark.parametrize(
    "title",
    [
        "Seepferd",
        "Fuchsbau",
        "Löwenzahn",
        "Fischer",
        "Buche",
        "Keule",
        "Australien",
        "Pause",
        "Wo wohnt der Fuchs?",
        "",
    ],
)
def test_a_title_that_only_resembles_a_name_gets_none(title):
    assert propose(title, "Fuchs", "Löwe", "Maus")[0] is None


def test_one_language_holds_for_the_whole_deck():
    assert propose("Hut", "Fuchs") == [None, "fox"]
    assert propose("hut", "lions", "Fuchs", "barn owl", "bowl") == ["hut", "lion", None, "owl", None]
    assert propose("Lion", "Chien", "Cheval", language="fr") == [None] * 3


def test_our_own_animals_and_gear_go_before_the_librarys_and_an_animal_never_gets_its_track():
    pictures = (*list_own_drawings(), *catalogue.list_pictures())
    proposed = propose_pictures(pictures, ["Der Fuchs", "Fuchsspur", "Dachse", "Säge", "Löwe"], "de")
    assert [picture.id for picture in proposed] == ["animals/fox", "tracks/fox", "animals/badger", "gear/saw", "lion"]


def test_a_word_of_two_meanings_needs_a_deck_of_its_topic():
    assert propose("bat", "fox", "lion", language="en")[0] == "bat"
    assert propose("bats", "racket", "lion", language="en")[0] is None


def test_each_of_our_drawings_exists_and_all_scenes_and_vignettes_have_words():
    art = builtin.TEMPLATES / "art"
    files = {path.relative_to(art).with_suffix("").as_posix() for path in art.rglob("*.svg")}
    listed = {picture.id for picture in list_own_drawings() if picture.labels.keys() == {"de", "en"}}
    assert {name for name in files if name.startswith(("events/", "lodgings/"))} <= listed <= files
