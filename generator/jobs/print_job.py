"""A game that is checked and laid out, and its PDFs as bytes."""

import datetime
import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from generator.games.game import LoadedGame
from generator.jobs.options import Options
from generator.problems import Findings
from generator.project.profiles import Profile
from generator.project.values import day
from generator.writers.document import Document
from generator.writers.inks import RGB, Inks
from generator.writers.manifest import Entry, Manifest

# For photos and effects.
_PROOF_DPI = 110


@dataclass
class PrintJob:
    game: LoadedGame
    profile: Profile
    options: Options
    findings: Findings
    # By path under the output folder.
    documents: dict[str, tuple[Document, Inks]] = field(default_factory=dict)
    manifest: Manifest = field(default_factory=lambda: Manifest([]))
    # With `changed_since`: the pieces of that print which are no longer part of the game.
    discards: list[Entry] = field(default_factory=list)

    @property
    def is_bundle(self) -> bool:
        return self.profile.kind == "shop" and not self.options.proof

    def _date(self) -> datetime.date | None:
        """PDF/X needs a date. Any other PDF has only the imprint's, so that a build gives the same bytes."""
        if written := self.game.settings.imprint.date:
            return day(written)
        if not self.is_bundle:
            return None
        if epoch := os.environ.get("SOURCE_DATE_EPOCH", "").strip():
            return datetime.datetime.fromtimestamp(int(epoch), datetime.UTC).date()
        return datetime.date.today()

    def files(self, folder: Path) -> Iterator[tuple[Path, bytes]]:
        return ((path, b"".join(parts)) for path, parts in self.files_in_parts(folder))

    def files_in_parts(self, folder: Path) -> Iterator[tuple[Path, Iterator[bytes]]]:
        """Each must be read to its end before the next: an order sheet lists the digests of the files before it."""
        from generator.writers.pdf import pdf_parts

        imprint, digests, manifest = self.game.settings.imprint, dict[str, str](), self.manifest.deflated()
        for name, (document, inks) in self.documents.items():
            is_order_sheet = self.is_bundle and inks is RGB
            document = replace(
                document,
                author=imprint.publisher or document.author,
                date=self._date(),
                manifest=self.manifest._replace(files=digests).deflated() if is_order_sheet else manifest,
            )
            outlines = self.profile.kind == "shop" and self.profile.text_as_outlines and inks is not RGB
            parts = pdf_parts(
                document, _PROOF_DPI if self.options.proof else self.profile.dpi, inks, text_as_outlines=outlines
            )
            yield folder / name, _digested(parts, Path(name).name, digests) if self.is_bundle else parts


def _digested(parts: Iterator[bytes], name: str, digests: dict[str, str]) -> Iterator[bytes]:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
        yield part
    digests[name] = digest.hexdigest()
