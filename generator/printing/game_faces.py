"""A game's faces, each rendered and preflighted once, with every fault traced to the value that causes it."""

import fnmatch
import re
from collections.abc import Iterator
from functools import cache, partial

from generator.core import builtin
from generator.core.components import Component, Design, Origin, Piece
from generator.core.geometry import Size
from generator.core.messages import Message, Text
from generator.core.outlines import Shape
from generator.core.problems import Finding, Findings, Level, Place
from generator.drawing.framing import split_link
from generator.drawing.nodes import Face, Fault
from generator.faces import bleed, cropping, preflight, turning
from generator.folder.game_folder import GAME_FILE
from generator.folder.profiles import Profile
from generator.game.loading import LoadedGame
from generator.host.parallel import map_in_threads

_SHORT_TEXT = 3


class GameFaces:
    def __init__(self, game: LoadedGame, profile: Profile, findings: Findings) -> None:
        self._profile, self._findings, self._origins = profile, findings, game.sources.origins
        self._renderer = game.make_renderer(saves_ink=profile.ink == "saver")
        self._drawn: dict[Design, Face] = {}
        self._as_back: dict[Face, Face] = {}
        self._cropped: dict[Face, Face] = {}
        self._with_bleed: dict[Face, bleed.FaceWithBleed] = {}
        self._inspected: set[Face] = set()
        logos = tuple(str(game.common[key]) for key in ("logo", "publisher_logo"))
        self._miniatures = preflight.Miniatures(logos, split_link(str(game.common["cover"]))[0])

    def render_face(self, component: Component, piece: Piece, *, back: bool = False) -> Face:
        face = self.render(component, piece, back=back)
        if back and piece.back:
            if face not in self._as_back:
                self._as_back[face] = turning.turn_back(face, piece.back)
            face = self._as_back[face]
        face = self._crop(face, component.shape)
        if not self._needs_bleed(component) or face.drawing.faults:
            return face
        if face not in self._with_bleed:
            self._with_bleed[face] = bleed.add_missing_bleed(face, component.shape, self._profile.bleed)
        extended, sides = self._with_bleed[face]
        if extended is not face:
            values = {
                "template": (piece.back if back and piece.back else piece.front).template,
                "bleed": self._profile.bleed,
            }
            names = [Message(f"side.{side}") for side in sides]
            message = (
                Message("bleed.mirrored", sides=names, **values) if sides else Message("bleed.stretched", **values)
            )
            self._findings.warning(component.place, message)
        return extended

    def add_bleed_to_photos(self, component: Component) -> None:
        """Makes the missing bleed of all fronts with photos in advance, on all cores, since decoding them is slow."""
        pieces = component.pieces if self._needs_bleed(component) else ()
        fronts = (self._crop(self.render(component, piece), component.shape) for piece in pieces)
        faces = [face for face in dict.fromkeys(fronts) if face.drawing.has_pixels and not face.drawing.faults]
        complete = partial(bleed.add_missing_bleed, shape=component.shape, bleed=self._profile.bleed)
        self._with_bleed |= zip(faces, map_in_threads(complete, faces), strict=True)

    def render(self, component: Component, piece: Piece, *, back: bool = False) -> Face:
        """Renders and preflights a face. Unlike `render_face`, it leaves the photos whole and adds no bleed."""
        design = piece.back if back and piece.back else piece.front
        if design not in self._drawn:
            face = self._drawn[design] = self._renderer.render_face(design, component.size)
            for level, fault in self._find_faults(face, component, piece, design):
                subject = piece.subject(component.layout)
                subject = Message("piece.back", piece=subject) if back else subject
                self._report(level, fault.message, self._find_origin(fault.value, piece, subject))
            if any(map(_read_sample_patterns().match, (*piece.cells.values(), *(own.value for own in piece.origins)))):
                for origin in _list_texts(piece, piece.subject(component.layout)):
                    if _read_sample_patterns().match(origin.value):
                        self._report(self._profile.preflight.level, Message("text.sample", text=origin.value), origin)
        return self._drawn[design]

    def render_unchecked(self, template: str, size: Size, **values: object) -> Face:
        """Renders what is printed around the pieces, such as labels and glue strips, without preflight."""
        piece = Piece(template, Place(GAME_FILE), Design(template, values))
        face = self._renderer.render_face(piece.front, size)
        self._findings.extend(face.drawing.findings)
        for fault in face.drawing.faults:
            self._report("error", fault.message, self._find_origin(fault.value, piece, template))
        return self._crop(face, "rectangle")

    def _crop(self, face: Face, shape: Shape) -> Face:
        if face not in self._cropped:
            self._cropped[face] = cropping.crop_face(face, shape, self._profile.widest_bleed)
        return self._cropped[face]

    def _find_faults(
        self, face: Face, component: Component, piece: Piece, design: Design
    ) -> Iterator[tuple[Level, Fault]]:
        self._findings.extend(face.drawing.findings)
        yield from (("error", fault) for fault in face.drawing.faults)
        # A text that does not fit its box would also be reported for where it ends up.
        if face.drawing.faults or face in self._inspected:
            return
        self._inspected.add(face)
        rules = self._profile.preflight
        if component.layout == "pages":
            # They show tiles and the cover in miniature: a detail that fades there is no misprint.
            rules = rules.model_copy(update={"min_line_pt": 0})
        miniatures = self._miniatures if component.die.cuts else None
        yield from preflight.find_text_faults(face, component.shape, component.die, rules, miniatures)
        yield from ((rules.level, fault) for fault in preflight.find_art_faults(face, rules, miniatures))
        if layout := self._renderer.templates.find_layout_file(design.template):
            from generator.faces.legibility import find_hidden_text

            yield from (("warning", fault) for _, fault in find_hidden_text(face.drawing.nodes))
        if face.drawing.has_pixels:
            # A layout's only effect is a picture's opacity, which its user has asked for and cannot have otherwise.
            self._findings.extend(part for part in preflight.report_flattened_parts(face) if part.place.file != layout)
            crops = preflight.find_heavy_crops(face)
            yield from (("warning", fault) for fault in crops if fault.value in piece.cells.values())

    def _needs_bleed(self, component: Component) -> bool:
        # At home cards share their cuts, so few edges have any bleed.
        return self._profile.kind == "shop" and component.layout != "pages" and not component.die.cuts

    def _report(self, level: Level, message: Message, origin: Origin) -> None:
        self._findings.extend([Finding(level, origin.place, message, origin.subject)])

    def _find_origin(self, value: str, piece: Piece, subject: Text) -> Origin:
        """Finds where `value` was written: in a cell of the piece, or else in a setting. Otherwise gives the piece."""
        cells = _list_texts(piece, subject)
        letters = _keep_letters(value)
        # A digit or two stand in many settings by chance.
        shared = self._origins if len(letters) > _SHORT_TEXT or not letters.isascii() else ()
        for origins in (cells, shared) if letters else ():
            matches = [origin for origin in origins if _is_source(_keep_letters(origin.value), letters)]
            if matches:
                return min(matches, key=lambda origin: abs(len(origin.value) - len(value)))
        return Origin(value, piece.place, (subject,))


def _list_texts(piece: Piece, subject: Text) -> list[Origin]:
    cells = (Origin(cell, piece.place.in_column(name), (subject,)) for name, cell in piece.cells.items())
    return [*cells, *(origin._replace(subject=origin.subject or (subject,)) for origin in piece.origins)]


@cache
def _read_sample_patterns() -> re.Pattern[str]:
    """What a new game, card or section says until someone writes their own. The file has one shell pattern a line."""
    patterns = (builtin.DATA / "sample-texts.txt").read_text(encoding="utf-8").splitlines()
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def _is_source(written: str, shown: str) -> bool:
    return shown in written or (written in shown and 2 * len(written) >= len(shown))


def _keep_letters(text: str) -> str:
    """Removes the signs that markup and line breaking change, so that typed and printed text can be compared."""
    return re.sub(r"[\s*_\\\u00ad•–-]", "", text)
