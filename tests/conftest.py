import os

import pytest
from hypothesis import HealthCheck, settings

# The tests read English messages, whatever the language of the system.
os.environ["LANGUAGE"] = "en"

pytest.register_assert_rewrite("support")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def folder(tmp_path):
    """An empty game folder."""
    (tmp_path / "game").mkdir()
    return tmp_path / "game"
