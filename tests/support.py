"""What the tests share: running the command, writing games, and reading PDFs back with other libraries."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pdfplumber
import pikepdf
import pypdfium2
import pytest
from click.testing import CliRunner

from generator.cli import main
from generator.game.loading import load_game
from generator.publishing import offers, rules_page, web_pages

REPOSITORY = Path(__file__).parent.parent
MM = 72 / 25.4

QUIZ = """format = 1
title = "Lagerquiz"

[[deck]]
id = "cards"
source = "cards.csv"
size = "poker"
template = "text-card"
"""


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def run_json(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def quiz(folder, cards="title,text\nKnoten,Wie geht der Palstek?\n", template=None, settings=QUIZ, files=None):
    if template:
        settings = settings.replace("text-card", "front.svg")
        write(folder, {"front.svg": template if "<svg" in template[:300] else card_svg(template)})
    return write(folder, {"game.toml": settings, "cards.csv": cards, **(files or {})})


def card_svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88" font-size="4">{body}</svg>'


def copy_of(starter, tmp_path):
    assert run("new", tmp_path / "game", "--from", starter).exit_code == 0
    return tmp_path / "game"


def edit(path, old, new):
    text = path.read_bytes().decode()
    assert old in text
    path.write_bytes(text.replace(old, new, 1).encode())


def line_of(path, text):
    return next(number for number, line in enumerate(path.read_text("utf-8").splitlines(), 1) if text in line)


def problems(game, *options, level="error"):
    return [problem for problem in run_json("check", game, *options)["problems"] if problem["level"] == level]


def messages(game, *options, level="error"):
    return "\n".join(problem["message"] for problem in problems(game, *options, level=level))


def build(game, *options):
    """Builds a game folder and returns the last PDF that this wrote."""
    result = run("build", game, "-o", game.parent / "out", *options)
    assert result.exit_code == 0, result.stderr
    return Path(re.findall(r"Wrote (.*\.pdf)", result.stderr)[-1])


def make_rules_page(game):
    loaded = load_game(game)
    version = offers.Version("", [], 0, 1, [offers.Download("g/g.pdf", "colour", "auto", 1, 1000)])
    offer = offers.Offer(loaded.title, "", "de", "", [version], {}, [])
    return rules_page.make_rules_files(loaded, "g", web_pages.SiteStyle.of(loaded, ""), offer)["g/rules.html"].decode()


def page_texts(pdf):
    with pypdfium2.PdfDocument(pdf.read_bytes()) as document:
        return [" ".join(page.get_textpage().get_text_range().replace("\ufffe", "-").split()) for page in document]


def all_text(pdf):
    return " ".join(page_texts(pdf))


def render(pdf, page=0, pixels_per_mm=4):
    with pypdfium2.PdfDocument(pdf.read_bytes()) as document:
        return document[page].render(scale=pixels_per_mm / MM).to_pil().convert("RGB")


def letters(pdf, page=0):
    with pdfplumber.open(pdf) as document:
        return document.pages[page].chars


@dataclass(frozen=True)
class Placed:
    """A face on a page, in millimetres from the top left. `up` is where its top points."""

    form: str
    x: float
    y: float
    width: float
    height: float
    up: tuple[int, int]


def placed_faces(page):
    """The faces that a pikepdf page draws, found by following its matrices. Labels and marks are left out."""
    page_height = float(page.MediaBox[3])
    stack, faces = [pikepdf.Matrix()], []
    for operands, operator in pikepdf.parse_content_stream(page):
        match str(operator):
            case "q":
                stack.append(stack[-1])
            case "Q":
                stack.pop()
            case "cm":
                stack[-1] = pikepdf.Matrix(*map(float, operands)) @ stack[-1]
            case "Do":
                left, top, right, bottom = map(float, page.Resources.XObject[operands[0]].BBox)
                if left == top == -5 and bottom - 5 > 6:
                    corners = [stack[-1].transform(point) for point in ((0, 0), (right - 5, bottom - 5))]
                    xs, ys = sorted(x / MM for x, _ in corners), sorted((page_height - y) / MM for _, y in corners)
                    up = round(-stack[-1].c / MM), round(stack[-1].d / MM)
                    faces.append(Placed(str(operands[0]), xs[0], ys[0], xs[1] - xs[0], ys[1] - ys[0], up))
    return faces


def first_card(pdf, density=5):
    with pikepdf.open(pdf) as document:
        face = placed_faces(document.pages[0])[0]
    box = (face.x, face.y, face.x + face.width, face.y + face.height)
    return render(pdf, 0, density * 2).crop([round(value * density * 2) for value in box]).reduce(2)


needs_checkers = pytest.mark.skipif(
    not (shutil.which("qpdf") and shutil.which("gs")), reason="needs qpdf and Ghostscript"
)


def ghostscript(pdf, device, *options):
    command = ["gs", "-q", "-dBATCH", "-dNOPAUSE", f"-sDEVICE={device}", *options, "-sOutputFile=-", pdf]
    return subprocess.run(command, capture_output=True, text=True, check=True)


def complaints(pdf):
    structure = subprocess.run(["qpdf", "--check", pdf], capture_output=True, text=True)
    drawing = ghostscript(pdf, "nullpage", "-dPDFSTOPONWARNING", "-r20")
    return (structure.stdout + structure.stderr if structure.returncode else "") + drawing.stdout + drawing.stderr


def tiles_toml(tiles):
    """From {"id": "NS . / NS ."}."""
    rows = {name: "\n".join(row.strip() for row in cells.split("/")) for name, cells in tiles.items()}
    return "".join(f'[[tile]]\nid = "{name}"\ncells = """\n{cells}\n"""\n\n' for name, cells in rows.items())


def pipe_game(folder, tiles, top=1, count=None):
    settings = f'format = 1\ntitle = "Rohre"\n[pipes]\ncount = {count or len(tiles)}\n'
    settings += f'rank = [{{points = 0, name = "Nichts"}}, {{points = {top}, name = "Spitze"}}]\n'
    return write(folder, {"game.toml": settings, "tiles.toml": tiles_toml(tiles)})
