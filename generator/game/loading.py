"""Loads a game folder into components, whatever kind of game it is."""

import functools
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from generator.core import limits
from generator.core.components import Component, Design
from generator.core.messages import Message
from generator.core.problems import Findings, GameError, Place
from generator.core.steps import Steps, run_to_end
from generator.drawing.framing import frame_link
from generator.faces.renderer import RenderCache, Renderer
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.folder.settings import FORMAT, LANGUAGE_CODE, CardListSettings, CommonSettings, Deck, Key
from generator.folder.sizes import parse_size
from generator.folder.toml_files import TomlFile
from generator.game import lists, registry
from generator.game.blurb import make_blurb
from generator.game.decks.cards import DeckReader
from generator.game.decks.contents import read_declared_contents
from generator.game.decks.kind_sides import apply_layouts
from generator.game.decks.sides import make_survey
from generator.game.fonts import load_fonts
from generator.game.imprint import note_picture_credits, write_credits, write_imprint
from generator.game.kind import Contents, GameKind, Sources
from generator.game.rules.sheet import RULES, make_rules_component
from generator.game.schema import get_kind_settings, read_settings
from generator.game.variant_checks import apply_variants, check_omitted, drop_omitted, warn_of_lacking
from generator.game.variants import Choice
from generator.host.storage import write_all
from generator.templating.language import Language
from generator.templating.templates import Templates
from generator.text.families import Fonts
from generator.text.markup import escape_markup
from generator.text.typeset import Typesetter

GUIDE = "guide"


@dataclass(frozen=True, eq=False)
class LoadedGame:
    # With this, it can be loaded again.
    source: Path | lists.ListSource
    sources: Sources
    settings: CommonSettings
    title: str
    components: tuple[Component, ...]
    figures: Callable[[], dict[str, Design]]
    fonts: Fonts
    # What every template sees as `press`.
    common: dict[str, object]
    cache: RenderCache
    # Those that could not be loaded too.
    kinds: dict[str, GameKind]
    loaded_kinds: tuple[GameKind, ...]
    # Apart from the rest, because the rule sheet is made again when a check changes what it says.
    rule_findings: Findings
    is_booklet: bool = False
    is_boxed: bool = False
    # The rules' variables.
    facts: dict[str, object] = field(default_factory=dict)

    @property
    def findings(self) -> Findings:
        return Findings([*self.sources.findings, *self.rule_findings, *self.sources.folder.notes])

    @property
    def say(self) -> Callable[..., str]:
        return self.sources.language.say

    @property
    def decks(self) -> dict[Key, Deck]:
        """The decks and tokens, and the cards of a kind that are designed as a deck's are."""
        lists = self.settings.lists.items()
        cards = {key: table.describe_as_deck() for key, table in lists if isinstance(table, CardListSettings)}
        return cards | self.settings.decks

    @property
    def languages(self) -> list[str]:
        """Its own, and those that it has translations for."""
        folders = (path.name for path in sorted(self.sources.folder.root.glob("translations/*/")))
        return list(dict.fromkeys([self.settings.language, *filter(LANGUAGE_CODE.fullmatch, folders)]))

    def make_renderer(self, *, saves_ink: bool = False) -> Renderer:
        if saves_ink not in self._renderers:
            folder, templates, language = self.sources.folder, self.sources.templates, self.sources.language.code
            self._renderers[saves_ink] = Renderer(
                folder, templates, self.fonts, language, self.common, self.figures, self.cache, saves_ink
            )
        return self._renderers[saves_ink]

    @functools.cached_property
    def _renderers(self) -> dict[bool, Renderer]:
        return {}


Edit = Callable[[dict[str, Any], GameFolder], None]
# A built-in game's name, the path of a game folder, or a list.
GameSource = str | Path | lists.ListSource


def open_game(
    game: GameSource,
    language: str | None = None,
    edit: Edit | None = None,
    variants: Sequence[str] = (),
    players: int | None = None,
) -> tuple[CommonSettings, Sources]:
    """Reads game.toml and nothing else. `edit` may change its data first, as an edition does."""
    if isinstance(game, lists.ListSource):
        folder, file = lists.open_list(game, language)
    else:
        folder = GameFolder.open(game)
        file = TomlFile.read(folder.file(GAME_FILE))
    if edit:
        edit(file.data, folder)
    findings = Findings()
    # A newer format's other settings would only be reported as unknown.
    if isinstance(version := file.data.get("format"), int) and version != FORMAT:
        findings.error(file.place("format"), Message("game.newer_format", format=FORMAT, version=version))
        raise GameError(findings)
    settings = read_settings(file)
    folder.language = settings.language
    choice = Choice.of(settings.variant, variants, players)
    settings = apply_variants(file, settings, choice, findings)
    words = Language(language or settings.language, settings.language, folder, findings)
    return settings, Sources(folder, file, words, Templates(folder, words), findings, choice)


def load_game(
    game: GameSource,
    language: str | None = None,
    edit: Edit | None = None,
    *,
    cache: RenderCache | None = None,
    with_rules: bool = True,
    variants: Sequence[str] = (),
    players: int | None = None,
) -> LoadedGame:
    """Raises only if game.toml cannot be read. All else is recorded in `findings`, and left out if need be."""
    settings, sources = open_game(game, language, edit, variants, players)
    fonts = load_fonts(settings.look, sources)
    kinds = {name: registry.load_kind(name)(table, sources) for name, table in get_kind_settings(settings).items()}
    loaded = []
    for name, kind in kinds.items():
        with sources.findings.at(sources.settings_file.place(name)):
            kind.load()
            loaded.append(kind)
    if players and not any(kind.get_most_players() for kind in kinds.values()):
        sources.findings.warning(Place(GAME_FILE), Message("variant.any_players"))
    title = sources.text(settings.title, "title")
    sources.common.update(common := _collect_common_values(settings, title, sources))
    if isinstance(game, lists.ListSource):
        settings = _choose_size(settings, sources, common)
    source = game if isinstance(game, lists.ListSource) else sources.folder.root
    bare = LoadedGame(
        source,
        sources,
        settings,
        title,
        (),
        dict,
        fonts,
        common,
        cache or RenderCache(),
        kinds,
        tuple(loaded),
        Findings(),
    )
    return _add_contents(bare, with_rules=with_rules)


def _choose_size(settings: CommonSettings, sources: Sources, common: dict[str, object]) -> CommonSettings:
    """A list that is printed as it is gets the size of card that suits it."""
    ((key, deck),) = settings.decks.items()
    # What is wrong with the list is reported when its cards are made.
    with suppress(GameError):
        size = lists.choose_size(
            make_survey(DeckReader(deck, key, replace(sources, findings=Findings()), common).setting)
        )
        return settings.model_copy(update={"deck": (deck.model_copy(update={"size": parse_size(size)}),)})
    return settings


def check_in_steps(game: LoadedGame) -> Steps[LoadedGame]:
    """Runs the checks that take long, such as the search for a sample solution. Each runs only once."""
    has_changed = False
    for kind in game.loaded_kinds:
        has_changed |= yield from kind.check()
    return _add_contents(game, with_rules=True) if has_changed else game


def check_game(game: LoadedGame) -> LoadedGame:
    return run_to_end(check_in_steps(game))


def make_booklet(game: LoadedGame) -> LoadedGame:
    return _add_contents(replace(game, is_booklet=True, common=game.common | {"booklet": True}), with_rules=True)


def keep_results(game: LoadedGame) -> None:
    folder = game.sources.folder
    files = {name: content for kind in game.loaded_kinds for name, content in kind.list_files_to_keep().items()}
    if not folder.is_builtin:
        # In a folder that cannot be written, the checks simply run again next time.
        with suppress(GameError):
            write_all((folder.locate_for_writing(name).path, content) for name, content in files.items())


def _add_contents(game: LoadedGame, *, with_rules: bool) -> LoadedGame:
    settings, sources, file = game.settings, game.sources, game.sources.settings_file
    contents, whole = Contents(), set()
    for name, kind in game.kinds.items():
        with sources.findings.at(file.place(name)):
            if kind in game.loaded_kinds:
                made = kind.make_contents()
                contents.add(replace(made, components=apply_layouts(kind, made.components, sources, game.common)))
                whole.add(name)
    contents.add(read_declared_contents(settings, sources, game.common))
    note_picture_credits(sources, (game.common[name] for name in ("logo", "cover", "publisher_logo")))
    chosen = {variant.id: variant in sources.choice.chosen for variant in settings.variant}
    contents.facts |= {
        "title": game.title,
        "group": game.common["group"],
        "about": dict(settings.about),
        "variant": chosen,
    }
    own = Findings()
    # Without a kind's facts, every mention of them would be one more error.
    imprint = "\n\n".join(filter(None, [write_imprint(settings, sources), write_credits(sources)]))
    if (settings.rules or imprint) and with_rules and whole == game.kinds.keys():
        with own.at(file.place("rules")):
            typesetter = Typesetter(game.fonts, sources.language.code)
            inside = [part for part in drop_omitted(contents.components, sources) if part.count]
            covers = make_blurb(settings, sources, game.fonts, game.loaded_kinds, inside) if game.is_booklet else None
            rules = make_rules_component(
                settings.rules, contents.facts, imprint, replace(sources, findings=own), typesetter, covers
            )
            is_taken = not settings.rules and any(part.id.casefold() == RULES for part in contents.components)
            contents.components.insert(0, replace(rules, id="rules-imprint") if is_taken else rules)
    declared = [deck.id for deck in settings.decks.values()] + [board.id for board in settings.board]
    if whole == game.kinds.keys():
        check_omitted([RULES, *declared, *(component.id for component in contents.components)], sources)
    printed = [component for component in drop_omitted(contents.components, sources) if component.count]
    warn_of_lacking(printed, sources, own)
    if not printed and not sources.findings.error_count and not own.error_count:
        own.error(Place(GAME_FILE), Message("game.empty"))
    components = _check_ids_and_limits(printed, len(declared), sources.findings)
    figures = functools.cache(contents.make_figures)
    return replace(game, components=components, figures=figures, rule_findings=own, facts=contents.facts)


def _collect_common_values(settings: CommonSettings, title: str, sources: Sources) -> dict[str, object]:
    look = settings.look
    keys = {"logo": ("look", "logo"), "cover": ("look", "cover"), "publisher_logo": ("imprint", "logo")}
    pictures = dict.fromkeys(keys, "")
    for name, (table, key) in keys.items():
        with sources.findings.at(sources.settings_file.place(table, key)):
            written = getattr(getattr(settings, table), key)
            pictures[name] = sources.note_origin(written and sources.folder.picture(written).name, table, key)
    with sources.findings.at(sources.settings_file.place("look", "cover_focus")):
        pictures["cover"] = frame_link(pictures["cover"], look.cover_focus, look.cover_zoom)
    subtitle = sources.text(settings.subtitle, "subtitle")
    return {
        "title": title,
        "subtitle": subtitle,
        # A name is never markup.
        "group": escape_markup(sources.note_origin(look.group, "look", "group")),
        "colour": look.colour,
        "accent": look.accent,
        "booklet": False,
        **pictures,
    }


def _check_ids_and_limits(components: list[Component], declared: int, findings: Findings) -> tuple[Component, ...]:
    taken = {GUIDE}
    for component in components:
        # Ids become file names, and Windows does not tell their cases apart.
        if component.id.casefold() in taken:
            findings.error(component.place, Message("game.id_taken", id=component.id))
        taken.add(component.id.casefold())
    count = sum(component.count for component in components)
    if count > limits.CARDS or declared > limits.COMPONENTS:
        findings.error(
            Place(GAME_FILE),
            Message(
                "game.too_large",
                pieces=count,
                components=declared,
                most_pieces=limits.CARDS,
                most_components=limits.COMPONENTS,
            ),
        )
        return ()
    return tuple(components)
