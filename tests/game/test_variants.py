"""Variants and tables of other sizes, in any game and in the Häuserspiel."""

import itertools
import re
import shutil
from pathlib import Path

import pikepdf
import pytest
from support import (
    QUIZ,
    REPOSITORY,
    all_text,
    build,
    copy_of,
    edit,
    line_of,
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

import generator
from generator.host import parallel

WITHOUT_VARIANTS = REPOSITORY / "tests/cases/format-1/haeuserspiel"
VARIED = (
    QUIZ.replace("[[deck]]", 'rules = "rules.toml"\n[[deck]]')
    + """
[[token]]
id = "coins"
source = "coins.csv"
variant = "night"

[[variant]]
id = "easy"
title = "Leicht"
lacks = ["Kompass"]
set.subtitle = "Für Wölflinge"

[[variant]]
id = "night"
title = "Nachts"
"""
)
RULES = '[[section]]\ntitle = "Immer"\ntext = "Tag{% if variant.night %} und Dunkel{% endif %}"\n[[section]]\ntitle = "Hilfe"\ntext = "Fragt."\nvariant = "easy"\n'
CARDS = 'title,variant\nKnoten,\nMorsen,Nicht EASY\nSterne,night\nEule,"night, not easy"\n'


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    """For a few simulated games, starting the workers takes longer than playing."""
    monkeypatch.setattr(parallel, "IS_AVAILABLE", False)


def varied(folder, cards=CARDS, settings=VARIED):
    return quiz(folder, cards, settings=settings, files={"rules.toml": RULES, "coins.csv": "title\nTaler\n"})


def printed(tmp_path, *options, game="haeuserspiel"):
    result = run("build", game, "-o", tmp_path, *options)
    assert (result.exit_code, "warning" in result.stderr) == (0, False), result.stderr
    return Path(re.search(r"Wrote (.*\.pdf)", result.stderr)[1])


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ((), "Knoten Morsen"),
        (("easy",), "Knoten Hilfe Wölflinge"),
        (("night",), "Knoten Morsen Sterne Eule Taler Dunkel"),
        (("night", "Easy"), "Knoten Sterne Taler Dunkel Hilfe Wölflinge"),
    ],
)
def test_settings_rows_components_and_rules_follow_and_combine(folder, names, expected):
    text = all_text(build(varied(folder), *(f"--variant={name}" for name in names)))
    assert {
        word for word in ("Knoten", "Morsen", "Sterne", "Eule", "Taler", "Dunkel", "Hilfe", "Wölflinge") if word in text
    } == set(expected.split())


def test_a_card_keeps_its_id_in_every_variant(folder):
    game = generator.load(varied(folder), variants=["easy", "night"])
    assert next(part.piece_ids for part in game.parts if part.id == "cards") == ("cards-1", "cards-3")


def test_mistakes_are_named_at_their_place(folder):
    game = varied(folder, CARDS + "Falsch,nigth\nKompasse,\n", VARIED + "set.look.color = 1\n")
    assert [(problem["file"], problem["line"]) for problem in problems(game)] == [
        ("game.toml", line_of(game / "game.toml", "color")),
        ("cards.csv", 6),
    ]
    assert 'Did you mean "night"' in messages(game)
    assert [problem["line"] for problem in problems(game, "--variant", "easy", level="warning")] == [7]
    for options in (
        ("--variant", "esay"),
        ("--variant", "younger", "--variant", "older"),
        ("--players", 19),
        ("--players", 1),
    ):
        assert run("check", "haeuserspiel", *options).exit_code == 2
    assert "any number of players" in messages(game, "--players", 3, level="warning")


def test_a_column_called_variant_is_a_plain_one_without_variants(folder):
    assert "Morsen" in all_text(build(quiz(folder, CARDS)))


def test_an_event_or_rule_that_needs_tents_is_found(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    edit(game / "events.csv", "events/axe;1;not younger", "events/axe;1;")
    edit(game / "rules.toml", "Alle spielen bis zum Schluss mit.", "Baut Jurten!")
    found = run_json("check", game, "--variant", "younger")["problems"]
    assert [(problem["file"], problem["code"]) for problem in found] == [
        ("events.csv", "lodging.event.no_tents"),
        ("rules.toml", "variant.lacks"),
        ("events.csv", "variant.lacks"),
    ]


# Between them, these have each variant once.
QUICK_COMBINATIONS = ("younger+tally", "older+quick", "even")
COMBINATIONS = [
    pytest.param(names, id="+".join(names), marks=() if "+".join(names) in QUICK_COMBINATIONS else pytest.mark.slow)
    for choices in itertools.product(("", "younger", "older"), ("", "tally", "quick"), ("", "even"))
    for names in [list(filter(None, choices))]
]


@pytest.mark.parametrize("names", COMBINATIONS)
def test_every_combination_prints_without_a_warning(tmp_path, names):
    for language, ink in (
        (("de", "colour"), ("en", "saver")) if "even" in names else (("de", "saver"), ("en", "colour"))
    ):
        pages = page_texts(
            printed(tmp_path, "--lang", language, "--ink", ink, *(f"--variant={name}" for name in names))
        )
        text = " ".join(pages)
        assert bool(re.search(r"Zelt|Kothe|Jurte|\b[Tt]ents?\b|Yurt", text)) == ("younger" not in names)
        assert bool(re.search("aber erst, wenn dir|but only once", text)) == ("older" in names)
        assert len(pages) <= 9 or "quick" not in names


def test_quick_has_nothing_to_cut_and_every_event():
    game = generator.load("haeuserspiel", variants=["quick", "tally"])
    assert [(part.id, part.count) for part in game.parts] == [("rules", 2), ("board", 1), ("events", 1), ("purses", 1)]


def test_the_table_has_every_event_and_names_one_too_many(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    titles = [line.split(";")[0] for line in (game / "events.csv").read_text("utf-8-sig").splitlines()[1:]]
    table = all_text(build(game, "--variant", "quick", "--only", "events"))
    assert len(titles) == 36 and all(title in table for title in titles)
    edit(game / "events.csv", "events/storm;1", "events/storm;2")
    assert [problem["line"] for problem in problems(game, "--variant", "quick", level="warning")] == [37]


def test_tallies_never_share_a_sheet(tmp_path):
    pages = page_texts(printed(tmp_path, "--variant", "tally", "--players", 3, "--sides", "duplex", "--only", "purses"))
    assert ["Name:" in page for page in pages] == [True, False] * 3


def test_fewer_players_get_less_and_more_get_teams(tmp_path):
    counts = {part.id: part.count for part in generator.load("haeuserspiel", players=3).parts}
    assert (counts["pawns"], counts["markers"], counts["notes"]) == (3, 22 + 3 * 16, 106)
    assert (
        run_json("simulate", "haeuserspiel", "--players", 3, "--games", 300, "--seed", 5)["bank_short_for_players"]
        <= 0.01
    )
    assert "Ihr seid 14: Bildet 2 Teams zu dritt und 4 Teams zu zweit" in all_text(
        printed(tmp_path, "--players", 14, "--only", "rules")
    )


def test_the_simulation_follows_the_variants():
    def simulated(game, *names, players=6):
        return run_json(
            "simulate",
            game,
            "--games",
            200,
            "--players",
            players,
            "--seed",
            5,
            *(f"--variant={name}" for name in names),
        )

    younger = simulated("haeuserspiel", "younger", "quick")
    assert (younger["games_with_tents"], younger["early_out"], younger["variant"]) == (0, 0, "younger+quick")
    assert (
        simulated("haeuserspiel", players=2)["hoarder_wins"]
        < 1 / 3
        < simulated(WITHOUT_VARIANTS, players=2)["hoarder_wins"]
    )


@pytest.mark.parametrize("name", ["younger", "older", "standard"])
def test_a_variant_is_simulated_as_declared_whatever_its_name(tmp_path, name):
    game = shutil.copytree(WITHOUT_VARIANTS, tmp_path / "game")
    settings = (game / "game.toml").read_text("utf-8")

    def simulate_as(id_):
        declared = f'\n[[variant]]\nid = "{id_}"\ntitle = "Mehr Miete"\nset.lodging.rent_rise_factor = 5\n'
        (game / "game.toml").write_text(settings + declared, "utf-8")
        return run_json("simulate", game, "--games", 20, "--variant", id_)

    results = simulate_as(name)
    assert results["games_with_tents"] > 0 and results == simulate_as("other") | {"variant": name}


@pytest.mark.parametrize("game", [WITHOUT_VARIANTS, "loeschteich"])
@pytest.mark.parametrize("name", ["younger", "older"])
def test_an_undeclared_variant_is_not_simulated(game, name):
    result = run("simulate", game, "--games", 1, "--variant", name)
    assert result.exit_code == 2 and f'this game has no variant "{name}"' in result.stderr


@pytest.mark.parametrize("game", [WITHOUT_VARIANTS, "haeuserspiel"])
def test_standard_names_the_game_without_variants(game):
    results = run_json("simulate", game, "--games", 4, "--variant", "standard")
    assert results["variant"] == "standard" and results == run_json("simulate", game, "--games", 4)


def test_editions_have_a_column_for_them(folder, tmp_path):
    write(tmp_path, {"groups.csv": "name;Variant\nFüchse;\nFüchse;easy, night\nDachse;esay\n"})
    report = run_json("editions", varied(folder), tmp_path / "groups.csv", "-o", site := tmp_path / "site")
    assert [problem["line"] for problem in report["problems"] if problem["level"] == "error"] == [4]
    assert ["Sterne" in all_text(site / name) for name in ("game-Füchse.pdf", "game-Füchse-easy-night.pdf")] == [
        False,
        True,
    ]


def test_page_1_gives_pieces_the_die_and_ranges_to_type(tmp_path):
    first = page_texts(printed(tmp_path, "--sides", "duplex"))[0]
    assert all(part in first for part in ("347 Teile", "1 Würfel", "Karton: Seiten 5-28", "Papier: Seiten 1-4, 29-38"))


def test_cut_guides_lie_on_the_cuts_alone(tmp_path):
    plain, guided = (
        render(printed(tmp_path, "--only", "tiles", *more, game="loeschteich"), 0, 5) for more in ((), ["--cut-guides"])
    )
    changed = [
        (index % plain.width / 5, index // plain.width / 5)
        for index, pair in enumerate(zip(plain.convert("L").tobytes(), guided.convert("L").tobytes(), strict=True))
        if pair[0] != pair[1]
    ]
    assert {(round((x - 18) / 58), round((y - 18) / 87)) for x, y in changed} >= {(1, 1), (1, 2), (2, 1), (2, 2)}
    assert all(min(abs((x - 18 + 29) % 58 - 29), abs((y - 18 + 43.5) % 87 - 43.5)) < 0.5 for x, y in changed)


@pytest.mark.parametrize(("game", "part", "margin"), [("loeschteich", "tiles", 9), ("haeuserspiel", "events", 3)])
def test_letter_says_which_margin_holds_nine_cards(tmp_path, game, part, margin):
    assert (
        f"mit {margin} mm Rand"
        in page_texts(printed(tmp_path, "--paper", "letter", "--only", f"guide,{part}", game=game))[0]
    )
    with pikepdf.open(
        pdf := printed(tmp_path, "--paper", "letter", "--margin", margin, "--only", f"guide,{part}", game=game)
    ) as document:
        assert len(placed_faces(document.pages[1])) == 9
    assert "mm Rand" not in page_texts(pdf)[0]


def test_tables_get_whole_piles_that_differ(tmp_path):
    ids = re.findall(r"t\d\d", all_text(printed(tmp_path, "--only", "contest", game="loeschteich")))
    piles = {tuple(ids[first : first + 23]) for first in (0, 23, 46)}
    assert len(piles) == 3 and all(sorted(pile) == [f"t{number:02}" for number in range(1, 24)] for pile in piles)
