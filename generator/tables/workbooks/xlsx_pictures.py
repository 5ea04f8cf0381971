"""Finds the pictures of an XLSX file: those in cells, which are "rich values", and those of a sheet's drawing."""

import math
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from generator.tables.workbooks.archive import Archive, Link, get_link_id, get_name, is_true
from generator.tables.workbooks.axes import Axis
from generator.tables.workbooks.sheets import Picture, Sheet

_UNITS_PER_POINT = 12700
# A crop is given in thousandths of a percent. Less than this is a slip of the mouse.
_LEAST_CROP = 1000


def read_pictures_in_cells(archive: Archive) -> dict[str, str]:
    """Return each picture's name by the value that a cell's attribute `vm` has for it."""
    metadata = archive.parse("xl/metadata.xml")
    types = [entry.get("name") for entry in metadata.iterfind("{*}metadataTypes/*")]
    blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk//{*}rvb")
    rich_values = list(_read_rich_values(archive))
    pictures = {}
    for number, entry in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk"), 1):
        for record in (record for record in entry if types[int(record.attrib["t"]) - 1] == "XLRICHVALUE"):
            index = int(blocks[int(record.attrib["v"])].attrib["i"])
            if index < len(rich_values) and (name := rich_values[index]) is not None:
                pictures[str(number)] = name
    return pictures


def _read_rich_values(archive: Archive) -> Iterator[str | None]:
    """Yield the name of each value's picture, or None for a value of another kind."""
    structures = [[key.get("n") for key in entry] for entry in archive.parse("xl/richData/rdrichvaluestructure.xml")]
    placed, fetched = "xl/richData/richValueRel.xml", "xl/richData/rdRichValueWebImage.xml"
    placed_links, fetched_links = archive.read_links(placed), archive.read_links(fetched)
    names = {
        "_rvRel:LocalImageIdentifier": [
            _name_picture(archive, [entry], placed_links) for entry in archive.parse(placed)
        ],
        # The function IMAGE keeps a copy of what it has fetched.
        "WebImageIdentifier": [
            _name_picture(archive, entry.findall("{*}blip"), fetched_links) for entry in archive.parse(fetched)
        ],
    }
    for value in archive.parse("xl/richData/rdrichvalue.xml").iterfind("{*}rv"):
        fields = zip(structures[int(value.attrib["s"])], value.iterfind("{*}v"), strict=False)
        yield next((names[key][int(field.text or "")] for key, field in fields if key in names), None)


def read_drawing(archive: Archive, part: str, sheet: Sheet) -> Iterator[Picture]:
    links = archive.read_links(part)
    for entry in archive.parse(part):
        for anchor in entry.findall("{*}Fallback/*") if get_name(entry) == "AlternateContent" else [entry]:
            for picture in anchor.iterfind(".//{*}pic"):
                if any(is_true(about.get("hidden")) for about in picture.iterfind("{*}nvPicPr/{*}cNvPr")):
                    continue
                versions = [*picture.iterfind(".//{*}svgBlip"), *picture.iterfind("{*}blipFill/{*}blip")]
                yield Picture(
                    _find_covered(anchor, sheet.rows, "row", "y"),
                    _find_covered(anchor, sheet.columns, "col", "x"),
                    _name_picture(archive, versions, links),
                    is_altered=_is_altered(picture),
                )


def _name_picture(archive: Archive, versions: list[Element], links: Mapping[str, Link]) -> str:
    return archive.name_picture(*(links[key].part for key in map(get_link_id, versions) if key in links))


def _find_covered(anchor: Element, axis: Axis, name: str, coordinate: str) -> int:
    def read_corner(corner: Element) -> tuple[int, float]:
        offset = float(corner.findtext(f"{{*}}{name}Off", "0")) / _UNITS_PER_POINT
        return max(0, int(corner.findtext(f"{{*}}{name}", "0"))) + 1, offset

    parts = {get_name(child): child for child in anchor}
    if "from" in parts:
        number, offset = read_corner(parts["from"])
    else:
        number, offset = axis.locate(float(parts["pos"].attrib[coordinate]) / _UNITS_PER_POINT)
    if "to" in parts:
        last, end = read_corner(parts["to"])
        length = end - offset + (last - number) * axis.get_size(number) if last <= number + 1 else math.inf
    else:
        length = float(parts["ext"].attrib[f"c{coordinate}"]) / _UNITS_PER_POINT
    return axis.find_covered(number, offset, length)


def _is_altered(picture: Element) -> bool:
    crops = (side for crop in picture.iterfind("{*}blipFill/{*}srcRect") for side in crop.attrib.values())
    turns = (turn for frame in picture.iterfind("{*}spPr/{*}xfrm") for turn in frame.attrib.values())
    return any(side.endswith("%") or float(side) >= _LEAST_CROP for side in crops) or any(
        turn not in ("0", "false") for turn in turns
    )
