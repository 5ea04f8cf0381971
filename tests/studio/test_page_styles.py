"""The page's style sheets, for what Chromium accepts and Safari ignores."""

import re

from support import REPOSITORY


def test_user_select_has_the_prefix_that_safari_needs():
    sheets = "".join(path.read_text("utf-8") for path in (REPOSITORY / "generator").rglob("*.css"))
    rules = [rule for rule in re.findall(r"\{[^{}]*\}", sheets) if "user-select" in rule]
    assert rules and [rule for rule in rules if "-webkit-user-select" not in rule] == []
