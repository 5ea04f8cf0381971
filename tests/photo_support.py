"""A photo with a child at its side, and ways to find that child or the photo's location in any file."""

import base64
import io
import re
import zipfile

import pikepdf
from PIL import Image, ImageChops

LOCATION = b"Geheimweg"


def photo(file_format="JPEG", child=(900, 0, 1200, 800), **options):
    """1,200 × 800 and blue. The child is red, and the camera has noted the location."""
    image = Image.new("RGB", (1200, 800), "#2060d0")
    image.paste("#ff0000", child)
    exif = Image.Exif()
    exif[0x8825] = {1: "N", 2: (49.0, 14.0, 2.0), 18: LOCATION.decode()}
    image.save(buffer := io.BytesIO(), file_format, exif=exif.tobytes(), **options)
    return buffer.getvalue()


def address(content, media_type="image/jpeg"):
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def contents(data):
    """The file, and all that is packed or embedded in it."""
    yield data
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        yield from (inner for name in archive.namelist() for inner in contents(archive.read(name)))
    for embedded in re.findall(rb"base64,([\w+/=\s]+)", data):
        yield from contents(base64.b64decode(embedded))


def pictures_in(data):
    for content in contents(data):
        if content.startswith(b"%PDF"):
            with pikepdf.open(io.BytesIO(content)) as pdf:
                streams = [part for part in pdf.objects if isinstance(part, pikepdf.Stream)]
                yield from (
                    pikepdf.PdfImage(part).as_pil_image() for part in streams if part.get("/Subtype") == "/Image"
                )
        elif content.startswith((b"\xff\xd8", b"\x89PNG", b"RIFF")):
            yield Image.open(io.BytesIO(content))


def count_pixels(image, channel):
    """How many are clearly red (0) or blue (2), transparent or not."""
    parts = image.convert("RGB").split()
    lead = ImageChops.subtract(parts[channel], ImageChops.lighter(parts[1], parts[2 - channel]))
    return sum(lead.histogram()[(190 if channel == 0 else 60) :])


def shows_child(data):
    # The edge of a flattened effect can have a line of stray, all but transparent pixels.
    return any(count_pixels(image, 0) > max(image.size) for image in pictures_in(data))


def shows_photo(data):
    return any(count_pixels(image, 2) > 1000 for image in pictures_in(data))


def holds_location(data):
    return any(LOCATION in content for content in contents(data))
