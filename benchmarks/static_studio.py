"""A first visit to the static studio in Chromium, beside bare Pyodide and the command, in one run."""

import argparse
import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from playwright.sync_api import Browser, Page, sync_playwright

from generator.host import downloads
from generator.host.storage import write_all
from generator.publishing.site import runtime

SPIELPRESSE = (sys.executable, "-m", "generator")
BARE = {
    "index.html": b"""<script>new Worker("worker.js", {type: "module"}).onmessage = () => window.up = true</script>""",
    "worker.js": b"""import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));""",
}
PHONE = {"width": 390, "height": 700}
# Playwright's own waiting searches the whole page again and again, which would slow the page down.
HELPERS = """
  window.until = async (find) => {
    for (const end = Date.now() + 120_000; !find(); await new Promise((resume) => setTimeout(resume, 5)))
      if (Date.now() > end) throw new Error(`In vain: ${find}\\n${document.body.innerText}`);
    return find();
  };
  window.untilShown = (text) => until(() => document.body.textContent.includes(text)).then(() => {});
  // Types a text into the first field, and waits for the preview that shows it.
  window.edit = async (text) => {
    const [input, image] = [".field input", ".faces img"].map((selector) => document.querySelector(selector));
    const [before, started] = [image.src, performance.now()];
    input.value = text;
    input.dispatchEvent(new InputEvent("input", { bubbles: true }));
    await until(() => image.src !== before);
    await image.decode();
    return (performance.now() - started) / 1000;
  };"""
# Clicks as soon as it can. Gives the page's time at the first screen, at the gallery's first picture, and at the field.
TO_THE_FIRST_CARD = """async () => {
  const times = [];
  const note = () => times.push(performance.now() / 1000);
  const picks = () => [...document.querySelectorAll("button.pick")];
  const pick = await until(() => picks().find((pick) => pick.textContent.includes("Häuserspiel")));
  note();
  pick.click();
  await until(() => document.querySelector("a.piece img")?.naturalWidth);
  note();
  document.querySelector("a.piece[href*='/edit/']").click();
  await until(() => document.querySelector(".field input") && document.querySelector(".faces img")?.naturalWidth);
  note();
  return times;
}"""
WATCH_KEYS = """() => { window.delays = [];
  addEventListener("keydown", (key) =>
    requestAnimationFrame(() => delays.push(performance.now() - key.timeStamp))); }"""
CHECKED = "until(() => document.querySelector('.verdict :is(.problems, .good)') !== null)"
PRINTED = "untilShown('Ihr braucht')"
asked: list[str] = []


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        asked.append(self.path)


def fresh(browser: Browser, address: str, **options: Any) -> Page:
    page = browser.new_page(locale="de-DE", **{"service_workers": "block", **options})
    page.set_default_timeout(120_000)
    page.add_init_script(HELPERS)
    page.goto(address, wait_until="commit")
    return page


def time_bare_boot(browser: Browser, address: str) -> float:
    """Returns the seconds that Pyodide alone takes to start."""
    page = fresh(browser, f"{address}/bare/")
    seconds = page.evaluate("until(() => window.up && performance.now())") / 1000
    page.close()
    return seconds


@cache
def weigh_file(path: Path) -> tuple[int, int]:
    content = path.read_bytes() if path.is_file() else b""
    return min(len(content), len(gzip.compress(content))), len(content)


def weigh_downloads(until: str, folder: Path, paths: list[str]) -> dict[str, float]:
    sizes = [weigh_file(folder / unquote(path).lstrip("/")) for path in set(paths)]
    return {
        f"Until {until}, in MB if the web space compresses": sum(small for small, _ in sizes) / 1e6,
        f"Until {until}, in MB if it does not": sum(whole for _, whole in sizes) / 1e6,
    }


def list_before_offline_copy() -> list[str]:
    """The service worker starts to fetch the rest as soon as Python runs, but no preview waits for that."""
    paths = list(asked)
    return paths[: paths.index("/site/offline.js")] if "/site/offline.js" in paths else paths


def open_tab(page: Page, name: str, awaited: str) -> float:
    # A phone hides the tabs while a field takes typing.
    page.evaluate("document.activeElement.blur()")
    started = time.perf_counter()
    page.locator("nav.tabs a", has_text=name).click()
    page.evaluate(awaited)
    return time.perf_counter() - started


def visit(browser: Browser, address: str, folder: Path) -> dict[str, float]:
    bare = time_bare_boot(browser, address)
    asked.clear()
    page = fresh(browser, f"{address}/site/studio/index.html", service_workers="allow", viewport=PHONE)
    screen, gallery, card = page.evaluate(TO_THE_FIRST_CARD)
    preview = page.evaluate("edit('Hütte').then(() => performance.now() / 1000)")
    figures = {"Boot of bare Pyodide, in s": bare}
    moments = {"the first screen": screen, "the gallery": gallery, "a card takes typing": card}
    for name, seconds in (moments | {"the first true preview": preview}).items():
        figures |= {f"Until {name}, in s": seconds, f"Until {name}, in boots": seconds / bare}
    figures |= weigh_downloads("the first true preview", folder, list_before_offline_copy())
    page.evaluate("(text) => untilShown(text)", "Läuft jetzt auch ohne Internet")
    figures |= weigh_downloads("it works offline", folder, asked)
    page.evaluate(WATCH_KEYS)
    page.locator(".field input").first.press_sequentially(" am Eisvogelbach", delay=60)
    page.evaluate("(text) => untilShown(text)", "Gespeichert.")
    figures["Slowest key until the next frame, in ms"] = max(page.evaluate("delays"))
    figures["Drawing and checking the gallery, in s"] = open_tab(page, "Karten", CHECKED)
    figures["Printing the first time, in s"] = open_tab(page, "Drucken", PRINTED)
    open_tab(page, "Regeln", "untilShown('Die Spielregeln')")
    figures["Printing warm, in s"] = printing = open_tab(page, "Drucken", PRINTED)
    page.close()
    # The browser is still busy closing it.
    time.sleep(2)
    started = time.perf_counter()
    subprocess.run([*SPIELPRESSE, "build", "haeuserspiel", "-o", folder], check=True, capture_output=True)
    return figures | {"Printing warm, in runs of the command": printing / (time.perf_counter() - started)}


@contextmanager
def make_sites(site: Path | None = None) -> Iterator[Path]:
    """Gives a folder with the whole site in site/, and Pyodide alone in bare/."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if site:
            shutil.copytree(site, folder / "site")
        else:
            subprocess.run([*SPIELPRESSE, "site", "-o", folder / "site"], check=True, capture_output=True)
        write_all(
            (folder / "bare" / name, file) for name, file in (downloads.fetch_files(runtime.PYODIDE) | BARE).items()
        )
        yield folder


@contextmanager
def serve_folder(folder: Path, handler: type[Handler] = Handler) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        server.socket.listen(128)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def serve_site(site: Path | None = None) -> Iterator[tuple[Browser, str, Path]]:
    """Gives a browser, and the address and folder of a server that has /site and /bare."""
    with make_sites(site) as folder, serve_folder(folder) as address, sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")), address, folder


def print_medians(rounds: list[dict[str, float]]) -> None:
    for measure in rounds[-1]:
        print(f"{measure}: {statistics.median(figures[measure] for figures in rounds):.2f}")


def report(measure_round: Callable[[Browser, str, Path], dict[str, float]], count: int) -> None:
    with serve_site() as served:
        print_medians([measure_round(*served) for _ in range(count)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="how many first visits; each figure is their median")
    parser.add_argument("--site", type=Path, help="a folder that `spielpresse site` has made, instead of a new one")
    given = parser.parse_args()
    with serve_site(given.site) as served:
        print_medians([visit(*served) for _ in range(given.rounds)])


if __name__ == "__main__":
    main()
