"""Files for a print shop, and preflight."""

import io

import pikepdf
import pytest
from PIL import Image
from support import (
    MM,
    QUIZ,
    REPOSITORY,
    all_text,
    complaints,
    ghostscript,
    messages,
    needs_checkers,
    problems,
    quiz,
    render,
    run,
    write,
)

WORDS = '<text x="9" y="20">{{ title }}</text>'
GROUND = '<rect x="-5" y="-9" width="80" height="110" fill="teal"/>'


def shop(game, output, *options, profile="shop"):
    result = run("build", game, "--profile", profile, "-o", output, *options)
    assert result.exit_code == 0, result.stderr
    return next(output.iterdir())


@pytest.fixture(scope="module")
def order(tmp_path_factory):
    return shop("haeuserspiel", tmp_path_factory.mktemp("shop"))


def in_mm(box):
    return [round(float(side) / MM, 2) for side in box]


def operators(document):
    streams = [
        *document.pages,
        *(item for item in document.objects if isinstance(item, pikepdf.Stream) and item.get("/Subtype") == "/Form"),
    ]
    return [
        (str(operator), list(operands))
        for stream in streams
        for operands, operator in pikepdf.parse_content_stream(stream)
    ]


def png(size, colour):
    data = io.BytesIO()
    Image.new("RGBA", (size, size), colour).save(data, "PNG")
    return data.getvalue()


def test_one_file_a_component_with_trim_and_bleed_boxes(order):
    assert {path.stem for path in order.iterdir()} == {
        "rules",
        "summary",
        "board",
        "lodgings",
        "events",
        "markers",
        "pawns",
        "notes",
        "order-sheet",
    }
    for name, pages, (width, height) in (("board", 1, (370, 370)), ("lodgings", 48, (59, 91))):
        with pikepdf.open(order / f"{name}.pdf") as document:
            assert len(document.pages) == pages
            for page in document.pages:
                assert in_mm(page.MediaBox) == in_mm(page.BleedBox) == [0, 0, width + 6, height + 6]
                assert in_mm(page.TrimBox) == [3, 3, width + 3, height + 3]
    assert "lodgings.pdf Unterkunftskarten 59 × 91 mm 24 48 beidseitig" in all_text(order / "order-sheet.pdf")


def test_pipes_and_meadow_go_on_through_the_bleed(tmp_path):
    image = render(shop("loeschteich", tmp_path, "--only", "start") / "tiles.pdf", 0, 10)
    (pipe_red, _, pipe_blue), (_, grass_green, grass_blue) = image.getpixel((160, 2)), image.getpixel((2, 2))
    assert pipe_blue > pipe_red + 60
    assert grass_green > grass_blue + 40


def test_what_pdf_x4_asks_for(order):
    with pikepdf.open(order / "events.pdf") as document:
        (intent,) = document.Root.OutputIntents
        assert (document.pdf_version, intent.S, intent.DestOutputProfile.N) == ("1.6", "/GTS_PDFX", 4)
        assert intent.DestOutputProfile.read_bytes() == (REPOSITORY / "data/icc/ISOcoated_v2_300_bas.icc").read_bytes()
        info, xmp = document.docinfo, document.open_metadata()
        assert (info.Trapped, xmp["pdf:Trapped"], xmp["pdfxid:GTS_PDFXVersion"]) == ("/False", "False", "PDF/X-4")
        assert (xmp["dc:title"], xmp["pdf:Producer"], xmp["xmp:CreatorTool"]) == (
            info.Title,
            info.Producer,
            info.Creator,
        )
        for date, key in ((info.CreationDate, "xmp:CreateDate"), (info.ModDate, "xmp:ModifyDate")):
            assert pikepdf.models.metadata.decode_pdf_date(str(date)).isoformat() == xmp[key]
        assert all(xmp[f"xmpMM:{key}"] for key in ("DocumentID", "VersionID", "RenditionClass"))
        assert len(document.trailer.ID) == 2
        assert not document.is_encrypted
        assert not {"/OpenAction", "/Names"} & set(document.Root.keys())


def test_all_colour_is_cmyk_within_300_percent(order):
    for pdf in (path for path in order.iterdir() if path.stem != "order-sheet"):
        with pikepdf.open(pdf) as document:
            used = operators(document)
        assert not {"rg", "RG"} & {name for name, _ in used}
        assert max(sum(map(float, inks)) for name, inks in used if name in ("k", "K")) <= 3


def test_pictures_and_gradients_are_cmyk_and_keep_a_lower_limit(folder, tmp_path):
    body = '<linearGradient id="g"><stop stop-color="#100028"/><stop offset="1" stop-color="red"/></linearGradient>'
    body += '<rect x="5" y="5" width="20" height="20" fill="url(#g)"/><image href="a.png" x="5" y="30" width="10" height="10"/>'
    write(tmp_path, {"thin.toml": 'kind = "shop"\nmax_ink = 240\n'})
    game = quiz(folder, template=body, files={"a.png": png(200, "#100028")})
    with pikepdf.open(shop(game, tmp_path / "out", profile=tmp_path / "thin.toml") / "cards.pdf") as document:
        objects = [item for item in document.objects if isinstance(item, pikepdf.Dictionary | pikepdf.Stream)]
        (shading,) = [item for item in objects if "/ShadingType" in item]
        (picture,) = [item for item in objects if "/SMask" in item]
        assert shading.ColorSpace == picture.ColorSpace == "/DeviceCMYK"
        assert 230 < sum(picture.read_bytes()[:4]) / 2.55 <= 240
        assert 2.3 < sum(map(float, shading.Function.C0)) <= 2.4


@needs_checkers
@pytest.mark.parametrize("profile", ["shop", "meinspiel"])
@pytest.mark.parametrize("black", ["black", "#33261f"])
def test_ghostscript_finds_black_text_in_k_alone(folder, tmp_path, profile, black):
    game = quiz(folder, template=f'<g fill="{black}">{WORDS}</g>', settings=QUIZ.replace("poker", "skat"))
    pdf = max(shop(game, tmp_path / "out", "--only", "cards", profile=profile).glob("cards*.pdf"))
    cyan, magenta, yellow, key = map(float, ghostscript(pdf, "inkcov").stdout.split()[:4])
    assert (cyan, magenta, yellow) == (0, 0, 0)
    assert key > 0


@pytest.mark.slow
@needs_checkers
def test_outside_checkers_have_no_complaint(order):
    assert [complaints(pdf) for pdf in order.iterdir()] == [""] * 9


def test_crop_marks_lie_outside_the_bleed(folder, tmp_path):
    pdf = shop(quiz(folder, template=GROUND), tmp_path / "out", "--crop-marks") / "cards.pdf"
    with pikepdf.open(pdf) as document:
        assert in_mm(document.pages[0].BleedBox) == [6, 6, 75, 100]
    image = render(pdf, 0, 10).convert("L")
    assert image.getpixel((90, 30)) < 128 < image.getpixel((90, 58))


def test_meinspiel_gets_two_padded_files_of_outlines_and_hears_what_is_left_out(tmp_path):
    result = run("build", "haeuserspiel", "--profile", "meinspiel", "--deck-size", 55, "-o", tmp_path)
    assert result.exit_code == 0
    assert all(f'cannot take "{name}"' in result.stderr for name in ("board", "notes", "markers", "pawns", "rules"))
    for side in ("fronts", "backs"):
        pdf = tmp_path / "haeuserspiel-meinspiel" / f"events-{side}.pdf"
        with pikepdf.open(pdf) as document:
            assert [in_mm(page.MediaBox) for page in document.pages] == [[0, 0, 65, 97]] * 55
        assert not all_text(pdf).strip()
        assert [render(pdf, page, 1).convert("L").getextrema()[0] == 255 for page in (35, 36)] == [False, True]


def test_a_deck_larger_than_the_order_and_a_wrong_icc_file_are_errors(folder):
    game = quiz(folder, "title,count\nA,3\n")
    assert "more than the deck size of 2" in messages(game, "--profile", "shop", "--deck-size", 2)
    assert "no ICC profile for a CMYK press" in messages(game, "--profile", "shop", "--icc", game / "cards.csv")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('<text x="2.5" y="20">{{ title }}</text>', "outside the safe area"),
        ('<text x="9" y="20" font-size="2">{{ title }}</text>', "too small: 5.3 pt, under 6 pt"),
        (GROUND + '<text x="9" y="20" font-size="2.4" fill="white">{{ title }}</text>', "6.4 pt, under 7 pt"),
        ('<path transform="scale(0.1)" d="M90 90h200" stroke="red"/>', "too thin: 0.27 pt"),
        ('<image href="a.png" x="5" y="5" width="50" height="50"/>', "too low a resolution: 108 dpi"),
    ],
)
def test_preflight_names_the_card(folder, body, message):
    game = quiz(folder, template=body, settings=QUIZ.replace("poker", "skat"), files={"a.png": png(200, "red")})
    (problem,) = problems(game, "--profile", "meinspiel")
    assert problem["message"].startswith('card cards-1 "Knoten"')
    assert message in problem["message"]
    assert not problems(game)
