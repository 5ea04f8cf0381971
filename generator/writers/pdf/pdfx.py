"""What PDF/X-4 (ISO 15930-7) adds to a PDF: the output intent, and XMP that agrees with the Info dictionary."""

import uuid
from html import escape
from typing import Any

from reportlab.pdfbase import pdfdoc

from generator.writers.document import Document
from generator.writers.inks import PressInks

_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about=""
  xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
  xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
  xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
<dc:format>application/pdf</dc:format>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<dc:creator><rdf:Seq><rdf:li>{author}</rdf:li></rdf:Seq></dc:creator>
<xmp:CreatorTool>{creator}</xmp:CreatorTool>
<xmp:CreateDate>{date}</xmp:CreateDate>
<xmp:ModifyDate>{date}</xmp:ModifyDate>
<xmp:MetadataDate>{date}</xmp:MetadataDate>
<xmpMM:DocumentID>{identifier}</xmpMM:DocumentID>
<xmpMM:VersionID>1</xmpMM:VersionID>
<xmpMM:RenditionClass>default</xmpMM:RenditionClass>
<pdf:Producer>{producer}</pdf:Producer>
<pdf:Trapped>False</pdf:Trapped>
<pdfxid:GTS_PDFXVersion>PDF/X-4</pdfxid:GTS_PDFXVersion>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"""


def declare(pdf: Any, document: Document, inks: PressInks) -> None:
    name, text, dictionary = pdfdoc.PDFName, pdfdoc.PDFString, pdfdoc.PDFDictionary
    profile = pdfdoc.PDFStream(dictionary({"N": 4}), inks.profile_data, [pdfdoc.PDFZCompress])
    intent = {
        "Type": name("OutputIntent"),
        "S": name("GTS_PDFX"),
        "OutputConditionIdentifier": text("Custom"),
        "OutputCondition": text(inks.condition),
        "Info": text(inks.condition),
        "DestOutputProfile": pdf.Reference(profile),
    }
    catalog = pdf.Catalog
    catalog.__NoDefault__ = [*catalog.__NoDefault__, "OutputIntents"]
    catalog.OutputIntents = pdfdoc.PDFArray([dictionary(intent)])
    packet = _XMP.format(
        title=escape(document.title),
        author=escape(document.author),
        creator=escape(pdf.info.creator),
        producer=escape(pdf.info.producer),
        date="{:04}-{:02}-{:02}T{:02}:{:02}:{:02}+00:00".format(*pdf._timeStamp.YMDhms),
        identifier=uuid.uuid5(uuid.NAMESPACE_OID, f"{document.author}/{document.title}").urn,
    )
    catalog.Metadata = pdfdoc.XMP(creator=lambda _: packet.encode())
