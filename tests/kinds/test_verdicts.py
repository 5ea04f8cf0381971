"""A play-test answers its question, and says what to change."""

import re

import pytest
from support import copy_of, edit, page_texts, run, run_json

pytestmark = pytest.mark.usefixtures("one_process")


@pytest.mark.parametrize("price", ["1 Stein", "0 Stein"])
def test_a_lodging_that_is_too_cheap_is_named_with_a_price(tmp_path, price):
    game = copy_of("haeuserspiel", tmp_path)
    row = next(line for line in (game / "lodgings.csv").read_text("utf-8").splitlines() if "Pfadiburg" in line)
    edit(game / "lodgings.csv", row, re.sub(r";\d+ (Holz|Stein)[^;]*", f";{price}", row, count=1))
    results = run_json("simulate", game, "--games", 60)
    assert results["verdict"] == "unbalanced"
    assert re.search(r"Pfadiburg.*\d+ (Holz|Stein)", results["advice"][0])


def test_all_is_well_with_the_shipped_tiles(tmp_path, weak_solver):
    """test_lodging_data.py holds the same for the Häuserspiel."""
    results = run_json("simulate", "loeschteich", "--games", 12, "--report", tmp_path / "r.pdf")
    assert (results["verdict"], results["advice"]) == ("ok", [])
    assert "Alles in Ordnung" in page_texts(tmp_path / "r.pdf")[0]


@pytest.mark.parametrize(("game", "games"), [("haeuserspiel", 20), ("loeschteich", 2)])
def test_the_report_opens_with_the_verdict(tmp_path, weak_solver, game, games):
    result = run("--messages", "de", "simulate", game, "--games", games, "--report", tmp_path / "r.pdf")
    headline = " ".join(result.stdout.splitlines()[0].split())
    assert len(headline) > 20 and headline in page_texts(tmp_path / "r.pdf")[0]


@pytest.mark.parametrize(
    ("points", "verdict"),
    [(lambda old: (old + 2) // 3, "too easy"), (lambda old: 25 if old == 21 else old, "too hard")],
)
def test_ranks_that_do_not_suit_the_tiles_get_a_proposal(tmp_path, weak_solver, points, verdict):
    settings = copy_of("loeschteich", tmp_path) / "game.toml"
    settings.write_text(
        re.sub(r"(?m)^points = (\d+)", lambda old: f"points = {points(int(old[1]))}", settings.read_text("utf-8")),
        "utf-8",
    )
    results = run_json("simulate", settings.parent, "--games", 8)
    assert results["verdict"] == verdict
    assert "Spitzenleistung" in results["advice"][0] and re.search(r"t\d\d", results["advice"][1])


def test_a_winning_game_of_the_play_test_becomes_the_witness(tmp_path):
    (witness := copy_of("loeschteich", tmp_path) / "witness.json").unlink()
    assert run("simulate", witness.parent, "--games", 2).exit_code == 0
    kept = witness.read_bytes()
    assert run_json("check", witness.parent)["tiles"]["top_rank"] == "reached"
    assert (
        run("build", witness.parent, "-o", tmp_path, "--only", "rules").exit_code == 0 and witness.read_bytes() == kept
    )
