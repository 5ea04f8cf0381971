"""Requests and answers as plain values, and the table of routes. It knows neither Flask nor the browser."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from generator.core.messages import Message, Wording
from generator.core.problems import OptionError
from generator.host import backend

_JSON = "application/json"
_PARAMETER = re.compile(r"\{(\w+)(?::([^}]+))?\}")
_Handler = TypeVar("_Handler", bound=Callable[..., Any])
_Value = TypeVar("_Value")
_routes: list[tuple[str, re.Pattern[str], Callable[..., Any]]] = []


class RefusalError(Exception):
    """With its HTTP status, and whatever else the page needs to offer a way out."""

    def __init__(self, status: int, message: Message, **details: object) -> None:
        super().__init__(message)
        self.status, self.message, self.details = status, message, details


class Values(dict[str, str]):
    def __missing__(self, name: str) -> str:
        raise RefusalError(400, Message("studio.bad_request"))


class Upload(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Request:
    method: str
    # Below /api/, and decoded.
    path: str
    values: Values
    language: str
    file: Upload | None = None

    @property
    def say(self) -> Wording:
        return Wording(self.language, "studio")

    @property
    def profile(self) -> str:
        """Never a path: the page may choose among the built-in profiles only."""
        if (profile := self.values.get("profile", "home")) not in ("home", "shop"):
            raise OptionError(Message("studio.profile"))
        if profile == "shop" and not backend.get_pixels().HAS_CMYK:
            raise OptionError(Message("studio.no_press"))
        return profile

    def parse(self, name: str, shape: type[_Value]) -> _Value:
        """A value that was sent as JSON."""
        try:
            return TypeAdapter(shape).validate_json(self.values[name])
        except ValidationError as error:
            raise RefusalError(400, Message("studio.bad_request")) from error

    @property
    def upload(self) -> Upload:
        if not self.file:
            raise RefusalError(400, Message("studio.bad_request"))
        return self.file


class Answer(NamedTuple):
    body: bytes
    media_type: str
    status: int = 200
    # For a download.
    file_name: str = ""
    # The same address will never give anything else.
    is_lasting: bool = False

    @classmethod
    def json(cls, value: object, say: Wording, status: int = 200) -> "Answer":
        """Messages in it are worded here."""
        return cls(json.dumps(value, default=say).encode(), _JSON, status)

    @classmethod
    def svg(cls, document: str, *, is_lasting: bool = False) -> "Answer":
        return cls(document.encode(), "image/svg+xml", is_lasting=is_lasting)

    @classmethod
    def download(cls, file_name: str, content: bytes) -> "Answer":
        return cls(content, "application/pdf" if file_name.endswith(".pdf") else "application/zip", file_name=file_name)


def route(method: str, path: str) -> Callable[[_Handler], _Handler]:
    """{name} takes one part of the path, {index} a number, and {name:pattern} what the pattern matches."""

    def group(parameter: re.Match[str]) -> str:
        return f"(?P<{parameter[1]}>{parameter[2] or ('[0-9]{1,9}' if parameter[1] == 'index' else '[^/]+')})"

    def register(handler: _Handler) -> _Handler:
        _routes.append((method, re.compile(_PARAMETER.sub(group, path)), handler))
        return handler

    return register


def match_route(request: Request) -> tuple[Callable[..., Any], dict[str, Any]]:
    for method, pattern, handler in _routes:
        if method == request.method and (match := pattern.fullmatch(request.path)):
            return handler, {name: int(part) if name == "index" else part for name, part in match.groupdict().items()}
    raise RefusalError(404, Message("studio.not_found"))
