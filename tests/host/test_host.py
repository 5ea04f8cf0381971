"""What the engine asks of the machine, and what it leaves to the program that calls it."""

import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest
from support import build, card_svg, first_card, problems, quiz, write

import generator
from generator.faces import renderer
from generator.templating.templates import Templates


def python(program, folder):
    subprocess.run([sys.executable, "-c", textwrap.dedent(program)], cwd=folder, check=True)


def test_both_games_print_without_pixels_or_processes(tmp_path):
    python(
        """
        import sys, types
        # ReportLab imports Pillow's Image, though it needs it for pictures only.
        sys.modules["PIL"] = types.ModuleType("PIL")
        sys.modules["PIL"].Image = None
        sys.modules |= dict.fromkeys(("resvg_py", "cairosvg", "multiprocessing", "concurrent.futures.process", "lxml"))
        import generator
        for game in ("loeschteich", "haeuserspiel"):
            generator.build(game, "bare")
        """,
        tmp_path,
    )
    for game in ("loeschteich", "haeuserspiel"):
        assert (tmp_path / f"bare/{game}.pdf").read_bytes() == generator.build(game, tmp_path).files[0].read_bytes()


def test_building_leaves_the_hosts_reportlab_as_it_was(folder):
    quiz(folder, "title\nZelt ⛺🔥\n")
    python(
        """
        from reportlab import rl_config
        from reportlab.pdfbase import pdfdoc, pdfmetrics, ttfonts
        from reportlab.pdfgen import canvas

        def state():
            holders = (rl_config, pdfdoc, ttfonts, canvas, canvas.Canvas, pdfdoc.PDFCatalog)
            values = [{name: repr(value) for name, value in vars(holder).items() if name != "__builtins__"} for holder in holders]
            return values, pdfmetrics.getRegisteredFontNames()

        before = state()
        import generator
        generator.build(".", "out")
        generator.build(".", "out", generator.Options(profile="shop"))
        assert state() == before
        """,
        folder,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_workers_end_when_their_parent_is_killed(tmp_path):
    program = """
        import os, time
        from generator.host.parallel import map_in_processes

        def work(_):
            os.write(1, b"%d\\n" % os.getpid())
            time.sleep(60)

        if __name__ == "__main__":
            os.cpu_count = lambda: 2
            list(map_in_processes(work, [1, 2]))
        """
    write(tmp_path, {"parent.py": textwrap.dedent(program)})
    with subprocess.Popen(
        [sys.executable, tmp_path / "parent.py"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as parent:
        workers = [int(parent.stdout.readline()) for _ in range(2)]
        parent.kill()

    def is_running(worker):
        try:
            return Path(f"/proc/{worker}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False

    for _ in range(300):
        if any(map(is_running, workers)):
            time.sleep(0.1)
    assert not any(map(is_running, workers))


def test_a_template_is_filled_and_read_once_for_all_its_cards(folder, monkeypatch):
    game = quiz(folder, "title,text,image\n" + "".join(f"Karte {n},Text {n},events/knot\n" for n in range(40)))
    filled, read, fill, source = [], [], Templates.fill, renderer.Source
    monkeypatch.setattr(Templates, "fill", lambda self, name, *rest: filled.append(name) or fill(self, name, *rest))
    monkeypatch.setattr(renderer, "Source", lambda data, place: read.append(place.file) or source(data, place))
    build(game, "--only", "cards")
    assert (filled.count("text-card"), read.count("text-card.svg"), read.count("art/events/knot.svg")) == (1, 1, 1)


@pytest.mark.parametrize(
    ("body", "plain"),
    [
        ("{{ title | upper }}", "ROT"),
        ('{% if title == "rot" %}ja{% else %}nein{% endif %}', "ja"),
        ('{% if "o" in title %}ja{% endif %}', "ja"),
        ("{{ title[0] }}{{ title | length }}", "r3"),
        ('{{ title ~ "!" }} {{ title + "?" }}', "rot! rot?"),
        ("{% set both %}{{ title }}{{ title }}{% endset %}{{ both | length }}", "6"),
        ("{% macro twice(x) %}{{ x }}{{ x }}{% endmacro %}{{ twice(title) | upper }}", "ROTROT"),
        ("{% filter upper %}{{ title }}{% endfilter %}", "ROT"),
        ('{{ {"rot": "eins"}[title] }}', "eins"),
        ("{{ title is lower }} {{ title is string }}", "True True"),
        ('<tspan fill="{{ colour }}">{{ title }}</tspan>', '<tspan fill="red">rot</tspan>'),
    ],
)
def test_a_template_that_computes_with_a_cell_gets_the_cell_itself(tmp_path, body, plain):
    cards = [
        first_card(
            build(
                quiz(tmp_path / name, "title,colour\nrot,red\n", f'<text x="9" y="20">{text}</text>'), "--only", "cards"
            )
        )
        for name, text in (("computed", body), ("plain", plain))
    ]
    assert cards[0].tobytes() == cards[1].tobytes()
    assert cards[0].getcolors(1) is None


def test_an_icon_stays_black_in_the_ink_saver_and_a_picture_that_only_looks_like_one_does_not(tmp_path):
    line = card_svg('<path d="M0 44H63" stroke="#33261f" stroke-width="20"/>')
    darkest = {}
    for name in ("icons/line.svg", "my-icons/line.svg"):
        game = quiz(
            tmp_path / name[0], "title\nA\n", f'<image href="{name}" width="63" height="88"/>', files={name: line}
        )
        darkest[name] = first_card(build(game, "--only", "cards", "--ink", "saver")).getpixel((150, 220))[0]
    assert darkest["icons/line.svg"] == 0 < darkest["my-icons/line.svg"]


@pytest.mark.parametrize("fault", ['<use href="other.svg#a"/>', "<g></text>"])
def test_a_fault_in_an_svg_has_its_line(folder, fault):
    (problem,) = problems(quiz(folder, template=f"\n<!-- a\nb -->\n<g/>\n{fault}\n<text>{{{{ title }}}}</text>"))
    assert (problem["file"], problem["line"]) == ("front.svg", 5)


def test_a_check_needs_no_reportlab(folder):
    quiz(folder)
    python("import sys, generator; sys.modules['reportlab'] = None; assert generator.check('.').ok", folder)
