"""A play-test answers its question, and says what to change."""

import re

import pytest
from support import copy_of, edit, page_texts, run, run_json


@pytest.mark.parametrize("price", ["1 Stein", "0 Stein"])
def test_a_lodging_that_is_too_cheap_is_named_with_a_price(tmp_path, price):
    game = copy_of("haeuserspiel", tmp_path)
    row = next(line for line in (game / "lodgings.csv").read_text("utf-8").splitlines() if "Pfadiburg" in line)
    edit(game / "lodgings.csv", row, re.sub(r";\d+ (Holz|Stein)[^;]*", f";{price}", row, count=1))
    results = run_json("simulate", game, "--games", 300)
    assert results["verdict"] == "unbalanced"
    assert re.search(r"Pfadiburg.*\d+ (Holz|Stein)", results["advice"][0])


@pytest.mark.parametrize(("game", "games"), [("haeuserspiel", 600), ("loeschteich", 12)])
def test_all_is_well_with_the_shipped_games_and_the_report_opens_with_that(tmp_path, game, games):
    results = run_json("simulate", game, "--games", games)
    assert (results["verdict"], results["advice"]) == ("ok", [])
    headline = run(
        "--messages", "de", "simulate", game, "--games", games, "--report", tmp_path / "r.pdf"
    ).stdout.splitlines()[0]
    assert headline.startswith("Alles in Ordnung") and " ".join(headline.split()) in page_texts(tmp_path / "r.pdf")[0]


@pytest.mark.parametrize(
    ("points", "verdict"),
    [(lambda old: (old + 2) // 3, "too easy"), (lambda old: 25 if old == 21 else old, "too hard")],
)
def test_ranks_that_do_not_suit_the_tiles_get_a_proposal(tmp_path, points, verdict):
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
    assert run("simulate", witness.parent, "--games", 4).exit_code == 0
    kept = witness.read_bytes()
    assert run_json("check", witness.parent)["tiles"]["top_rank"] == "reached"
    assert run("build", witness.parent, "-o", tmp_path).exit_code == 0 and witness.read_bytes() == kept
