"""The site's pages in a browser: with no script, and as axe-core judges them."""

import pytest
from accessibility_support import expect_fits, list_axe_faults, needs_axe
from browser_support import DESK, PHONE, Studio, button, link, printed, shows, type_in
from page_support import SITE_FILE, assert_same_pages, write_office
from photo_support import photo
from playwright.sync_api import expect
from studio_support import web_space
from support import all_text, run, write

pytestmark = pytest.mark.slow

LIST_GAME = 'format = 1\ntitle = "{}"\n[[deck]]\nid = "cards"\nsource = "{}"\ntemplate = "auto"\n'
LISTS = {
    "burgen/game.toml": LIST_GAME.format("Burgen", "Burgen.csv") + 'notes = ["Schlüssel bei"]\n',
    "burgen/Burgen.csv": "Burg;Foto;Höhe (m);Schlüssel bei\nTrifels;t.jpg;494;SECRET\nAltdahn;t.jpg;323;SECRET\n",
    "burgen/t.jpg": photo(child=(0, 0, 1, 1)),
    "burgen/SECRET.jpg": photo(),
    "Lager Memo/game.toml": LIST_GAME.format("Lager-Memo", "Bilder"),
    # As a Mac spells an umlaut.
    "Lager Memo/Bilder/Häuser/Mu\u0308hle 2.JPG": photo(child=(0, 0, 1, 1)),
    "Lager Memo/Bilder/Wege/Steg.png": photo("PNG", child=(0, 0, 2, 2)),
    "Lager Memo/SECRET.jpg": photo(),
}


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    """The folder of an office's games, with its site in `out`."""
    folder = write(tmp_path_factory.mktemp("office"), LISTS)
    site_file = write_office(folder, SITE_FILE + '[[game]]\npath = "burgen"\n[[game]]\npath = "Lager Memo"\n')
    result = run("site", site_file, "-o", folder / "out")
    assert result.exit_code == 0, result.stderr
    return folder


def list_serious_faults(page):
    return [(page.url, fault) for fault in list_axe_faults(page, only_serious=True)]


def test_a_leader_chooses_a_pdf_with_no_script_and_no_studio(static):
    page = static.tab(static.address.removesuffix("studio/"), device=PHONE, java_script_enabled=False)
    game = page.get_by_role("article", name="Häuserspiel")
    expect(game.get_by_role("link", name="Tinte sparen")).to_have_count(2)
    game.get_by_text("Für Jüngere + Ohne Basteln").click()
    with page.expect_download() as download:
        game.get_by_role("link", name="Tinte sparen").click()
    assert download.value.suggested_filename == "haeuserspiel-younger--quick-saver-single.pdf"
    assert "Für Jüngere, Ohne Basteln" in all_text(download.value.path())
    game.get_by_role("radio", checked=True).press("ArrowLeft")
    expect(game.get_by_role("link", name="Bunt")).to_have_attribute("href", "games/haeuserspiel/other/haeuserspiel-even-colour-single.pdf")  # fmt: skip
    expect(page.get_by_text("Eure Spiele")).to_be_hidden()
    assert not [path for path in static.server.asked if "/packs/" in path]


def test_an_offices_lists_open_in_the_studio_print_like_its_pdfs_and_are_found_again(browser, office, tmp_path):
    with web_space(office / "out") as (_, address), Studio(browser, address, tmp_path) as visitor:
        page = visitor.tab(device=PHONE, service_workers="block")
        for title, word in (("Burgen", "Trifels"), ("Lager-Memo", "Mühle 2")):
            game = page.get_by_role("article", name=title)
            ready = office / "out" / game.get_by_role("link", name="Bunt").first.get_attribute("href")
            link(game, "Eigene Ausgabe machen").click()
            shows(page, "Bereit zum Drucken")
            assert not any("SECRET" in name or b"SECRET" in content for name, content in visitor.files(page).items())
            assert word in all_text(ready)
            assert_same_pages(ready, printed(visitor, page))
            page.goto(address)
        own = page.locator("#my-games")
        expect(own.get_by_role("link")).to_have_text(["Lager-Memo", "Burgen"])
        assert own.bounding_box()["y"] < page.get_by_role("article").first.bounding_box()["y"]
        link(own, "Burgen").click()
        link(page, "Name und Farben").click()
        type_in(page, "Titel des Spiels", "Unsere <Ruinen>")
        page.goto(address)
        expect(own.get_by_role("link")).to_have_text(["Unsere <Ruinen>", "Lager-Memo"])
        link(page.get_by_role("article", name="Burgen"), "Eigene Ausgabe machen").click()
        shows(page, "Mit eurer Ausgabe weitermachen?")
        expect(page.get_by_role("link", name="Unsere <Ruinen>")).to_be_visible()


@needs_axe
def test_axe_finds_no_serious_fault_on_an_offices_pages(browser, office, tmp_path):
    # The office's grey is the hardest ground for text.
    write(office, {"groups.csv": "name,language\nFüchse,\nOwls,en\n"})
    assert run("editions", office / "quiz", office / "groups.csv", "-o", office / "out/groups").exit_code == 0
    faults = []
    for device, paths in ((PHONE, ("", "games/plan/rules.html", "groups/")), (DESK, ("",))):
        with web_space(office / "out") as (_, address), Studio(browser, address, tmp_path) as visitor:
            for path in paths:
                faults += list_serious_faults(page := visitor.tab(address + path, device=device))
                expect_fits(page)
    assert faults == []


@needs_axe
def test_axe_finds_no_serious_fault_on_the_built_in_site_and_the_studios_first_screens(static):
    front, faults = static.address.removesuffix("studio/"), []
    for path in ("", "games/haeuserspiel/rules.html", "studio/"):
        page = static.tab(front + path, device=PHONE)
        expect(page.get_by_role("heading").first).to_be_visible()
        faults += list_serious_faults(page)
    button(page, "Schatzsuche").click()
    shows(page, "Bereit zum Drucken")
    faults += list_serious_faults(page)
    page.locator("a.piece[href*='/tasks/']").first.click()
    expect(page.get_by_role("textbox").first).to_be_visible()
    faults += list_serious_faults(page)
    link(page, "Drucken").click()
    expect(button(page, "PDF herunterladen")).to_be_visible()
    assert faults + list_serious_faults(page) == []
