"""What the page can ask of the service. Importing a module adds its routes."""

from generator.studio.routes import (
    designer,
    editing,
    editor_aids,
    games,
    grids,
    list_games,
    lists,
    looks,
    parts,
    picture_library,
    rules,
    start,
    uploads,
    work,
)

__all__ = [
    "designer",
    "editing",
    "editor_aids",
    "games",
    "grids",
    "list_games",
    "lists",
    "looks",
    "parts",
    "picture_library",
    "rules",
    "start",
    "uploads",
    "work",
]
