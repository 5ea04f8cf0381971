"""`export`: every face as PNG or SVG, or the game for Tabletop Simulator."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from generator.core import limits
from generator.core.components import Component
from generator.core.file_names import make_safe_name
from generator.core.geometry import MM_PER_INCH, Rect
from generator.core.messages import Message
from generator.core.problems import Findings, OptionError
from generator.drawing.nodes import Face
from generator.game.loading import LoadedGame, check_game
from generator.host import native_pixels
from generator.printing import selection
from generator.printing.game_faces import GameFaces
from generator.printing.options import Options, resolve_profile
from generator.printing.output import FileSet, write_output
from generator.writers import raster
from generator.writers.tabletop import Card, Pile, Role, make_tabletop_files

Format = Literal["png", "svg", "tts"]
_LARGEST_MARKER_MM = 30


@dataclass(frozen=True)
class Export:
    game: LoadedGame
    piles: list[Pile]
    findings: Findings
    bleed: float
    # What --only has named.
    only: tuple[str, ...]

    def name_folder(self, file_format: Format) -> str:
        """With --only, pictures join those of the other cards. Tabletop sheets would replace them, and so lie apart."""
        part = [selection.name_selection(self.only)] if self.only and file_format == "tts" else []
        return "-".join([self.game.sources.folder.name, *part, file_format])

    def write(self, file_format: Format, output: Path, dpi: int, base_url: str | None) -> list[Path]:
        folder = self.name_folder(file_format)
        if file_format == "tts":
            address = (base_url or (output / folder).resolve().as_uri()).rstrip("/")
            files = make_tabletop_files(self.game.sources.folder.name, self.game.title, self.piles, address)
        else:
            files = self._draw_pictures(file_format, dpi)
        file_set = FileSet(folder, folder, is_partial=bool(self.only) and file_format != "tts")
        return write_output(output, ((f"{folder}/{name}", content) for name, content in files), file_set)

    def _draw_pictures(self, file_format: Format, dpi: int) -> Iterator[tuple[str, bytes]]:
        density = dpi / MM_PER_INCH
        for pile in self.piles:
            box = Rect(0, 0, *pile.size).grow(self.bleed)
            if file_format == "png" and box.width * box.height * density**2 > limits.PICTURE_PIXELS:
                raise OptionError(Message("option.dpi", name=pile.file_name, limit=limits.PICTURE_PIXELS // 10**6))
            for stem, face in _name_faces(pile):
                if file_format == "png":
                    content = native_pixels.png(raster.rasterise_face(face, density, self.bleed), dpi)
                else:
                    content = raster.export_svg(face.drawing.nodes, box, density)
                yield f"{pile.file_name}/{stem}.{file_format}", content


def prepare_export(game: LoadedGame, options: Options, bleed: float) -> Export:
    game = check_game(game)
    findings = game.findings
    if not findings.error_count:
        selection.refuse_unknown([game], options.only)
    faces = GameFaces(game, resolve_profile(options).model_copy(update={"bleed": bleed}), findings)
    piles = [
        _make_pile(component, _find_role(component, game), faces)
        for component in selection.select_components(game, options.only)
    ]
    return Export(game, piles, findings, bleed, options.only)


def _find_role(component: Component, game: LoadedGame) -> Role:
    """A kind's own markers are known by their size."""
    if component.layout != "cut":
        return component.layout
    is_small = max(component.size) <= _LARGEST_MARKER_MM and all(deck.id != component.id for deck in game.settings.deck)
    return "tokens" if is_small or any(token.id == component.id for token in game.settings.token) else "deck"


def _make_pile(component: Component, role: Role, faces: GameFaces) -> Pile:
    cards = [
        Card(
            piece.id,
            faces.render_face(component, piece),
            faces.render_face(component, piece, back=True) if piece.back else None,
            piece.count,
        )
        for piece in component.pieces
    ]
    return Pile(make_safe_name(component.id), component.title, component.size, cards, component.shape, role)


def _name_faces(pile: Pile) -> Iterator[tuple[str, Face]]:
    """Gives each face its file's stem. A back's ends in ".back", which no id can, so that names never collide."""
    shared_back = len({card.back for card in pile.cards}) == 1
    stems = [make_safe_name(card.name) for card in pile.cards]
    distinct = len({stem.casefold() for stem in stems}) == len(stems)
    for number, (stem, card) in enumerate(zip(stems, pile.cards, strict=True), 1):
        stem = stem if distinct else f"{number}-{stem}"
        yield stem, card.front
        if card.back and (number == 1 or not shared_back):
            yield f"{'all' if shared_back else stem}.back", card.back
