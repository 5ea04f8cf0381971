"""What axe-core finds on a page, and whether the page fits its window."""

import pytest
from support import REPOSITORY

_AXE = REPOSITORY / "node_modules/axe-core/axe.min.js"
_LIST_FAULTS = """async (ignored) => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => !ignored.includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))"""

needs_axe = pytest.mark.skipif(not _AXE.is_file(), reason='needs axe-core: run "npm install --no-package-lock"')


def list_axe_faults(page, *, only_serious=False):
    if not page.evaluate("'axe' in self"):
        page.evaluate(_AXE.read_text("utf-8"))
    return page.evaluate(_LIST_FAULTS, ["minor", "moderate"] if only_serious else [])


def expect_fits(page):
    """A phone widens its window for content that is too wide, so this compares with the width that was asked for."""
    assert page.evaluate("Math.max(innerWidth, document.documentElement.scrollWidth)") == page.viewport_size["width"]


def expect_accessible(page):
    """Without axe-core, it checks only the width."""
    expect_fits(page)
    if _AXE.is_file():
        assert list_axe_faults(page) == []
