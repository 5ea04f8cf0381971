"""Makes faces from designs. What a template draws alike on every card is filled and read once, as is each picture."""

import base64
import binascii
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast
from urllib.parse import unquote, unquote_to_bytes

from generator.core.components import Design
from generator.core.geometry import MAX_BLEED, Rect, Size
from generator.core.messages import Message
from generator.core.problems import BadValueError, Finding, GameError, Place, suggest_name
from generator.drawing.framing import split_link
from generator.drawing.nodes import Bitmap, Drawing, Face, Fault, Node, find_photos_and_effects
from generator.drawing.photos import Photo
from generator.faces import preflight, saver
from generator.faces.logos import LogoNeeds, find_logo_needs
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.folder.values import make_slug
from generator.host.parallel import map_in_threads
from generator.host.pixels import PHOTO_SUFFIXES
from generator.svg import serialise
from generator.svg import values as svg_values
from generator.svg.cell_nodes import bundle_shared_art
from generator.svg.pictures import FIGURE, Picture
from generator.svg.reader import Reader
from generator.svg.source import Source
from generator.templating import placeholders
from generator.templating.placeholders import Placeholder
from generator.templating.templates import COMMON, Templates, clean_for_xml
from generator.text.families import Fonts
from generator.text.typeset import Typesetter

_ASPECT_TOLERANCE = 0.01
# The width of a photo inside a mask or pattern, whose printed size is not known.
_EMBEDDED_PIXELS = 3000
_MOST_CACHED, _MOST_CACHED_BOXES = 1000, 20_000
_Key = tuple[object, ...]


@dataclass(frozen=True, eq=False)
class _Reading:
    """A template that was filled with placeholders and read. `names` are the placeholders that it shows."""

    source: Source
    drawing: Drawing
    names: tuple[str, ...]


@dataclass(frozen=True)
class RenderCache:
    """The templates, faces and pictures that have been read.

    Several loads of a game can share it while no picture file or font changes. It holds dicts and not `functools`
    caches for two reasons. Each entry is made by whichever renderer needs it first. And nothing may be evicted during a
    print, because the PDF stores a drawing once only if it stays the same object. So the owner calls `trim` between
    prints.
    """

    readings: dict[_Key, _Reading] = field(default_factory=dict)
    faces: dict[_Key, Face] = field(default_factory=dict)
    # The designer's checks draw each box of each card alone. These must not crowd out the whole faces.
    box_faces: dict[_Key, Face] = field(default_factory=dict)
    pictures: dict[_Key, Picture] = field(default_factory=dict)
    # The digests of the photos inside a pattern, mask or filter, where it is not known which part shows.
    photos_in_effects: set[str] = field(default_factory=set)

    def trim(self) -> None:
        """Empty each dict that has grown too large. Call this only between prints."""
        for kept in (self.readings, self.faces, self.pictures):
            if len(kept) > _MOST_CACHED:
                kept.clear()
        if len(self.box_faces) > _MOST_CACHED_BOXES:
            self.box_faces.clear()


@dataclass(eq=False)
class Renderer:
    """Renders the designs of one game.

    `common` is what templates see as `press`. `figures` returns the designs that an <image> can show as "figure:name".
    """

    folder: GameFolder
    templates: Templates
    fonts: Fonts
    language: str
    common: Mapping[str, object]
    figures: Callable[[], Mapping[str, Design]]
    cache: RenderCache
    saves_ink: bool = False

    def __post_init__(self) -> None:
        self.typesetter = Typesetter(self.fonts, self.language, light_headings=self.saves_ink)
        self.known_shapes: dict[_Key, tuple[Node, ...]] = {}
        # This is a dict, because its keys are derived from a design's values, which cannot be hashed themselves.
        self._readings: dict[_Key, _Reading] = {}
        self._opening: set[File | str] = set()
        self._figures_id = object()

    def render_face(self, design: Design, size: Size) -> Face:
        """Render a design.

        Faults are recorded in the face's drawing and not raised. A design that cannot be drawn at all gives a blank
        face.
        """
        kept = Rect(0, 0, *size).grow(MAX_BLEED)
        try:
            reading = self._get_reading(design, size, kept)
            cells = {name: clean_for_xml(str(design.values[name])) for name in reading.names}
            key = self._make_cache_key("".join(cells.values()), reading, *cells.values())
            if key not in self.cache.faces:
                drawing = reading.drawing
                if cells:
                    drawing = Reader(reading.source, self, kept).fill_cells(drawing, lambda name: cells.get(name, ""))
                self.cache.faces[key] = Face(saver.convert_to_line_art(drawing) if self.saves_ink else drawing, size)
            return self.cache.faces[key]
        except BadValueError as error:
            return Face(Drawing((), kept, faults=(Fault(error.message, error.value),)), size)
        except GameError as error:
            return Face(Drawing((), kept, findings=tuple(error.findings)), size)

    @cached_property
    def logos(self) -> list[dict[str, object]]:
        """The group's and the publisher's logos, each with its aspect ratio and the background that it needs."""
        found = []
        for link in dict.fromkeys(str(self.common[key]) for key in ("logo", "publisher_logo") if self.common.get(key)):
            needs = LogoNeeds()
            # A fault in the logo is reported later, where the logo is drawn.
            with suppress(BadValueError, GameError):
                needs = find_logo_needs(self.picture(link))
            found.append({"link": link, **needs._asdict()})
        return found

    def measure_natural_box(self, design: Design) -> Rect:
        """Return the viewBox of a design that chooses its own size."""
        return Source(*self._fill_template(design)).box

    def picture(self, link: str, linked_from: str = "") -> Picture:
        if link.startswith((FIGURE, "data:")):
            return self._get_picture(link)
        beside, link = posixpath.dirname(linked_from), split_link(link)[0]
        try:
            return self._get_picture(self.folder.picture(link, beside))
        except BadValueError:
            # Drawing programs write "my%20photo.jpg".
            if unquote(link) == link:
                raise
            return self._get_picture(self.folder.picture(unquote(link), beside))

    def load_photos(self, links: Iterable[str]) -> None:
        """Load photos in advance, in several threads. A fault in one is reported later, when it is used."""

        def load(file: File) -> None:
            with suppress(BadValueError, GameError):
                self._get_picture(file)

        names = (split_link(link)[0] for link in links)
        photos = (name for name in names if name[-6:].lower().endswith(PHOTO_SUFFIXES))
        files: dict[File, None] = {}
        for name in dict.fromkeys(photos):
            with suppress(BadValueError):
                files[self.folder.picture(name)] = None
        list(map_in_threads(load, list(files)))

    def read_picture_file(self, data: bytes, name: str) -> Picture:
        if not name.lower().endswith(".svg"):
            return Photo(lambda: data, name)
        drawing = self._read_drawing(data, Place(name))
        return (
            replace(drawing, faults=(*drawing.faults, *preflight.find_cut_off_letters(drawing, name)))
            if b"<text" in data
            else drawing
        )

    def icon(self, name: str) -> Picture:
        return self._get_picture(self.find_icon_file(name))

    def find_icon_file(self, name: str) -> File:
        try:
            return self.folder.icon(name if name.islower() and name.isascii() else make_slug(name))
        except BadValueError as error:
            raise BadValueError(Message("text.unknown_icon", fault=error.message, name=name), f"{{{name}}}") from error

    def make_data_url(self, picture: Picture) -> str:
        bitmaps = [] if isinstance(picture, Photo) else [node for node, _ in find_photos_and_effects((picture,))]
        photos = (
            [picture] if isinstance(picture, Photo) else [node.photo for node in bitmaps if isinstance(node, Bitmap)]
        )
        self.cache.photos_in_effects.update(photo.file_digest for photo in photos)
        if isinstance(picture, Photo):
            return serialise.encode_data_url(*picture.encode(_EMBEDDED_PIXELS))
        document = serialise.write_svg((picture,), picture.box, _EMBEDDED_PIXELS / picture.box.width)
        return serialise.encode_data_url("image/svg+xml", document.encode())

    def _get_reading(self, design: Design, size: Size, kept: Rect) -> _Reading:
        """Read the template with placeholders, and try again with each real value that it turns out to need."""
        while True:
            values = self.templates.insert_placeholders(design.template, design.values)
            fixed = {name: value for name, value in values.items() if not isinstance(value, Placeholder)}
            key = (design.template, size, design.bleed, design.shape, *values, repr((fixed, design.press, design.seed)))
            try:
                if key not in self._readings:
                    self._readings[key] = self._read_template(
                        replace(design, values=values), Rect(0, 0, *size).grow(design.bleed), kept
                    )
                return self._readings[key]
            except placeholders.ValueNeeded as need:
                if self.templates.add_computed_variables(design.template, need.names or design.values):
                    continue
                raise BadValueError(Message("text.control_character", number=ord(placeholders.MARK))) from None
            except (BadValueError, GameError):
                # Try again without placeholders, so that the error quotes the real values.
                if not self.templates.add_computed_variables(design.template, values.keys() - fixed.keys()):
                    raise

    def _read_template(self, design: Design, frame: Rect, kept: Rect) -> _Reading:
        svg, origin = self._fill_template(design, size := frame.size)
        text = svg.decode()
        if (key := self._make_cache_key(text, svg, origin, frame)) not in self.cache.readings:
            source = Source(svg, origin)
            drawing = Reader(source, self, kept).make_drawing(svg_values.fit_box(source.box, frame))
            if abs(source.box.width / source.box.height / (size.width / size.height) - 1) > _ASPECT_TOLERANCE:
                message = Message("template.other_shape", size=size, width=f"{size.width:g}", height=f"{size.height:g}")
                drawing = replace(drawing, findings=(*drawing.findings, Finding("warning", origin, message)))
            names = tuple(name for name in dict.fromkeys(placeholders.find_marked_names(text)) if name in design.values)
            # A design with values other than texts seldom shares its reading, so bundling would only add a PDF form.
            if names and all(isinstance(value, Placeholder | str) for value in design.values.values()):
                drawing = bundle_shared_art(drawing)
            self.cache.readings[key] = _Reading(source, drawing, names)
        return self.cache.readings[key]

    def _fill_template(self, design: Design, size: Size | None = None) -> tuple[bytes, Place]:
        common = {
            **self.common,
            **design.press,
            "logos": self.logos,
            "saver": self.saves_ink,
            "shape": design.shape,
            **(size._asdict() if size else {}),
        }
        return self.templates.fill(design.template, {**design.values, COMMON: common}, design.seed)

    def _make_cache_key(self, text: str, *parts: object) -> _Key:
        # A figure's name can mean another design in the next load, so a text that names one is cached per load.
        figures = self._figures_id if FIGURE in text else None
        return *parts, self.saves_ink, self.language, figures, *self.folder.own_icons.items()

    def _get_picture(self, link: File | str) -> Picture:
        figure = None
        if isinstance(link, str) and link.startswith(FIGURE):
            name, designs = link.removeprefix(FIGURE), self.figures()
            if name not in designs:
                raise BadValueError(Message("missing.figure", name=name, hint=suggest_name(name, designs)))
            figure = self._fill_template(designs[name], designs[name].size)
        key = self._make_cache_key(figure[0].decode(), figure[0]) if figure else self._make_cache_key("", link)
        if key not in self.cache.pictures:
            if link in self._opening:
                raise BadValueError(Message("picture.shows_itself"))
            self._opening.add(link)
            try:
                self.cache.pictures[key] = self._read_drawing(*figure) if figure else self._load_picture(link)
            finally:
                self._opening.remove(link)
        return self.cache.pictures[key]

    def _load_picture(self, link: File | str) -> Picture:
        if isinstance(link, str):
            data, name = _decode_data_address(link), f"{link.partition(';')[0].partition(',')[0][:30]}…"
            return (
                self._read_drawing(data, Place(name))
                if link.startswith("data:image/svg")
                else Photo(lambda: data, name)
            )
        if not link.name.lower().endswith(".svg"):
            return Photo(link.read_bytes, link.name)
        drawing = cast(Drawing, self.read_picture_file(link.read_bytes(), link.name))
        return replace(drawing, name=link.name, is_icon=self.folder.is_icon(link))

    def _read_drawing(self, svg: bytes, place: Place) -> Drawing:
        source = Source(svg, place)
        return Reader(source, self, source.box).make_drawing()


def _decode_data_address(address: str) -> bytes:
    header, _, payload = address.partition(",")
    try:
        return base64.b64decode(re.sub(r"\s", "", payload)) if header.endswith(";base64") else unquote_to_bytes(payload)
    except (binascii.Error, ValueError) as error:
        raise BadValueError(Message("picture.embedded_damaged")) from error
