"""How long the studio's preview takes to follow a key in Chromium: from the input event to the decoded picture."""

import itertools
import random
import re
import shutil
import statistics
import string
import subprocess
import sys
import tempfile

from playwright.sync_api import Page, sync_playwright

TARGET_MS, PAUSE_MS, KEYS = 100, 300, 500
WATCH = """() => { window.delay = new Promise((resolve) => {
  document.addEventListener("input", () => (window.pressed = performance.now()), { once: true, capture: true });
  const image = document.querySelector(".faces img");
  image.addEventListener("load", () => image.decode().then(() => resolve(performance.now() - pressed)), { once: true });
}); }"""


def delays(page: Page, card: str, field: str) -> list[float]:
    page.get_by_role("link", name="Karten", exact=True).click()
    page.get_by_text("Bereit zum Drucken").wait_for()
    page.get_by_role("link", name=card).click()
    page.get_by_label(field, exact=True).press("End")
    found = []
    # Each round types another word and deletes it again.
    words = ("".join(random.Random(number).sample(string.ascii_lowercase, 5)) for number in itertools.count())
    rounds = ([*word, *["Backspace"] * 5] for word in words)
    for key in itertools.islice(itertools.chain.from_iterable(rounds), KEYS):
        page.evaluate(WATCH)
        page.keyboard.press(key)
        found.append(page.evaluate("window.delay"))
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "generator", "studio", folder, "--no-browser"]
        server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(locale="de-DE")
            page.goto(re.search(r"http://\S+", server.stderr.readline())[0])
            page.get_by_role("button", name="Häuserspiel").click()
            for kind, card, field in (("lodging", "Floß", "Name"), ("event", "Sturmholz", "Text")):
                times = delays(page, card, field)
                median = statistics.median(times)
                pauses = sum(delay >= PAUSE_MS for delay in times)
                print(f"{kind}: {median / TARGET_MS:.2f} of the target; slowest {max(times):.0f} ms; {pauses} pauses")
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
