"""A whole kind of game in one folder: each card shows a number to beat with one die."""

from pathlib import Path

from generator.core.messages import add_catalogues

add_catalogues(Path(__file__).parent / "locale")
