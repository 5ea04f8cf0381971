"""The site's pages in a browser: with no script, and as axe-core judges them."""

import pytest
from browser_support import DESK, PHONE, Studio, button, link, shows
from page_support import write_office
from playwright.sync_api import expect
from studio_support import web_space
from support import REPOSITORY, all_text, run, write

pytestmark = pytest.mark.slow

AXE = REPOSITORY / "node_modules/axe-core/axe.min.js"
needs_axe = pytest.mark.skipif(not AXE.is_file(), reason='needs axe-core: run "npm install --no-package-lock"')


def list_serious_faults(page):
    page.evaluate(AXE.read_text("utf-8"))
    faults = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((result) => result.violations)")
    return [
        (page.url, fault["id"], node["html"], node["failureSummary"])
        for fault in faults
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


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


@needs_axe
def test_axe_finds_no_serious_fault_on_an_offices_pages(browser, tmp_path):
    # The office's grey is the hardest ground for text.
    assert run("site", write_office(tmp_path), "-o", tmp_path / "out").exit_code == 0
    write(tmp_path, {"groups.csv": "name,language\nFüchse,\nOwls,en\n"})
    assert run("editions", tmp_path / "quiz", tmp_path / "groups.csv", "-o", tmp_path / "out/groups").exit_code == 0
    faults = []
    for device, paths in ((PHONE, ("", "games/plan/rules.html", "groups/")), (DESK, ("",))):
        with web_space(tmp_path / "out") as (_, address), Studio(browser, address, tmp_path) as visitor:
            for path in paths:
                faults += list_serious_faults(page := visitor.tab(address + path, device=device))
                assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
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
