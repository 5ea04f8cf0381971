"""What a back says is never lost."""

import pytest
from support import QUIZ, all_text, build, card_svg, messages, page_texts, quiz, render, run

CARDS = "title;text;answer\nKnoten;Welcher hält?;Palstek\nJoker;Setze aus.;\n"
PATTERN = '\n[[deck]]\nid = "plain"\nsource = "plain.csv"\nback = "plain-back"\n'


@pytest.mark.parametrize("back", ["", 'back = "plain-back"', 'back = "answer-back"'])
@pytest.mark.parametrize("heading", ["answer", "Antwort", "Lösung"])
def test_answers_in_the_table_print_by_default_and_only_their_deck_is_folded(folder, back, heading):
    files = {"plain.csv": "title;emblem\nMuster;icons/sun\n"}
    game = quiz(folder, CARDS.replace("answer", heading), settings=QUIZ + back + PATTERN, files=files)
    guide, folded, plain = page_texts(build(game))
    assert "vor dem Schneiden" in guide
    assert all(text in folded for text in ("Welcher hält?", "Palstek", "erst falten"))
    assert "Muster" in plain and "falten" not in plain
    assert not messages(game, level="warning")


@pytest.mark.parametrize(
    ("back", "is_printed"),
    [
        ("{{ tip }}", True),
        ("{{ title }} Quiz", False),
        ("Wer dran ist, zieht eine Karte, liest sie vor und darf dann würfeln.", True),
    ],
)
def test_a_back_of_ones_own_prints_if_it_says_more_than_the_front(folder, back, is_printed):
    files = {"back.svg": card_svg(f'<text data-box="5 5 50 50">{back}</text>')}
    game = quiz(folder, "title;tip\nKnoten;Schlinge\n", settings=f'{QUIZ}back = "back.svg"', files=files)
    assert ("erst falten" in all_text(build(game))) == is_printed


def test_a_back_of_ones_own_that_leaves_the_answers_out_is_named(folder):
    game = quiz(folder, CARDS, settings=f'{QUIZ}back = "back.svg"', files={"back.svg": card_svg("")})
    assert "does not print them" in messages(game, level="warning")


def test_fronts_only_is_told_and_lists_the_answers(folder):
    rows = "".join(f"Frage {number};# a | b;**Wert** {number}\n" for number in range(90))
    game = quiz(folder, CARDS + rows)
    assert "answers are listed" in messages(game, "--sides", "single", level="warning")
    guide, *pages = page_texts(build(game, "--sides", "single"))
    listed = " ".join(page for page in pages if "Lösungen" in page)
    assert "Welcher hält? Lösung: Palstek" in listed and "Joker" not in listed
    assert all(
        f"Frage {number} Lösung: Wert {number}" in listed.replace("# a | b · ", "").replace(" · # a | b", "")
        for number in range(90)
    )
    assert "Lösungen" in guide and f"{len(pages) + 1} Bögen" in guide


def test_the_list_shows_a_card_that_is_only_a_picture(folder):
    settings = QUIZ.replace("text-card", "picture-card")
    files = {"red.svg": card_svg('<rect width="63" height="88" fill="red"/>')}
    pdf = build(
        quiz(folder, "image;answer\nred.svg;Rotkehlchen\n", settings=settings, files=files), "--sides", "single"
    )
    assert "Lösung: Rotkehlchen" in page_texts(pdf)[-1]
    colours = {colour: count for count, colour in render(pdf, -1 + len(page_texts(pdf))).getcolors(10**6)}
    assert colours[255, 0, 0] == pytest.approx(18 * 25 * 16, rel=0.1)


def test_backs_too_large_to_fold_are_printed_apart(folder):
    game = quiz(folder, CARDS, settings=QUIZ.replace('"poker"', "[150, 200]"))
    guide, first, _, answer, _ = page_texts(build(game))
    assert "Knoten" in first and "Palstek" in answer and "hinter ihre Karten" in guide


def test_a_download_page_offers_no_pdf_without_the_answers(folder, tmp_path):
    (table := tmp_path / "groups.csv").write_text("name\nFuchs\n")
    assert run("editions", quiz(folder, CARDS), table, "-o", out := tmp_path / "out").exit_code == 0
    assert len(pdfs := list(out.rglob("*.pdf"))) == 8 and all("Palstek" in all_text(pdf) for pdf in pdfs)


@pytest.mark.parametrize("back", ["", 'back = "answer-back"'])
def test_a_front_that_only_asks_for_the_answer_does_not_hide_it(folder, back):
    front = '<text x="9" y="20">{{ title }} {% if answer %}Bitte wenden{% endif %}</text>'
    assert "Palstek" in all_text(build(quiz(folder, CARDS, front, QUIZ + back)))


def test_a_colour_is_content_where_the_back_prints_it_as_a_word(folder):
    files = {"back.svg": card_svg('<text x="9" y="20">{{ colour }}</text>')}
    assert "gelb" in all_text(
        build(quiz(folder, "title;colour\nBanane;gelb\n", settings=f'{QUIZ}back = "back.svg"', files=files))
    )
