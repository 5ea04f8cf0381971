"""Editing a lodging game: the validator, and the board, cards and rules that follow."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import all_text, build, copy_of, edit, line_of, messages, problems, run, run_json, write

from generator.core.problems import BadValueError
from generator.game.loading import load_game
from generator.kinds.lodging.rules.amounts import parse_amount
from generator.kinds.lodging.rules.effects import parse_effect

RESOURCES = load_game("haeuserspiel").kinds["lodging"].game.settings.resource


@pytest.fixture
def game(tmp_path):
    return copy_of("haeuserspiel", tmp_path)


def small(game, count=4, price="3 Holz", rent="2 Holz"):
    colours = ["Braun", "Blau", "Rosa", "Orange", "Rot", "Gelb", "Grün", "Lila"]
    rows = "".join(f"Platz {number};{colours[number % 8]};{price};{rent}\n" for number in range(1, count + 1))
    return write(
        game, {"lodgings.csv": "name;colour;price;rent\n" + rows, "events.csv": "text;effect\nRegen;pay 1 Holz\n"}
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("lodgings.csv", "Platz 2;Rosa", "Platz 2;Rossa", 'unknown colour "Rossa". Did you mean "Rosa"?'),
        ("lodgings.csv", "Rosa;3 Holz", "Rosa;3 Holtz", 'unknown resource "Holtz". Did you mean "Holz"?'),
        ("lodgings.csv", "Rosa;3 Holz", "Rosa;3", "is not an amount"),
        ("lodgings.csv", "Platz 2;Rosa", "platz 1;Rosa", "on the board twice: line 2"),
        ("lodgings.csv", "Platz 2;Rosa", "Start;Rosa", "name or id of a corner"),
        ("events.csv", "pay 1 Holz", "goto Platz 9", "names no existing field"),
        ("events.csv", "pay 1 Holz", "pai 1 Holz", 'Did you mean "pay"?'),
        ("events.csv", "pay 1 Holz", "pay 1 Gold", 'unknown resource "Gold"'),
        ("game.toml", '"10 CO₂"', '"10 CO3"', 'unknown resource "CO3"'),
    ],
)
def test_a_fault_has_its_file_line_and_remedy(game, file, old, new, message):
    edit(small(game) / file, old, new)
    (problem,) = problems(game)
    assert (problem["file"], problem["line"]) == (file, line_of(game / file, new))
    assert message in problem["message"]


def test_a_board_order_must_name_every_lodging_once(game):
    edit(
        small(game) / "game.toml",
        "[lodging]\n",
        '[lodging]\nboard = ["Platz 4", "Platz 2", "Platz 2", "Platz 3", "Platz 7"]\n',
    )
    found = messages(game)
    assert all(
        part in found
        for part in (
            '"Platz 1" is missing from the board',
            '"Platz 2" is on the board twice',
            'unknown lodging "Platz 7"',
        )
    )
    edit(game / "game.toml", '"Platz 2", "Platz 3", "Platz 7"', '"Platz 3", "Platz 1"')
    assert [field.name for field in load_game(game).kinds["lodging"].game.ring[1::2]] == [
        "Platz 4",
        "Platz 2",
        "Platz 3",
        "Platz 1",
    ]


@pytest.mark.parametrize("count", [4, 13, 40])
def test_the_board_follows_the_number_of_lodgings(game, count):
    text = all_text(build(small(game, count), "--only", "board", "--paper", "a3"))
    assert all(f"Platz {number} Preis 3" in text for number in range(1, count + 1))


def test_a_renamed_lodging_is_renamed_on_the_event_that_leads_there(game):
    edit(game / "lodgings.csv", "Steinbruch;", "Unsere Kiesgrube;")
    text = all_text(build(game))
    assert "Steinbruch" not in text
    assert "„Unsere Kiesgrube“" in text
    assert '"Unsere Kiesgrube" is not translated' in messages(game, "--lang", "en", level="warning")


def test_the_rule_sheet_follows_the_settings_and_takes_house_rules(game):
    edit(game / "game.toml", "15 Holz + 15 Stein", "12 Holz + 14 Stein")
    edit(game / "game.toml", "swap = 2", "swap = 3")
    with (game / "rules.toml").open("a", encoding="utf-8") as rules:
        rules.write('\n[[section]]\ntitle = "Hausregel"\ntext = "Wer singt, bekommt {{ start_bonus }}."\n')
    text = all_text(build(game, "--only", "rules"))
    assert all(
        part in text for part in ("12 Holz, 14 Stein und 15 CO₂", "3 gleiche Rohstoffe", "Wer singt, bekommt 10 CO₂-")
    )


@pytest.mark.parametrize(
    "text",
    ["9 Holz + 2 CO₂", "9,0 holz, 2 co2", "9.0 HOLZ und 2 CO2", "2 {co2} 9 {holz}", " 9Holz+2CO₂ ", "9 x Holz; 2 co2"],
)
def test_amounts_as_people_type_them(text):
    assert parse_amount(text, RESOURCES) == (9, 0, 2)


@pytest.mark.parametrize(
    "text",
    ["", "Holz", "-3 Holz", "2,5 Holz", "1.000 Holz", "3 Holz 3 Holz", "3 Holz +", "3 Holz Stein", "3 Holz - 1 Stein"],
)
def test_a_doubtful_amount_is_refused(text):
    with pytest.raises(BadValueError):
        parse_amount(text, RESOURCES)


PIECES = st.lists(
    st.sampled_from([*"0123 ,.+-{}x²", "Holz", "co2", " per ", "tent", "gain ", "goto ", "move ", "Start"])
    | st.characters()
)


@given(PIECES.map("".join))
def test_any_amount_or_effect_is_read_or_refused_cleanly(text):
    for parse in (lambda: parse_amount(text, RESOURCES), lambda: parse_effect(text, RESOURCES, {"Start": 0}).amount):
        try:
            assert all(0 <= count <= 999 for count in parse())
        except BadValueError as error:
            assert str(error).endswith((".", "?"))


def test_check_warns_of_plain_mistakes_in_the_economy(game):
    edit(game / "game.toml", "[lodging]\n", "[lodging]\ntop_up = false\n")
    edit(small(game, price="20 Holz", rent="1 Holz") / "game.toml", "15 Holz", "500 Holz")
    found = messages(game, level="warning")
    assert "cannot deal out the starting stock of 500 Holz to 6 players" in found
    assert '"Platz 1" will not earn back its price' in found


def test_simulate_repeats_and_advises_on_a_poor_lodging(game, tmp_path):
    write(small(game, 24, "8 Holz", "2 Holz"), {"events.csv": "text;effect;count\nSingt!;;2\nRegen;pay 1 Holz;\n"})
    result = run_json("simulate", game, "--games", 200, "--report", tmp_path / "report.pdf")
    assert result == run_json("simulate", game, "--games", 200)
    assert (result["neutral_events"], sum(result["seat_wins"])) == (2, pytest.approx(1))
    assert result["hoarder_wins"] > 0.25
    assert any(tip.startswith("Platz 8 earns back only") and "try a rent of" in tip for tip in result["advice"])
    assert all(
        part in all_text(tmp_path / "report.pdf") for part in ("Wo die Figuren landen", "Platz 24", "Spitzenbedarf")
    )


def test_written_counts_end_a_shortage_and_keep_the_comments(game, one_process):
    edit(game / "game.toml", "[lodging]\n", "[lodging]\ntop_up = false\n")
    edit(game / "game.toml", "15 Holz", "150 Holz")
    assert run_json("simulate", game, "--games", 100, "--players", 6)["bank_short"] == 1
    assert run("simulate", game, "--games", 100, "--write-counts").exit_code == 0
    assert run_json("simulate", game, "--games", 100, "--players", 6)["bank_short"] == 0
    assert "# the bank takes 2 of one resource" in (game / "game.toml").read_text("utf-8")
    assert run("simulate", "haeuserspiel", "--write-counts").exit_code == 2


def test_the_shipped_game_meets_its_targets_roughly(tmp_path):
    """A small sample with wide bounds, to catch an edit that wrecks the balance. docs/balance.md has the figures."""
    result = run_json("simulate", "haeuserspiel", "--games", 600, "--report", tmp_path / "report.pdf")
    assert (result["verdict"], result["advice"]) == ("ok", [])
    assert "Alles in Ordnung" in all_text(tmp_path / "report.pdf")
    assert all(0.15 < share < 0.35 for share in result["seat_wins"])
    assert result["hoarder_wins"] < 0.15
    assert result["games_with_tents"] > 0.5
    assert result["early_out"] < 0.05
    assert result["bank_short"] <= 0.01
    assert len(result["payback"]) == 24
    assert min(result["payback"].values()) > 1


def test_saving_as_ansi_is_harmless_for_tables_and_named_for_game_toml(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    for name, faults in (("lodgings.csv", 0), ("events.csv", 0), ("game.toml", 5)):
        (game / name).write_bytes((game / name).read_text("utf-8-sig").encode("cp1252", "replace"))
        assert messages(game).count("save as UTF-8") == faults
