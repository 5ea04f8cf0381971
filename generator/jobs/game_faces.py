"""A game's faces, each rendered and preflighted once, with every fault traced to the value that causes it."""

import fnmatch
import re
from collections.abc import Iterator
from functools import cache

from generator import builtin
from generator.components import Component, Design, Origin, Piece
from generator.faces import bleed, preflight
from generator.faces.nodes import Face, Fault
from generator.games.game import LoadedGame
from generator.geometry import Size
from generator.messages import Message, Text
from generator.problems import Finding, Findings, Level, Place
from generator.project.folder import GAME_FILE
from generator.project.profiles import Profile

_SHORT_TEXT = 3


class GameFaces:
    def __init__(self, game: LoadedGame, profile: Profile, findings: Findings) -> None:
        self._profile, self._findings, self._origins = profile, findings, game.sources.origins
        self._renderer = game.renderer(saves_ink=profile.ink == "saver")
        self._drawn: dict[Design, Face] = {}
        self._bled: dict[Face, Face] = {}
        self._inspected: set[Face] = set()

    def face(self, component: Component, piece: Piece, *, back: bool = False) -> Face:
        face = self.drawn(component, piece, back=back)
        return self._bled.get(face, face)

    def drawn(self, component: Component, piece: Piece, *, back: bool = False) -> Face:
        """As its template drew it, without any bleed that is made for a shop."""
        design = piece.back if back and piece.back else piece.front
        if design not in self._drawn:
            face = self._drawn[design] = self._renderer.face(design, component.size)
            subject = Message(f"piece.of.{component.layout}", label=piece.label)
            for level, fault in self._faults(face, component, piece):
                origin = self._origin(fault.value, piece, Message("piece.back", piece=subject) if back else subject)
                self._findings.extend([Finding(level, origin.place, fault.message, origin.subject)])
            self._add_bleed(face, design, component)
            has_samples = any(
                map(_sample_texts().match, (*piece.cells.values(), *(own.value for own in piece.origins)))
            )
            for origin in _texts(piece, subject) if has_samples else ():
                if _sample_texts().match(origin.value):
                    message = Message("text.sample", text=origin.value)
                    self._findings.extend(
                        [Finding(self._profile.preflight.level, origin.place, message, origin.subject)]
                    )
        return self._drawn[design]

    def unchecked(self, template: str, size: Size, **values: object) -> Face:
        """What is printed around the pieces, without preflight: labels, glue strips, diagrams."""
        piece = Piece(template, Place(GAME_FILE), Design(template, values))
        face = self._renderer.face(piece.front, size)
        self._findings.extend(face.drawing.findings)
        for fault in face.drawing.faults:
            origin = self._origin(fault.value, piece, template)
            self._findings.error(origin.place, fault.message, *origin.subject)
        return face

    def _faults(self, face: Face, component: Component, piece: Piece) -> Iterator[tuple[Level, Fault]]:
        self._findings.extend(face.drawing.findings)
        yield from (("error", fault) for fault in face.drawing.faults)
        # A text that does not fit its box would also be reported for where it ends up.
        if face.drawing.faults or face in self._inspected:
            return
        self._inspected.add(face)
        self._findings.extend(preflight.flattened_parts(face))
        rules = self._profile.preflight
        if component.layout == "pages" or component.die.cuts:
            # They show tiles and the cover in miniature: a detail that fades there is no misprint.
            rules = rules.model_copy(update={"min_line_pt": 0})
        texts = preflight.lettering(face, component.shape, component.die)
        yield from (("error", fault) for fault in preflight.text_off_the_face(texts))
        # The size of a logo on a box is not the user's to change.
        level: Level = "warning" if component.die.cuts else rules.level
        yield from ((level, fault) for fault in preflight.faults(face, texts, rules))
        yield from (("warning", fault) for fault in preflight.heavy_crops(face) if fault.value in piece.cells.values())

    def _add_bleed(self, face: Face, design: Design, component: Component) -> None:
        # At home cards share their cuts, so few edges have any bleed.
        if self._profile.kind != "shop" or component.layout == "pages" or component.die.cuts:
            return
        if face.drawing.faults or face in self._bled:
            return
        template, width = design.template, self._profile.bleed
        self._bled[face] = face
        if component.shape != "rectangle":
            if bleed.is_bare_around(face, component.shape, width):
                self._bled[face] = bleed.stretched(face, component.shape)
                self._findings.warning(component.place, Message("bleed.stretched", template=template, bleed=width))
        elif sides := bleed.bare_sides(face, width):
            self._bled[face] = bleed.mirrored(face, sides)
            names = [Message(f"side.{side}") for side in sides]
            self._findings.warning(
                component.place, Message("bleed.mirrored", template=template, sides=names, bleed=width)
            )

    def _origin(self, value: str, piece: Piece, subject: Text) -> Origin:
        """The piece's own cell that holds `value`, or else the setting that does, or else the piece."""
        cells = _texts(piece, subject)
        letters = _letters(value)
        # A digit or two stand in many settings by chance.
        shared = self._origins if len(letters) > _SHORT_TEXT or not letters.isascii() else ()
        for origins in (cells, shared) if letters else ():
            matches = [origin for origin in origins if _is_source(_letters(origin.value), letters)]
            if matches:
                return min(matches, key=lambda origin: abs(len(origin.value) - len(value)))
        return Origin(value, piece.place, (subject,))


def _texts(piece: Piece, subject: Text) -> list[Origin]:
    cells = (Origin(cell, piece.place.in_column(name), (subject,)) for name, cell in piece.cells.items())
    return [*cells, *(origin._replace(subject=origin.subject or (subject,)) for origin in piece.origins)]


@cache
def _sample_texts() -> re.Pattern[str]:
    """What a new game, card or section says until someone writes their own. The file has one shell pattern a line."""
    patterns = (builtin.DATA / "sample-texts.txt").read_text(encoding="utf-8").splitlines()
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def _is_source(written: str, shown: str) -> bool:
    return shown in written or (written in shown and 2 * len(written) >= len(shown))


def _letters(text: str) -> str:
    """Without what markup and line breaking change."""
    return re.sub(r"[\s*_\\\u00ad-]", "", text)
