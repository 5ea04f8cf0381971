"""`simulate`, for any kind of game."""

from generator.faces.markup import escape_markup
from generator.games.game import LoadedGame
from generator.games.kind import PlayTest, PlayTestSetup
from generator.games.pages import PAGE
from generator.jobs.game_faces import GameFaces
from generator.jobs.options import Options, resolve_profile
from generator.jobs.placing import centre_on_page
from generator.messages import Message, Wording, best_language
from generator.problems import Findings, Place, failure
from generator.project.folder import GAME_FILE
from generator.sheets.layout import PAPERS
from generator.steps import Steps
from generator.writers.document import Document


def play_test(game: LoadedGame, setup: PlayTestSetup) -> Steps[PlayTest]:
    game.findings.raise_errors()
    for kind in game.loaded_kinds:
        if steps := kind.play_test(setup):
            return steps
    raise failure(Place(GAME_FILE), Message("play_test.impossible"))


def report(game: LoadedGame, test: PlayTest) -> Document:
    findings = Findings()
    faces, paper = GameFaces(game, resolve_profile(Options()), findings), PAPERS["a4"]
    title = game.say("report.title")
    say = Wording(best_language([game.sources.language.code]), "studio")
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
