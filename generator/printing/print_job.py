"""A game that is checked and laid out, and its PDFs as bytes."""

import datetime
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from generator.core.file_names import make_safe_name
from generator.core.messages import Message
from generator.core.problems import Findings, OptionError
from generator.folder.profiles import Profile
from generator.folder.values import parse_date
from generator.game.loading import LoadedGame
from generator.printing import selection
from generator.printing.options import Options
from generator.writers.document import Document
from generator.writers.inks import RGB, Inks
from generator.writers.pdf.manifest import Manifest, PrintedPiece

# The resolution of a proof's photos and effects.
_PROOF_DPI = 110
# The last second of the year 9999.
_LAST_EPOCH = 253_402_300_799


@dataclass
class PrintJob:
    game: LoadedGame
    profile: Profile
    options: Options
    findings: Findings
    # With `changed_since`: the manifest of that print.
    earlier: Manifest | None = None
    # By path under the output folder.
    documents: dict[str, tuple[Document, Inks]] = field(default_factory=dict)
    manifest: Manifest = field(default_factory=lambda: Manifest(entries=[]))
    # With `changed_since`: the pieces of that print which are no longer part of the game.
    discards: list[PrintedPiece] = field(default_factory=list)

    @property
    def is_bundle(self) -> bool:
        return self.profile.kind == "shop" and not self.options.proof

    def _complete_manifest(self) -> Manifest:
        names = [Path(name).name for name in self.documents] if self.is_bundle else None
        return self.manifest.model_copy(update={"files": names})

    def _choose_date(self) -> datetime.date | None:
        """PDF/X needs a date. Any other PDF has only the imprint's, so that a build gives the same bytes."""
        if written := self.game.settings.imprint.date:
            return parse_date(written)
        if not self.is_bundle:
            return None
        if epoch := os.environ.get("SOURCE_DATE_EPOCH", "").strip():
            return _parse_epoch(epoch)
        return datetime.date.today()

    @property
    def name(self) -> str:
        """The name of its PDF or shop folder. A print of a part of the game never takes the whole game's name."""
        options, sources = self.options, self.game.sources
        parts = [sources.folder.name, *(variant.id for variant in sources.choice.chosen)]
        parts += [f"{sources.choice.players}-players"] if sources.choice.players else []
        parts += [f"{options.sets}-sets"] if options.set_count > 1 else []
        parts += [selection.name_selection(options.only)] if options.only else []
        parts += [make_safe_name(Path(options.profile).stem)] if self.is_bundle else []
        parts += ["changes"] if options.changed_since else []
        return "-".join([*parts, "proof"] if options.proof else parts)

    def files(self) -> Iterator[tuple[str, bytes]]:
        return ((name, b"".join(parts)) for name, parts in self.stream_files())

    def stream_files(self) -> Iterator[tuple[str, Iterator[bytes]]]:
        from generator.writers.pdf.writer import stream_pdf

        publisher, manifest = self.game.settings.imprint.publisher, self._complete_manifest().deflate()
        dpi = _PROOF_DPI if self.options.proof else self.profile.dpi
        for name, (document, inks) in self.documents.items():
            document = document._replace(
                author=publisher or document.author, date=self._choose_date(), manifest=manifest
            )
            outlines = self.profile.kind == "shop" and self.profile.text_as_outlines and inks is not RGB
            yield name, stream_pdf(document, dpi, inks, text_as_outlines=outlines)


def _parse_epoch(seconds: str) -> datetime.date:
    try:
        return datetime.datetime.fromtimestamp(int(seconds), datetime.UTC).date()
    except (ValueError, OverflowError, OSError) as error:
        rule = Message("rule.at_most", limit=_LAST_EPOCH) if seconds.isdecimal() else Message("rule.whole_number")
        raise OptionError(Message("setting.invalid", name="SOURCE_DATE_EPOCH", value=seconds, rule=rule)) from error
