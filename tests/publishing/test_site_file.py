"""An office's own site, from a site file."""

from types import SimpleNamespace

import pytest
import zxingcpp
from page_support import SITE_FILE, Page, leave_out_studio, measure_share, write_office
from photo_support import holds_location, photo, shows_photo
from PIL import Image
from studio_support import list_packed_files
from support import all_text, render, run, write

from generator.core.problems import Findings
from generator.game.loading import load_game
from generator.publishing.site.branding import read_branding
from generator.publishing.site.games import SiteGame, load_listed_games, publish_game
from generator.publishing.site.site_file import find_site_file

ADDRESS = "https://www.xn--strae-oqa.example/Spiele-f%C3%BCr-alle/"


def make_office_site(folder):
    result = run("site", write_office(folder), "-o", folder / "out")
    assert result.exit_code == 0, result.stderr
    return SimpleNamespace(out=folder / "out", said=result.stderr)


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        leave_out_studio(monkeypatch)
        return make_office_site(tmp_path_factory.mktemp("office"))


def read(folder, text):
    findings, site = Findings(), find_site_file([str(write(folder, {"site.toml": text}) / "site.toml")])
    return site, read_branding(site, None, findings), findings


def test_the_front_page_has_the_offices_words_and_links(office):
    page = Page(office.out / "index.html")
    for text in ("Spiele <für> *alle*", 'Freitag & kein "Programm"?', "Fragen <b>am</b> Feuer", "durch den Vorstand"):
        assert text in page.text
    assert page.text.count("Impressum") == 1 and "Bilder: Fotoarchiv" in page.text
    assert page.links["Datenschutz"] == "https://www.example.org/datenschutz?a=1&b=2"
    assert page.links["Zu unserer Website"] == page.links["example.org"] == "https://www.example.org"
    assert page.links["Regeln lesen"] == "games/plan/rules.html" and not (office.out / "games/quiz/rules.html").exists()
    assert Page(office.out / "games/plan/rules.html").links["Datenschutz"] == page.links["Datenschutz"]


def test_each_game_is_shown_by_its_own_cards_or_board(office):
    quiz, plan = (office.out / f"games/{name}/previews/{name}.jpg" for name in ("quiz", "plan"))
    assert measure_share(quiz, "#00f") > 0.2 and measure_share(quiz, "#0f0") == 0
    assert measure_share(plan, "#0f0") > 0.2 and measure_share(plan, "#00f") == 0


@pytest.mark.parametrize(
    ("path", "title", "text"),
    [
        ("index.html", "Spiele <für> *alle*", 'Freitag & kein "Programm"?'),
        ("games/plan/rules.html", "Wald-Rallye · Spielregeln", "Spielregeln"),
    ],
)
def test_a_messenger_finds_a_title_and_a_picture(office, path, title, text):
    meta = Page(office.out / path).meta
    assert (meta["og:title"], meta["og:description"], meta["og:url"]) == (
        title,
        text,
        ADDRESS + path.removesuffix("index.html"),
    )
    assert meta["og:image"].startswith(ADDRESS)
    picture = office.out / meta["og:image"].removeprefix(ADDRESS)
    assert Image.open(picture).size == (int(meta["og:image:width"]), int(meta["og:image:height"]))
    assert measure_share(picture, "#0f0") > 0.05


def test_the_posters_code_leads_to_the_site(office):
    poster = office.out / Page(office.out / "index.html").links["Plakat zum Aushängen (PDF)"]
    assert [code.text for code in zxingcpp.read_barcodes(render(poster, 0, 3))] == [ADDRESS]
    for text in ("Spiele <für> *alle*", "Lagerquiz", "Wald-Rallye", "Landesbüro Nord", "www.straße.example/"):
        assert text in all_text(poster)


def test_the_logo_and_imprint_reach_every_pdf(office):
    for pdf in office.out.glob("games/**/*.pdf"):
        assert "Landesbüro Nord, Waldweg 9" in (text := all_text(pdf)) and "Alt" not in text and "Vorstand" not in text
    assert "CC BY 4.0" in all_text(office.out / "games/plan/plan.pdf")
    assert all(shows_photo((office.out / f"games/{name}/{name}.pdf").read_bytes()) for name in ("quiz", "plan"))
    assert 'plan/game.toml, line 6: the site\'s imprint is printed in place of "Stamm Alt"' in office.said


def test_the_logos_notes_are_in_no_page_or_pdf(office):
    assert not any(holds_location(path.read_bytes()) for path in office.out.rglob("*") if path.is_file())


@pytest.mark.slow
def test_the_studio_gets_the_logo_and_imprint_but_neither_the_logos_notes_nor_the_replaced_logo(tmp_path):
    out = make_office_site(tmp_path).out
    packed = list_packed_files(out)
    starters = {name.removeprefix("/starters/"): content for name, content in packed if name.startswith("/starters/")}
    assert shows_photo(starters["quiz/publisher-logo.jpg"]) and b"Waldweg 9" in starters["quiz/game.toml"]
    assert "plan/board.svg" in starters and "plan/alt.svg" not in starters
    assert not any(map(holds_location, starters.values()))
    assert "../games/quiz/previews/quiz.jpg" in (out / "studio/index.html").read_text("utf-8")


def test_a_variant_has_its_pdfs_and_one_with_errors_is_left_out(office):
    for ink in ("colour", "saver"):
        text = all_text(office.out / f"games/quiz/other/quiz-easy-{ink}-single.pdf")
        assert "Knoten" in text and "Kompass" not in text
    assert 'quiz/game.toml: the variant "broken" has errors' in office.said
    assert "Kaputt" not in Page(office.out / "index.html").text


@pytest.mark.parametrize(
    ("old", "new", "line", "remedy"),
    [
        ("intro =", "intor =", 2, 'Did you mean "intro"?'),
        ("Bilder/logo.jpg", "Bilder/loog.jpg", 3, 'Did you mean "Bilder/logo.jpg"?'),
        ("Bilder/logo.jpg", "../logo.jpg", 3, "Copy it there"),
        ("Bilder/logo.jpg", "impressum.txt", 3, "impressum.txt"),
        ("#808080", "blurple", 4, "blurple"),
        ("-für-alle", "/index.php?id=3", 5, "the address of the folder"),
        ('home = "https://', 'home = "', 6, 'as in "https://'),
        ('home = "https://', 'home = "javascript://', 6, "is no web address"),
        ('home = "https://', 'home = "https://anna:geheim@', 6, "password"),
        ("https://www.example.org/daten", "https:///daten", 7, "is no web address"),
        ("impressum.txt", "impresum.txt", 8, 'Did you mean "impressum.txt"?'),
        ('path = "quiz"', 'path = "quizz"', 11, 'Did you mean "quiz"?'),
        ('path = "quiz"', 'path = "quiz"\nvariants = ["esay"]', 12, 'Did you mean "easy"?'),
        ("spiele\\plan", "./quiz/game.toml", 15, "list the game only once"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_nothing_is_written(without_studio, tmp_path, old, new, line, remedy):
    result = run("site", write_office(tmp_path, SITE_FILE.replace(old, new)), "-o", tmp_path / "out")
    assert result.exit_code == 1 and not (tmp_path / "out").exists()
    assert remedy in next(said for said in result.stderr.splitlines() if f"error: site.toml, line {line}:" in said)


def test_a_games_error_names_the_game_and_the_imprints_names_the_site_file(without_studio, tmp_path):
    site = write_office(tmp_path, SITE_FILE.replace("impressum.txt", "Büro 漢").partition("[[game]]\npath = '")[0])
    assert "error: site.toml, line 8: imprint:" in run("site", site, "-o", tmp_path / "out").stderr
    write(tmp_path, {"quiz/cards.csv": "title\n漢\n"})
    assert "error: quiz/cards.csv, line 2:" in run("site", site, "-o", tmp_path / "out").stderr
    assert not (tmp_path / "out").exists()


def test_a_site_file_stands_alone(without_studio, tmp_path):
    result = run("site", write_office(tmp_path), "loeschteich")
    assert result.exit_code == 2 and "must be named alone" in result.stderr


@pytest.mark.parametrize(
    ("written", "printed", "text", "link"),
    [
        ('"Büro e.V."', {"publisher": "Büro e.V.", "address": ""}, "Büro e.V.", ""),
        ('"""\nBüro\nWeg 1\n\nAmtsgericht"""', {"publisher": "Büro", "address": "Weg 1"}, "Büro\nWeg 1\n\nAmtsgericht", ""),
        ('"https://example.org/recht"', {"url": "https://example.org/recht"}, "", "https://example.org/recht"),
        ('{ publisher = "Büro", licence = "CC0" }', {"publisher": "Büro", "licence": "CC0"}, "Büro", ""),
        ('{ publisher = "Büro", text = "Ganz lang" }', {"publisher": "Büro"}, "Ganz lang", ""),
    ],
)  # fmt: skip
def test_an_imprint_is_a_text_an_address_or_a_table(tmp_path, written, printed, text, link):
    _, branding, findings = read(tmp_path, f"imprint = {written}")
    assert (branding.imprint, branding.text, branding.link, list(findings)) == (printed, text, link, [])


def test_an_imprint_that_is_too_long_for_the_games_is_not_cut_silently(tmp_path):
    _, branding, findings = read(tmp_path, f'imprint = "Büro\\nWeg 1\\n{"Haftung " * 60}"')
    assert branding.imprint["address"] == "Weg 1" and [found.message.code for found in findings] == [
        "site.long_imprint"
    ]


def test_the_office_can_choose_the_variants(tmp_path):
    site, _, findings = read(tmp_path, '[[game]]\npath = "haeuserspiel"\nvariants = ["Quick + younger", "even"]')
    assert load_listed_games(site, None, findings)[0].variants == [("younger", "quick"), ("even",)]


def test_a_built_in_game_gets_a_drawn_logo_without_its_comments(tmp_path):
    write(
        tmp_path,
        {"logo.svg": '<svg viewBox="0 0 9 9"><!-- SECRET --><circle cx="4" cy="4" r="4" fill="#123456"/></svg>'},
    )
    _, branding, findings = read(tmp_path, 'logo = "logo.svg"')
    entry, _ = publish_game(SiteGame(load_game("loeschteich")), branding, tmp_path, findings)
    logo = entry.game.sources.folder.picture(entry.game.common["publisher_logo"]).read_bytes()
    assert b"#123456" in logo and b"SECRET" not in logo and not entry.game.findings.error_count


def test_the_offices_logo_becomes_no_card_of_a_deck_that_reads_the_games_own_folder(tmp_path):
    settings = 'format = 1\ntitle = "Fotos"\n[[deck]]\nid = "cards"\nsource = "."\ntemplate = "auto"\n'
    write(tmp_path, {"fotos/game.toml": settings, "fotos/Zelt.jpg": photo(), "logo.png": photo("PNG")})
    _, branding, findings = read(tmp_path, 'logo = "logo.png"')
    published, _ = publish_game(SiteGame(load_game(tmp_path / "fotos")), branding, tmp_path / "scratch", findings)
    assert [piece.name for piece in published.game.components[0].pieces] == ["Zelt"]
    assert published.game.make_renderer().logos


@pytest.mark.parametrize(
    "command", [["site", "liste.csv"], ["site", "site.toml"], ["editions", "fotos", "liste.csv"]], ids=" ".join
)
def test_a_bare_list_is_refused_with_the_way_to_a_game_folder(without_studio, tmp_path, monkeypatch, command):
    files = {"liste.csv": "name\nZelt\n", "fotos/Zelt.jpg": photo(), "site.toml": '[[game]]\npath = "fotos"'}
    monkeypatch.chdir(write(tmp_path, files))
    result = run(*command, "-o", "out")
    assert result.exit_code == 1 and "spielpresse new DIR --source" in result.stderr
    assert not (tmp_path / "out").exists()
