"""A list and many photos brought into the static studio in Chromium, beside bare Pyodide, in one run."""

import random
from contextlib import suppress
from pathlib import Path

import openpyxl
import psutil
from PIL import Image
from playwright.sync_api import Browser, Page
from static_studio import fresh, report, time_bare_boot

ROUNDS, ROWS, FEW_PHOTOS, MANY_PHOTOS = 3, 200, 10, 50
PHOTO_PIXELS = 4000, 3000
# Notes when a file is chosen, when the first card shows, and the longest time between two frames.
WATCH = """() => { let last = performance.now();
  addEventListener("change", () => { window.chosen = last = performance.now(); window.longest = 0; }, true);
  const look = () => { const now = performance.now();
    window.longest = Math.max(window.longest, now - last); last = now;
    if (document.querySelector(".first-cards img")?.complete) window.shown ??= now;
    if (document.querySelector(".notice .banner")) window.placed ??= now;
    requestAnimationFrame(look); };
  look(); }"""


def write_inputs(folder: Path) -> None:
    book, chance = openpyxl.Workbook(), random.Random(1)
    sheet = book.worksheets[0]
    sheet.append(["Name", "Frage", "Antwort", "Thema"])
    for number in range(ROWS):
        question = f"Woran erkennt man im Herbstwald die Spur mit der Nummer {number}?"
        sheet.append([f"Spur {number}", question, f"An {number} Zehen", chance.choice(["Wald", "Feld", "Bach"])])
    book.save(folder / "quiz.xlsx")
    # Grain makes the files as large as a phone's.
    grain = Image.merge("RGB", [Image.effect_noise(PHOTO_PIXELS, 30)] * 3)
    for number in range(MANY_PHOTOS):
        scene = Image.frombytes("RGB", (80, 60), chance.randbytes(80 * 60 * 3)).resize(PHOTO_PIXELS)
        Image.blend(scene, grain, 0.3).save(folder / f"Spur {number}.jpg", quality=90)


def read_megabytes() -> float:
    """The memory of the browser's pages and their workers."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_info().rss * ("--type=renderer" in " ".join(process.cmdline()))
    return total / 1e6


def bring_list(browser: Browser, address: str, folder: Path) -> tuple[Page, float]:
    page = fresh(browser, f"{address}/site/studio/index.html")
    page.get_by_label("Tabelle wählen").wait_for()
    page.locator(".working.loading").wait_for(state="hidden")
    page.evaluate(WATCH)
    page.get_by_label("Tabelle wählen").set_input_files(folder / "quiz.xlsx")
    page.get_by_role("button", name="Spiel anlegen").click()
    page.get_by_text("Bereit zum Drucken").wait_for()
    return page, page.evaluate("shown - chosen") / 1000


def bring_photos(page: Page, folder: Path, count: int) -> tuple[float, float, float]:
    """Gives the seconds, the most megabytes, and the longest time between two frames in ms."""
    page.get_by_label("+ Fotos").set_input_files([folder / f"Spur {number}.jpg" for number in range(count)])
    peak = 0.0
    while not page.evaluate("window.placed"):
        peak = max(peak, read_megabytes())
        page.wait_for_timeout(200)
    page.get_by_text(f"zugeordnet: {count}.").wait_for()
    milliseconds, longest = page.evaluate("[placed - chosen, longest]")
    page.close()
    return milliseconds / 1000, peak, longest


def one_round(browser: Browser, address: str, folder: Path) -> dict[str, float]:
    if not (folder / "quiz.xlsx").exists():
        write_inputs(folder)
    bare = time_bare_boot(browser, address)
    page, listing = bring_list(browser, address, folder)
    few_seconds, few_megabytes, _ = bring_photos(page, folder, FEW_PHOTOS)
    seconds, megabytes, longest = bring_photos(bring_list(browser, address, folder)[0], folder, MANY_PHOTOS)
    return {
        f"{ROWS} rows until their first cards show, in boots of bare Pyodide": listing / bare,
        f"Time for a photo among {MANY_PHOTOS}, over that among {FEW_PHOTOS}": (seconds / MANY_PHOTOS)
        / (few_seconds / FEW_PHOTOS),
        f"Most memory for {MANY_PHOTOS} photos, over that for {FEW_PHOTOS}": megabytes / few_megabytes,
        "Longest time between two frames meanwhile, in ms": longest,
        f"{ROWS} rows, in s": listing,
        f"{MANY_PHOTOS} photos, in s": seconds,
        f"Most memory for {MANY_PHOTOS} photos, in MB": megabytes,
        "Boot of bare Pyodide, in s": bare,
    }


if __name__ == "__main__":
    report(one_round, ROUNDS)
