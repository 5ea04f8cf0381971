"""Measures the proposals on labelled titles, and checks that every picture of the library prints without a finding."""

import tempfile
import tomllib
from pathlib import Path

import generator
from generator.picture_library import catalogue
from generator.picture_library.proposing import propose_pictures

GAME = """format = 1
title = "Library"

[[deck]]
id = "cards"
source = "cards.csv"
size = "poker"
template = "auto"
"""


def measure_proposals() -> None:
    for deck in tomllib.loads(Path(__file__).with_name("picture_titles.toml").read_text("utf-8"))["deck"]:
        labels = dict(entry.strip().partition(" = ")[::2] for entry in deck["titles"].split(","))
        proposals = propose_pictures(catalogue.list_pictures(), list(labels), deck["language"])
        made = {title: picture.id for title, picture in zip(labels, proposals, strict=True) if picture}
        others = {title: picture for title, picture in made.items() if picture != labels[title]}
        print(f"{deck['language']} {deck['topic']}: {len(made)} of {len(labels)}; not labelled as right: {others}")


def check_pictures() -> None:
    pictures = catalogue.list_pictures()
    with tempfile.TemporaryDirectory() as scratch:
        files = {f"{picture.id}.svg": picture.svg for picture in pictures if picture.svg}
        rows = (f"{at},{picture.id}{'.svg' * bool(picture.svg)}\n" for at, picture in enumerate(pictures))
        for name, text in (files | {"game.toml": GAME, "cards.csv": "title,image\n" + "".join(rows)}).items():
            Path(scratch, name).write_text(text, "utf-8")
        problems = generator.check(scratch).problems
    print(f"{len(pictures)} pictures, {len(files)} of them from the library: {len(problems)} findings", *problems)


if __name__ == "__main__":
    catalogue.download_library()
    measure_proposals()
    check_pictures()
