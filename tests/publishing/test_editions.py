"""Editions and languages."""

import re
from html import unescape
from urllib.parse import unquote

import pikepdf
import pytest
from page_support import measure_share
from support import QUIZ, REPOSITORY, all_text, build, copy_of, edit, messages, quiz, render, run, run_json, write

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="#123456"/></svg>'


def links(page):
    return [unquote(unescape(link)) for link in re.findall(r'(?:href|src)="([^"]*)"', page)]


@pytest.mark.slow
def test_100_rows_give_100_correct_editions(folder, tmp_path):
    own = {f"office/cards-{number}.csv": f"title\nFrage Nummer {number}.\n" for number in range(100)}
    rows = "".join(f"Stamm {number};cards-{number}.csv\n" for number in range(100))
    write(tmp_path, {**own, "office/groups.csv": "Name;Cards\n" + rows, "office/imprint.txt": "Landesbüro"})
    site = tmp_path / "site"
    assert run("editions", quiz(folder), tmp_path / "office/groups.csv", "-o", site).exit_code == 0
    for number in range(100):
        text = all_text(site / f"game-Stamm-{number}.pdf")
        assert f"Stamm {number} " in text
        assert re.findall(r"Nummer (\d+)", text) == [str(number)]
    page = (site / "index.html").read_text("utf-8")
    files = [link for link in links(page) if link != "data:," and not link.endswith(".css")]
    # A picture and two PDFs for each group and for the neutral edition, since these cards have no backs.
    assert len(set(files)) == len(files) == 101 * 3
    assert all((site / link).is_file() for link in files)
    assert "Stamm" not in all_text(site / next(link for link in files if link.endswith(".pdf")))
    assert "Landesbüro" in page


def test_names_stay_text_and_a_bad_row_does_not_stop_the_others(folder, tmp_path):
    rows = [
        "name,logo,colour",
        "<script>alert(1)</script>,,",
        "../../Füchse & Co,logo.svg,#123456",
        "Weg,fehlt.png,",
        "Bunt,,blurple",
        ",logo.svg,",
        "füchse co,,",
    ]
    write(tmp_path, {"office/groups.csv": "\n".join(rows), "office/logo.svg": LOGO})
    site = tmp_path / "site"
    report = run_json("editions", quiz(folder), tmp_path / "office/groups.csv", "-o", site)
    errors = sorted((problem["file"], problem["line"]) for problem in report["problems"] if problem["level"] == "error")
    assert errors == [("groups.csv", 4), ("groups.csv", 5), ("groups.csv", 6)]
    assert {path.name for path in site.glob("*.pdf")} == {
        "game-script-alert-1-script.pdf",
        "game-Füchse-Co.pdf",
        "game-füchse-co-7.pdf",
    }
    assert "../../Füchse & Co" in all_text(site / "game-Füchse-Co.pdf")
    page = (site / "index.html").read_text("utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;" in page


def test_an_edition_shows_its_own_cards_and_has_pdfs_with_backs(folder, tmp_path):
    write(tmp_path, {"groups.csv": "name,colour\nFüchse,#ff0000\nEulen,#0000ff\n"})
    game, site = quiz(folder, settings=QUIZ + 'back = "plain-back"\n'), tmp_path / "site"
    assert run("editions", game, tmp_path / "groups.csv", "-o", site).exit_code == 0
    found = links((site / "index.html").read_text("utf-8"))
    assert {"other/game-Eulen-colour-duplex.pdf", "other/game-Eulen-saver-single.pdf"} <= {*found}
    for name, own, other in (("Füchse", "#ff0000", "#0000ff"), ("Eulen", "#0000ff", "#ff0000")):
        assert (picture := f"previews/game-{name}.jpg") in found
        assert measure_share(site / picture, own) > 0.05 and measure_share(site / picture, other) == 0


def test_each_language_gets_its_page(folder, tmp_path):
    write(tmp_path, {"groups.csv": "name,language\nFoxes,en\nOwls,EN\nDachse,\n"})
    game = quiz(folder, "title\nKnoten\n", files={"translations/en/texts.csv": "original;translation\nKnoten;Knots\n"})
    assert run("editions", game, tmp_path / "groups.csv", "-o", tmp_path / "site").exit_code == 0
    assert "Download PDF" in (tmp_path / "site/index.html").read_text("utf-8")
    assert "PDF herunterladen" in (tmp_path / "site/index-de.html").read_text("utf-8")
    assert "Knots" in all_text(tmp_path / "site/game-Foxes.pdf")
    assert "Knoten" in all_text(tmp_path / "site/game-Dachse.pdf")


def test_a_third_language_is_data_and_what_is_missing_is_reported(folder):
    french = {
        "translations/fr/texts.csv": "original;translation\nKnoten;Nœuds\nLagerquiz;Quiz du camp\n",
        "translations/fr/words.toml": '[guide]\ninside = "Contenu"\n',
    }
    pdf = build(quiz(folder, files=french), "--lang", "fr")
    assert all(part in all_text(pdf) for part in ("Nœuds", "Quiz du camp", "Contenu", "Wie geht der Palstek?"))
    with pikepdf.open(pdf) as document:
        assert document.Root.Lang == "fr"
    missing = messages(folder, "--lang", "fr", level="warning")
    assert '"Wie geht der Palstek?" is not translated' in missing
    assert '"guide.cut" has no translation' in missing
    assert "guide.inside" not in missing


def test_a_game_can_reword_a_phrase(folder):
    game = quiz(folder, settings=QUIZ, files={"words.toml": '[guide]\ninside = "Inhalt"\ncutt = "Schnipp"\n'})
    assert 'Did you mean "guide.cut"?' in messages(game)
    assert "Inhalt" in all_text(build(game, "--force"))


def test_both_built_in_languages_have_the_same_phrases():
    def keys(code):
        return re.findall(
            r"^\[\w+\]|\b\w+(?= = [\"{])", (REPOSITORY / f"data/languages/{code}.toml").read_text("utf-8"), re.MULTILINE
        )

    assert keys("de") == keys("en")


def test_an_edited_or_added_rule_never_keeps_a_stale_translation(tmp_path):
    game = copy_of("example", tmp_path)
    edit(game / "rules.toml", "Zieht eine Aufgabe und lest sie vor.", "Zieht zwei Karten.")
    assert "Zieht zwei Karten" in messages(game, "--lang", "en", level="warning")
    text = all_text(build(game, "--lang", "en"))
    assert "Your turn 1. Zieht zwei Karten." in text
    assert "Draw a task" not in text


def test_a_group_name_is_no_markup(folder):
    game = quiz(folder, settings=QUIZ + '[look]\ngroup = "Sippe *Sterne* {Fuchs}"\n')
    assert "Sippe *Sterne* {Fuchs}" in all_text(build(game))


def test_the_publishers_logo_stays_beside_the_groups(folder):
    def logo(colour):
        return f'<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="{colour}"/></svg>'

    game = quiz(folder, settings=f'{QUIZ}[look]\nlogo = "amt.svg"\n', files={"amt.svg": logo("#f0f")})
    office = write(folder.parent, {"groups.csv": "name,logo\nFuchs,fuchs.svg\n", "fuchs.svg": logo("#0ff")})
    assert run("editions", game, office / "groups.csv", "-o", office / "site").exit_code == 0
    assert {(255, 0, 255), (0, 255, 255)} <= {
        colour for _, colour in render(office / "site/game-Fuchs.pdf").getcolors(10**6)
    }
