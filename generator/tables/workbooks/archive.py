"""The parts of an XLSX or ODS file, which is a zip archive. Each is unpacked only when it is needed."""

import io
import posixpath
import zipfile
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.folder import workbook_pictures, zip_files


class Link(NamedTuple):
    """A relationship of an XLSX part. `kind` is the last word of its type, such as "worksheet"."""

    kind: str
    part: str


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        self._zip, self._name, self._elements = zipfile.ZipFile(io.BytesIO(data)), name, 0
        entries = self._zip.infolist()
        if zip_files.is_too_large([entry.file_size for entry in entries]):
            raise BadValueError(Message("workbook.too_large"))
        for entry in entries:
            zip_files.refuse_unusual_compression(entry)
        # Excel ignores the letter case of these names, and some programs write backslashes.
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in entries}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._entries

    def parse(self, part: str) -> Element:
        """A part that is not there gives an empty element."""
        return ElementTree.fromstring(self.read_xml(part)) if part in self else Element("none")

    def read_links(self, part: str) -> dict[str, Link]:
        """Read the relationships of an XLSX part, by their ids. The empty name stands for the whole file."""
        folder, name = posixpath.split(part)
        return {
            link.get("Id", ""): Link(
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", "")))).lstrip("/"),
            )
            for link in self.parse(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    def name_picture(self, *parts: str) -> str:
        """Name the first of a picture's versions that is there and can be printed, if any is."""
        entries = (self._entries[part.lower()] for part in parts if part in self)
        return next(filter(None, (workbook_pictures.name_picture(self._name, entry) for entry in entries)), "")

    def read_xml(self, part: str) -> bytes:
        if part not in self:
            raise zipfile.BadZipFile(f"{part} is missing")
        content = zip_files.unpack_entry(self._zip, self._entries[part.lower()])
        self._elements += content.count(b"<") - content.count(b"</")
        if self._elements > limits.WORKBOOK_ELEMENTS:
            raise BadValueError(Message("workbook.too_large"))
        return content


def get_name(element: Element) -> str:
    """Return the tag without its namespace, of which XLSX has a strict and a transitional one."""
    return element.tag.rpartition("}")[2]


def get_link_id(element: Element) -> str:
    return next((value for key, value in element.items() if key.endswith(("}id", "}embed"))), "")


def is_true(value: str | None) -> bool:
    return value in ("1", "true")
