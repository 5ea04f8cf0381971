"""A user at the studio, in real Chromium."""

import json
import shutil
import zipfile
from urllib.parse import urljoin

from playwright.sync_api import expect

expect.set_options(timeout=60_000)

DESK = {"viewport": {"width": 1280, "height": 650}}
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}


class Studio:
    """All tabs are those of one browser. A script error, or a request that goes anywhere else, fails the test."""

    is_static = False

    def __init__(self, browser, address, folder):
        self.browser, self.address, self.folder = browser, address, folder
        self.context, self.faults = None, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.context:
            self.context.close()
        assert not self.faults

    def begin(self, locale="de-DE", device=DESK, **options):
        self.context = self.browser.new_context(locale=locale, **device, **options)
        self.context.set_default_timeout(60_000)
        own = (home := urljoin(self.address, "/"), f"blob:{home}", "data:")
        self.context.on("weberror", lambda fault: self.faults.append(fault.error.stack or fault.error))
        self.context.on("request", lambda sent: sent.url.startswith(own) or self.faults.append(sent.url))
        self.context.on("console", lambda line: "Traceback" in line.text and self.faults.append(line.text))
        return self.context

    def tab(self, address=None, **options):
        page = (self.context or self.begin(**options)).new_page()
        page.on("dialog", lambda question: question.accept())
        page.goto(address or self.address)
        return page

    def started(self, title, **options):
        button(page := self.tab(**options), title).click()
        expect(page.locator("a.piece").first).to_be_visible()
        # The static studio shows a starter before Python runs.
        expect(page.locator(".loading.working")).to_be_hidden()
        return page

    def opened(self, game, page=None):
        """A game folder, by way of a zip file."""
        archive = shutil.make_archive(str(game), "zip", game.parent, game.name)
        (page := page or self.tab()).get_by_label("Zip-Datei").set_input_files(archive)
        expect(page.locator("a.piece").first).to_be_visible()
        return page

    def download(self, page, label):
        with page.expect_download() as download:
            button(page, label).click()
        download.value.save_as(path := self.folder / "downloads" / download.value.suggested_filename)
        return path

    def files(self, page):
        """Of the open game, from its zip file."""
        with zipfile.ZipFile(
            self.download(page, "Als Zip speichern" if page.locator("html[lang=de]").count() else "Save as zip")
        ) as archive:
            return {name.split("/", 1)[1]: archive.read(name) for name in archive.namelist()}

    def break_saving(self, page):
        """As with a stopped studio, or a full storage. Returns what mends it."""
        if not self.is_static:
            # Not by `page.route`: on a busy computer, a key's request can leave before the route holds.
            page.evaluate("""() => { self.realFetch = fetch;
                self.fetch = (path, options) => options?.method === "POST" && path.includes("/records/")
                    ? Promise.reject(new TypeError()) : realFetch(path, options); }""")
            return lambda: page.evaluate("() => { self.fetch = realFetch; }")
        worker = page.workers[-1]
        worker.evaluate("""() => { self.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }; }""")
        return lambda: worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True).first


def button(page, name):
    return page.get_by_role("button", name=name).first


def field(page, label):
    return page.get_by_label(label, exact=True)


def unfold(control):
    """Opens the fold that a control lies in, as a user would, and returns the control."""
    fold = control.locator("xpath=ancestor::details")
    expect(control).to_be_attached()
    if fold.count() and fold.get_attribute("open") is None:
        fold.locator("summary").click()
    return control


def answer(page, label):
    """One of the answers on the print screen."""
    return unfold(page.locator(".questions").get_by_label(label))


def shows(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def saved(page):
    expect(page.get_by_text("Gespeichert.", exact=True)).to_be_visible()


def type_in(page, label, text):
    field(page, label).fill(text)
    saved(page)


def printed(studio, page):
    link(page, "Drucken").click()
    return studio.download(page, "PDF herunterladen")


def withhold_python(context):
    """For a test of what the page does by itself: Python's packs never arrive."""
    context.route("**/packs/*", lambda route: None)
    return context


def store_games(page, case):
    """Fills version 1 of the store from a dump: its "games" as JSON, and its "files" as files, which are returned."""
    games = json.loads((case / "games.json").read_text("utf-8"))
    stored = {
        (game["name"], path): (case / "files" / game["name"] / path).read_bytes()
        for game in games
        for path in game["marks"]
    }
    page.evaluate(
        """([games, files]) => new Promise((resolve) => {
        const request = indexedDB.open("spielpresse", 1);
        request.onupgradeneeded = () => {
            const gameStore = request.result.createObjectStore("games", { keyPath: "name" });
            for (const game of games) gameStore.put(game);
            const fileStore = request.result.createObjectStore("files");
            for (const [key, bytes] of files) fileStore.put(new Uint8Array(bytes), key);
        };
        request.onsuccess = () => resolve(request.result.close());
        })""",
        [games, [[list(key), list(content)] for key, content in stored.items()]],
    )
    return stored
