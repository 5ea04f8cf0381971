"""The static studio on phones. Chromium stands in for each, with the behaviour that the phone's browser documents."""

import io
import zipfile

import pytest
from browser_support import PHONE, button, link, shows, type_in, withhold_python
from playwright.sync_api import expect
from support import REPOSITORY, quiz

pytestmark = pytest.mark.slow

IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/130.0.0.0 Mobile Safari/537.36"
MESSENGER = ANDROID.replace("; K)", "; K; wv)")
TOUCH_SCREEN = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });"
DROPPED_DOWNLOADS = "HTMLAnchorElement.prototype.click = () => {};"
LASTING_STORAGE = "if (navigator.storage) navigator.storage.persisted = async () => Boolean(self.isLasting);"
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
    if (!navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
    if (self.refusal) throw new DOMException("", self.refusal);
    self.shared = file;
};"""
# Pyodide's two modules with wasm-gc, by a function that each exports.
WASM_GC = {"trampoline_call", "JsvError_Check"}
EXPORTS_SPY = """self.exported = [];
const note = (module) => exported.push(...WebAssembly.Module.exports(module).map(({ name }) => name));
WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct: (real, given) => note(given[0]) && new real(...given) });
WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, { apply: (real, _, given) => note(given[0]) && real(...given) });
"""
# As Safari does it: connections that are open fail from now on, and no event says so.
CUT_CONNECTIONS = """(isForGood) => {
    const [{ open }, { transaction }, fresh] = [IDBFactory.prototype, IDBDatabase.prototype, new WeakSet()];
    IDBFactory.prototype.open = function (...given) {
        const request = open.apply(this, given);
        request.addEventListener("success", () => isForGood || fresh.add(request.result));
        return request;
    };
    IDBDatabase.prototype.transaction = function (...given) {
        return Object.assign(transaction.apply(this, given), { isCut: !fresh.has(this) });
    };
    const { getAll } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.getAll = function () {
        if (this.transaction.isCut) throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
        return getAll.call(this);
    };
}"""
# The next write is stored, but the connection goes before it is confirmed.
LOSE_CONFIRMATION = """() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
        const { transaction } = this;
        IDBObjectStore.prototype.put = put;
        const tell = transaction.onabort;
        Object.defineProperty(transaction, "error", { value: new DOMException("", "UnknownError") });
        transaction.oncomplete = () => tell({ type: "abort" });
        return put.apply(this, given);
    };
}"""
UNREADABLE = '() => { Blob.prototype.arrayBuffer = async () => { throw new DOMException("", "NotReadableError"); }; }'
PHOTO = {"name": "lager.jpg", "mimeType": "image/jpeg", "buffer": b"never read"}


def begin_phone(studio, user_agent, *scripts):
    context = studio.begin(device=PHONE, user_agent=user_agent, service_workers="block")
    context.add_init_script("\n".join(scripts))
    context.route("**/worker.js", add_exports_spy)
    return context


def add_exports_spy(route):
    route.fulfill(response=(response := route.fetch()), body=EXPORTS_SPY + response.text())


def read_shared(page):
    expect(page.get_by_role("dialog")).to_have_count(0)
    return bytes.fromhex(page.evaluate("async () => (await shared.bytes()).toHex()"))


def test_an_ipad_runs_without_wasm_gc_and_shares_the_same_pdf_and_its_zip(static):
    begin_phone(static, IPAD, TOUCH_SCREEN, DROPPED_DOWNLOADS, SHARE_SHEET)
    page = static.started("Löschteich")
    exported = set(page.workers[-1].evaluate("exported"))
    assert "PyList_New" in exported and not WASM_GC & exported
    link(page, "Drucken").click()
    button(page, "PDF herunterladen").click()
    button(page, "Drucken oder teilen").click()
    assert read_shared(page) == (REPOSITORY / "docs/games/loeschteich.pdf").read_bytes()
    assert page.evaluate("shared.type") == "application/pdf" and page.evaluate("shared.name").endswith(".pdf")

    link(page, "Name und Farben").click()
    type_in(page, "Titel des Spiels", "Unser Teich")
    link(page, "Karten").click()
    button(page, "Jetzt sichern").click()
    for refusal in ("AbortError", "NotAllowedError"):
        page.evaluate("name => { self.refusal = name; }", refusal)
        button(page, "Teilen oder in Dateien sichern").click()
    shows(page, "ließ sich nicht teilen")
    page.get_by_role("dialog").get_by_role("button", name="Herunterladen").click()
    button(page, "Nein").click()
    shows(page, "Dann teilt die Datei")
    page.get_by_role("dialog").get_by_role("button", name="Schließen").click()
    expect(button(page, "Jetzt sichern")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator(".reminder")).to_have_count(1)

    page.evaluate("self.refusal = undefined")
    button(page, "Jetzt sichern").click()
    button(page, "Teilen oder in Dateien sichern").click()
    assert b"Unser Teich" in zipfile.ZipFile(io.BytesIO(read_shared(page))).read("loeschteich/game.toml")
    expect(page.locator(".reminder")).to_have_count(0)


def test_android_downloads_offers_the_share_sheet_and_the_zip_unless_its_storage_lasts(static, folder):
    begin_phone(static, ANDROID, SHARE_SHEET, LASTING_STORAGE)
    page = static.opened(quiz(folder))
    assert set(page.workers[-1].evaluate("exported")) >= WASM_GC
    link(page, "Drucken").click()
    pdf = static.download(page, "PDF herunterladen")
    button(page, "Drucken oder teilen").click()
    assert read_shared(page) == pdf.read_bytes()
    shows(page, "Safari schon nach einer Woche ohne Besuch")
    assert "game/cards.csv" in zipfile.ZipFile(static.download(page, "Spiel als Zip sichern")).namelist()
    expect(button(page, "Teilen oder in Dateien sichern")).to_have_count(0)
    page.evaluate("self.isLasting = true")
    link(page, "Karten").click()
    link(page, "Drucken").click()
    expect(button(page, "PDF herunterladen")).to_be_visible()
    expect(button(page, "Spiel als Zip sichern")).to_have_count(0)


def test_inside_a_messenger_it_warns_first_and_counts_no_dropped_backup(static):
    begin_phone(static, MESSENGER, DROPPED_DOWNLOADS)
    page = static.tab()
    shows(page, "Öffnet diese Seite in eurem Browser")
    button(page, "Schatzsuche").click()
    button(page, "Abbrechen").click()
    page.goto(address := f"{static.address}#/-new/blank")
    shows(page, "Bitte im Browser öffnen")
    expect(page.get_by_label("Adresse dieser Seite")).to_have_value(address)
    button(page, "Trotzdem hier anfangen").click()
    link(page, "Name und Farben").click()
    type_in(page, "Titel des Spiels", "Im Messenger")
    link(page, "Karten").click()
    button(page, "Jetzt sichern").click()
    page.get_by_role("dialog").get_by_role("button", name="Herunterladen").click()
    button(page, "Nein").click()
    shows(page, "Diese App speichert keine Dateien")
    expect(page.locator(".reminder")).to_have_count(1)
    button(page, "Ja, sie ist da").click()
    expect(page.locator(".reminder")).to_have_count(0)
    link(page, "spielpresse").click()
    expect(page.locator(".own")).to_have_count(1)


def test_a_cut_connection_to_the_store_is_opened_again(static, folder):
    page = static.opened(quiz(folder), static.tab(service_workers="block"))
    worker, cards = page.workers[-1], page.locator("a.piece").count()
    link(page, "Knoten").click()
    worker.evaluate(CUT_CONNECTIONS, False)
    type_in(page, "Titel", "Nach der Pause")
    expect(page.get_by_text("Speicher verloren")).to_have_count(0)
    link(page, "Karten").click()
    shows(page, "Bereit zum Drucken")
    worker.evaluate(LOSE_CONFIRMATION)
    button(page, "+ Hinzufügen").click()
    expect(page.get_by_label("Titel", exact=True)).to_be_visible()
    link(page, "Karten").click()
    expect(link(page, "Nach der Pause")).to_be_visible()
    expect(page.locator("a.piece")).to_have_count(cards + 1)
    page.evaluate(CUT_CONNECTIONS, False)
    link(page, "spielpresse").click()
    expect(page.locator(".own")).to_have_count(1)


def test_a_store_that_stays_cut_is_not_blamed_on_private_mode(static):
    withhold_python(static.begin()).add_init_script(f"({CUT_CONNECTIONS})(true)")
    shows(static.tab(), "Verbindung zu seinem Speicher verloren")


def test_a_photo_that_cannot_be_read_is_told_as_that(studio, folder):
    link(page := studio.opened(quiz(folder), studio.tab(service_workers="block")), "Knoten").click()
    (page.workers[-1] if studio.is_static else page).evaluate(UNREADABLE)
    page.get_by_label("Foto auswählen").set_input_files(PHOTO)
    expect(page.locator("[data-field=image]")).to_contain_text("Die Datei ließ sich nicht lesen")


def test_a_photo_whose_tab_closes_unasked_is_told_in_the_next(installed, folder):
    link(page := installed.opened(quiz(folder)), "Knoten").click()
    page.route("**/pictures", lambda route: None)
    with page.expect_request("**/pictures"):
        page.get_by_label("Foto auswählen").set_input_files(PHOTO)
    expect((other := installed.tab()).locator(".own")).to_have_count(1)
    expect(other.get_by_text("lager.jpg")).to_have_count(0)
    page.close(run_before_unload=False)
    shows(other, "während lager.jpg gespeichert wurde")
    other.reload()
    expect(other.locator(".own")).to_have_count(1)
    expect(other.get_by_text("lager.jpg")).to_have_count(0)
