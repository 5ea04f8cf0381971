"""ReportLab's canvas, with what it lacks: complete form XObjects and shaped text.

It changes none of ReportLab's process-wide state, since the host program may use ReportLab too.
"""

import datetime
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from reportlab.lib.colors import CMYKColorSep
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas, ExtGState

from generator.core.geometry import Rect
from generator.core.paths import Outline
from generator.drawing.nodes import Run
from generator.writers.pdf.fonts import EmbeddedFont
from generator.writers.pdf.operators import write_outline

_FORM = (
    b"<</Type/XObject/Subtype/Form/BBox[%.4f %.4f %.4f %.4f]/Resources %s"
    b"/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream"
)
_SMALL_FORM = 4096


class _FormXObject(pdfdoc.PDFObject):  # type: ignore[misc]
    """A form that is formatted directly as bytes, since a deck has thousands and ReportLab's own are slow."""

    __RefOnly__ = 1

    def __init__(self, box: Rect, resources: bytes, operators: str) -> None:
        # A small form gets a small compressor, since setting up the usual one takes longer than compressing a card.
        packer = zlib.compressobj(1, wbits=12, memLevel=4) if len(operators) < _SMALL_FORM else zlib.compressobj()
        content = packer.compress(operators.encode()) + packer.flush()
        self._bytes = _FORM % (box.x, box.y, box.right, box.bottom, resources, len(content), content)

    def format(self, _document: Any) -> bytes:
        return self._bytes


class _UndatedInfo(pdfdoc.PDFInfo):  # type: ignore[misc]
    """An Info dictionary without a date. ReportLab's own always has one."""

    def format(self, document: Any) -> bytes:
        names = ("Title", "Author", "Producer", "Creator")
        entries = {name: pdfdoc.PDFString(getattr(self, name.lower())) for name in names}
        return bytes(pdfdoc.PDFDictionary(entries).format(document))


class PdfCanvas(Canvas):  # type: ignore[misc]
    _code: list[str]
    _formsinuse: list[str]
    _extgstate: Any
    _shadingUsed: dict[str, str]  # noqa: N815

    def __init__(self, language: str) -> None:
        super().__init__(io.BytesIO(), invariant=1, pageCompression=1, lang=language, pdfVersion=(1, 6))
        # Two loads of one font file must share their subsets.
        self._fonts: dict[str, EmbeddedFont] = {}
        self._resources: dict[tuple[object, ...], bytes] = {}

    def _make_preamble(self) -> None:
        """Leave the preamble empty.

        ReportLab's own would list an unembedded Helvetica, or need a font in its process-wide registry.
        """
        self._preamble = ""

    def showPage(self) -> None:  # noqa: N802
        super().showPage()
        # By default ReportLab adds ASCII85, which only makes every stream a quarter larger.
        page = self._doc.Pages.pages[-1]
        page.Contents = pdfdoc.PDFStream(content=page.stream, filters=[pdfdoc.PDFZCompress])

    def getpdfdata(self) -> Any:
        for font in self._fonts.values():
            font.add_to(self._doc)

        return super().getpdfdata()

    @property
    def document(self) -> Any:
        return self._doc

    def set_date(self, date: datetime.date | None) -> None:
        if date:
            self._doc._timeStamp.YMDhms = (date.year, date.month, date.day, 0, 0, 0)
        else:
            self._doc.info.__class__ = _UndatedInfo

    def store_in_catalog(self, key: str, deflated: bytes) -> None:
        """Store compressed private data in the PDF's catalog, where no viewer shows it."""
        catalog = self._doc.Catalog
        catalog.__NoDefault__ = [*catalog.__NoDefault__, key]
        entries = pdfdoc.PDFDictionary({"Type": f"/{key}", "Filter": "/FlateDecode"})
        setattr(catalog, key, self._doc.Reference(pdfdoc.PDFStream(entries, deflated)))

    def stroke_in_spot_colour(self, outline: Outline, name: str, look: tuple[float, ...]) -> None:
        """Stroke a die line in a spot colour. It overprints, since it would otherwise leave a white line in the art."""
        self.saveState()
        self.setStrokeColor(CMYKColorSep(*look, spotName=name))
        self.setStrokeOverprint(True)
        self.addLiteral(f"0.2 w [] 0 d {write_outline(outline)} S")
        self.restoreState()

    @contextmanager
    def xobject(self, name: str, box: Rect) -> Iterator[None]:
        """Store what is drawn in the block as a form for `doForm`.

        ReportLab's own forms lose transparency and gradients.
        """
        outer = self._code, self._formsinuse, self._extgstate, self._shadingUsed
        self._code, self._formsinuse, self._extgstate, self._shadingUsed = [], [], ExtGState(), {}
        yield
        key = (*self._formsinuse, *self._shadingUsed.items())
        states = self._extgstate.getState()
        # The cards of a deck mostly use the same resources, so they share one dictionary.
        if states or not (resources := self._resources.get(key)):
            resources = self._doc.Reference(self._collect_resources(states)).format(self._doc)
            self._resources |= {} if states else {key: resources}
        self._doc.Reference(_FormXObject(box, resources, "\n".join(self._code)), pdfdoc.xObjectName(name))
        self._code, self._formsinuse, self._extgstate, self._shadingUsed = outer

    def _collect_resources(self, states: Any) -> Any:
        resources = {
            "Font": pdfdoc.PDFObjectReference(pdfdoc.BasicFonts),
            "XObject": self._formsinuse and self._doc.xobjDict(self._formsinuse),
            "ExtGState": states,
            "Shading": self._shadingUsed
            and pdfdoc.PDFDictionary({own: pdfdoc.PDFObjectReference(key) for key, own in self._shadingUsed.items()}),
        }
        return pdfdoc.PDFDictionary({kind: used for kind, used in resources.items() if used})

    def add(self, operators: str, opacity: float, *, overprint: bool) -> None:
        if opacity >= 1 and not overprint:
            self._code.append(operators)
            return
        with self.use_opacity(opacity, overprint=overprint):
            self._code.append(operators)

    @contextmanager
    def use_opacity(self, opacity: float, *, overprint: bool = False) -> Iterator[None]:
        if opacity >= 1 and not overprint:
            yield
            return
        self.saveState()
        self.setFillAlpha(max(0, opacity))
        self.setStrokeAlpha(max(0, opacity))
        if overprint:
            self.setFillOverprint(True)
            self.setOverprintMask(True)
        yield
        self.restoreState()

    def write_text(self, runs: list[Run], *, is_visible: bool = True) -> str:
        """Return the operators that draw runs of one look. Text that is not visible can still be found and copied."""
        if (font := runs[0].font).key not in self._fonts:
            self._fonts[font.key] = EmbeddedFont(font, f"F{len(self._fonts)}")
        text, lacks_glyphs = self._fonts[font.key].encode_runs(runs)
        if not is_visible:
            return f"BT 3 Tr {text} 0 Tr ET"
        rest = (write_outline(run.outline(of_text=False)) for run in runs) if lacks_glyphs or runs[0].rules else ()
        return " ".join([f"BT {text} ET", *(f"{outline} f" for outline in rest if outline)])
