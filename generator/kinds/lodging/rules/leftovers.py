"""Finds what an edited game still has of the one that it was copied from."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from generator.core import builtin
from generator.core.messages import Message
from generator.core.problems import Finding
from generator.folder.values import make_slug
from generator.game.kind import Sources

_STARTER = builtin.DATA / "haeuserspiel"
# Fewer uses of one unknown resource are taken for typing errors, and each is reported.
_RENAMED_FROM = 4


def warn_of_subtitle(names: Iterable[str], sources: Sources) -> None:
    """Warns if the subtitle names a place of the starter that is not among these `names`."""
    file = sources.settings_file
    subtitle = f"-{make_slug(str(sources.read_chosen_settings().get('subtitle', '')))}-"
    kept = [f"-{make_slug(name)}-" for name in names]
    for place in _list_starter_places():
        if (slug := f"-{make_slug(place)}-") in subtitle and not any(slug in name for name in kept):
            sources.findings.warning(file.place("subtitle"), Message("lodging.subtitle.gone", name=place))
            return


@cache
def _list_starter_places() -> list[str]:
    """Returns their names in each language of the starter."""

    def read_rows(pattern: str) -> list[list[str]]:
        texts = (path.read_text("utf-8-sig").splitlines(keepends=True) for path in sorted(_STARTER.glob(pattern)))
        return [row for lines in texts for row in list(csv.reader(lines, delimiter=";"))[1:]]

    names = [row[0] for row in read_rows("lodgings.csv")]
    return names + [translation for original, translation in read_rows("translations/*/texts.csv") if original in names]


def merge_unknown_resources(findings: Iterable[Finding]) -> Iterator[Finding]:
    """A resource that was renamed in game.toml alone is reported once, and not for every price."""

    def name_unknown(finding: Finding) -> str:
        is_unknown = finding.message.code == "lodging.resource.unknown"
        return make_slug(str(finding.message.values["name"])) if is_unknown else ""

    uses, reported = Counter(map(name_unknown, findings := list(findings))), set()
    for finding in findings:
        if not (name := name_unknown(finding)) or uses[name] < _RENAMED_FROM:
            yield finding
        elif name not in reported:
            reported.add(name)
            message = Message("lodging.resource.renamed", name=finding.message.values["name"], uses=uses[name])
            yield replace(finding, message=message)
