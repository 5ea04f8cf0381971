"""A small picture library in the shape of the two npm packages, so that no quick test downloads anything."""

import json

from generator.picture_library import catalogue, fluent_emoji
from generator.picture_library.pictures import list_own_drawings

GROUPS = {"1": "people-body", "3": "animals-nature", "5": "travel-places", "7": "objects", "8": "symbols"}
# The id, the group, and for German and English the label and keywords.
EMOJI = [
    ("fox", 3, "Fuchs, tier", "fox, animal"),
    ("lion", 3, "Löwe, tier", "lion, animal"),
    ("mouse", 3, "Maus, tier", "mouse, animal"),
    ("horse", 3, "Pferd, tier", "horse, animal"),
    ("fish", 3, "Fisch, tier", "fish, animal"),
    ("owl", 3, "Eule, tier", "owl, animal"),
    ("eagle", 3, "Adler, tier", "eagle, animal"),
    ("beaver", 3, "Biber, tier", "beaver, animal"),
    ("bat", 3, "Fledermaus, tier", "bat, animal"),
    ("kangaroo", 3, "Känguru, australien", "kangaroo, australia"),
    ("hut", 5, "Hütte", "hut"),
    ("open-book", 7, "offenes Buch", "open book"),
    ("pause-button", 8, "Pause", "pause button"),
    ("middle-finger", 1, "Mittelfinger", "middle finger"),
]


def fetch_mock_package(pin):
    if pin == fluent_emoji.ART:
        icons = {
            row[0]: {"body": f'<circle cx="16" cy="16" r="{at + 2}" fill="#e01070"/>'} for at, row in enumerate(EMOJI)
        }
        files = {
            "icons.json": {"width": 32, "height": 32, "icons": icons},
            "chars.json": {f"{0xA0 + at:x}": row[0] for at, row in enumerate(EMOJI)},
        }
    else:
        files = {"meta/groups.json": {"groups": GROUPS}}
        for column, language in ((2, "de"), (3, "en")):
            files[f"{language}/data.json"] = [
                {"hexcode": f"{0xA0 + at:04X}-FE0F", "group": row[1], "label": words[0], "tags": words[1:]}
                for at, row in enumerate(EMOJI)
                for words in [row[column].split(", ")]
            ]
    licence = b'MIT License\n\nCopyright (c) Mock\n\nPermission is granted "as is".'
    return {name: json.dumps(content).encode() for name, content in files.items()} | {"LICENSE": licence}


def use_mock_library(monkeypatch):
    """The library is closed, and opens from the mock packages. Our own animals and gear would hide the mock's."""
    others = tuple(own for own in list_own_drawings() if not own.id.startswith(("animals/", "tracks/", "gear/")))
    monkeypatch.setattr(catalogue, "list_own_drawings", lambda: others)
    # The mock packages need no Node.
    monkeypatch.setattr(catalogue, "find_spec", lambda _: True)
    monkeypatch.setattr(fluent_emoji, "fetch_files", fetch_mock_package)
    monkeypatch.setattr(catalogue, "_opened", ())
