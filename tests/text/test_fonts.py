"""Any font that people have, in any script, shaped once and placed alike by every writer."""

import base64
import io
import shutil
import subprocess

import pytest
from font_support import NOTO, collection, derived, opened, otf, saved, variable
from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat
from support import (
    QUIZ,
    REPOSITORY,
    all_text,
    build,
    complaints,
    first_card,
    letters,
    line_of,
    messages,
    needs_checkers,
    problems,
    quiz,
    run,
    write,
)

needs_noto = pytest.mark.skipif(not (NOTO / "NotoSansArabic-Regular.ttf").exists(), reason="needs fonts-noto-core")
LINES = "".join(
    f'<text x="5" y="{15 * row}" font-size="9" font-weight="{weight}">Hamburg</text>'
    for row, weight in enumerate((400, 700, 900), 1)
)


def game_with(folder, look, files, template=LINES, cards=""):
    cards = cards or ("title\nx\n" if "title" in template else "count\n1\n")
    return quiz(folder, cards, template, settings=f"{QUIZ}[look]\n{look}\n", files=files)


def card(game, *options):
    return first_card(build(game, "--only", "cards", *options), 8).convert("L")


def unlike(one, two):
    """How far the worst spot differs, from 0 to 255, once edges are blurred away."""
    return ImageChops.difference(*(picture.filter(ImageFilter.GaussianBlur(2)) for picture in (one, two))).getextrema()[
        1
    ]


def inks(picture):
    return [
        ImageStat.Stat(ImageOps.invert(picture.crop((0, 120 * row - 80, 500, 120 * row + 30)))).sum[0]
        for row in (1, 2, 3)
    ]


def font_names(pdf):
    return {letter["fontname"].split("+")[1] for letter in letters(pdf) if letter["top"] < 400 and letter["upright"]}


FORMATS = {
    "a.otf": lambda: otf("SemiBold", "Probe"),
    "a.woff": lambda: saved(opened(derived()), "woff"),
    "a.woff2": lambda: saved(opened(derived()), "woff2"),
    "a.ttc": lambda: collection(derived("ExtraBoldItalic", weight=700), derived()),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_prints_and_exports_as_the_plain_file_does(tmp_path, name):
    template = '<text x="5" y="20" font-size="9">Wävy Tag</text>'
    plain = card(game_with(tmp_path / "plain/game", 'font = "a.ttf"', {"a.ttf": derived()}, template))
    game = game_with(tmp_path / "game", f'font = "{name}"', {name: FORMATS[name]()}, template)
    assert unlike(plain, card(game)) < 12
    pdf = build(game, "--only", "cards")
    assert "Wävy Tag" in all_text(pdf) and font_names(pdf) == {"Probe-SemiBold"} and pdf.stat().st_size < 20_000
    assert run("export", game, "--format", "png", "--dpi", 203, "-o", tmp_path).exit_code == 0
    assert unlike(plain, Image.open(next(tmp_path.rglob("*.png"))).convert("L").resize(plain.size)) < 60


def test_a_variable_font_prints_the_weights_that_a_familys_files_do(tmp_path):
    files = {
        f"fonts/{style}.ttf": derived(style, weight=weight)
        for style, weight in (("SemiBold", 400), ("ExtraBold", 700), ("Black", 900))
    }
    family = game_with(tmp_path / "one/game", 'font = "fonts/SemiBold.ttf"', files)
    assert font_names(build(family, "--only", "cards")) == {"Probe-SemiBold", "Probe-ExtraBold", "Probe-Black"}
    stepless = game_with(tmp_path / "two/game", 'font = "Stufenlos"', {"fonts/v.ttf": variable()})
    assert inks(card(stepless)) == pytest.approx(inks(card(family)), rel=0.02)


def test_a_missing_style_is_made_from_the_family(folder):
    game = game_with(folder, 'font = "a.ttf"', {"a.ttf": derived()}, LINES + '<text x="5" y="70">*schräg*</text>')
    assert font_names(build(game, "--only", "cards")) == {
        "Probe-SemiBold",
        "Probe-SemiBold-Bold",
        "Probe-SemiBold-Italic",
    }
    regular, bold, _ = inks(card(game))
    assert bold > 1.2 * regular


def test_headings_and_templates_choose_their_family_even_under_one_postscript_name(folder):
    twin = opened(derived("ExtraBoldItalic", "Zwilling"))
    twin["name"].setName("Probe-SemiBold", 6, 3, 1, 0x409)
    template = LINES + """<text x="5" y="70" font-family="Fehlt, 'zwilling'">Zwei</text>"""
    game = game_with(
        folder,
        'font = "a.ttf"\nheading_font = "b.otf"',
        {"a.ttf": derived(), "b.otf": otf(), "fonts/c.ttf": saved(twin)},
        template,
    )
    assert problems(game, level="warning") == []
    for options in ((), ("--ink", "saver")):
        pdf = build(game, "--only", "cards", *options)
        assert len({letter["fontname"] for letter in letters(pdf) if letter["top"] < 400}) == 4
        assert "Plakat-Black" in font_names(pdf)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (derived(rights=2), "forbids embedding"),
        (b"wOF2 no font", "damaged"),
        (derived()[:-900], "damaged"),
        (b"", "damaged"),
    ],
    ids=range(4),
)
def test_a_font_that_cannot_be_used_is_named(folder, data, message):
    game = game_with(folder, 'font = "a.ttf"', {"a.ttf": data})
    (problem,) = problems(game)
    assert (problem["line"], message in problem["message"]) == (line_of(game / "game.toml", "a.ttf"), True)
    assert message in messages(game_with(folder, "", {}), level="warning")


@needs_checkers
def test_an_offices_two_fonts_reach_the_shop_and_twelve_editions(folder, tmp_path):
    game = game_with(folder, 'font = "v.ttf"\nheading_font = "b.otf"', {"v.ttf": variable(), "b.otf": otf()})
    assert run("build", game, "--profile", "shop", "-o", tmp_path).exit_code == 0
    assert complaints(tmp_path / "game-shop/cards.pdf") == ""
    assert run("export", game, "--format", "svg", "-o", tmp_path).exit_code == 0
    write(tmp_path, {"groups.csv": "name\n" + "".join(f"Stamm {number}\n" for number in range(12))})
    assert run("editions", game, tmp_path / "groups.csv", "-o", tmp_path / "site").exit_code == 0
    assert all(f"Stamm {number}" in all_text(tmp_path / f"site/game-Stamm-{number}.pdf") for number in range(12))


SAMPLES = {
    "latin": (REPOSITORY / "templates/fonts/Nunito-SemiBold.ttf", "AVATAR Wolf fit Tö"),
    "arabic": (NOTO / "NotoSansArabic-Regular.ttf", "السَّلَامُ عليكم ١٢٣ لا"),
    "hebrew": (NOTO / "NotoSansHebrew-Regular.ttf", "שָׁלוֹם עולם"),
    "mixed": (NOTO.parent / "dejavu/DejaVuSans.ttf", "שלום (abc 12) עולם!"),
    "devanagari": (NOTO / "NotoSansDevanagari-Regular.ttf", "किताब क्षत्रिय हिन्दी"),
    "emoji": (REPOSITORY / "templates/fonts/NotoEmoji-SemiBold.ttf", "👩\u200d🚒🇺🇦"),
}


@needs_noto
@pytest.mark.parametrize("script", SAMPLES)
def test_shaping_agrees_with_chromium(browser, folder, script):
    path, text = SAMPLES[script]
    ours = card(
        game_with(
            folder,
            'font = "a.ttf"',
            {"a.ttf": path.read_bytes()},
            '<text x="3" y="20" font-size="5">{{ title }}</text>',
            f"title\n{text}\n",
        )
    )
    page = browser.new_page(viewport={"width": 504, "height": 704})
    face = f"@font-face {{ font-family: own; src: url(data:font/ttf;base64,{base64.b64encode(path.read_bytes()).decode()}) }}"
    page.set_content(f"""<style>{face} body {{ margin: 0 }}</style><svg width="504" height="704" text-rendering="geometricPrecision">
        <text x="24" y="160" font-size="40" font-family="own" fill="#000" style="unicode-bidi: plaintext">{text}</text></svg>""")
    page.evaluate("document.fonts.ready")
    theirs = Image.open(io.BytesIO(page.screenshot())).convert("L")
    page.close()
    ours, theirs = (picture.crop((8, 100, 496, 200)) for picture in (ours, theirs))
    assert ours.getextrema()[0] < 50 and unlike(ours, theirs) < 70


@needs_noto
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
@pytest.mark.parametrize(
    "text", ["مرحبا إلى السلام", "שלום עולם", "किताब", "Привіт, їжак → Ωμέγα ✓", "fit offline 👩\u200d🚒"]
)
def test_text_is_copied_as_typed_with_any_font_in_the_folder(folder, text):
    files = {f"fonts/{name}.ttf": SAMPLES[name][0].read_bytes() for name in ("arabic", "hebrew", "devanagari")}
    pdf = build(
        game_with(folder, "", files, '<text data-box="4 4 55 20">{{ title }}</text>', f'title\n"{text}"\n'),
        "--only",
        "cards",
    )
    assert text in subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout


@needs_noto
def test_a_paragraph_from_right_to_left_starts_at_the_right(folder):
    files = {"fonts/a.ttf": SAMPLES["hebrew"][0].read_bytes()}
    picture = card(game_with(folder, "", files, '<text data-box="4 4 55 20">{{ title }}</text>', "title\nשלום\n"))
    assert ImageOps.invert(picture.crop((8, 8, 496, 200))).getbbox()[0] > 300


def lines_of(folder, text, attributes=""):
    pdf = build(
        quiz(folder, f"title\n{text}\n", f'<text data-box="5 5 40 60" {attributes}>{{{{ title }}}}</text>'),
        "--only",
        "cards",
    )
    lines = {}
    for letter in (letter for letter in letters(pdf) if letter["top"] < 400):
        lines[letter["top"]] = lines.get(letter["top"], "") + letter["text"]
    return list(lines.values())


def test_lines_are_broken_as_a_typesetter_would(folder):
    assert lines_of(folder, "Wir sind im Lager am See") == ["Wir sind im Lager", "am See"]
    assert lines_of(folder, "Ab in den Wald da es ist", 'font-weight="900"') == ["Ab in den", "Wald da es ist"]
    assert lines_of(folder, "Zahlt jetzt gleich 12 {holz} an die Bank")[1].startswith("12")


def test_figures_can_be_of_equal_width_in_a_font_without_such(folder):
    font = opened(derived())
    font["hmtx"]["one"] = (300, 0)
    template = '<text x="5" y="20" font-variant-numeric="tabular-nums">11x</text><text x="5" y="30" font-variant-numeric="tabular-nums">80x</text>'
    pdf = build(game_with(folder, 'font = "a.ttf"', {"a.ttf": saved(font)}, template), "--only", "cards")
    assert (
        len({round(letter["x0"], 2) for letter in letters(pdf) if letter["text"] == "x" and letter["top"] < 400}) == 1
    )
