"""What the page can ask of the service. Importing a module adds its routes."""

from generator.studio.routes import (
    editing,
    editor_aids,
    games,
    grids,
    lists,
    parts,
    picture_library,
    rules,
    start,
    uploads,
    work,
)

__all__ = [
    "editing",
    "editor_aids",
    "games",
    "grids",
    "lists",
    "parts",
    "picture_library",
    "rules",
    "start",
    "uploads",
    "work",
]
