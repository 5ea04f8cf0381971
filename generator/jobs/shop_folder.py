"""Keeps a shop's folder to the files of one run, and never removes or replaces a file that someone else wrote."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from generator.jobs import order_sheet
from generator.machine.storage import changing
from generator.messages import Message
from generator.problems import Findings, Place
from generator.project.forms import unused
from generator.writers import manifest

_OURS = b"/Creator (spielpresse)"


class ShopFolder:
    """Made before the new files are written. The last order sheet lists the files that came with it."""

    def __init__(self, path: Path, names: Collection[str], findings: Findings) -> None:
        self._path, self._findings = path, findings
        with changing(path):
            files = sorted(file for file in path.glob("[!.]*"))
            order = path / order_sheet.NAME
            earlier = manifest.found_in(order.read_bytes()) if order.is_file() else None
            self._written = earlier and earlier.files
            own = [file for file in files if self._is_own(file, names)]
        self._stale = [file for file in own if file.name not in names]
        self._foreign = [file for file in files if file not in own]
        self._in_the_way = [file for file in self._foreign if file.name in names]

    def make_room(self) -> None:
        for file in self._in_the_way:
            name = unused(f"{file.stem}-kept", {other.stem for other in self._path.iterdir()}, "-") + file.suffix
            with changing(file):
                self._foreign[self._foreign.index(file)] = file.rename(file.with_name(name))

    def tidy(self) -> None:
        for file in self._stale:
            with changing(file):
                file.unlink()
        if self._foreign:
            self._findings.warning(
                Place(self._path.name), Message("shop.foreign_files", names=[file.name for file in self._foreign])
            )

    def _is_own(self, file: Path, names: Collection[str]) -> bool:
        if not file.is_file() or file.suffix != ".pdf":
            return False
        if self._written and file.name != order_sheet.NAME:
            with file.open("rb") as content:
                return hashlib.file_digest(content, "sha256").hexdigest() == self._written.get(file.name)
        # An earlier release kept no list. Its files are replaced, but not removed.
        content_of_file = file.read_bytes()
        return file.name in names and _OURS in content_of_file and content_of_file.count(b"startxref") == 1
