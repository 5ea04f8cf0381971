"""Outlines, the booklet, imprint, proof, reprint and order."""

import datetime
import itertools
import re

import pikepdf
import pytest
from support import (
    MM,
    QUIZ,
    all_text,
    build,
    copy_of,
    edit,
    letters,
    make_rules_page,
    messages,
    page_texts,
    placed_faces,
    problems,
    quiz,
    render,
    run,
    run_json,
    write,
)

from generator.core.geometry import Size
from generator.core.outlines import list_edges, make_shape_polygon
from generator.game.loading import load_game
from generator.printing.options import Options, resolve_profile
from generator.printing.placing import compute_placement
from generator.sheets.imposition import impose

GROUND = '<rect x="-9" y="-9" width="99" height="120" fill="{{ colour }}"/>'
IMPRINT = (
    '[imprint]\npublisher = "Landesbüro Süd"\naddress = "Am Hang 1\\n12345 Waldau"\nversion = 2\ndate = 2027-05-01\n'
)


def tokens(folder, shape, size, count=30, **options):
    settings = (
        f'format = 1\ntitle = "T"\n[[token]]\nid = "cards"\nsource = "cards.csv"\nshape = "{shape}"\nsize = {size}\n'
    )
    return quiz(folder, f"title,image,count\nSonne,icons/sun,{count}\n", settings=settings, **options)


@pytest.mark.parametrize(
    ("written", "size"),
    [
        ('"2.5 x 3.5 in"', (63.5, 88.9)),
        ('["2in", 40]', (50.8, 40)),
        ('"6,3 × 8,8 cm"', (63, 88)),
        ('"Tarot"', (70, 120)),
        ('"[30, 40]"', (30, 40)),
    ],
)
def test_sizes(folder, written, size):
    assert load_game(quiz(folder, settings=QUIZ.replace('"poker"', written))).components[0].size == Size(*size)


@pytest.mark.parametrize("size", ["[40, 34.64]", "[34.64, 40]", "[30, 30]"])
@pytest.mark.parametrize("gap", [0, 6])
def test_a_ruler_along_any_hexagons_edge_cuts_no_other(folder, size, gap):
    (side, *_) = impose(load_game(tokens(folder, "hexagon", size)).components, resolve_profile(Options(gap=gap)))
    hexagons = [
        compute_placement(slot.component.size, slot.box, slot.turn).transformPoints(
            make_shape_polygon("hexagon", slot.component.size)
        )
        for slot in side.sheet.slots
    ]
    assert len(hexagons) > 15
    for one, other in itertools.permutations(hexagons, 2):
        for (x1, y1), (x2, y2) in list_edges(one):
            sides = [(x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x, y in other]
            assert min(sides) > -1e-4 or max(sides) < 1e-4


@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_round_pieces_stand_apart_with_a_hairline_outside_the_trim(folder, shape):
    game = tokens(folder, shape, "30")
    assert not messages(game, level="warning") and not messages(game, "--profile", "shop")
    with pikepdf.open(pdf := build(game, "--only", "cards")) as document:
        first, second, *_ = placed_faces(document.pages[0])
    page = render(pdf, pixels_per_mm=20)
    column = [page.getpixel((round((first.x + 15) * 20), round((first.y + down) * 20))) for down in (-0.18, 0.3, -0.9)]
    assert sum(column[0]) < 150 and column[1] == column[2] != (255, 255, 255)
    assert (
        page.getpixel((round((first.x + 0.5) * 20), round((first.y + 0.5) * 20))) == (255, 255, 255)
        and second.x - first.x >= 33 - 1e-3
    )


def test_the_safe_area_and_the_bleed_follow_the_outline(folder):
    art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><circle cx="20" cy="20" r="20" fill="teal"/><text x="{}" y="8" font-size="3">{{{{ title }}}}</text></svg>'
    game = tokens(folder, "circle", "[40, 40]", 1, files={"t.svg": art.format(4)})
    edit(game / "game.toml", "shape", 'template = "t.svg"\nshape')
    assert [problem["code"] for problem in problems(game)] == ["text.over_edge"]
    build(write(game, {"t.svg": art.format(16)}), "--profile", "shop")
    page = render(folder.parent / "out/game-shop/cards.pdf")
    assert page.getpixel((92, 4)) == page.getpixel((92, 120)) != page.getpixel((4, 4))


def test_differing_backs_get_a_warning_and_with_a_gap_their_own_bleed(folder):
    game = quiz(folder, "title,colour\nA,#ff0000\nB,#0000ff\n", GROUND, f'{QUIZ}back = "front.svg"\n')
    edit(game / "game.toml", 'template = "front.svg"', 'template = "text-card"')
    assert "--gap 4" in messages(game, "--sides", "duplex", level="warning")
    assert not messages(game, level="warning") and not messages(game, "--sides", "duplex", "--gap", 4, level="warning")
    with pikepdf.open(pdf := build(game, "--sides", "duplex", "--gap", 4, "--only", "cards")) as document:
        red, blue = placed_faces(document.pages[1])
    assert red.x - blue.x == pytest.approx(67, abs=0.01)
    assert [render(pdf, 1).getpixel((round((red.x - by) * 4), round((red.y + 9) * 4))) for by in (1.5, 2.5)] == [
        (255, 0, 0),
        (0, 0, 255),
    ]


@pytest.mark.parametrize("game", ["loeschteich", "haeuserspiel"])
def test_the_built_in_backs_do_not_mark_their_neighbours(game):
    assert not messages(game, "--sides", "duplex", "--box", "--booklet", level="warning")


def with_rules(folder, *texts, settings=""):
    sections = "".join(
        f'[[section]]\ntitle = "Teil {number}"\ntext = """{text}"""\n' for number, text in enumerate(texts)
    )
    return quiz(folder, settings=f'rules = "r.toml"\n{QUIZ}{settings}', files={"r.toml": sections})


def test_a_shop_gets_a4_or_a5_in_fours(folder):
    game = with_rules(folder, *["Wort " * 300] * 3)
    for options, size, pages in (((), (210, 297), 1), (("--booklet",), (148, 210), 8)):
        build(game, "--profile", "shop", *options)
        with pikepdf.open(folder.parent / "out/game-shop/rules.pdf") as document:
            left, low, right, high = (float(value) / MM for value in document.pages[0].TrimBox)
            assert (right - left, high - low) == pytest.approx(size, abs=0.01) and len(document.pages) >= pages
            assert not options or len(document.pages) % 4 == 0


@pytest.mark.parametrize(
    "options", [("duplex",), ("duplex", "--flip", "short"), ("manual",), ("manual", "--flip", "short")]
)
def test_the_folded_booklet_reads_in_order(folder, options):
    game = with_rules(folder, *(f"Seite{number} " + "Wort " * 330 for number in range(2, 8)))
    pdf = build(game, "--booklet", "--only", "rules", "--sides", *options)
    assert len(page_texts(pdf)) == 4

    def halves(page):
        """The page on the upper and on the lower half, and the way that their tops point."""
        signs = letters(pdf, page)
        found = [
            re.search(
                r"Seite(\d)|$", "".join(sign["text"] for sign in signs if (sign["top"] / MM > 148.5) == is_lower)
            )[1]
            for is_lower in (False, True)
        ]
        with pikepdf.open(pdf) as document:
            (up,) = {face.up for face in placed_faces(document.pages[page])}
        return found, up

    sides = [(0, 1), (2, 3)] if options[0] == "duplex" else [(0, 2), (1, 3)]
    for (front, back), (outside, inside) in zip(
        sides, [([None, None], ["7", "2"]), (["6", "3"], ["5", "4"])], strict=True
    ):
        assert halves(front) == (outside, (1, 0))
        # Each leaf's other side lies behind it, with its top at the same edge of the paper.
        assert halves(back) == ((inside[::-1], (1, 0)) if "short" in options else (inside, (-1, 0)))


RICH = """### Punkte
Mehr auf [unserer Seite](https://example.org/regeln_und_mehr/ein-sehr-langer-pfad/der-umbrochen-werden-muss/index.html), a | b.

| Fund | Wert |
|---|--:|
| **Gold** {sun} | 3 |
| Stein | |"""


def test_rules_take_sub_headings_tables_and_links(folder):
    game = with_rules(folder, RICH)
    text = all_text(pdf := build(game, "--only", "rules"))
    assert (
        "unsererSeite(https://example.org/regeln_und_mehr" in text.replace(" ", "")
        and text.count("|") == 1
        and not re.search(r"[#\[]|---", text)
    )
    at = {word: "".join(sign["text"] for sign in letters(pdf)).index(word) for word in ("Wert", "3")}
    assert letters(pdf)[at["Wert"] + 3]["x1"] == pytest.approx(letters(pdf)[at["3"]]["x1"], abs=0.1)
    html = make_rules_page(game)
    assert re.search(
        r'<h3>\s*Punkte.*<a href="https://example.org/regeln_und[^"]*">\s*unserer Seite\s*</a>.*<table>.*<td>\s*<b>Gold.*</table>',
        html,
        re.DOTALL,
    )
    assert "does not have 2 cells" in messages(with_rules(folder, f"{RICH}\n| zu | viele | Zellen |"))


def test_a_long_table_repeats_its_head_in_each_column_but_not_on_the_web(folder):
    rows = "".join(f"| Fund {number} | {number} |\n" for number in range(110))
    game = with_rules(folder, f"| Gefunden | Wert |\n|---|---|\n{rows}")
    text = all_text(build(game, "--only", "rules"))
    columns = [re.findall(r"Fund (\d+)", part) for part in text.split("Gefunden Wert")[1:]]
    assert len(columns) == 4 and all(columns)
    assert [number for column in columns for number in column] == list(map(str, range(110)))
    assert make_rules_page(game).count("Gefunden") == 1


def test_small_text_in_a_logo_is_reported_at_the_logo(folder):
    logo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 90"><text x="9" y="50" font-size="4">Seit 1928</text></svg>'
    game = quiz(
        folder, settings=f'{QUIZ}back = "plain-back"\n[look]\nlogo = "zeichen.svg"\n', files={"zeichen.svg": logo}
    )
    found = [problem for problem in problems(game, "--box", level="warning") if problem["code"] == "text.too_small"]
    assert {(problem["file"], problem["line"]) for problem in found} == {("game.toml", 11)}


def test_imprint_and_credits_print_and_fill_the_pdfs_notes(folder):
    game = quiz(folder, "title,image,credit\nKnoten,icons/sun,Archiv *Süd*\n", settings=QUIZ + IMPRINT)
    pdf = build(game, "--box")
    for page in (1, -2, -1):
        assert all(word in page_texts(pdf)[page] for word in ("Landesbüro Süd", "Waldau", "Fassung 2", "Archiv *Süd*"))
    assert pdf.read_bytes() == build(game, "--box").read_bytes()
    build(game, "--profile", "shop")
    with pikepdf.open(folder.parent / "out/game-shop/cards.pdf") as document:
        assert document.docinfo.Author == "Landesbüro Süd" and str(document.docinfo.CreationDate).startswith(
            "D:20270501"
        )
        assert b"2027-05-01T" in document.Root.Metadata.read_bytes()
    edit(game / "game.toml", "2027-05-01", '"bald"')
    assert "is no date" in messages(game)


def test_a_cmyk_colour_reaches_the_shop_unchanged(folder):
    build(game := quiz(folder, settings=f'{QUIZ}[look]\ncolour = "cmyk(100, 0, 80, 20)"\n'), "--profile", "shop")
    with pikepdf.open(folder.parent / "out/game-shop/cards.pdf") as document:
        assert any(
            b"1 0 0.8 0.2 k" in item.read_bytes() for item in document.objects if isinstance(item, pikepdf.Stream)
        )
    # The shipped press profile shows these inks as #008251.
    assert tuple(bytes.fromhex(load_game(game).settings.look.colour[1:])) == pytest.approx((0, 0x82, 0x51), abs=24)
    edit(game / "game.toml", "100, 0, 80, 20", "100, 90, 80, 70")
    assert "more than the 300%" in messages(game, "--profile", "shop")


def test_a_proof_shows_each_distinct_face_once(folder):
    game = quiz(folder, "id,title,count\na,Knoten,9\nb,Feuer,1\n", settings=f'{QUIZ}back = "plain-back"\n{IMPRINT}')
    text = all_text(pdf := build(game, "--proof", "--profile", "shop"))
    assert list(pdf.parent.iterdir()) == [folder.parent / "out/game-proof.pdf"]
    assert (text.count("Knoten"), text.count("Rückseite")) == (1, 1)
    assert all(word in text for word in ("Entwurf", "Fassung 2", "a · 9 ×", "cards.csv, Zeile 3"))


@pytest.mark.slow
def test_a_reprint_holds_only_what_differs_whatever_rows_have_moved(tmp_path):
    earlier = build(game := copy_of("haeuserspiel", tmp_path), "--sides", "duplex")
    with pikepdf.open(earlier) as document:
        document.save(resaved := tmp_path / "resaved.pdf", object_stream_mode=pikepdf.ObjectStreamMode.generate)
    assert "Nothing has changed" in run("build", game, "--changed-since", resaved, "-o", earlier.parent).stderr
    head, _, *rows = (game / "events.csv").read_text("utf-8").splitlines()
    write(game, {"events.csv": "\n".join([head, "Neuschnee;Alles weiß.;skip;;2;", *reversed(rows)])})
    result = run_json("build", game, "--changed-since", earlier, "-o", earlier.parent)
    assert result["discard"] == [{"component": "events", "id": "event-1", "name": "Sturmholz", "count": 1}]
    # Like the earlier print, it has backs.
    cards, _, listed = page_texts(reprint := earlier.with_name("game-changes.pdf"))
    assert cards.count("Neuschnee") == 2 and "Sturmholz" in listed
    assert not any(row.partition(";")[0] in cards for row in rows)
    assert run_json("build", game, "--changed-since", reprint, "-o", tmp_path)["files"] == []
    assert "does not record" in messages(game, "--changed-since", game / "game.toml")


def test_a_shop_folder_holds_this_run_and_loses_nothing_of_others(folder):
    build(game := quiz(folder), "--profile", "shop", "--box")
    shop = folder.parent / "out/game-shop"
    write(shop, {"offer.pdf": "theirs", "final.pdf": (shop / "cards.pdf").read_bytes(), "cards.pdf": "retouched"})
    result = run("build", game, "--profile", "shop", "--copies", 200, "-o", shop.parent)
    assert sorted(path.name for path in shop.iterdir()) == [
        "cards-kept.pdf",
        "cards.pdf",
        "final.pdf",
        "offer.pdf",
        "order-sheet.pdf",
    ]
    assert (shop / "cards-kept.pdf").read_text() == "retouched" and '"offer.pdf"' in result.stderr
    assert "Auflage: 200" in all_text(shop / "order-sheet.pdf")


def test_nothing_to_send_is_an_error(tmp_path):
    result = run("build", "loeschteich", "--profile", "meinspiel", "-o", tmp_path)
    assert result.exit_code == 1 and "Use --profile shop" in result.stderr and not list(tmp_path.iterdir())


def test_an_address_prints_as_it_is_however_long(folder):
    long = "https://example.org/watch?v=" + "Landesverwaltung" * 6
    addresses = [long, "https://example.org/_media_/a", "https://example.org/Hanse_(Bund)"]
    game = with_rules(folder, f"[Video]({long}) und {addresses[1]} und [Hanse]({addresses[2]})")
    text = "".join(sign["text"] for sign in letters(build(game, "--only", "rules")))
    assert all(address in text for address in addresses) and "[" not in text


def test_a_reprint_remembers_box_and_booklet(folder):
    earlier = build(game := with_rules(folder, "Spielt."), "--box", "--booklet")
    assert run_json("build", game, "--changed-since", earlier, "-o", earlier.parent)["discard"] == []


def test_a_long_name_fits_the_lids_walls_and_a_dark_box_shows_its_lines(tmp_path):
    edit(
        (game := copy_of("haeuserspiel", tmp_path)) / "game.toml",
        '# group = "Stamm Eisvogel"',
        'group = "Evangelische Jugend Magdeburg"',
    )
    assert not messages(game, "--profile", "shop", "--box", "--only", "lid,base", level="warning")
    edit(game / "game.toml", '"#3a8545"', '"black"')
    with pikepdf.open(pdf := build(game, "--box", "--only", "box-events")) as document:
        (net,) = placed_faces(document.pages[0])
    page = render(pdf, pixels_per_mm=20)
    across = [
        page.getpixel((round((net.x + net.width + by) * 20), round((net.y + net.height / 2) * 20)))
        for by in (-1, -0.2, 0, 1)
    ]
    assert [sum(pixel) > 600 for pixel in across] == [False, True, False, False]


@pytest.mark.parametrize(("language", "sign"), [("de", ","), ("en", ".")])
def test_measures_have_the_decimal_sign_of_the_language(folder, language, sign):
    settings = QUIZ.replace('"poker"', "[63.5, 88.9]").replace("format = 1", f'format = 1\nlanguage = "{language}"')
    game, size = quiz(folder, settings=settings), f"63{sign}5 × 88{sign}9 mm"
    assert size in page_texts(build(game))[0]
    build(game, "--profile", "shop", "--box")
    order = all_text(folder.parent / "out/game-shop/order-sheet.pdf")
    assert size in order
    assert set(re.findall(r"\d([.,])\d", order)) == {sign}
    assert size in run("--messages", language, "build", game, "--profile", "meinspiel", "-o", folder / "out").stderr


def test_a_pdf_claims_no_date_at_home_and_has_the_builds_for_a_shop(folder, monkeypatch):
    def date_of(*options):
        with pikepdf.open(build(folder, *options)) as document:
            return str(document.docinfo.get("/CreationDate", ""))[2:10], str(document.docinfo.get("/ModDate", ""))[2:10]

    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    quiz(folder)
    assert date_of() == date_of("--proof") == ("", "")
    days = [datetime.date.today(), date_of("--profile", "shop")[0], datetime.date.today()]
    assert days[1] in (f"{days[0]:%Y%m%d}", f"{days[2]:%Y%m%d}")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1809172800")
    assert (date_of("--profile", "shop"), date_of()) == (("20270501", "20270501"), ("", ""))


@pytest.mark.parametrize("epoch", ["yesterday", "9" * 30])
def test_a_build_date_that_is_none_is_refused_by_name(folder, monkeypatch, epoch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", epoch)
    result = run("build", quiz(folder), "--profile", "shop", "-o", folder / "out")
    assert (result.exit_code, "SOURCE_DATE_EPOCH" in result.stderr) == (2, True)
    assert not (folder / "out").exists()
