"""One file of a game, as bytes or as text in whichever encoding it was saved."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import chardet

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import Finding, Place, make_error
from generator.folder import workbook_pictures

# These are the only encodings tried. With any more, even DOS 850 alone, short Windows-1252 files are misread.
_ENCODINGS = {
    "utf-8": "",
    "utf-8-sig": "",
    "utf-16": "",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
}


@dataclass(frozen=True)
class File:
    """A file of a game. `name` is what messages call it, and what the links inside it are relative to."""

    name: str
    path: Path
    # If it is a table, these give the sheet of the workbook, and the language of its headings and numbers.
    sheet: str = ""
    language: str = field(default="de", compare=False)
    # `read_text` adds its warnings about the encoding here. All files of a game share one list.
    notes: list[Finding] = field(default_factory=list, compare=False, repr=False)
    # If it is a picture inside the workbook at `path`, this is its name there.
    embedded: str = ""

    def place(self, line: int | None = None) -> Place:
        return Place(self.name, line, sheet=self.sheet)

    def read_bytes(self) -> bytes:
        try:
            if self.embedded:
                return workbook_pictures.read_picture(self.path, self.embedded)
            if self.path.stat().st_size > limits.FILE_BYTES:
                raise make_error(self.place(), Message("file.too_large", limit=limits.FILE_BYTES // 10**6))
            return self.path.read_bytes()
        except OSError as error:
            raise make_error(self.place(), Message("file.unreadable", reason=error.strerror)) from error

    def read_text(self) -> str:
        data = self.read_bytes()
        encoding = _detect_encoding(data)
        if "\0" in (text := data.decode(encoding, "replace")) or ("\ufffd" in text and b"\xef\xbf\xbd" not in data):
            raise make_error(self.place(), Message("file.no_text"))
        text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
        if (name := _ENCODINGS.get(encoding)) and (word := re.search(r"\w{0,30}[^\0-\x7f]\w{0,30}", text)):
            place = self.place(text.count("\n", 0, word.start()) + 1)
            if (
                note := Finding("warning", place, Message("file.not_unicode", encoding=name, word=word[0]))
            ) not in self.notes:
                self.notes.append(note)
        return text


@lru_cache(maxsize=32)
def _detect_encoding(data: bytes) -> str:
    """Guess a file's encoding. This is cached, since the studio reads the same files at every keystroke."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, compat_names=False, max_bytes=limits.FILE_BYTES)
    return found["encoding"] or "utf-8"
