"""A drawing that is used as an icon in a text keeps lines that can be printed."""

import pikepdf
import pytest
from support import build, messages, quiz

# The icon is 1.25 ems of 4 mm wide, so a unit of the picture is 0.05 mm, and 0.1 mm inside the scaled group.
TEXT = '<text x="9" y="30" font-size="4">{{ title }}</text>'
PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
    '<path transform="scale(2)" d="M5 5L45 45" stroke="black" stroke-width="{}" stroke-miterlimit="7"/></svg>'
)


def list_line_widths(pdf):
    """Gives the widths in the forms that hold the picture's line, which is known by its miter limit."""
    with pikepdf.open(pdf) as document:
        forms = [item for item in document.objects if isinstance(item, pikepdf.Stream) and "/BBox" in item]
        own = [form for form in forms if b" 7.00 M" in form.read_bytes()]
        return [float(step.operands[0]) for form in own for step in pikepdf.parse_content_stream(form, "w")]


@pytest.mark.parametrize(("drawn", "printed_pt"), [(0.2, 0.25), (3, 0.85)])
def test_only_a_line_that_is_too_thin_is_widened(folder, drawn, printed_pt):
    quiz(folder, "title\nEin {seil}\nZwei {seil}\n", template=TEXT, files={"icons/seil.svg": PICTURE.format(drawn)})
    assert "too thin" not in messages(folder, level="warning")
    assert [width * 0.1 * 72 / 25.4 for width in list_line_widths(build(folder))] == [
        pytest.approx(printed_pt, abs=0.01)
    ]
