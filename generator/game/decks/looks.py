"""What `template` and `back` can name: `auto`, an SVG template, a layout or a picture."""

from dataclasses import dataclass, field
from typing import Literal

from generator.core import builtin
from generator.core.problems import BadValueError
from generator.folder.files import File
from generator.folder.toml_files import TomlFile
from generator.game.kind import Sources
from generator.host.pixels import PHOTO_SUFFIXES
from generator.tables.headings import make_column_name
from generator.templating.layouts.schema import Layout

AUTO = "auto"
# The settings that name a deck's two sides.
FRONT, BACK = "template", "back"
LAYOUTS = builtin.TEMPLATES / "layouts"


@dataclass(frozen=True, eq=False)
class Look:
    kind: Literal["auto", "svg", "layout", "picture"]
    name: str
    # The columns that an SVG template reads.
    variables: set[str] = field(default_factory=set)
    layout: Layout | None = None
    layout_file: TomlFile | None = None

    @property
    def is_layout(self) -> bool:
        return self.kind in ("auto", "layout")

    def list_headings(self) -> list[str]:
        """The columns that the boxes of a layout show."""
        boxes = self.layout.shown_boxes.values() if self.layout else ()
        return [make_column_name(name) for box in boxes for name in (box.column, *box.columns) if name]


def list_built_in_layouts() -> list[str]:
    return sorted(path.stem for path in LAYOUTS.glob("*.toml"))


def find_look(name: str, sources: Sources) -> Look:
    """An SVG template of the game's own goes before a built-in look of the same name, which may be younger."""
    folder = sources.folder
    if name.lower().endswith(PHOTO_SUFFIXES):
        return Look("picture", folder.picture(name).name)
    if name.lower().endswith(".toml"):
        return read_layout(name, TomlFile.read(folder.file(name)))
    try:
        folder.find_template(name)
    except BadValueError as error:
        if name.strip().lower() == AUTO:
            return Look("auto", AUTO)
        if name in list_built_in_layouts():
            return read_layout(name, TomlFile.read(find_built_in_layout(name)))
        try:
            return Look("picture", folder.picture(name).name)
        except BadValueError:
            raise error from None
    return Look("svg", name, sources.templates.list_variables(name))


def find_built_in_layout(name: str) -> File:
    return File(f"layouts/{name}.toml", LAYOUTS / f"{name}.toml")


def read_layout(name: str, toml: TomlFile) -> Look:
    return Look("layout", name, layout=toml.validate(Layout), layout_file=toml)
