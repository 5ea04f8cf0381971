"""Pipe games such as Löschteich: tiles, validator, referee and solver."""

from pathlib import Path

from generator.core.messages import add_catalogues

add_catalogues(Path(__file__).parent / "locale")
