"""The games of a site: loading those that are named, and the form in which each is published."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from generator.core import builtin
from generator.core.file_names import make_safe_name
from generator.core.messages import Message, Text
from generator.core.problems import BadValueError, Finding, Findings, GameError, OptionError, Place
from generator.editing.archives import list_game_files, refuse_large
from generator.folder.game_folder import GAME_FILE
from generator.game.loading import LoadedGame, check_game, load_game
from generator.game.variants import Choice
from generator.printing import building
from generator.printing.options import Options
from generator.publishing.offers import Variants, refuse_list
from generator.publishing.site.branding import Branding
from generator.publishing.site.public_copy import PublicFile, load_copy, make_public_copy
from generator.publishing.site.site_file import GameEntry, SiteFile


@dataclass(frozen=True)
class SiteGame:
    game: LoadedGame
    # What messages put before the names of its files, so that they tell it from the other games.
    label: str = ""
    description: str = ""
    # Those to offer as PDFs. With None, the site chooses.
    variants: list[Variants] | None = None
    site_file: SiteFile | None = None
    is_copy: bool = False

    @property
    def stem(self) -> str:
        return make_safe_name(self.game.sources.folder.name)

    def name_game_in(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        return _add_label(self.label, findings)

    def place_findings(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """Gives what was found in the published game, at the places where the office can change it."""
        for finding in findings:
            if self.site_file and self.is_copy and (setting := self._find_site_setting(finding.place)):
                yield replace(finding, place=self.site_file.toml.place(setting), subject=(setting,))
            # A copy's warnings would repeat the original's, at other lines.
            elif finding.level == "error" or not self.is_copy:
                yield from self.name_game_in([finding])

    def _find_site_setting(self, place: Place) -> str:
        if place.file != GAME_FILE or place.setting[:1] != ("imprint",) or not self.site_file:
            return ""
        setting = "logo" if "logo" in place.setting else "imprint"
        return setting if setting in self.site_file.toml.data else ""


def load_named_games(names: Sequence[str], language: str | None) -> list[SiteGame]:
    """Loads the games that the command names, or else the built-in ones."""
    names = list(dict.fromkeys(names or builtin.READY_GAMES))
    games = [_load_game(name, language, has_label=len(names) > 1) for name in names]
    if len({entry.stem.casefold() for entry in games}) < len(games):
        raise OptionError(Message("option.same_name"))
    return games


def load_listed_games(site: SiteFile, language: str | None, findings: Findings) -> list[SiteGame]:
    """Loads the games of a site file, or else the built-in ones."""
    games: list[SiteGame] = []
    for index, listed in enumerate(
        site.settings.game or [GameEntry.model_construct(path=name) for name in builtin.READY_GAMES]
    ):
        with findings.at(site.toml.place("game", index, "path")):
            entry = _load_game(site.find_game(listed), language, has_label=True)
            if any(other.stem.casefold() == entry.stem.casefold() for other in games):
                raise BadValueError(Message("site.same_name", name=entry.stem))
            with findings.at(site.toml.place("game", index, "variants")):
                variants = None if listed.variants is None else _parse_variants(entry.game, listed.variants)
                games.append(replace(entry, description=listed.description.strip(), variants=variants, site_file=site))
    return games


def publish_game(
    entry: SiteGame, branding: Branding, scratch: Path, findings: Findings
) -> tuple[SiteGame, dict[str, Text]]:
    """Writes the game's public copy to `scratch`. Gives that copy, and a remark on each file that is the office's.

    The PDFs are printed from the copy too, so that a group that edits it can reprint just the pieces that changed.
    """
    game, folder = entry.game, entry.game.sources.folder
    if folder.is_builtin and not branding.reaches_games:
        return replace(entry, game=check_game(game)), {}
    if folder.is_builtin:
        files = (file for file in list_game_files(folder.root) if file.name != builtin.STARTER_FILE)
        copy = {file.name: PublicFile(file.read_bytes()) for file in files}
    else:
        (job,) = building.prepare([game], Options())
        findings.extend(entry.name_game_in(job.findings))
        findings.raise_errors()
        copy = make_public_copy(game)
    if branding.reaches_games:
        copy = dict(sorted(_add_branding(entry, copy, branding, scratch / "branded", findings).items()))
    refuse_large([(len(file.content), path) for path, file in copy.items()], Place(folder.name))
    remarks = {path: file.remark for path, file in copy.items() if file.remark or not folder.is_builtin}
    return replace(entry, game=check_game(load_copy(game, copy, scratch / "public")), is_copy=True), remarks


def _add_branding(
    entry: SiteGame, copy: dict[str, PublicFile], branding: Branding, scratch: Path, findings: Findings
) -> dict[str, PublicFile]:
    game, publisher = entry.game, branding.imprint.get("publisher", "")
    if publisher and (own := game.settings.imprint.publisher) not in ("", publisher):
        place = game.sources.settings_file.place("imprint", "publisher")
        findings.extend(entry.name_game_in([Finding("warning", place, Message("site.other_publisher", name=own))]))
    changed = branding.apply(game, {path: file.content for path, file in copy.items()})
    copy = copy | {path: PublicFile(content) for path, content in changed.items()}
    if branding.logo and game.settings.imprint.logo:
        # The game's own logo is no longer printed, unless it is on a card too.
        used = make_public_copy(load_copy(game, copy, scratch))
        copy = {path: file for path, file in copy.items() if path in used}
    if publisher:
        copy[GAME_FILE] = copy[GAME_FILE]._replace(remark=Message("published.imprint", name=publisher))
    return copy


def _load_game(name: str | Path, language: str | None, *, has_label: bool) -> SiteGame:
    refuse_list(name)
    path = Path(name).resolve()
    label = (path.parent if path.name == GAME_FILE else path).name if has_label else ""
    try:
        return SiteGame(load_game(name, language), label)
    except GameError as error:
        raise GameError(_add_label(label if path.exists() else "", error.findings)) from error


def _add_label(label: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    for finding in findings:
        is_labelled = label and Path(finding.place.file).name != label
        yield (
            replace(finding, place=replace(finding.place, file=f"{label}/{finding.place.file}"))
            if is_labelled
            else finding
        )


def _parse_variants(game: LoadedGame, listed: Sequence[str]) -> list[Variants]:
    """Each of `listed` names one variant, or several that are printed together."""
    try:
        choices = [Choice.of(game.settings.variant, re.findall(r"[\w-]+", names), None) for names in listed]
    except OptionError as error:
        raise BadValueError(error.args[0]) from error
    return list(dict.fromkeys(tuple(own.id for own in choice.chosen) for choice in choices if choice.chosen))
