"""Packaging and a booklet's back print the imprint and the credits, or say that the rules hold them."""

import pytest
from support import QUIZ, letters, page_texts, quiz

import generator

USUAL = {
    "publisher": "Landesbüro Süd",
    "address": "Am Hang 1, 12345 Waldau",
    "url": "www.example.org",
    "licence": "CC BY-SA 4.0",
    "version": "2b",
    "date": "2027-05-01",
}
LONGEST = USUAL | {
    "publisher": "ARBEITSGEMEINSCHAFT WALDWEGE " * 6,
    "address": "Am Mühlenweg 100, " * 22,
    "url": f"https://www.example.org/{'w' * 170}",
    "licence": "Weitergabe unter gleichen Bedingungen, " * 7,
}
POINTERS = {
    "de": ("Das ganze Impressum steht in den Regeln.", "Der Bildnachweis steht in den Regeln."),
    "en": ("The full imprint is in the rules.", "The rules name the makers of the pictures."),
}
LOGO = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"><path d="M5 27 20 3l15 24zm50 0L70 3l15 24z"/></svg>'
)
BOARD = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200"><rect x="-5" y="-5" width="210" height="210"/></svg>'
)
SIZES = {"mini": '"mini"', "least": "[40, 40]", "poker": '"poker"', "long": "[120, 45]", "chips": "[12, 12]"}


def write_game(folder, imprint, makers, language="de"):
    """With a deck of each size, two small ones that share a box, and a board for the sake of lid and base."""
    settings = QUIZ.partition("[[deck]]")[0] + f'language = "{language}"\n'
    for name, size in (SIZES | {"extra": "[40, 40]", "spare": "[40, 40]"}).items():
        settings += f'[[deck]]\nid = "{name}"\nsource = "cards.csv"\nsize = {size}\ntemplate = "plain.svg"\n'
    settings += '[[board]]\ntemplate = "plain.svg"\nsize = [200, 200]\n[imprint]\nlogo = "logo.svg"\n'
    settings += "".join(f'{key} = "{value}"\n' for key, value in imprint.items())
    rows = "".join(f"1,{maker}\n" for maker in makers or [""])
    plain = BOARD.replace("0 0 200 200", "0 0 {{ press.width }} {{ press.height }}")
    return quiz(folder, f"count,credit\n{rows}", settings=settings, files={"plain.svg": plain, "logo.svg": LOGO})


def print_backs(game):
    """The text of each face with small print by its name, and that of the rules."""

    def build(**options):
        report = generator.build(game, game.parent / "out", generator.Options(box=True, **options))
        assert not report.problems
        return {file.stem: page_texts(file) for file in report.files}

    files = build(profile="shop", booklet=True)
    backs = {name: pages[0] for name, pages in files.items() if name.startswith(("box-", "envelope-", "base"))}
    backs |= {"booklet": files["rules"][-1], "cover": build(only=("cover",))["game-only-cover"][0]}
    # An envelope's back is upside down, and its words keep their order only if they are read as they were drawn.
    backs["envelope-chips"] = "".join(
        sign["text"] for sign in letters(game.parent / "out/game-shop/envelope-chips.pdf")
    )
    assert {"box-mini", "box-least", "base"} <= backs.keys()
    return backs, " ".join(files["rules"][1:-1])


def shows(text, *parts):
    """Wherever its lines are broken."""
    kept = str.maketrans("", "", " -\u00a0")
    return all(part.translate(kept) in text.translate(kept) for part in parts)


@pytest.mark.parametrize(
    ("language", "imprint", "count"),
    [
        ("en", LONGEST, 8),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in (("de", USUAL, 3), ("en", USUAL, 40), ("en", LONGEST, 1), ("de", LONGEST, 40), ("de", {}, 40))
        ),
    ],
)
def test_what_a_back_does_not_print_it_refers_to_the_rules_for(folder, language, imprint, count):
    makers = [f"Fotografin Nummer {number:02}" for number in range(count)]
    backs, rules = print_backs(write_game(folder, imprint, makers, language))
    for name, text in backs.items():
        for parts, pointer in zip((imprint.values(), makers), POINTERS[language], strict=True):
            assert shows(text, *parts) != shows(text, pointer), (name, pointer)
    assert shows(rules, *imprint.values(), *makers)


def test_a_usual_imprint_is_printed_whole_on_all_but_the_smallest_box(folder):
    backs, _ = print_backs(write_game(folder, USUAL, ["Archiv Nord"]))
    assert {name for name, text in backs.items() if not shows(text, *USUAL.values(), "Archiv Nord")} <= {"box-least"}


def test_without_imprint_and_credits_nothing_points_to_them(folder):
    game = write_game(folder, {}, [])
    report = generator.build(game, folder.parent / "out", generator.Options(box=True, profile="shop"))
    assert not any("in den Regeln" in text for file in report.files for text in page_texts(file))
