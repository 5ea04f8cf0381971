"""The static studio on web spaces that change its files, restrict it, or hold other things on the same domain."""

import re
import shutil

import pytest
from browser_support import PHONE, Studio, button, link, printed, shows, store_games, type_in, withhold_python
from playwright.sync_api import expect
from studio_support import web_space
from support import REPOSITORY, all_text, write

pytestmark = pytest.mark.slow

OFFLINE = "Läuft jetzt auch ohne Internet"
TYPO3 = "default-src 'self'; script-src 'none'; style-src 'none'; object-src 'none';"
# It takes every page below it, and like many, it deletes every cache but its own.
HOSTS_WORKER = """addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", () => {});
addEventListener("message", async ({ source }) => {
    await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
    source.postMessage("tidy");
});"""


@pytest.fixture
def host(browser, site, tmp_path):
    """A web space that holds a copy of the site in its folder `nord`."""
    shutil.copytree(site, (root := tmp_path / "www") / "nord")
    with web_space(root) as (server, address), Studio(browser, f"{address}nord/studio/", tmp_path) as studio:
        studio.server, studio.root, studio.home = server, root, address
        yield studio


def upload_next_version(folder):
    """Gives the site another version, and its studio's page a mark of that."""
    version = re.search(r'"version": "(\w+)"', (folder / "offline.js").read_text("utf-8"))[1]
    for path in (folder / "offline.js", folder / "studio/index.html"):
        content = path.read_bytes().replace(version.encode(), version[::-1].encode())
        path.write_bytes(content.replace(b"<body>", b"<body><p>Zweite Fassung</p>"))


def change_harmlessly(folder):
    """What FTP's text mode, a host's optimiser and its rules against some kinds of file do."""
    for path in folder.rglob("*.*"):
        if path.suffix in (".txt", ".js", ".css", ".html", ".svg"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        if path.suffix in (".js", ".css"):
            path.write_bytes(b"/* optimised */" + re.sub(rb"(?m)^// .*\n", b"", path.read_bytes()))
        if path.suffix == ".png":
            path.write_bytes(path.read_bytes() + b"\0")
    (folder / "studio/manifest.json").unlink()


def test_a_hosts_harmless_changes_stop_neither_offline_use_nor_updates_and_a_failed_update_is_told(host):
    change_harmlessly(folder := host.root / "nord")
    shows(page := host.tab(), OFFLINE)
    upload_next_version(folder)
    whole = (script := next(folder.glob("studio/page-*/shell.js"))).read_bytes()
    script.write_bytes(whole[: len(whole) // 2])
    page.reload()
    expect(page.locator(".banners")).to_contain_text(re.compile("nicht aktualisieren.*shell.js"))
    expect(page.get_by_text("Zweite Fassung")).to_have_count(0)
    script.write_bytes(whole)
    page.reload()
    shows(page, "Zweite Fassung")
    shows(page, OFFLINE)
    host.server.is_down = True
    page.close()
    assert "Schatzsuche" in all_text(printed(host, host.started("Schatzsuche")))


def test_a_pack_that_text_mode_has_damaged_is_named(host):
    page = (host.root / "nord/studio/index.html").read_text("utf-8")
    pack = host.root / "nord/studio" / re.search(r'"effects": \{"file": "(.*?)"', page)[1]
    pack.write_bytes(pack.read_bytes().replace(b"\n", b"\r\n"))
    footer = host.tab().locator("footer")
    expect(footer).to_contain_text(re.compile(f"nur mit Internet.*{pack.name}"))
    expect(footer).not_to_contain_text(OFFLINE)


def test_beside_the_hosts_own_service_worker_it_works_offline_when_it_says_so(host):
    write(host.root, {"worker.js": HOSTS_WORKER, "index.html": "<!doctype html>"})
    theirs = host.tab(host.home)
    theirs.evaluate("navigator.serviceWorker.register('worker.js').then(() => navigator.serviceWorker.ready)")
    shows(page := host.tab(), OFFLINE)
    assert theirs.evaluate("caches.keys()")
    theirs.evaluate("""() => new Promise((resolve) => {
        navigator.serviceWorker.onmessage = () => resolve();
        navigator.serviceWorker.controller.postMessage("");
    })""")
    page.reload()
    shows(page, OFFLINE)
    host.server.is_down = True
    page.close()
    host.started("Schatzsuche")


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (TYPO3, "Entweder verbietet dieser Webspace es"),
        (f"{TYPO3} sandbox;", "Entweder verbietet dieser Webspace es"),
        ("default-src 'self'", "muss 'wasm-unsafe-eval'"),
        ("worker-src 'none'", "An eurem Browser liegt es nicht"),
        ("connect-src 'none'", "An eurem Browser liegt es nicht"),
    ],
)
def test_under_a_policy_that_stops_the_studio_it_shows_the_cause_and_the_ready_pdfs(static, site, policy, cause):
    static.server.policy = policy
    page = static.tab(f"{static.address}#/-new/haeuserspiel")
    expect(page.locator(".obstacle:visible")).to_contain_text([cause])
    expect(page.locator(".obstacle:visible")).to_have_count(1)
    expect(page.get_by_role("button")).to_have_count(0)
    assert (site / "studio" / link(page, "Häuserspiel (PDF)").get_attribute("href")).read_bytes().startswith(b"%PDF")


def test_a_starter_that_is_open_already_gives_way_to_the_cause(static):
    static.server.policy, held, is_open = "default-src 'self'", [], False
    static.begin().route("**/worker.js", lambda route: route.continue_() if is_open else held.append(route))
    page = static.tab(f"{static.address}#/-new/haeuserspiel")
    expect(link(page, "Drucken")).to_be_visible()
    is_open = True
    for route in held:
        route.continue_()
    expect(page.locator(".obstacle:visible")).to_contain_text("muss 'wasm-unsafe-eval'")
    expect(page.get_by_role("button")).to_have_count(0)
    expect(link(page, "Drucken")).to_be_hidden()


def test_without_its_styles_the_front_page_fits_a_phone_and_offers_every_version(static, site):
    static.server.policy = f"{TYPO3} sandbox;"
    page = static.tab(static.address.removesuffix("studio/"), device=PHONE)
    pdfs = page.locator("a[type='application/pdf']:visible")
    assert {site / pdf.get_attribute("href") for pdf in pdfs.all()} == set(site.glob("games/**/*.pdf"))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_missing_script_leaves_no_blank_page(static):
    static.begin().route("**/shell.js", lambda route: route.fulfill(status=404))
    shows(page := static.tab(), "Dem Studio fehlen Dateien")
    expect(link(page, "Häuserspiel (PDF)")).to_be_visible()


def test_the_documented_policy_is_enough(static):
    docs = (REPOSITORY / "docs/web-hosts.md").read_text("utf-8")
    static.server.policy = re.search(r'Header set Content-Security-Policy "(.*)"', docs)[1]
    static.begin().on("console", lambda line: "Content Security" in line.text and static.faults.append(line.text))
    page = static.tab(static.address.removesuffix("studio/"))
    page.goto(f"{static.address}#/-new/example")
    expect(page.locator("a.piece img").first).not_to_have_js_property("naturalWidth", 0)
    assert "Schatzsuche" in all_text(printed(static, page))
    shows(page, OFFLINE)


def test_a_policy_against_blob_pictures_is_named(static):
    static.server.policy = "img-src 'self'"
    shows(static.started("Schatzsuche", service_workers="block"), "verbietet dem Studio, eure Karten zu zeigen")


def test_the_front_page_stores_nothing_and_lists_an_earlier_releases_games(host):
    withhold_python(host.begin())
    page = host.tab(f"{host.home}nord/")
    expect(page.locator("#my-games")).to_be_hidden()
    assert page.evaluate("indexedDB.databases()") == []
    store_games(page, REPOSITORY / "tests/cases/browser-store-1")
    page.reload()
    expect(link(page, "Lagerquiz")).to_have_attribute("href", f"{host.address}index.html#/unser-spiel/cards")
    page.goto(f"{host.address}#/-new/blank")
    shows(page, "Mit eurer Ausgabe weitermachen?")
    expect(page.get_by_role("link", name="Lagerquiz")).to_be_visible()


def test_a_renamed_edition_is_found_again_and_another_site_on_the_domain_leaves_it_alone(host):
    shutil.copytree(host.root / "nord", host.root / "sued")
    other = f"{host.home}sued/studio/"
    north = host.tab(f"{host.address}#/-new/example", service_workers="block")
    shows(north, "Bereit zum Drucken")
    link(north, "spielpresse").click()
    button(north, "Umbenennen").click()
    north.get_by_label("Titel des Spiels").fill("Nordlager")
    north.keyboard.press("Enter")
    expect(north.get_by_role("link", name="Nordlager")).to_be_visible()
    north.goto(f"{host.address}#/-new/example")
    shows(north, "Mit eurer Ausgabe weitermachen?")
    north.get_by_role("link", name="Nordlager").click()
    link(north, "Name und Farben").click()
    edition = north.url.split("#")[1]

    # An edit that the closed tab could not save waits for its own site.
    host.is_static = True
    host.break_saving(north)
    north.get_by_label("Untertitel", exact=True).fill("von gestern")
    shows(north, "Der Speicher des Browsers ist voll")
    north.close()
    south = host.tab(f"{host.home}sued/")
    expect(south.locator("#my-games")).to_be_hidden()
    south.goto(f"{other}#/-new/example")
    shows(south, "Bereit zum Drucken")
    expect(south.get_by_text("von gestern")).to_have_count(0)
    south.goto(f"{other}#{edition}")
    shows(south, "gehört zu einer anderen Spieleseite")
    link(south, "spielpresse").click()
    expect(south.locator(".own")).to_have_count(1)
    expect(link(south, "Nordlager")).to_have_attribute("href", re.compile("/nord/studio/#/"))

    north = host.tab(f"{host.home}nord/")
    expect(north.locator("#my-games li")).to_have_text(["Nordlager"])
    link(north, "Nordlager").click()
    shows(north, "Bereit zum Drucken")
    assert b"von gestern" in host.files(north)["game.toml"]
    north.goto(f"{host.address}index.html#/-new/example")
    button(north, "Neue Ausgabe anfangen").click()
    shows(north, "Bereit zum Drucken")
    north.close()

    # As when the office has moved its site to another folder.
    south.locator(".banner", has_text="Nordlager").get_by_role("button", name="Hierher holen").click()
    south.get_by_role("dialog").get_by_role("button", name="Hierher holen").click()
    south.locator(".own").get_by_role("link", name="Nordlager").click()
    link(south, "Name und Farben").click()
    type_in(south, "Titel des Spiels", "Südlager")


def test_an_earlier_releases_game_opens_whole_on_both_sites_of_a_domain(host):
    shutil.copytree(host.root / "nord", host.root / "sued")
    page = host.tab(f"{host.address}licences.txt", service_workers="block")
    stored = store_games(page, REPOSITORY / "tests/cases/browser-store-1")
    files = {path: content for (game, path), content in stored.items() if game != ".studio" and ".studio" not in path}
    for name in ("nord", "sued"):
        page.goto(f"{host.home}{name}/studio/")
        page.locator(".own").get_by_role("link", name="Lagerquiz").click()
        expect(link(page, "Kothe")).to_be_visible()
        assert host.files(page) == files
