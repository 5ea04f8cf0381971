"""How long the studio's preview takes to follow a key in Chromium: from the input event to the decoded picture."""

import argparse
import random
import re
import shutil
import statistics
import string
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from static_studio import SPIELPRESSE, serve_folder

ROUNDS = 20
WATCH = """() => { window.delay = new Promise((resolve) => {
  document.addEventListener("input", () => (window.pressed = performance.now()), { once: true, capture: true });
  const image = document.querySelector(".faces img");
  image.addEventListener("load", () => image.decode().then(() => resolve(performance.now() - pressed)), { once: true });
}); }"""


@contextmanager
def run_installed(checkout: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = [*SPIELPRESSE, "studio", folder, "--no-browser"]
        with subprocess.Popen(command, cwd=checkout, stderr=subprocess.PIPE, text=True) as server:
            try:
                yield re.search(r"http://\S+", server.stderr.readline())[0]
            finally:
                server.terminate()


@contextmanager
def run_static(checkout: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = [*SPIELPRESSE, "site", "haeuserspiel", "-o", folder]
        subprocess.run(command, cwd=checkout, check=True, capture_output=True)
        with serve_folder(Path(folder)) as address:
            yield f"{address}/studio/index.html"


def open_lodging(browser: Browser, address: str) -> Page:
    page = browser.new_page(locale="de-DE", service_workers="block")
    page.set_default_timeout(120_000)
    page.goto(address)
    page.get_by_role("button", name="Häuserspiel").click()
    page.get_by_text("Bereit zum Drucken").wait_for()
    page.get_by_role("link", name="Floß").click()
    page.get_by_label("Name", exact=True).press("End")
    return page


def time_word(page: Page, seed: int) -> Iterator[float]:
    """Types a word and deletes it again."""
    for key in (*random.Random(seed).sample(string.ascii_lowercase, 5), *["Backspace"] * 5):
        page.evaluate(WATCH)
        page.keyboard.press(key)
        yield page.evaluate("window.delay")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", nargs="*", type=Path, help="a checkout of another version, to take turns with")
    checkouts = [Path(__file__).parents[1], *parser.parse_args().earlier]
    for name, run in (("Installed", run_installed), ("Static", run_static)):
        with sync_playwright() as playwright, ExitStack() as studios:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            pages = [open_lodging(browser, studios.enter_context(run(checkout))) for checkout in checkouts]
            delays: list[list[float]] = [[] for _ in pages]
            for seed in range(ROUNDS):
                for page, own in zip(pages, delays, strict=True):
                    own.extend(time_word(page, seed))
        for checkout, own in zip(checkouts, delays, strict=True):
            median = statistics.median(own)
            share = median / statistics.median(delays[-1])
            print(f"{name}, {checkout}: {median:.0f} ms, {share:.2f} of the last one's; slowest {max(own):.0f} ms")


if __name__ == "__main__":
    main()
