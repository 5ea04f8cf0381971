"""The base class of every schema, and the translation of pydantic's errors into messages for the user."""

import re
import typing
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict

from generator.core.messages import Message
from generator.core.problems import BadValueError, suggest_name


class Schema(BaseModel):
    """The base of every schema.

    It refuses unknown keys, since ignoring a misspelt one would print something that the user did not ask for.
    """

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )


def get_setting_name(error: Mapping[str, Any]) -> str:
    return next((part for part in reversed(error["loc"]) if isinstance(part, str)), "")


def explain(error: Mapping[str, Any], model: type[BaseModel]) -> Message:
    """Turn a pydantic error into a message in the user's terms."""
    name = get_setting_name(error)
    match error["type"]:
        case "missing":
            return Message("setting.missing", name=name)
        case "extra_forbidden":
            homes = [key for key in model.model_fields if name in _list_settings_at(model, (key,))]
            if name in model.model_fields:
                return Message("setting.belongs_at_top", name=name)
            if homes:
                return Message("setting.misplaced", name=name, table=homes[0])
            return Message(
                "setting.unknown", name=name, hint=suggest_name(name, _list_settings_at(model, error["loc"][:-1]))
            )
        case "literal_error":
            choices = re.findall(r"'([^']*)'", error["ctx"]["expected"])
            return Message(
                "setting.no_choice", name=name, value=error["input"], hint=suggest_name(str(error["input"]), choices)
            )
        case "value_error" if isinstance(cause := error["ctx"]["error"], BadValueError):
            return cause.message
        case "too_long":
            return Message("setting.too_many", name=name, found=len(error["input"]), limit=error["ctx"]["max_length"])
        case "list_type" | "tuple_type" if isinstance(error["input"], dict):
            return Message("setting.double_brackets", name=name)
    # As one text a list is shortened, however many entries it has.
    value = ", ".join(map(str, error["input"])) if isinstance(error["input"], list) else error["input"]
    return Message("setting.invalid", name=name, value=value, rule=_describe_rule(error["type"], error.get("ctx", {})))


def _describe_rule(kind: str, limits: Mapping[str, Any]) -> Message:
    match kind.split("_"):
        case ["greater", *_]:
            return Message("rule.at_least", limit=limits["ge"])
        case ["less", *_]:
            return Message("rule.at_most", limit=limits["le"])
        case ["string", "too", "short"]:
            return Message("rule.not_empty")
        case ["string", "too", "long"]:
            return Message("rule.characters", limit=limits["max_length"])
        case ["too", "short"]:
            return Message("rule.fewest_entries", limit=limits["min_length"])
        case ["int", *_]:
            return Message("rule.whole_number")
        case ["float" | "finite", *_]:
            return Message("rule.number")
        case ["string", *_]:
            return Message("rule.text")
        case ["bool", *_]:
            return Message("rule.truth")
        case ["list" | "tuple", *_]:
            return Message("rule.list")
    return Message("rule.table")


def _list_settings_at(model: type[BaseModel], key: Sequence[str | int]) -> list[str]:
    for name in key:
        if isinstance(name, str) and name in model.model_fields:
            model = next(_find_models_in(model.model_fields[name].annotation), model)
    return list(model.model_fields)


def _find_models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if arguments := typing.get_args(annotation):
        for argument in arguments:
            yield from _find_models_in(argument)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
