"""The words of the studio's page. Problems are worded from the message catalogues."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def words(code: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "words" / f"{code}.toml").read_text(encoding="utf-8"))
