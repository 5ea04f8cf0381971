"""Finds what a game uses of its folder, by printing it in each of its variants and languages."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, field, replace

from generator.core.problems import Findings, GameError, OptionError
from generator.drawing import framing
from generator.drawing.nodes import Bitmap, Node, find_photos_and_effects
from generator.folder.files import File
from generator.game.loading import LoadedGame, load_game
from generator.game.variants import CONDITION
from generator.host.pixels import Crop
from generator.printing import building
from generator.printing.game_faces import GameFaces
from generator.printing.options import Options, resolve_profile
from generator.tables.reading import Row


@dataclass
class UsedTable:
    # By line. Only those that are printed.
    rows: dict[int, Row] = field(default_factory=dict)
    columns: dict[str, None] = field(default_factory=dict)


@dataclass
class Usage:
    # Without the tables, which are never published as they stand.
    files: set[File] = field(default_factory=set)
    # By file name, and then by sheet.
    tables: defaultdict[str, dict[str, UsedTable]] = field(default_factory=lambda: defaultdict(dict))
    # By language: each original with its translation.
    translations: defaultdict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    # By the digest of a photo's file: each part of it that shows.
    crops: defaultdict[str, set[Crop]] = field(default_factory=lambda: defaultdict(set))
    font_families: set[str] = field(default_factory=set)
    has_unprinted_rows: bool = False

    def list_tables(self) -> list[UsedTable]:
        return [table for sheets in self.tables.values() for table in sheets.values()]


def find_usage(game: LoadedGame) -> Usage:
    usage = Usage()
    choices = [(), *((variant.id,) for variant in game.settings.variant)]
    for options in (Options(language=code, variants=ids) for code in game.languages for ids in choices):
        _add_print(usage, game, options)
    for pair in itertools.combinations((variant.id for variant in game.settings.variant), 2):
        for code in game.languages if _has_new_rows(usage, game, pair) else ():
            _add_print(usage, game, Options(language=code, variants=pair))
    _add_print(usage, game, Options(ink="saver"))
    # A box would show more of the cover photo than the publisher has ever seen printed.
    cover, _ = framing.split_link(str(game.common["cover"]))
    _add_print(usage, game, Options(box=True, booklet=True), ignored_photo=str(cover))
    for digest in game.cache.photos_in_effects:
        usage.crops[digest].add(Crop())
    return usage


def _has_new_rows(usage: Usage, game: LoadedGame, variants: tuple[str, ...]) -> bool:
    """Whether these variants together print a row that none has alone, as when its deck needs the other one."""
    try:
        rows = load_game(game.sources.folder.root, with_rules=False, variants=variants).sources.rows
    except (OptionError, GameError):  # they do not go together
        return False
    return any(
        is_printed and row.place.line not in usage.tables.get(row.place.file, {}).get(row.sheet, UsedTable()).rows
        for row, _, is_printed in rows
    )


def _add_print(usage: Usage, game: LoadedGame, options: Options, ignored_photo: str = "") -> None:
    """Notes what one print uses. What it shows of `ignored_photo` does not count."""
    loaded = building.load_for(game.sources.folder.root, options, cache=game.cache)
    (job,) = building.prepare([loaded], replace(options, only=("guide",)), is_quick=True)
    nodes = [node for document, _ in job.documents.values() for page in document.pages for node in page.nodes]
    for node, _ in find_photos_and_effects((*nodes, *_draw_all_faces(job.game, options))):
        if isinstance(node, Bitmap) and node.photo.name != ignored_photo:
            usage.crops[node.photo.file_digest].add(node.photo.crop)
    sources = job.game.sources
    own_files = (file for file in sources.folder.used_files if file.path.is_relative_to(sources.folder.root))
    usage.files |= {file for file in own_files if file.name not in sources.folder.used_tables}
    usage.translations[sources.language.code] |= sources.language.used_texts
    usage.font_families |= job.game.fonts.used_families
    # These are not printed as they stand, but decide what is.
    control_columns = {"id", "count", "credit", *([CONDITION] if sources.choice.declared else [])}
    for row, columns, is_printed in sources.rows:
        table = usage.tables[row.place.file].setdefault(row.sheet, UsedTable())
        table.columns |= {
            name: None
            for name in row.cells
            if name in control_columns
            or name in columns
            or name.removesuffix(framing.FOCUS).removesuffix(framing.ZOOM) in columns
        }
        table.rows |= {row.place.line or 0: row} if is_printed else {}
        usage.has_unprinted_rows |= not is_printed


def _draw_all_faces(game: LoadedGame, options: Options) -> list[Node]:
    """Draws every front and back, with the bleed that a shop asks for."""
    bleed = resolve_profile(Options(profile="shop")).bleed
    faces = GameFaces(game, resolve_profile(options).model_copy(update={"bleed": bleed}), Findings())
    return [
        faces.render_face(component, piece, back=is_back).drawing
        for component in game.components
        for piece in component.pieces
        for is_back in (False, True)
    ]
