"""A game folder is data: it runs no code and reads nothing outside itself."""

import socket

import pytest
from support import QUIZ, card_svg, messages, quiz, run, write

SECRET = "Geheimnis"


@pytest.fixture
def outside(tmp_path):
    return write(
        tmp_path,
        {
            "secret.svg": card_svg(f'<text id="s" x="9" y="20">{SECRET}</text>'),
            "secret.csv": f"title\n{SECRET}\n",
            "secret.txt": SECRET,
        },
    )


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('<image href="../secret.svg"/>', "leads out of the game folder"),
        ('<image href="..\\secret.svg"/>', "leads out of the game folder"),
        ('<image href="%2E%2E/secret.svg"/>', "leads out of the game folder"),
        ('<image href="OUTSIDE/secret.svg"/>', "outside the game folder"),
        ('<image href="file://OUTSIDE/secret.svg"/>', "outside the game folder"),
        ('<use href="../secret.svg#s"/>', "leaves this file"),
        ('<rect width="5" height="5" style="fill:url(../secret.svg#s)"/>', "leaves this file"),
        (
            '<filter id="f"><feImage href="../secret.svg"/></filter><rect width="5" height="5" filter="url(#f)"/>',
            "leads out",
        ),
        ('{% include "../secret.svg" %}', "leads out of the game folder"),
        ("<text>{{ title.__class__.__mro__ }}</text>", "unsafe"),
        ("<text>{{ title * 10**9 }}</text>", "ordinary size"),
        ("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", "steps"),
        ("{% set s = title %}" + "{% set s = s ~ s %}" * 26, "too much text"),
        ("{% set s = title %}" + "{% set s %}{{ s }}{{ s }}{% endset %}" * 26, "too much text"),
        ("{% set s = title %}" + "{% set s = s | replace('n', 'nn') %}" * 26, "steps"),
        ("{% set s = title %}" + "{% set s = [s, s] %}" * 26, "steps"),
    ],
)
def test_a_template_stays_inside(folder, outside, body, message):
    assert message in messages(quiz(folder, template=body.replace("OUTSIDE", outside.as_posix())))


def test_a_link_to_a_server_is_refused_and_never_followed(folder):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        assert "outside the game folder" in messages(quiz(folder, f"title,image\nA,{address}\n"))
        with pytest.raises(BlockingIOError):
            server.accept()


def test_an_entity_reads_no_file(folder, outside):
    doctype = f'<!DOCTYPE svg [<!ENTITY s SYSTEM "{(outside / "secret.txt").as_uri()}">]>'
    result = run("check", quiz(folder, template=doctype + card_svg('<text x="9" y="20">&s;</text>')))
    assert "no well-formed SVG" in result.stderr
    assert SECRET not in result.stderr


def test_a_table_or_a_symbolic_link_cannot_lead_outside(folder, outside):
    assert "leads out" in messages(quiz(folder, settings=QUIZ.replace("cards.csv", "../secret.csv")))
    try:
        (folder / "link.csv").symlink_to(outside / "secret.csv")
    except OSError:
        pytest.skip("this account may not make symbolic links")
    assert "is a link out of the game folder" in messages(quiz(folder, settings=QUIZ.replace("cards.csv", "link.csv")))


@pytest.mark.slow
def test_references_that_multiply_are_refused(folder):
    levels = "".join(f'<g id="n{level}">' + f'<use href="#n{level - 1}"/>' * 10 + "</g>" for level in range(1, 10))
    assert "more than 100,000 elements" in messages(
        quiz(folder, template=f'<defs><g id="n0"/>{levels}</defs><use href="#n9"/>')
    )


def test_a_file_past_the_limit_is_refused_unread(folder):
    with (quiz(folder) / "cards.csv").open("ab") as table:
        table.truncate(50_000_001)
    assert "larger than 50 MB" in messages(folder)


def test_an_exported_svg_holds_no_script(folder, tmp_path):
    body = '<script>alert(1)</script><a href="javascript:alert(1)"><rect width="9" height="9" onclick="alert(1)"/></a>'
    assert run("export", quiz(folder, template=body), "--format", "svg", "-o", tmp_path).exit_code == 0
    exported = (tmp_path / "game-svg/cards/cards-1.svg").read_text()
    assert "<rect" in exported
    assert "alert" not in exported


@pytest.mark.parametrize(
    ("link", "target", "command"),
    [
        ("words.toml", "words.toml", ["build"]),
        ("game.toml", "game.toml", ["build"]),
        ("translations", "translations", ["build", "--lang", "en"]),
        ("translations", "translations", ["translate", "--lang", "en"]),
        ("imprint.txt", "words.toml", ["site"]),
        ("imprint.txt", "words.toml", ["editions", "groups.csv"]),
    ],
)
def test_a_linked_file_that_no_setting_names_is_refused_too(
    without_studio, folder, tmp_path, monkeypatch, link, target, command
):
    outside = quiz(
        tmp_path / "outside",
        files={"words.toml": 'and = "x"', "translations/en/texts.csv": "original;translation\na;b\n"},
    )
    monkeypatch.chdir(quiz(folder, files={"groups.csv": "name\nFuchs\n"}))
    (folder / link).unlink(missing_ok=True)
    (folder / link).symlink_to(outside / target)
    result = run(command[0], folder, *command[1:])
    assert result.exit_code == 1 and "is a link out of the game folder" in result.stderr
    assert not (folder / "output").exists()
