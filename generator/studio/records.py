"""Finds the form for each component, and the record and field where a finding can be fixed."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from generator.core.messages import Message, Wording
from generator.core.problems import BadValueError, Finding, GameError
from generator.editing.designs import list_designs
from generator.editing.layout_form import LayoutForm
from generator.editing.list_form import open_list_form
from generator.editing.rules_form import RulesForm, list_about_settings
from generator.editing.settings_form import SettingsForm, list_look_settings
from generator.editing.translation_form import TranslationForm
from generator.folder.game_folder import GAME_FILE
from generator.game.forms import Editable, Form, SettingField
from generator.game.list_kind import ListKind
from generator.game.loading import LoadedGame
from generator.game.rules.sheet import RULES
from generator.studio.routing import RefusalError
from generator.studio.wording import describe_problem

# No component's id can start with a dash.
LOOK, SETTINGS = "-look", "-settings"
# The part of a layout is this, its component's id and its side, such as "-design:events:front".
DESIGN = "-design:"
# A fault in a template repeats on every card.
_MOST_SHOWN = 200
# Findings whose codes start like this are about a text as it is printed, and not about the game's data.
_ABOUT_WORDING = ("text.", "rules.", "variant.lacks", "svg.letters_cut_off")
_Form = TypeVar("_Form", bound=Form)


def list_editables(game: LoadedGame) -> dict[str, Editable]:
    """Returns what can be edited, by component id.

    The entries come from game.toml, so that a component too broken to print can still be repaired.
    """
    folder = game.sources.folder
    found = {
        LOOK: Editable(lambda: SettingsForm(folder, list_look_settings(game.settings, game.fonts.names))),
        SETTINGS: Editable(lambda: SettingsForm(folder, _list_settings(game))),
    }
    for key, table in game.settings.lists.items():
        found[table.list_id] = Editable(partial(open_list_form, game.settings, game.sources, key), (*key, "source"))
    for kind in game.kinds.values():
        found |= kind.list_editables()
    for key, deck in game.settings.decks.items():
        found[deck.id] = Editable(partial(open_list_form, game.settings, game.sources, key), (*key, "source"))
    if game.settings.rules:
        found[RULES] = Editable(lambda: RulesForm(folder.file(game.settings.rules)))
    return found


def find_form(game: LoadedGame, part: str) -> Form | None:
    """Returns the form for a part, if it has one. The part "events@en" is the English translation of "events"."""
    if part.startswith(DESIGN):
        return _find_layout_form(game, part)
    name, _, language = part.partition("@")
    if not (editable := list_editables(game).get(name)):
        return None
    form = editable.form()
    form.variants = game.settings.variant
    return TranslationForm(form, game.sources.folder, language) if language else form


def require_form(game: LoadedGame, part: str, kind: type[_Form]) -> _Form:
    """Refuses the request if the part has no form of this class."""
    if not isinstance(form := find_form(game, part), kind):
        raise RefusalError(404, Message("studio.not_found"))
    return form


def _find_layout_form(game: LoadedGame, part: str) -> LayoutForm | None:
    name, _, side = part.removeprefix(DESIGN).rpartition(":")
    design = list_designs(game).get(name)
    return LayoutForm(design, side, game.sources.folder.file(GAME_FILE)) if design and side in design.sides else None


def list_readable_forms(game: LoadedGame) -> dict[str, Form]:
    """Returns the forms whose files can be read.

    If the game was loaded in translation, its translation forms are included.
    """
    forms, language = {}, game.sources.language
    for name, editable in list_editables(game).items():
        # The game's own findings say why a table cannot be read.
        with suppress(GameError, BadValueError):
            forms[name] = editable.form()
            forms[name].variants = game.settings.variant
            if language.is_translation:
                forms[f"{name}@{language.code}"] = TranslationForm(forms[name], game.sources.folder, language.code)
    return forms


def describe_findings(findings: Iterable[Finding], say: Wording, forms: Mapping[str, Form]) -> list[dict[str, object]]:
    """Describes the findings for the page, errors first.

    If a form can fix one, `record`, `card` and `column` say where.
    """
    return [
        _describe_finding(finding, say, forms)
        for finding in sorted(findings, key=lambda item: item.level)[:_MOST_SHOWN]
    ]


def locate_record(part: str, form: Form, index: int, column: str) -> dict[str, object]:
    label = next((field.label for field in form.list_fields(index) if field.name == column), "")
    return {"record": [part, index], "card": form.name(index), "column": column, "label": label}


def _describe_finding(finding: Finding, say: Wording, forms: Mapping[str, Form]) -> dict[str, object]:
    for part, form in forms.items():
        if found := form.locate(finding.place):
            if not (mending := _choose_form(finding, part, forms, *found)):
                break
            return describe_problem(finding, say, is_in_form=True) | locate_record(mending, form, *found)
    return describe_problem(finding, say, is_in_form=False) | {"record": None}


def _choose_form(finding: Finding, part: str, forms: Mapping[str, Form], index: int, column: str) -> str:
    """Returns the name of the form in which to fix a finding, or "" if there is none.

    A fault in a translated text never leads to the original's form, where the user might type over the original.
    """
    name, translation = next(((name, form) for name, form in forms.items() if name.startswith(f"{part}@")), ("", None))
    code, setting = finding.message.code, finding.place.setting
    # The rules' texts are templates themselves.
    is_about_wording = code.startswith(_ABOUT_WORDING) or (part == RULES and code.startswith("template."))
    if not isinstance(translation, TranslationForm) or not is_about_wording or code == "text.no_room":
        return part
    if any(field.name == column for field in translation.list_originals(index)):
        return name
    # A finding can be about a whole entry. For a tent's name, say, the form can only point to the tent's price.
    is_whole_entry = bool(setting) and isinstance(setting[-1], int)
    # What stands in {{ … }} is filled in with translated names.
    is_printed_as_typed = any(
        field.name == column and field.kind in ("line", "text", "credit") and "{{" not in field.value
        for field in forms[part].list_fields(index)
    )
    return part if is_printed_as_typed and not is_whole_entry and code != "text.untranslated" else ""


def _list_settings(game: LoadedGame) -> Iterator[SettingField]:
    for kind in game.kinds.values():
        yield from kind.list_settings()
        if isinstance(kind, ListKind) and kind in game.loaded_kinds:
            yield from kind.list_column_settings()
    yield from list_about_settings(game.settings)
