"""Times whole processes beside Typst and protograf, in one run. Needs Linux or macOS; see docs/benchmarks.md."""

import compileall
import csv
import functools
import itertools
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import click
import pikepdf
import pypdfium2

from generator.core import builtin

SPIELPRESSE = (sys.executable, "-m", "generator")
BUILD = [*SPIELPRESSE, "build", ".", "-o", "."]
TYPST = [sys.executable, str(Path(__file__).resolve().with_name("typst_deck.py"))]
# What every build needs of other people's code, with no work done. Garbage is left alone, as in a build.
LIBRARIES = """
import atexit, gc
gc.disable(), atexit.register(gc.freeze)
import chardet, click, fontTools.svgLib.path, jinja2.sandbox, reportlab.pdfgen.canvas, tinycss2, uharfbuzz
from pydantic import BaseModel, Field
chardet.detect(b"Spiel")
"""
PHOTOS = """
import sys
from PIL import Image
grain = Image.effect_noise((4000, 3000), 40).convert("RGB")
for number in range(int(sys.argv[1])):
    scene = Image.merge("RGB", [Image.effect_noise((400, 300), 80) for _ in "RGB"]).resize(grain.size)
    Image.blend(scene, grain, 0.3).save(f"{number}.jpg", quality=90)
"""
VOCABULARY = 4000
ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))
# For each number of cards, the target as a multiple of Typst's time.
TARGETS = {108: 7, 1080: 2, 10800: 1}
GAME = 'format = 1\ntitle = "Deck"\n[[deck]]\nid = "cards"\nsource = "cards.csv"\ntemplate = "text-card"\n'


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    cores: float


def measure_run(command: list[str], folder: Path) -> Run:
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{' '.join(command)} failed")
    seconds = time.perf_counter() - started
    return Run(
        seconds,
        usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
        (usage.ru_utime + usage.ru_stime) / seconds,
    )


def run_in_turns(rounds: int, *jobs: tuple[list[str], Path]) -> list[Run]:
    """The median of each. They take turns, so that a busy minute of the machine slows all alike."""
    runs = zip(*([measure_run(*job) for job in jobs] for _ in range(rounds)), strict=True)
    return [Run(*map(statistics.median, zip(*own, strict=True))) for own in runs]


@functools.cache
def make_vocabulary() -> list[str]:
    """Made-up words that look German. The frequent ones are short, as in a language."""
    chance, words = random.Random(1), {}
    starts, vowels, ends = (
        part.split()
        for part in ("b d f g h k l m n r s t w z sch st br kr pf", "a e e i o u ei au ä ü", "n r t s l m ch ng nd lt")
    )
    while len(words) < VOCABULARY:
        syllables = chance.choice((1,) if len(words) < 150 else (1, 2, 2, 2, 3))
        word = "".join(chance.choice(starts) + chance.choice(vowels) for _ in range(syllables)) + chance.choice(ends)
        words[word.title() if syllables > 1 and chance.random() < 0.5 else word] = None
    return list(words)


def make_sentences(chance: random.Random) -> str:
    """Thirty words by Zipf's law, with the stops and capitals that make one word several to a cache."""
    words = chance.choices(make_vocabulary(), cum_weights=ZIPF, k=30)
    cuts = [0, *sorted(chance.sample(range(4, 27), 3)), 30]
    first, second, third, fourth = (" ".join(words[start:end]) for start, end in itertools.pairwise(cuts))
    return " ".join(text[0].upper() + text[1:] for text in (f"{first}, {second}.", f"{third}, {fourth}."))


def write_deck(folder: Path, cards: int, picture: str = "icon.svg") -> Path:
    folder.mkdir()
    chance = random.Random(cards)
    rows = [(f"Karte {number}.", make_sentences(chance), picture.format(number)) for number in range(cards)]
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([("title", "text", "image"), *rows])
    (folder / "game.toml").write_text(GAME, encoding="utf-8")
    shutil.copy(builtin.TEMPLATES / "art/icons/flame.svg", folder / "icon.svg")
    return folder


def read_text(pdf: Path) -> str:
    with pypdfium2.PdfDocument(pdf) as document:
        return " ".join(page.get_textpage().get_text_range() for page in document)


def confirm(pdf: Path, cards: int) -> None:
    text = read_text(pdf)
    numbers = sorted(map(int, re.findall(r"Karte (\d+)\.", text)))
    if numbers != list(range(cards)) or len(text.split()) < 32 * cards:
        raise click.ClickException(f"{pdf.name} does not hold all {cards} cards")


def report(measure: str, figure: str, target: str, *, met: bool) -> None:
    click.echo(f"| {measure} | {figure} | {target} | {'met' if met else 'missed'} |")


def compare(run: Run, other: Run, name: str) -> str:
    return f"{run.seconds / other.seconds:.2f} times {name} ({run.seconds:.3f} s against {other.seconds:.3f} s)"


def time_decks(work: Path, sizes: Iterable[int], protograf: list[str], rounds: int) -> None:
    shutil.copytree(builtin.TEMPLATES / "fonts", work / "fonts")
    for cards in sizes:
        folder, most = write_deck(work / f"deck-{cards}", cards), TARGETS[cards]
        jobs = [BUILD, TYPST, *([protograf] if protograf and cards < 10800 else [])]
        ours, typst, *others = run_in_turns(rounds, *((job, folder) for job in jobs))
        for pdf in folder.glob("*.pdf"):
            confirm(pdf, cards)
        figure = compare(ours, typst, "Typst's time")
        for run in others:
            figure += f"; {run.seconds / ours.seconds:.0f} times as fast as protograf ({run.seconds:.1f} s)"
        figure += f"; {ours.mebibytes:.0f} MiB against {typst.mebibytes:.0f}"
        is_met = ours.seconds <= most * typst.seconds and ours.mebibytes < 300
        report(f"{cards:,} cards", figure, f"{most} times, 300 MiB", met=is_met)


def time_auto(work: Path, rounds: int) -> None:
    plain, designed = write_deck(work / "text-card", 1080), write_deck(work / "auto", 1080)
    (designed / "game.toml").write_text(GAME.replace("text-card", "auto"), encoding="utf-8")
    before, after = run_in_turns(rounds, (BUILD, plain), (BUILD, designed))
    confirm(designed / "auto.pdf", 1080)
    figure = compare(after, before, "the time of text-card")
    report("1,080 cards in auto", figure, "1.3 times", met=after.seconds <= 1.3 * before.seconds)


def time_start_up(work: Path, rounds: int) -> None:
    folder = work / "deck-108"
    # On Linux this empties the cache folder, which holds the compiled templates.
    first = ["sh", "-c", 'XDG_CACHE_HOME=$(mktemp -d "$PWD/cache-XXXX") exec "$@"', "sh", *BUILD]
    typst, *runs = run_in_turns(rounds, *((job, folder) for job in (TYPST, first, [sys.executable, "-c", LIBRARIES])))
    for measure, run in zip(("108 cards, the first time", "Loading the libraries alone"), runs, strict=True):
        figure = compare(run, typst, "Typst's time for 108 cards")
        click.echo(f"| {measure} | {figure} | | |")


def report_growth(measure: str, tenth: Run, whole: Run) -> None:
    time_factor, memory_factor = whole.seconds / tenth.seconds, whole.mebibytes / tenth.mebibytes
    figure = compare(whole, tenth, "the time of a tenth")
    figure += f"; {memory_factor:.1f} times its memory ({whole.mebibytes:.0f} MiB against {tenth.mebibytes:.0f})"
    figure += f"; {whole.cores:.1f} cores busy"
    is_met = max(time_factor, memory_factor) <= 10 and whole.cores > 1.5 and whole.mebibytes < 400
    report(measure, figure, "linear, both cores, 400 MiB", met=is_met)


def time_editions(work: Path) -> None:
    jobs = []
    for count in (20, 200):
        rows = "".join(f"Stamm {number},#{0x205030 + 0x101 * number:06x}\n" for number in range(count))
        (work / f"groups-{count}.csv").write_text(f"name,colour\n{rows}", encoding="utf-8")
        jobs.append(([*SPIELPRESSE, "editions", "haeuserspiel", f"groups-{count}.csv", "-o", "site"], work))
    runs = run_in_turns(1, *jobs)
    if not all(f"Stamm {number}" in read_text(work / f"site/haeuserspiel-Stamm-{number}.pdf") for number in range(200)):
        raise click.ClickException("an edition lacks its group's name")
    report_growth("200 editions of the Häuserspiel", *runs)


def time_photos(work: Path) -> None:
    folders = [write_deck(work / f"photos-{count}", count, "{}.jpg") for count in (24, 240)]
    # In a process of its own, since a child's peak of memory counts its parent's.
    for folder, count in zip(folders, (24, 240), strict=True):
        subprocess.run([sys.executable, "-c", PHOTOS, str(count)], cwd=folder, check=True)
    for profile in ("home", "shop"):
        runs = run_in_turns(1, *(([*BUILD, "--profile", profile], folder) for folder in folders))
        report_growth(f"240 photos of 12 megapixels, {profile}", *runs)
    with pikepdf.open(folders[1] / "photos-240-shop/cards.pdf") as document:
        streams = [item for item in document.objects if isinstance(item, pikepdf.Stream)]
        if sum(stream.get("/Subtype") == "/Image" for stream in streams) != 240:
            raise click.ClickException("a photo is missing")


@click.command(help=__doc__)
@click.argument("protograf_python", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--rounds", default=9, show_default=True, help="Runs of each deck.")
@click.option("--quick", is_flag=True, help="Only 108 and 1,080 cards beside Typst, in under a minute.")
def main(protograf_python: Path | None, rounds: int, quick: bool) -> None:
    # The others have their bytecode from pip.
    compileall.compile_dir(builtin.PACKAGE, quiet=1)
    script = Path(__file__).resolve().with_name("protograf_deck.py")
    protograf = [str(protograf_python.absolute()), str(script)] if protograf_python else []
    click.echo("| Measure | Result | Target | |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as work:
        if quick:
            time_decks(Path(work), (108, 1080), [], rounds)
            return
        # The photos come first, while this process is still small.
        time_photos(Path(work))
        time_decks(Path(work), TARGETS, protograf, rounds)
        time_auto(Path(work), rounds)
        time_start_up(Path(work), rounds)
        time_editions(Path(work))


if __name__ == "__main__":
    main()
