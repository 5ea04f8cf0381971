"""Where the files that ship with spielpresse are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds both folders inside the package; a checkout has them beside it.
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

TEMPLATES = _ROOT / "templates"
DATA = _ROOT / "data"
GAMES = ("loeschteich", "haeuserspiel")
STARTERS = (*GAMES, "blank", "example")
