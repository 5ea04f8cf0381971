import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright
from studio_support import running_studio, web_space

# The tests read English messages, whatever the language of the system.
os.environ["LANGUAGE"] = "en"

pytest.register_assert_rewrite("support", "browser_support")

from browser_support import Studio  # noqa: E402
from support import run  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def folder(tmp_path):
    """An empty game folder."""
    (tmp_path / "game").mkdir()
    return tmp_path / "game"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """What `spielpresse site` writes without arguments. The first one on a computer needs pip's and npm's sources."""
    folder = tmp_path_factory.mktemp("site")
    result = run("site", "-o", folder)
    assert result.exit_code == 0, result.stderr
    return folder


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
        if not found and not Path(playwright.chromium.executable_path).exists():
            pytest.skip('needs Chromium: install it, or run "playwright install chromium"')
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def installed(browser, tmp_path):
    with running_studio(tmp_path / "games") as (process, address), Studio(browser, address, tmp_path) as studio:
        studio.process = process
        yield studio


@pytest.fixture
def static(browser, site, tmp_path):
    with web_space(site) as (server, address), Studio(browser, f"{address}studio/", tmp_path) as studio:
        studio.server, studio.is_static = server, True
        yield studio


@pytest.fixture(params=["installed", "static"])
def studio(request):
    return request.getfixturevalue(request.param)
