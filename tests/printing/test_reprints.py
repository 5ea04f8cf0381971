"""`--changed-since` follows the earlier print's choices, and names exactly what has changed."""

import shutil

import pytest
from support import QUIZ, REPOSITORY, all_text, build, copy_of, edit, messages, page_texts, quiz, run, run_json, write

import generator

# Printed by the release that wrote version 1 of the manifest.
FROZEN = REPOSITORY / "tests/cases/manifest-1"
PRINTS = {
    "one-sided": [],
    "english-saver-duplex": ["--lang", "en", "--ink", "saver", "--sides", "duplex"],
    "short": ["--variant", "short"],
}


@pytest.fixture
def game(tmp_path):
    return shutil.copytree(FROZEN / "quiz", tmp_path / "quiz")


def reprint(game, earlier, *options):
    """The ids to throw out, and the text of the new PDF's pages."""
    result = run_json("build", game, "--changed-since", earlier, "-o", game.parent / "again", *options)
    assert result["ok"], result["problems"]
    pages = [text for name in result["files"] for text in page_texts(game.parent / name)]
    return [entry["id"] for entry in result["discard"]], pages


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("name", ["english-saver-duplex", "short"])
def test_a_reprint_follows_language_ink_and_variants(game, name, version):
    earlier = FROZEN / f"{name}.pdf" if version == 1 else build(game, *PRINTS[name])
    assert reprint(game, earlier) == ([], [])
    edit(game / "numbers.csv", "2;2", "2;7")
    discards, pages = reprint(game, earlier)
    assert discards == ["2"]
    assert ("Reprint" if "english" in name else "Nachdruck") in pages[-1]
    # Its neighbours have backs, so it needs one too.
    assert ("Number quiz" in pages[-2].replace("Number quiz ·", "")) == ("duplex" in name)


def test_the_api_follows_too(game):
    options = generator.Options(changed_since=build(game, *PRINTS["english-saver-duplex"]))
    assert generator.build(generator.load(game), game.parent / "again", options).files == ()


@pytest.mark.slow
def test_a_reprint_follows_players_paper_and_thickness(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    earlier = build(game, "--players", 3, "--variant", "older", "--paper", "a3", "--box", "--card-thickness", 0.5)
    assert reprint(game, earlier) == ([], [])
    discards, _ = reprint(game, earlier, "--variant", "standard")
    assert "rules-1" in discards and "steinbruch" not in discards


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("option", [["--lang", "de"], ["--ink", "colour"]])
def test_another_language_or_ink_than_the_earlier_prints_is_refused(game, option, version):
    name = "english-saver-duplex"
    result = run(
        "check",
        game,
        "--changed-since",
        FROZEN / f"{name}.pdf" if version == 1 else build(game, *PRINTS[name]),
        *option,
    )
    assert result.exit_code == 2 and f"Leave out {option[0]}" in " ".join(result.stderr.split())


@pytest.mark.parametrize("sides", ["auto", "single", "duplex"])
def test_a_changed_answer_is_reprinted_however_the_backs_were_printed(game, sides):
    earlier = build(game, "--sides", sides)
    edit(game / "cards.csv", "Jurte", "Kothe")
    discards, pages = reprint(game, earlier)
    assert discards == ["cards-2"] and "Kothe" in " ".join(pages)


def test_answers_that_an_old_print_lacked_are_printed_now(game):
    discards, pages = reprint(game, FROZEN / "one-sided.pdf")
    assert discards == ["cards-1", "cards-2"] and "Palstek" in pages[0]


@pytest.mark.parametrize("version", [1, 2])
def test_cards_whose_title_is_their_id_are_told_apart(game, version):
    earlier = FROZEN / "short.pdf" if version == 1 else build(game, *PRINTS["short"])
    write(game, {"numbers.csv": "id;title\n4;4\n2;2\n3;3\n"})
    discards, (sheet, _) = reprint(game, earlier)
    assert discards == ["1"] and sheet.startswith("4 ")


@pytest.mark.parametrize("version", [1, 2])
def test_another_games_pdf_is_refused_but_not_this_games_under_another_name(game, folder, version):
    earlier = FROZEN / "short.pdf" if version == 1 else build(game, *PRINTS["short"])
    assert "of another game" in messages(
        quiz(folder, settings=QUIZ.replace('"cards"', '"numbers"')), "--changed-since", earlier
    )
    edit(game / "game.toml", "Zahlenquiz", "Ziffernquiz")
    assert reprint(game.rename(game.with_name("renamed")), earlier) == ([], [])


def test_a_name_that_is_not_printed_is_not_kept_in_the_pdf(folder):
    game = quiz(
        folder,
        "name;image\nLena Beispiel;icons/sun\nB;icons/drop\n",
        settings=QUIZ.replace("text-card", "picture-card"),
    )
    earlier = build(game)
    write(game, {"cards.csv": "name;image\nB;icons/drop\n"})
    assert "Nr. 1" in (text := all_text(build(game, "--changed-since", earlier))) and "Lena" not in text


def test_numbered_titles_do_not_make_two_quizzes_one_game(tmp_path):
    one, two = (
        quiz(
            tmp_path / name,
            f"title;text\nFrage 1;{name}\nFrage 2;{name}\nJoker;{name}\n",
            settings=QUIZ.replace("Lagerquiz", name),
        )
        for name in ("Wald", "Wiese")
    )
    assert "of another game" in messages(two, "--changed-since", build(one))
