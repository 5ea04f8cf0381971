"""Which form edits which component, and at which card and field a finding is mended."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

from generator.games.game import LoadedGame
from generator.messages import Message, Wording
from generator.problems import BadValueError, Finding, GameError
from generator.project.forms import Editable, Form
from generator.project.settings import Deck
from generator.studio.deck_form import DeckForm
from generator.studio.look_form import LookForm

# No component's id can start with a dash.
LOOK = "-look"
# A fault in a template repeats on every card.
_MOST_SHOWN = 200


def editables(game: LoadedGame) -> dict[str, Editable]:
    """By component id. They come from game.toml, so that a component too broken to print can still be mended."""
    found = {LOOK: Editable(partial(LookForm, game))}
    for kind in game.kinds.values():
        found |= kind.editables()
    for key, decks in (("deck", game.settings.deck), ("token", game.settings.token)):
        for index, deck in enumerate(decks):
            found[deck.id] = Editable(partial(_deck_form, game, deck), (key, index, "source"))
    return found


def readable_forms(game: LoadedGame) -> dict[str, Form]:
    forms = {}
    for name, editable in editables(game).items():
        # The game's own findings say why a table cannot be read.
        with suppress(GameError, BadValueError):
            forms[name] = editable.form()
    return forms


def shown(findings: Iterable[Finding], say: Wording, forms: Mapping[str, Form]) -> list[dict[str, object]]:
    """Errors first. Where a form can mend one, `record`, `card` and `column` lead there."""
    return [_shown(finding, say, forms) for finding in sorted(findings, key=lambda item: item.level)[:_MOST_SHOWN]]


def _shown(finding: Finding, say: Wording, forms: Mapping[str, Form]) -> dict[str, object]:
    for part, form in forms.items():
        if found := form.locate(finding.place):
            # The page names the card and the field.
            subject = tuple(
                text for text in finding.subject if isinstance(text, Message) and not text.code.startswith("piece.")
            )
            problem = replace(finding, subject=subject).worded(say)
            return asdict(problem) | {"record": [part, found[0]], "card": form.name(found[0]), "column": found[1]}
    return asdict(finding.worded(say)) | {"record": None}


def _deck_form(game: LoadedGame, deck: Deck) -> Form:
    templates = game.sources.templates
    variables = templates.variables(deck.template) | (templates.variables(deck.back) if deck.back else set())
    return DeckForm(game.sources.folder.file(deck.source), variables)
