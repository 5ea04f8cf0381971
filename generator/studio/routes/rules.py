"""The rules as each edition prints them: their sections in order, and a text's words and figures."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import NamedTuple

from generator.core.messages import Message
from generator.core.problems import BadValueError, GameError, OptionError
from generator.editing.rules_form import RulesForm
from generator.editing.settings_form import SettingsForm
from generator.folder.settings import parse_language_code
from generator.game.forms import FileChanges
from generator.game.loading import LoadedGame, load_game
from generator.game.rules.sheet import RULES
from generator.game.rules.wording import Part, split_wording
from generator.studio import records
from generator.studio.history import Step
from generator.studio.merging import Seen, find_record
from generator.studio.routing import RefusalError, Request, route
from generator.studio.workspace import Workspace

# It stands for every section, whichever edition prints it.
_ALL = "-all"


class _Edition(NamedTuple):
    id: str
    title: object
    variants: tuple[str, ...] = ()
    players: int | None = None


@route("GET", "games/{game}/rules/sections")
def list_sections(workspace: Workspace, request: Request) -> dict[str, object]:
    """Lists the sections that the `edition` prints. `house_rule_after` is where a new one belongs."""
    form, editions = records.require_form(workspace.game(), RULES, RulesForm), _list_editions(workspace.game())
    wanted = request.values.get("edition", "")
    game = _load(workspace, next((own for own in editions if own.id == wanted), editions[0]))
    sections = []
    for index, section in enumerate(form.sections):
        title, text = (_fill(game, source) for source in (section.title, section.text))
        if wanted == _ALL or (_holds(game, section.variant) and (text or not section.text)):
            seen, only = form.describe_as_seen(index), form.name_variants(index)
            sections.append({"index": index, "title": title, "text": text[:80], "only": only, "seen": seen})
    return {
        "editions": [{"id": own.id, "title": own.title} for own in editions],
        "sections": sections,
        "house_rule_after": form.find_place_for_house_rule(),
    }


@route("POST", "games/{game}/rules/wording")
def describe_wording(workspace: Workspace, request: Request) -> dict[str, object]:
    """Takes a `text` apart for the wanted `edition`, or else for the first one that prints it. It changes nothing.

    A text with a fault in its code has no `parts`.
    """
    text, condition, wanted = (request.values[name] for name in ("text", "condition", "edition"))
    standard = workspace.game()
    language = parse_language_code(code) if (code := request.values.get("language")) else None
    editions = [own for own in _list_editions(standard) if _may_hold(standard, own, condition)]
    editions = editions or _list_editions(standard)
    found: tuple[LoadedGame, _Edition, list[Part]] | None = None
    for edition in sorted(editions, key=lambda own: own.id != wanted):
        with suppress(GameError, BadValueError, OptionError):
            game = _load(workspace, edition, language)
            found = game, edition, split_wording(text, game.facts, game.sources.language.decimal_sign)
            if not text or any(part.shown.strip() for part in found[2]):
                break
    if not found:
        return {"parts": None}
    game, edition, parts = found
    settings = dict(_list_fact_settings(standard))
    offers = {own["field"]: f"{{{{ {fact} }}}}" for fact, own in reversed(settings.items())}
    # An edition may lack a figure, as one without tents does.
    offered = (part for source in reversed(offers.values()) for part in _split_quietly(game, source))
    figures = [part for part in offered if part.shown and part.kind == "figure"]

    def describe(part: Part) -> dict[str, object]:
        names = (fact for fact in settings if part.fact == fact or part.fact.startswith((f"{fact}.", f"{fact}[")))
        return asdict(part) | {"setting": settings.get(max(names, key=len, default=""))}

    return {
        "parts": [describe(part) for part in parts],
        "figures": [describe(part) for part in figures],
        "edition": edition.id,
        "editions": [{"id": own.id, "title": own.title} for own in editions],
    }


@route("POST", "games/{game}/rules/move")
def move_section(workspace: Workspace, request: Request) -> dict[str, object]:
    """Puts a `section` before or after its `neighbour`. Both are named as the page saw them."""

    def plan() -> tuple[FileChanges, Step]:
        form = records.require_form(workspace.game(), RULES, RulesForm)
        index, neighbour = (
            find_record(form, *request.parse(name, tuple[int, Seen])) for name in ("section", "neighbour")
        )
        if index is None or neighbour is None:
            raise RefusalError(409, Message("studio.card_changed"))
        title = _fill(workspace.game(), form.name(index))
        changes = form.move(index, neighbour + (request.values["side"] == "after"))
        return changes, Step(action="move_section", part=RULES, index=index, card=title)

    workspace.history.save_planned(plan)
    return {"status": workspace.read_status()}


def _list_editions(game: LoadedGame) -> list[_Edition]:
    editions = [_Edition("", Message("rules.edition.standard"))]
    editions += [_Edition(variant.id, variant.title, (variant.id,)) for variant in game.settings.variant]
    if most := max((kind.get_most_players() or 0 for kind in game.kinds.values()), default=0):
        # The smallest table, and one that needs teams.
        for count in (2, 2 * most):
            editions.append(_Edition(f"-{count}", Message("rules.edition.players", players=count), (), count))
    return editions


def _load(workspace: Workspace, edition: _Edition, language: str | None = None) -> LoadedGame:
    if edition.players:
        return load_game(workspace.root, language, with_rules=False, players=edition.players)
    return workspace.game(language=language, variants=edition.variants)


def _holds(game: LoadedGame, condition: str) -> bool:
    """A condition with a fault holds, so that its section can be found and mended."""
    with suppress(BadValueError):
        return game.sources.choice.holds(condition)
    return True


def _may_hold(game: LoadedGame, edition: _Edition, condition: str) -> bool:
    with suppress(BadValueError):
        return game.sources.choice.of(game.settings.variant, edition.variants, None).holds(condition)
    return True


def _split_quietly(game: LoadedGame, text: str) -> list[Part]:
    """A text with a fault in its code is taken as it is written."""
    with suppress(GameError, BadValueError):
        return split_wording(text, game.facts, game.sources.language.decimal_sign)
    return [Part(text, "words", shown=text)]


def _fill(game: LoadedGame, text: str) -> str:
    return "".join(part.shown for part in _split_quietly(game, text)).strip()


def _list_fact_settings(game: LoadedGame) -> Iterator[tuple[str, dict[str, object]]]:
    """Yields each of the rules' variables that a form can change, with that form's field."""
    for part, editable in records.list_editables(game).items():
        if part.startswith("-") and isinstance(form := editable.form(), SettingsForm):
            for name, setting in form.settings.items():
                place: dict[str, object] = {
                    "part": part,
                    "field": name,
                    "label": setting.label,
                    "heading": setting.heading,
                }
                yield from ((fact, place) for fact in setting.fills)
