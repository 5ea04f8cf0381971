"""Photos and logos as people bring them: any format, any shape, with or without bleed."""

import errno
import io
from pathlib import Path

import pytest
from PIL import Image, ImageCms
from reportlab.pdfgen.canvas import Canvas
from support import (
    QUIZ,
    REPOSITORY,
    all_text,
    build,
    complaints,
    copy_of,
    edit,
    first_card,
    messages,
    needs_checkers,
    problems,
    quiz,
    render,
    run,
    write,
)

from generator.drawing import framing

RED, GREEN, BLUE = (220, 30, 30), (30, 180, 60), (30, 30, 220)
FRAME = '<image width="60" height="20" preserveAspectRatio="xMidYMid slice" href="{{ image }}"/>'


def stripes(file_format="PNG", size=(600, 900), **options):
    """Red, green and blue from the top."""
    image = Image.new("RGB", (1, 3))
    image.putdata([RED, GREEN, BLUE])
    image.resize(size, Image.Resampling.NEAREST).save(buffer := io.BytesIO(), file_format, **options)
    return buffer.getvalue()


def column(game, *heights, x=30):
    card = first_card(build(game, "--only", "cards"))
    return [pytest.approx(card.getpixel((x * 5, y * 5)), abs=25) for y in heights]


def showing(folder, name, content):
    return quiz(folder, f"image\n{name}\n", '<image width="60" height="60" href="{{ image }}"/>', files={name: content})


@pytest.mark.parametrize("suffix", ["webp", "avif", "tiff", "gif", "bmp", "heic"])
def test_each_format_prints(folder, suffix):
    # The HEIC file holds the same stripes, stored lying down with a note to turn them. Nothing here can write one.
    content = (REPOSITORY / "tests/cases/stripes.heic").read_bytes() if suffix == "heic" else stripes(suffix)
    assert column(showing(folder, f"IMG_1.{suffix.upper()}", content), 9, 30, 51) == [RED, GREEN, BLUE]


@pytest.mark.parametrize("file_format", ["jpeg", "tiff", "webp"])
def test_a_photo_stands_upright_whatever_else_its_notes_hold(folder, file_format):
    notes = Image.Exif()
    notes[0x0112] = 6
    game = showing(folder, f"p.{file_format}", stripes(file_format, exif=notes))
    assert column(game, 30, x=9) + column(game, 30, x=51) == [BLUE, RED]
    assert not messages(game, level="warning")


def test_a_colour_key_stays_transparent_beside_a_profile(folder):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    assert column(showing(folder, "p.png", stripes(transparency=GREEN, icc_profile=profile)), 9, 30) == [
        RED,
        (255,) * 3,
    ]


def logo_pdf(pages):
    canvas = Canvas(buffer := io.BytesIO())
    for _ in range(pages):
        canvas.setFillColorRGB(*(value / 255 for value in BLUE))
        canvas.rect(100, 600, 60, 60, stroke=0, fill=1)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def test_a_pdf_logo_is_what_is_drawn_on_its_one_page(folder):
    game = showing(folder, "logo.pdf", logo_pdf(1))
    assert column(game, 2, 58) == [BLUE, BLUE] and not messages(game, level="warning")
    assert "several pages" in messages(showing(folder, "logo.pdf", logo_pdf(2)))
    assert "no readable picture" in messages(showing(folder, "logo.pdf", b"%PDF-1.4 and no more"))


@pytest.mark.parametrize(
    ("focus", "zoom", "colours"),
    [
        ("oben", "", [RED] * 3),
        ("50 90", "", [BLUE] * 3),
        ("", "ganz", [RED, GREEN, BLUE]),
        ("50% 33%", "300 %", [RED, None, GREEN]),
    ],
)
def test_focus_and_zoom_choose_what_shows(folder, focus, zoom, colours):
    game = quiz(
        folder,
        f"image;image_focus;image_zoom\np.png;{focus};{zoom}\n",
        FRAME,
        files={"p.png": stripes(size=(1200, 1800))},
    )
    assert all(wanted in (None, got) for wanted, got in zip(colours, column(game, 2, 10, 18), strict=True))
    assert not messages(game, level="warning")


def test_a_heavy_crop_is_told_and_a_bad_framing_named(folder):
    game = quiz(folder, "image\np.png\n", FRAME, files={"p.png": stripes()})
    assert "only 22% of" in messages(game, level="warning")
    write(game, {"cards.csv": "image,image_focus,image_zoom\np.png,Kopf,0.5\n"})
    assert [problem["column"] for problem in problems(game)] == ["image_focus", "image_zoom"]


def test_card_and_board_share_the_focus(tmp_path):
    game = write(copy_of("haeuserspiel", tmp_path), {"p.png": stripes()})
    rows = "".join(f"Haus {number};Rot;3 Steine;1 Holz;p.png;unten\n" for number in range(4))
    write(game, {"lodgings.csv": f"Name;Farbe;Preis;Miete;Bild;Fokus\n{rows}", "events.csv": "text\nRegen\n"})
    for part in ("lodgings", "board"):
        colours = {colour for _, colour in render(build(game, "--only", part)).getcolors(10**6)}
        assert BLUE in colours and RED not in colours


@needs_checkers
def test_art_that_ends_at_the_cut_is_mirrored_for_a_shop(folder):
    settings = QUIZ.replace("text-card", "picture-card")
    game = quiz(folder, "image\np.png\n", settings=settings, files={"p.png": stripes(size=(945, 1320))})
    assert "mirroring" in messages(game, "--profile", "shop", level="warning")
    build(game, "--profile", "shop", "--no-crop-marks")
    page = render(pdf := folder.parent / "out/game-shop/cards.pdf")
    assert [page.getpixel(corner) for corner in ((1, 1), (274, 374))] == [
        page.getpixel(inside) for inside in ((40, 40), (240, 340))
    ]
    assert not complaints(pdf)


def test_art_can_say_how_much_bleed_it_has(folder):
    art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 69 94"><rect width="69" height="94" fill="#f00"/><rect x="3" y="3" width="63" height="88" fill="#00f"/></svg>'
    game = quiz(folder, "count\n1\n", art, settings=f"{QUIZ}bleed = 3\n")
    assert not messages(game, "--profile", "shop", level="warning")
    assert first_card(build(game, "--only", "cards")).getpixel((2, 2)) == (0, 0, 255)


def branded(tmp_path, body, width):
    game = write(
        copy_of("blank", tmp_path),
        {"l.svg": f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 100">{body}</svg>'},
    )
    edit(game / "game.toml", "[look]", '[look]\nlogo = "l.svg"')
    edit(game / "rules.toml", 'text = ""', 'text = "Zieht eine Karte."')
    return game


def extent(page, colour):
    mask = Image.new("1", page.size)
    mask.putdata([pixel == colour for pixel in page.get_flattened_data()])
    return mask.getbbox()


@pytest.mark.parametrize("part", ["guide", "rules"])
def test_a_white_and_wide_logo_gets_a_dark_ground_and_room(tmp_path, part):
    game = branded(
        tmp_path,
        '<rect x="5" y="5" width="490" height="90" fill="#fff"/><rect x="20" y="20" width="460" height="60" fill="#f0f"/>',
        500,
    )
    page = render(build(game, "--only", part), pixels_per_mm=10)
    left, top, right, bottom = extent(page, (255, 0, 255))
    assert right - left > 500
    assert page.getpixel((left - 38, (top + bottom) // 2)) == (0x33, 0x26, 0x1F)


def test_an_own_game_has_no_scouts_on_its_cover(tmp_path):
    plain, scouts = (
        render(build(game, "--only", "guide")).crop((40, 50, 800, 280))
        for game in (quiz(tmp_path / "a"), quiz(tmp_path / "b", settings=f'{QUIZ}[look]\ncover = "camp/cover"\n'))
    )
    leaf = (0x55, 0xA8, 0x4F)
    assert extent(scouts, leaf) and not extent(plain, leaf)


def test_a_full_disk_is_called_that_and_the_old_file_stays(folder, monkeypatch):
    before = (pdf := build(quiz(folder))).read_bytes()
    real = Path.open

    def full(path, mode="r", *rest, **options):
        if "w" in mode:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *rest, **options)

    monkeypatch.setattr(Path, "open", full)
    result = run("build", folder, "-o", pdf.parent)
    assert result.exit_code == 1 and "the disk is full" in result.stderr and pdf.read_bytes() == before


def test_twenty_decks_and_rules_are_within_the_limit(folder):
    def decks(count):
        listed = "".join(f'[[deck]]\nid = "d{number}"\nsource = "cards.csv"\n' for number in range(count))
        return quiz(
            folder,
            settings=f'format = 1\ntitle = "Viel"\nrules = "r.toml"\n{listed}',
            files={"r.toml": '[[section]]\ntext = "Spielt."\n'},
        )

    assert all_text(build(decks(20))).count("Palstek") == 20
    assert "past the limit" in messages(decks(21))


def test_a_shop_with_a_fixed_page_refuses_crop_marks():
    result = run("check", "haeuserspiel", "--profile", "meinspiel", "--crop-marks")
    assert result.exit_code == 2 and "--crop-marks" in result.stderr


def test_a_focus_next_to_the_edge_stays_apart_from_the_file_name():
    assert framing.split_link(framing.frame_link("p.png", "0.00001 50", "2")) == ("p.png", (0, 50, 2))
