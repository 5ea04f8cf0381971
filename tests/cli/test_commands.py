"""Exit statuses, and what is and is not written."""

import json
from pathlib import Path

import pytest
from support import QUIZ, REPOSITORY, all_text, build, copy_of, edit, messages, page_texts, quiz, run, run_json, write

import generator


def test_the_smallest_game_prints(folder):
    pages = page_texts(build(quiz(folder, "title,text,count\nKnoten,Wie geht der Palstek?,\nFeuer,Was brennt?,3\n")))
    assert pages[1].count("Wie geht der Palstek?") == 1
    assert pages[1].count("Was brennt?") == 3


def test_a_failed_build_leaves_the_previous_pdf_untouched(folder):
    pdf = build(quiz(folder))
    before = pdf.read_bytes()
    result = run("build", quiz(folder, "title,text\nA," + "viel zu lang " * 500), "-o", pdf.parent)
    assert result.exit_code == 1
    assert pdf.read_bytes() == before
    assert list(pdf.parent.iterdir()) == [pdf]


def test_a_file_that_cannot_be_replaced_gets_a_message_and_leaves_no_draft(folder, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    build(game := quiz(folder))
    # As on Windows, while a viewer has the file open.
    monkeypatch.setattr(Path, "replace", refuse)
    result = run("build", game, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "Close it if a viewer has it open" in result.stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["game.pdf"]


def test_force_prints_in_spite_of_errors(tmp_path):
    game = copy_of("loeschteich", tmp_path)
    edit(game / "tiles.toml", "\nNS  house", "\nNS  huose")
    assert run("build", game, "-o", tmp_path / "out").exit_code == 1
    assert not (tmp_path / "out").exists()
    assert "t23" in all_text(build(game, "--force"))


def test_check_writes_nothing_and_answers_in_json(folder):
    before = sorted(quiz(folder).rglob("*"))
    assert run_json("check", folder) == {"ok": True, "problems": []}
    assert sorted(folder.rglob("*")) == before


@pytest.mark.parametrize(
    "options",
    [
        ["--paper", "a9"], ["--back-offset", "1"], ["--back-offset", "nan,0"], ["--margin", "-1"], ["--only", "crads"],
        ["--profile", "shop", "--sides", "duplex"], ["--crop-marks"], ["--lang", "../x"],
    ],
)  # fmt: skip
def test_wrong_usage_exits_2(folder, options):
    assert run("check", quiz(folder), *options).exit_code == 2


def test_an_unknown_game_is_a_problem_with_a_suggestion():
    result = run("check", "loschteich", "--json")
    assert result.exit_code == 1
    assert 'Did you mean "loeschteich"?' in json.loads(result.stdout)["problems"][0]["message"]


@pytest.mark.parametrize("starter", ["blank", "loeschteich", "haeuserspiel"])
def test_a_new_game_is_ready_to_print(tmp_path, starter):
    assert run_json("check", game := copy_of(starter, tmp_path))["problems"] == []
    assert "is ready" in run("check", game).stderr
    assert run("check", game, "--profile", "shop").exit_code == 0


def test_a_sample_text_is_a_warning_and_stops_a_shops_files(folder):
    problems = run_json("check", game := quiz(folder, "title\nNeue Karte\n"))["problems"]
    assert [problem["code"] for problem in problems] == ["text.sample"]
    assert "is ready" not in run("check", game).stderr
    assert run("check", game, "--profile", "shop").exit_code == 1


def test_new_never_overwrites(folder):
    write(folder, {"notes.txt": "mine"})
    assert run("new", folder, "--from", "blank").exit_code == 1
    assert [path.name for path in folder.iterdir()] == ["notes.txt"]


def test_the_tables_of_a_new_game_suit_a_german_excel(tmp_path):
    for table in copy_of("haeuserspiel", tmp_path).rglob("*.csv"):
        header = table.read_bytes().split(b"\r\n")[0]
        assert header.startswith(b"\xef\xbb\xbf")
        assert b";" in header
        assert b"," not in header


@pytest.mark.parametrize(
    ("old", "new", "line", "remedy"),
    [
        ("template =", "tempalte =", 8, 'Did you mean "template"?'),
        ('"poker"', '"pocker"', 7, 'Did you mean "poker"?'),
        ('"text-card"', '"textcard"', 8, 'Did you mean "text-card"?'),
        ('"cards.csv"', '"card.csv"', 6, 'Did you mean "cards.csv"?'),
        ('"Lagerquiz"', "„Lagerquiz“", 2, "straight quotes"),
        ("title =", "title\u00a0=", 2, "no-break space"),
        ('size = "poker"', 'group = "Fuchs"', 7, "Move it under [look]"),
        ("[[deck]]", "[deck]", 4, "double brackets"),
        ("format = 1", "format = 2", 1, "Update spielpresse"),
        ('"poker"', "[0, 88]", 7, "5 to 1200 mm"),
        ('"poker"', "[250, 300]", 7, "does not fit A4"),
        ('id = "cards"', 'id = "../x"', 5, "cannot be an id"),
    ],
)
def test_a_fault_in_game_toml_has_its_line_and_a_remedy(folder, old, new, line, remedy):
    (problem,) = run_json("check", quiz(folder, settings=QUIZ.replace(old, new)))["problems"]
    assert (problem["file"], problem["line"]) == ("game.toml", line)
    assert remedy in problem["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_game_toml_as_notepad_saves_it(folder, encoding):
    settings = QUIZ.replace("Lagerquiz", "Größte Rätsel").replace("\n", "\r\n").encode(encoding)
    assert generator.load(quiz(folder, settings=settings)).title == "Größte Rätsel"


def test_all_problems_come_at_once(folder):
    found = messages(quiz(folder, "title,text,count,image\nA,a,zwei,\nB,{holtz},,\nC,漢,,\nD,d,,fehlt.png\n"))
    for part in ('"zwei" is not a whole number', 'Did you mean "holz"?', "U+6F22", '"fehlt.png" is missing'):
        assert part in found


def test_the_api_loads_checks_and_builds(folder, tmp_path):
    game = generator.load(quiz(folder))
    assert [(part.id, part.size, part.count) for part in game.parts] == [("cards", (63, 88), 1)]
    assert generator.check(game).ok
    assert generator.build(game, tmp_path, generator.Options(paper="a3")).files == (tmp_path / "game.pdf",)
    with pytest.raises(generator.GameError) as raised:
        generator.build(quiz(folder, "title,count\nA,-1\n"), tmp_path)
    assert (raised.value.problems[0].file, raised.value.problems[0].line) == ("cards.csv", 2)
    with pytest.raises(generator.OptionError):
        generator.check(game, generator.Options(paper="a9"))


def test_the_published_schema_is_current():
    published = json.loads((REPOSITORY / "docs/game.schema.json").read_text("utf-8"))
    assert set(published["$defs"]["Deck"]["required"]) == {"id", "source"}
    current = json.loads(run("schema").stdout)
    assert {name: list(model.get("properties", ())) for name, model in current["$defs"].items()} == {
        name: list(model.get("properties", ())) for name, model in published["$defs"].items()
    }
    assert list(current["properties"]) == list(published["properties"])
