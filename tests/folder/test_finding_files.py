"""A picture is found however its name is capitalised, and a missing file's message offers what can be meant."""

import pytest
from support import QUIZ, messages, quiz, write

from generator.core.problems import BadValueError
from generator.folder.game_folder import GameFolder


@pytest.mark.parametrize("name", ["art/käuze/owl.png", "Käuze/OWL.png", "KÄUZE\\owl"])
def test_a_picture_is_found_in_another_case(folder, name):
    game = GameFolder(write(folder, {"Art/Ka\u0308uze/Owl.PNG": "the owl"}))
    assert game.picture(name).read_bytes() == b"the owl"


def test_two_spellings_are_a_question_unless_one_is_exact(folder):
    game = GameFolder(write(folder, {"Owl.png": "first", "OWL.png": "second"}))
    if len(list(folder.glob("*.png"))) == 1:
        pytest.skip("this file system ignores letter case")
    assert game.picture("OWL.png").read_bytes() == b"second"
    with pytest.raises(BadValueError, match=r'"OWL\.png", "Owl\.png", which differ only in letter case'):
        game.picture("owl.png")


@pytest.mark.parametrize("name", ["link/secret.png", "secret.png"])
def test_another_case_leads_through_no_link(folder, tmp_path, name):
    outside = write(tmp_path / "outside", {"Secret.PNG": "secret"})
    write(folder, {"game.toml": QUIZ})
    try:
        (folder / "Link").symlink_to(outside)
        (folder / "Secret.PNG").symlink_to(outside / "Secret.PNG")
    except OSError:
        pytest.skip("this system allows no symbolic links")
    with pytest.raises(BadValueError):
        GameFolder(folder).picture(name)


@pytest.mark.parametrize("name", ["xyz", "order-shet"])
def test_an_unknown_template_offers_those_for_decks(folder, name):
    message = messages(quiz(folder, settings=QUIZ.replace("text-card", name), files={"templates/mein.svg": ""}))
    assert "order-sheet" not in message and "guide" not in message
    assert name != "xyz" or "mein, auto, text-card, picture-card" in message


def test_too_many_entries_are_not_quoted(folder):
    variants = "".join(f'[[variant]]\nid = "v{number}"\ntitle = "V"\n' for number in range(21))
    assert messages(quiz(folder, settings=QUIZ + variants)) == "variant has 21 entries, but may have at most 20."
