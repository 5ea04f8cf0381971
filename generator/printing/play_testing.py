"""`simulate`, for any kind of game."""

from generator.core.messages import Message, Wording, choose_language
from generator.core.papers import PAPERS
from generator.core.problems import Findings, Place, make_error
from generator.core.steps import Steps
from generator.folder.game_folder import GAME_FILE
from generator.game.kind import PlayTest, PlayTestSetup
from generator.game.loading import LoadedGame
from generator.game.pages import PAGE
from generator.printing.game_faces import GameFaces
from generator.printing.options import Options, resolve_profile
from generator.printing.placing import centre_on_page
from generator.text.markup import escape_markup
from generator.writers.document import Document


def play_test(game: LoadedGame, setup: PlayTestSetup) -> Steps[PlayTest]:
    game.findings.raise_errors()
    for kind in game.loaded_kinds:
        if steps := kind.play_test(setup):
            return steps
    raise make_error(Place(GAME_FILE), Message("play_test.impossible"))


def report(game: LoadedGame, test: PlayTest) -> Document:
    findings = Findings()
    faces, paper = GameFaces(game, resolve_profile(Options()), findings), PAPERS["a4"]
    title = game.say("report.title")
    say = Wording(choose_language([game.sources.language.code]), "studio")
    advice = [escape_markup(say(tip.message)) for tip in test.advice]
    verdict = {
        "intro": "",
        "headline": escape_markup(say(test.headline)),
        "is_well": test.verdict == "ok",
        "advice": advice,
    }
    drawn = [
        faces.render_unchecked("report.svg", PAGE, heading=title, **values) for values in (verdict, *test.report())
    ]
    findings.raise_errors()
    pages = [centre_on_page(face, paper) for face in drawn]
    return Document(f"{game.title}: {title}", game.sources.language.code, pages)
