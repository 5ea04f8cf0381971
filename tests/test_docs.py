"""The docs' walk-throughs run as written. A code block marked file= or append= is a file that the reader writes."""

import re
import shlex
from pathlib import Path

import pytest
from PIL import Image
from support import REPOSITORY, all_text, edit, run, write

from generator.cli import main

DOCS = REPOSITORY / "docs"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def follow(page):
    for kind, action, name, body in re.findall(
        r"(?ms)^```(\w+)(?: (\w+)=(\S+))?\n(.*?)^```", (DOCS / page).read_text("utf-8")
    ):
        if kind == "sh":
            for command in body.splitlines():
                result = run(*shlex.split(command.removeprefix("spielpresse ")))
                assert result.exit_code == 0, f"{command}\n{result.stderr}"
        elif kind == "python":
            exec(body, {})
        elif kind == "diff":
            for old, new in re.findall(r"-(.*)\n\+(.*)\n", body):
                edit(Path(name), old, new)
        elif name:
            write(Path(), {name: (Path(name).read_text("utf-8") if action == "append" else "") + body})
        for photo in re.findall(r"\w+\.(?:jpg|png)", body) if name else ():
            Image.new("RGB", (1200, 800), "teal").save(Path(name).with_name(photo))


def holds(pdf, *texts):
    return [text for text in texts if text in all_text(Path(pdf))] == list(texts)


def test_our_camp_sites():
    follow("customising.md")
    assert holds("output/our-camp.pdf", "Stamm Eisvogel", "Feld „Am Baggersee“", "Wer am Lagerfeuer landet", "20 Holz")
    assert all_text(Path("output/our-camp.pdf")).count("Kanustation") >= 2


def test_our_own_game():
    follow("own-game.md")
    assert holds("output/tiere.pdf", "Gewicht 25 kg", "Wasser")
    assert holds("output/tierspiel.pdf", "Gewicht 25 kg", "300 × 120 mm", "Waldrand", "Punkt " * 12)


def test_a_game_from_a_list():
    follow("games.md")
    assert holds("output/pairs.pdf", "Whose Tracks?")
    assert holds("output/lagerbingo-14-players.pdf", "Zelt", "Wimpel")


def test_pairs():
    follow("games-pairs.md")
    assert holds("output/laender.pdf", "Polen", "Warschau")


def test_a_quartet():
    follow("games-quartet.md")
    assert holds("output/zelte.pdf", "▼ 25 min", "▲ 3,5 kg")


def test_a_bingo():
    follow("games-bingo.md")
    assert all_text(Path("output/forest-20-players.pdf")).count("Name:") == 20


def test_find_the_match():
    follow("games-match.md")
    assert holds("output/spotter.pdf", "Lagerblick", "Rucksack")


def test_a_dice_race():
    follow("games-track.md")
    assert holds("output/hike.pdf", "Strickleiter", "Zurück auf 24", "2 Felder zurück")


def test_a_layout():
    follow("layouts.md")
    assert holds("output/rollen.pdf", "Karte 1: nur nachts", "Jägerin") and not holds("output/rollen.pdf", "Karte 2")


@pytest.mark.slow
def test_publishing():
    follow("publishing.md")
    assert Path("output/site/studio/index.html").is_file()
    assert holds("output/ausgabe-proof.pdf", "Entwurf", "Fassung 1", "lodgings.csv, Zeile 25")
    assert holds(
        "output/ausgabe-shop/order-sheet.pdf", "Auflage: 200", "lid.pdf", "185 × 185 mm", "For the order sheet only"
    )
    assert all(
        holds(f"output/ausgabe-shop/{name}.pdf", "Name of your office", "Photo archive") for name in ("rules", "base")
    )
    assert "Name of your office" in Path("output/site/index.html").read_text("utf-8")


@pytest.mark.slow
def test_a_web_site():
    follow("web-site.md")
    assert holds("output/site/poster.pdf", "Games for Friday", "www.example.org/games")
    assert holds("output/site/games/treasure/treasure.pdf", "Name of your office, Street and town")


@pytest.mark.slow
def test_editions():
    follow("editions.md")
    assert holds("site/haeuserspiel-Stamm-Fuchs.pdf", "Stamm Fuchs", "Schleichweg")
    assert holds("site/haeuserspiel-Stamm-Eisvogel.pdf", "Stamm Eisvogel", "Sturmholz")
    assert holds("site/haeuserspiel-Kingfisher-Troop.pdf", "Quarry")
    assert "address of your office" in Path("site/index-en.html").read_text("utf-8")


def test_a_print_shop():
    follow("print-shop.md")
    assert holds("output/haeuserspiel-only-events-meinspiel/order-sheet.pdf", "events-fronts.pdf", "55")


def test_exports():
    follow("exports.md")
    assert Image.open("output/loeschteich-png/tiles/t01.png").size == (378, 549)


def test_variants():
    follow("variants.md")
    assert holds(pdf := next(Path("output").glob("rally-*.pdf")), "Schatzsuche bei Regen") and not holds(
        pdf, "Spielfiguren"
    )


@pytest.mark.slow
def test_printing():
    follow("printing.md")
    assert holds("output/loeschteich.pdf", "kurze Kante")


def test_reprints():
    follow("reprints.md")
    assert holds("output/haeuserspiel-only-event-7-notes-steinbruch.pdf", "Kette rechts", "Steinbruch")
    assert Path("output/haeuserspiel-older-changes.pdf").is_file()


def test_another_language():
    follow("languages.md")
    assert "Lagerquiz" in Path("our-quiz/translations/fr/texts.csv").read_text("utf-8")


def test_the_api_example():
    follow("reference.md")
    assert holds("output/loeschteich-only-tiles.pdf", "Pipe tiles", "t23")


def test_the_reference_lists_each_command_with_its_options():
    section = (DOCS / "reference.md").read_text("utf-8").split("\n## ")[1]
    rows = re.findall(r"(?m)^\| `(\w+)[^`]*` \|[^|]+\|([^|]*)\|$", section)
    assert {name: set(re.findall(r"--[\w-]+", options)) for name, options in rows} == {
        name: {option.opts[-1] for option in command.params if option.opts[-1].startswith("--")}
        for name, command in main.commands.items()
    }


@pytest.mark.parametrize(
    "page", [*sorted(REPOSITORY.glob("*.md")), *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else []
        assert not anchor or anchor in (
            re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
        ), anchor


def test_every_page_is_at_most_two_links_from_the_readme():
    def list_links(page):
        return {(page.parent / file).resolve() for file in re.findall(r"\]\(([^)#]+\.md)", page.read_text("utf-8"))}

    listed = list_links(REPOSITORY / "README.md")
    assert {page.resolve() for page in DOCS.glob("*.md")} <= listed.union(*map(list_links, listed))


@pytest.mark.parametrize(("page", "language"), [("leitfaden.md", "de"), ("leaders.md", "en"), ("designing.md", "en")])
def test_the_guide_names_the_studios_real_buttons(page, language):
    words = [
        *REPOSITORY.glob(f"generator/**/locale/{language}/LC_MESSAGES/*.po"),
        *REPOSITORY.glob("data/*/starter.toml"),
        REPOSITORY / f"data/languages/{language}.toml",
    ]
    known = "".join(file.read_text("utf-8") for file in words)
    bold = re.findall(r"\*\*(.+?)\*\*", (DOCS / page).read_text("utf-8"))
    # Other bold text is a sentence, or begins with a small letter.
    labels = [text for text in bold if not text.endswith(".") and not text[0].islower()]
    assert labels and [label for label in labels if f'"{label}"' not in known] == []


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"\| Test \| `([^`]+)`", (REPOSITORY / "README.md").read_text("utf-8"))[1]
    assert command in (REPOSITORY / ".ci/run").read_text("utf-8")


def test_a_play_test_prints_a_verdict():
    command = re.search(r"(?m)^spielpresse (simulate .*)", (DOCS / "simulation.md").read_text("utf-8"))[1]
    assert '"verdict"' in run(*command.split(), "--json").stdout


def test_the_ready_event_cards_show_players_no_id():
    text = all_text(DOCS / "games/haeuserspiel.pdf")
    assert "Sturmholz" in text and "event-" not in text
