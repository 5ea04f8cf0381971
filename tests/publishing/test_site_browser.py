"""What only the static studio has to get right."""

import io
import json
import os
import shutil
import zipfile

import brotli
import openpyxl
import pikepdf
import pytest
from browser_support import (
    PHONE,
    Studio,
    button,
    field,
    link,
    printed,
    saved,
    shows,
    store_games,
    type_in,
    withhold_python,
)
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect
from studio_support import web_space
from support import QUIZ, REPOSITORY, all_text, build, copy_of, edit, quiz, render, run

pytestmark = pytest.mark.slow


def test_from_the_front_page_to_the_commands_bytes_and_on_without_a_network(static, tmp_path):
    front = static.address.removesuffix("studio/")
    page = static.tab(front, device=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("article", name="Häuserspiel").get_by_role("link", name="Eigene Ausgabe machen").click()
    expect(page.locator("a.piece").first).to_be_visible()
    shows(page, "Läuft jetzt auch ohne Internet")
    static.server.is_down = True
    page.close()
    page = static.tab(front)
    link(page, "Studio öffnen").click()
    expect(page.locator(".own")).to_have_count(1)
    page.locator(".own a").click()
    assert run("build", "-o", tmp_path).exit_code == 0
    assert printed(static, page).read_bytes() == (tmp_path / "haeuserspiel.pdf").read_bytes()
    link(page, "spielpresse").click()
    button(page, "Löschteich").click()
    assert printed(static, page).read_bytes() == (tmp_path / "loeschteich.pdf").read_bytes()


def test_the_first_screen_does_not_wait_for_python(static):
    withhold_python(static.begin())
    page = static.tab()
    expect(button(page, "Häuserspiel")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_visible()
    shows(page, "Wer die Browserdaten löscht")
    expect(page.locator(".cover").first).not_to_have_js_property("naturalWidth", 0)


def test_python_starts_with_compiled_templates_and_fetches_reportlab_only_to_print(static, site):
    page = static.started("Häuserspiel", service_workers="block")
    shows(page, "Bereit zum Drucken")
    packs = json.loads(page.locator("#site").text_content())["runtime"]["packs"]

    def is_fetched(name):
        return any(path.endswith(packs[name]["file"]) for path in static.server.asked)

    assert is_fetched("templates") and not is_fetched("reportlab")
    compiled = brotli.decompress((site / "studio" / packs["templates"]["file"]).read_bytes())
    assert b'"/cache/templates/' in compiled and b"lodging/card.svg" in compiled
    assert "Pfadiburg" in all_text(printed(static, page)) and is_fetched("reportlab")


def test_a_broken_download_is_told_and_tried_again(static):
    static.begin().route("**/packs/*", lambda route: route.fulfill(body=b"half"))
    expect(button(page := static.tab(), "Schatzsuche")).to_be_visible()
    expect(page.locator(".loading.working")).to_be_hidden()
    button(page, "Schatzsuche").click()
    shows(page, "ließ sich nicht laden")
    static.context.unroute("**/packs/*")
    button(page, "Schatzsuche").click()
    shows(page, "Bereit zum Drucken")


def test_workbooks_emoji_italics_and_hyphens_give_the_commands_bytes(static, folder):
    book = openpyxl.Workbook()
    book.active.append(["title", "text"])
    book.active.append(["Zelt ⛺", "*Donaudampfschifffahrtsgesellschaftskapitänsmützenknopfloch*"])
    book.save(folder / "cards.xlsx")
    page = static.opened(quiz(folder, settings=QUIZ.replace(".csv", ".xlsx")))
    assert printed(static, page).read_bytes() == build(folder).read_bytes()


def test_a_table_from_an_old_excel_is_read(static, folder):
    page = static.opened(quiz(folder, files={"cards.csv": "title\nGrüße vom Floß\n".encode("cp1252")}))
    expect(link(page, "Grüße vom Floß")).to_be_visible()


def test_photos_and_effects_look_as_the_commands_do(static, folder):
    colours = Image.merge("RGB", [Image.linear_gradient("L").rotate(angle) for angle in (0, 90, 180)]).resize(
        (900, 600)
    )
    notes = Image.Exif()
    notes[274] = 6
    colours.save(folder / "a.jpg", exif=notes)
    colours.putalpha(Image.radial_gradient("L").resize(colours.size))
    colours.save(folder / "b.png")
    template = """<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><circle cx="30" cy="70" r="12" fill="red" filter="url(#f)"/>
        <image href="a.jpg" x="4" y="4" width="26" height="45"/><image href="b.png" x="32" y="4" width="28" height="45"/>"""
    page = static.opened(quiz(folder, template=template))
    link(page, "Drucken").click()
    for label, ink in (("Bunt", "colour"), ("Tinte sparen", "saver")):
        page.get_by_label(label).check()
        ours, theirs = (
            render(pdf, 1, 2) for pdf in (static.download(page, "PDF herunterladen"), build(folder, "--ink", ink))
        )
        assert max(most for _, most in ImageStat.Stat(ImageChops.difference(ours, theirs).reduce(4)).extrema) < 12


def test_bad_photos_and_zips_are_refused(static, folder, tmp_path):
    page = static.tab()
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        archive.writestr("game.toml", QUIZ)
        archive.writestr("../other/game.toml", "")
    page.get_by_label("Zip-Datei").set_input_files(tmp_path / "bad.zip")
    expect(page.locator(".notice")).to_contain_text("../other")
    link(static.opened(quiz(folder), page), "Knoten").click()
    Image.effect_noise((600, 600), 60).convert("RGB").save(whole := io.BytesIO(), "JPEG")
    Image.new("1", (11_000, 10_000)).save(huge := io.BytesIO(), "PNG")
    for name, content, text in (
        ("halb.jpg", whole.getvalue()[:9000], "kein lesbares Bild"),
        ("riesig.png", huge.getvalue(), "Megapixel"),
    ):
        page.get_by_label("Foto auswählen").set_input_files({"name": name, "mimeType": "image/png", "buffer": content})
        expect(page.locator("[data-field=image]")).to_contain_text(text)


def test_a_full_storage_is_told_and_loses_nothing(static, folder, tmp_path):
    page = static.tab("about:blank", service_workers="block")
    origin = "/".join(static.address.split("/")[:3])
    static.context.new_cdp_session(page).send(
        "Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 400_000}
    )
    page.goto(static.address)
    link(static.opened(quiz(folder), page), "Knoten").click()
    type_in(page, "Titel", "Passt noch")
    Image.frombytes("RGB", (900, 900), os.urandom(900 * 900 * 3)).save(tmp_path / "gross.png")
    page.get_by_label("Foto auswählen").set_input_files(tmp_path / "gross.png")
    shows(page, "Der Speicher des Browsers ist voll")
    link(page, "Karten").click()
    shows(page, "nur in diesem Browser")
    files = static.files(page)
    assert sorted(files) == ["cards.csv", "game.toml"] and b"Passt noch" in files["cards.csv"]
    expect(page.locator(".reminder")).to_have_count(0)
    page.reload()
    shows(page, "Bereit zum Drucken")
    expect(link(page, "Passt noch")).to_be_visible()


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("delete window.DecompressionStream", "zu alt für das Studio"),
        (
            "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }",
            "lässt das Studio nichts speichern",
        ),
    ],
)
def test_a_browser_that_cannot_run_it_gets_a_sentence(static, script, text):
    static.begin().add_init_script(script)
    shows(static.tab(), text)


def test_a_game_in_version_1_of_the_store_opens(static):
    """Written as that version's studio did. Later versions must upgrade it."""
    page = static.tab(f"{static.address}licences.txt")
    game = REPOSITORY / "data/example"
    files = {path.relative_to(game).as_posix(): list(path.read_bytes()) for path in game.rglob("*.*")}
    page.evaluate(
        """(files) => new Promise((resolve) => {
        const request = indexedDB.open("spielpresse", 1);
        request.onupgradeneeded = () => {
            const marks = Object.fromEntries(Object.keys(files).map((path) => [path, "a"]));
            const entry = { name: "alt", title: "Von früher", group: "", cover: "" };
            request.result.createObjectStore("games", { keyPath: "name" }).put({ name: "alt", entry, changed: 1, marks });
            const store = request.result.createObjectStore("files");
            for (const [path, bytes] of Object.entries(files)) store.put(new Uint8Array(bytes), ["alt", path]);
        };
        request.onsuccess = () => resolve(request.result.close());
        })""",
        files,
    )
    page.goto(static.address)
    page.get_by_role("link", name="Von früher").click()
    shows(page, "Bereit zum Drucken")


def test_the_store_that_the_first_release_wrote_opens_whole_undoes_and_prints(static):
    page = static.tab(f"{static.address}licences.txt")
    stored = store_games(page, REPOSITORY / "tests/cases/browser-store-1")
    page.goto(static.address)
    page.get_by_role("link", name="Lagerquiz").click()
    expect(link(page, "Kothe")).to_be_visible()
    assert static.files(page) == {
        path: content for (game, path), content in stored.items() if game == "unser-spiel" and ".studio" not in path
    }
    pdf = printed(static, page)
    expect(page.get_by_label("A3")).to_be_checked()
    expect(page.get_by_label("Tinte sparen")).to_be_checked()
    assert "Wie viele Planen hat sie?" in all_text(pdf)
    with pikepdf.open(pdf) as document:
        assert round(float(max(document.pages[-1].mediabox)) / 72 * 25.4) == 420
        assert any(isinstance(item, pikepdf.Stream) and item.get("/Subtype") == "/Image" for item in document.objects)
    button(page, "Rückgängig").click()
    shows(page, "Zurückgenommen: Kothe · Text")
    text = all_text(printed(static, page))
    assert "Kothe" in text and "Planen" not in text
    for told in ("Kothe · Bild", "Titel geändert", "Titel des Spiels geändert"):
        button(page, "Rückgängig").click()
        shows(page, told)
    expect(button(page, "Rückgängig")).to_be_disabled()
    assert b"Lagerquiz" not in static.files(page)["game.toml"]


def test_a_new_upload_takes_over_only_when_it_is_whole(browser, site, tmp_path):
    office = copy_of("example", tmp_path)
    edit(office / "game.toml", 'title = "Schatzsuche"', 'title = "Landeslager"')
    shutil.copytree(site, live := tmp_path / "live")
    new = tmp_path / "new"
    assert run("site", office, "-o", new).exit_code == 0
    with web_space(live) as (server, address), Studio(browser, f"{address}studio/", tmp_path) as studio:
        page = studio.started("Ein eigenes Kartenspiel")
        link(page, "Name und Farben").click()
        type_in(page, "Titel des Spiels", "Bleibt")
        shows(page, "Läuft jetzt auch ohne Internet")
        shutil.copytree(new, live, ignore=shutil.ignore_patterns("packs"), dirs_exist_ok=True)
        other = studio.tab()
        button(other, "Schatzsuche").click()
        shows(other, "Bereit zum Drucken")
        other.close()
        # The browser may look for an update at any time.
        server.is_down = True
        shutil.rmtree(live)
        shutil.copytree(new, live)
        server.asked.clear()
        server.is_down = False
        expect(button(fresh := studio.tab(), "Landeslager")).to_be_visible()
        assert len([path for path in server.asked if "/packs/" in path]) == 1
        shows(page, "neue Fassung des Studios")
        server.is_down = True
        field(page, "Untertitel").fill("*auch das* ⛺")
        saved(page)
        expect(fresh.get_by_role("link", name="Bleibt")).to_be_visible()
        button(fresh, "Landeslager").click()
        pdf = printed(studio, fresh)
        with pikepdf.open(pdf) as document:
            assert document.docinfo.Title == "Landeslager" and "Landeslager" in all_text(pdf)
