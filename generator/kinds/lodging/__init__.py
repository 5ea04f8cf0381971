"""Lodging games such as the Häuserspiel: prices, board, events and simulation."""

from pathlib import Path

from generator.core.messages import add_catalogues

add_catalogues(Path(__file__).parent / "locale")
