"""Commands replace and remove their own files, and never anyone else's."""

import os
import subprocess
import sys

import pikepdf
import pytest
from support import build, quiz, run, run_json, write

CARDS = "id,title\nknoten,Knoten\nfeuer,Feuer\n"


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*") if path.is_file())


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["build", "GAME"], "game.pdf"),
        (["calibrate"], "calibration.pdf"),
        (["export", "GAME", "--format", "svg"], "game-svg/cards/feuer.svg"),
        (["export", "GAME", "--format", "tts"], "game-tts/game.json"),
        (["editions", "GAME", "TABLE"], "index.html"),
        (["editions", "GAME", "TABLE"], "game-Fuchs.pdf"),
        (["site", "GAME"], "index.html"),
    ],
)
def test_a_file_of_someone_else_stops_the_command_and_nothing_changes(without_studio, folder, tmp_path, command, name):
    given = {"GAME": quiz(folder, CARDS), "TABLE": write(tmp_path, {"groups.csv": "name\nFuchs\n"}) / "groups.csv"}
    before = snapshot(out := write(tmp_path / "out", {name: "mine"}))
    result = run(*(given.get(word, word) for word in command), "-o", out)
    assert result.exit_code == 1 and f"{out / name}: spielpresse did not write this file" in result.stderr
    assert snapshot(out) == before


def test_a_pdf_that_was_annotated_or_saved_again_is_the_users(folder):
    original = (pdf := build(game := quiz(folder, CARDS))).read_bytes()
    assert names(pdf.parent) == os.listdir(pdf.parent) == ["game.pdf"]  # noqa: PTH208
    with pikepdf.open(pdf, allow_overwriting_input=True) as document:
        document.save(pdf)
    for changed in (pdf.read_bytes(), original + b"9 0 obj <<>> endobj\nstartxref\n0\n%%EOF\n"):
        pdf.write_bytes(changed)
        assert run("build", game, "-o", pdf.parent).exit_code == 1 and pdf.read_bytes() == changed
    pdf.write_bytes(original)
    assert build(write(game, {"cards.csv": "title\nNeu\n"})).read_bytes() != original


def test_a_selection_and_a_number_of_players_have_names_of_their_own(tmp_path):
    def written(*options):
        return [os.path.relpath(path, tmp_path) for path in run_json("build", "haeuserspiel", "-o", tmp_path, *options)["files"]]  # fmt: skip

    assert written("--only", "steinbruch,event-7") == ["haeuserspiel-only-event-7-steinbruch.pdf"]
    assert written("--players", 3, "--only", "pawns", "--variant", "older") == [
        "haeuserspiel-older-3-players-only-pawns.pdf"
    ]
    many = ",".join(f"event-{number}" for number in range(1, 9))
    assert written("--only", many) != written("--only", f"{many},event-9")


def test_a_selection_for_a_shop_leaves_the_whole_order_alone(folder):
    before = snapshot(whole := build(game := quiz(folder, CARDS), "--profile", "shop", "--box").parent)
    assert build(game, "--profile", "shop", "--only", "feuer").parent.name == "game-only-feuer-shop"
    assert snapshot(whole) == before


def test_an_export_loses_a_removed_card_but_nothing_that_was_changed_or_added(folder, tmp_path):
    export = ["export", quiz(folder, f"{CARDS}zelt,Zelt\n"), "--format", "svg", "-o", out := tmp_path / "out"]
    run(*export)
    run(*export, "--only", "knoten")
    assert len(names(out)) == 3
    write(out, {"game-svg/cards/zelt.svg": "retouched", "game-svg/mine.svg": "mine"})
    write(folder, {"cards.csv": "id,title\nknoten,Palstek\n"})
    assert run(*export).exit_code == 0
    assert names(out) == ["game-svg/cards/knoten.svg", "game-svg/cards/zelt.svg", "game-svg/mine.svg"]


def test_editions_lose_a_removed_group_and_language(folder, tmp_path):
    game, out = quiz(folder, CARDS), write(tmp_path / "out", {"flyer.pdf": "mine"})
    for rows in ("Fuchs,de\nDachs,de\nOtter,en\n", "Fuchs,de\n"):
        table = write(tmp_path, {"groups.csv": f"name,language\n{rows}"}) / "groups.csv"
        result = run("editions", game, table, "-o", out)
    assert result.exit_code == 0 and '"game-Dachs.pdf", "game-Otter.pdf" of an earlier run' in result.stderr
    assert run("editions", game, table, "-o", fresh := tmp_path / "fresh").exit_code == 0
    assert snapshot(out).keys() == {*snapshot(fresh), "flyer.pdf"}


def test_a_list_cannot_lead_to_a_file_outside_the_folder(folder, tmp_path):
    export = ["export", quiz(folder, CARDS), "--format", "svg", "-o", out := tmp_path / "out"]
    run(*export)
    (listed,) = out.glob(".*.json")
    (outside := tmp_path / "feuer.svg").write_bytes((out / "game-svg/cards/feuer.svg").read_bytes())
    listed.write_text(listed.read_text().replace("game-svg/cards/feuer.svg", "../feuer.svg"))
    assert run(*export).exit_code == 0 and outside.exists()


def test_the_drafts_of_a_killed_run_go_and_those_of_a_running_one_stay(folder, tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    running = f".other.pdf.{os.getppid()}.part"
    write(
        out := tmp_path / "out",
        {f".old.pdf.{ended.pid}.part": "x", f"game-svg/gone/.a.svg.{ended.pid}.part": "x", running: "x"},
    )
    build(game := quiz(folder, CARDS))
    run("export", game, "--format", "svg", "-o", out)
    assert [path.name for path in out.rglob("*.part")] == [running]
