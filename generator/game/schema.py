"""All of game.toml: the common settings, and a table for each kind."""

from functools import cache
from typing import Any

from pydantic import Field, create_model

from generator.core.problems import GameError
from generator.folder.schemas import Schema
from generator.folder.settings import CommonSettings
from generator.folder.toml_files import TomlFile
from generator.game import registry


def read_settings(file: TomlFile) -> CommonSettings:
    try:
        return file.validate(build_settings_model(*(name for name in registry.list_kind_names() if name in file.data)))
    except GameError:
        # Only the whole schema can say where a stray setting belongs.
        return file.validate(build_settings_model(*registry.list_kind_names()))


@cache
def build_settings_model(*kinds: str) -> type[CommonSettings]:
    schemas = {name: registry.load_kind(name).Settings for name in kinds}
    tables: dict[str, Any] = {
        name: (schema | None, Field(None, description=schema.__doc__)) for name, schema in schemas.items()
    }
    return create_model("GameSettings", __base__=CommonSettings, __doc__="A spielpresse game.", **tables)


def get_kind_settings(settings: CommonSettings) -> dict[str, Schema]:
    return {name: table for name, table in settings if name not in CommonSettings.model_fields and table}
