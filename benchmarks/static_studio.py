"""The static studio in Chromium, beside bare Pyodide and the command, in one run."""

import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from generator.host import downloads
from generator.host.storage import write_all
from generator.publishing.site import runtime

ROUNDS = 5
SPIELPRESSE = (sys.executable, "-m", "generator")
BARE = {
    "index.html": b"""<script>new Worker("worker.js", {type: "module"}).onmessage = () => window.up = true</script>""",
    "worker.js": b"""import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));""",
}
# Clicks as soon as it can, and gives the page's time when the field is there.
TO_THE_FIRST_CARD = """async () => {
  const found = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((resume) => setTimeout(resume, 5));
    return document.querySelector(selector);
  };
  await found("button.pick");
  const first = performance.now();
  [...document.querySelectorAll("button.pick")].find((pick) => pick.textContent.includes("Häuserspiel")).click();
  (await found("a.piece")).click();
  await found(".field input");
  return [first / 1000, performance.now() / 1000];
}"""
UNTIL_PRINTED = """async () => {
  while (!document.body.textContent.includes("Ihr braucht")) await new Promise((resume) => setTimeout(resume, 20));
}"""
WATCH_KEYS = """() => { window.delays = [];
  addEventListener("keydown", (key) =>
    requestAnimationFrame(() => delays.push(performance.now() - key.timeStamp))); }"""
asked: list[str] = []


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        asked.append(self.path)


def fresh(browser: Browser, address: str) -> Page:
    page = browser.new_page(locale="de-DE", service_workers="block")
    page.set_default_timeout(120_000)
    page.goto(address, wait_until="commit")
    return page


def time_bare_boot(browser: Browser, address: str) -> float:
    page = fresh(browser, f"{address}/bare/")
    seconds: float = page.wait_for_function("window.up && performance.now()").json_value() / 1000
    page.close()
    return seconds


def one_round(browser: Browser, address: str, folder: Path) -> dict[str, float]:
    bare = time_bare_boot(browser, address)
    asked.clear()
    page = fresh(browser, f"{address}/site/studio/index.html")
    first, ready = page.evaluate(TO_THE_FIRST_CARD)
    files = [(folder / path.lstrip("/")).read_bytes() for path in set(asked)]
    page.evaluate(WATCH_KEYS)
    page.get_by_label("Name", exact=True).press_sequentially(" am Eisvogelbach", delay=60)
    page.get_by_text("Gespeichert.").wait_for()
    slowest_key = max(page.evaluate("delays"))
    page.get_by_role("link", name="Drucken").click()
    page.get_by_text("Ihr braucht").wait_for()
    page.get_by_role("link", name="Regeln").click()
    page.get_by_text("Die Spielregeln").wait_for()
    started = time.perf_counter()
    page.get_by_role("link", name="Drucken").click()
    page.evaluate(UNTIL_PRINTED)
    printing = time.perf_counter() - started
    page.close()
    # The browser is still busy closing it.
    time.sleep(3)
    started = time.perf_counter()
    subprocess.run([*SPIELPRESSE, "build", "haeuserspiel", "-o", folder], check=True, capture_output=True)
    return {
        "First screen, in boots of bare Pyodide": first / bare,
        "MB until the first card, if the web space compresses": sum(len(gzip.compress(file)) for file in files) / 1e6,
        "MB until the first card, if it does not": sum(map(len, files)) / 1e6,
        "Time until the first card, in boots of bare Pyodide": ready / bare,
        "Printing the Häuserspiel warm, in runs of the command": printing / (time.perf_counter() - started),
        "Slowest key until the next frame, in ms": slowest_key,
        "Printing warm, in s": printing,
        "Boot of bare Pyodide, in s": bare,
    }


def report(measure_round: Callable[[Browser, str, Path], dict[str, float]], count: int) -> None:
    """Builds and serves a site, and prints the median of each measure."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        subprocess.run([*SPIELPRESSE, "site", "-o", folder / "site"], check=True, capture_output=True)
        write_all(
            (folder / "bare" / name, file) for name, file in (downloads.fetch_files(runtime.PYODIDE) | BARE).items()
        )
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=scratch))
        server.socket.listen(128)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rounds = [measure_round(browser, f"http://127.0.0.1:{server.server_port}", folder) for _ in range(count)]
    for measure in rounds[0]:
        print(f"{measure}: {statistics.median(figures[measure] for figures in rounds):.2f}")


if __name__ == "__main__":
    report(one_round, ROUNDS)
