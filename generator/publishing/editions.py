"""One edition of a game for each row of a table, printed on all cores."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

from generator.core.file_names import make_safe_name
from generator.core.messages import Message
from generator.core.problems import BadValueError, Finding, Findings, GameError, OptionError, Place
from generator.core.steps import Progress, Steps
from generator.faces.renderer import RenderCache
from generator.folder.files import File
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.folder.settings import CommonSettings, parse_language_code
from generator.folder.values import make_slug, parse_hex_colour, parse_whole_number
from generator.game import registry
from generator.game.loading import LoadedGame, check_game, load_game, open_game
from generator.game.schema import get_kind_settings
from generator.host.parallel import map_in_processes
from generator.printing.building import load_for
from generator.printing.home.guide import list_variant_titles
from generator.printing.options import Options, resolve_profile
from generator.printing.output import FileSet, OutputFolder
from generator.publishing import previews, web_pages
from generator.publishing.offers import Offer, make_offer, refuse_list
from generator.publishing.rules_page import make_rules_files
from generator.tables.grids import SPREADSHEETS
from generator.tables.reading import Row, read_table

_LOOK_TEXTS, _LOOK_COLOURS = ("logo", "cover"), ("colour", "accent")
_PLAIN_COLUMNS = ("name", "title", "language", "variant", "players", *_LOOK_COLOURS)
_OTHER_SPELLINGS = {"group": "name", "color": "colour", "colours": "colour", "lang": "language", "variants": "variant"}
# A page may show hundreds.
_PICTURE_PIXELS = 800


@dataclass(frozen=True)
class Edition:
    game: Path
    table_folder: Path
    row: Row
    stem: str
    options: Options
    run: UUID

    @property
    def file(self) -> str:
        return f"{self.stem}.pdf"


@dataclass(frozen=True)
class Printed:
    """Without an `offer` if the edition has errors."""

    edition: Edition
    findings: tuple[Finding, ...]
    offer: Offer | None = None
    files: dict[str, bytes] = field(default_factory=dict)


class Publication:
    def __init__(self, game: str, table: Path, output: Path, imprint: Path | None, options: Options) -> None:
        if resolve_profile(options).kind != "home":
            raise OptionError(Message("option.editions_shop"))
        refuse_list(game)
        settings, sources = open_game(game)
        self._game, self._output = sources.folder.root, output
        self.findings = Findings()
        self._options = options
        self._imprint = web_pages.read_imprint(imprint, [table.parent], settings.imprint, self.findings)
        columns = (*_PLAIN_COLUMNS, *_LOOK_TEXTS, *_list_replaceable_tables(settings), *_OTHER_SPELLINGS)
        rows = read_table(File(table.name, table), self.findings, optional=columns)
        rows = [
            Row(row.place, {_OTHER_SPELLINGS.get(key, key): cell for key, cell in row.cells.items()}) for row in rows
        ]
        if "name" not in rows[0].cells:
            self.findings.error(Place(table.name, 1), Message("editions.no_names"))
            raise GameError(self.findings)
        for column in (column for column in rows[0].cells if column not in columns):
            self.findings.warning(Place(table.name, 1), Message("column.unused", column=column))
        self.row_count = len(rows)
        bad_lines = {finding.place.line for finding in self.findings if finding.level == "error"}
        good_rows = [row for row in rows if row.place.line not in bad_lines]
        self._editions = list(self._read_editions(good_rows, table, options))
        # Each group's own PDF, once it is written.
        self.pdfs: list[Path] = []

    def write(self) -> Steps[Path | None]:
        """Writes every edition and the download pages. Gives index.html, which is in the most common language."""
        offers = []
        with OutputFolder(
            self._output, FileSet(f"editions-{make_safe_name(self._game.name)}", is_uploaded=True)
        ) as output:
            yield Progress(0, len(self._editions))
            for done, result in enumerate(map_in_processes(_print_edition, self._editions), 1):
                self.findings.extend(result.findings)
                if result.offer:
                    offers.append(result.offer)
                    self.pdfs.append(self._output / result.edition.file)
                    output.add(result.files.items())
                yield Progress(done, len(self._editions))
            # A table that fails whole is no reason to clear the folder.
            if not offers:
                return None
            languages = [code for code, _ in Counter(entry.language for entry in offers).most_common()]
            pages = {code: f"index-{code}.html" if index else "index.html" for index, code in enumerate(languages)}
            for code in pages:
                output.add(self._make_page(code, pages, offers).items())
            output.finish()
        if gone := sorted(
            path.name for path in output.removed if path.parent == self._output and path.suffix == ".pdf"
        ):
            self.findings.warning(Place(str(self._output)), Message("editions.removed", names=gone))
        return self._output / "index.html"

    def _make_page(self, language: str, pages: dict[str, str], offers: list[Offer]) -> dict[str, bytes]:
        """Makes a download page. It lists the neutral edition and then the groups', those in its language first."""
        game = check_game(load_game(self._game, language, lambda data, _: data.setdefault("look", {}).update(group="")))
        findings, folder = Findings(), f"neutral/{language}"
        neutral, files = make_offer(game, folder, make_safe_name(self._game.name), self._options, findings)
        offers = sorted(offers, key=lambda entry: (entry.language != language, make_slug(entry.title)))
        look = web_pages.SiteStyle.of(game, self._imprint)
        if findings.error_count:
            # The rows may have replaced what is at fault.
            self.findings.warning(Place(GAME_FILE), Message("editions.no_neutral"))
            files = {}
        else:
            files[neutral.picture] = previews.draw_game(previews.choose_samples(game), look.colour)
            files |= (rules := make_rules_files(game, folder, look, neutral))
            offers.insert(
                0, neutral._replace(title=game.say("download.neutral"), subtitle="", rules=next(iter(rules), ""))
            )
        page = web_pages.render_front_page(game, offers, look, offers[0].picture, pages)
        return {pages[language]: page, **look.files, **files}

    def _read_editions(self, rows: list[Row], table: Path, options: Options) -> Iterator[Edition]:
        stems: set[str] = set()
        run = uuid4()
        for row in rows:
            with self.findings.at(row.place):
                if not row["name"]:
                    raise BadValueError(Message("editions.nameless"))
                language = parse_language_code(row["language"].lower()) if row["language"] else options.language
                variants = tuple(re.findall(r"[\w-]+", row["variant"]))
                players = max(1, parse_whole_number(row["players"], "players")) if row["players"] else None
                stem = plain = f"{make_safe_name(self._game.name)}-{make_safe_name(row['name'])}"
                # Names that differ only in case or punctuation must not share a file.
                for suffix in ("-".join(variants) or language, row.place.line):
                    stem = f"{plain}-{suffix or row.place.line}" if stem.casefold() in stems else stem
                stems.add(stem.casefold())
                yield Edition(
                    self._game,
                    table.resolve().parent,
                    row,
                    stem,
                    replace(options, language=language, variants=variants, players=players),
                    run,
                )


def _list_replaceable_tables(settings: CommonSettings) -> list[str]:
    return [
        *(key for name in get_kind_settings(settings) for key in registry.load_kind(name).tables),
        *(deck.id.lower() for deck in settings.decks.values()),
    ]


def _replace_table(settings: dict[str, Any], key: str, sheet_key: str, name: str) -> None:
    settings[key] = name
    if not name.lower().endswith(SPREADSHEETS):
        settings.pop(sheet_key, None)


def _print_edition(edition: Edition) -> Printed:
    findings = Findings()
    with findings.at(edition.row.place):
        game = check_game(_load_edition(edition))
        entry, files = make_offer(game, "", edition.stem, edition.options, findings)
        if not findings.error_count:
            samples = previews.choose_samples(game)
            files[entry.picture] = previews.draw_game(samples, game.settings.look.colour, _PICTURE_PIXELS)
            return Printed(
                edition,
                tuple(findings),
                entry._replace(title=edition.row["name"], subtitle=", ".join(list_variant_titles(game))),
                files,
            )
    return Printed(
        edition, tuple(_move_to_row(finding, edition.row) for finding in findings if finding.level == "error")
    )


@lru_cache(maxsize=2)
def _get_worker_cache(_run: UUID, _names_files: bool) -> RenderCache:
    """A worker keeps its cache for a whole run, so that what editions have in common is drawn once."""
    return RenderCache()


def _load_edition(edition: Edition) -> LoadedGame:
    row, table_folder = edition.row, GameFolder(edition.table_folder)

    # In a row that names a file, the table's folder may replace built-in pictures. Such rows get a cache of their own.
    names_files = any(cell for column, cell in row.cells.items() if column not in _PLAIN_COLUMNS)
    cache = _get_worker_cache(edition.run, names_files)
    cache.trim()

    def edit(data: dict[str, Any], folder: GameFolder) -> None:
        look = data.setdefault("look", {})
        look["group"] = row["name"]
        if row["logo"] and look.get("logo") and not data.setdefault("imprint", {}).get("logo"):
            # It was the publisher's.
            data["imprint"]["logo"] = look["logo"]
        look |= {key: folder.add_outside_file(row[key], table_folder) for key in _LOOK_TEXTS if row[key]}
        look |= {key: parse_hex_colour(row[key]) for key in _LOOK_COLOURS if row[key]}
        data["title"] = row["title"] or data["title"]
        for name in (name for name in registry.list_kind_names() if name in data):
            for key in (key for key in registry.load_kind(name).tables if row[key]):
                _replace_table(data[name], key, f"{key}_sheet", folder.add_outside_file(row[key], table_folder))
        for deck in (*data.get("deck", ()), *data.get("token", ())):
            if source := row[str(deck["id"]).lower()]:
                _replace_table(deck, "source", "sheet", folder.add_outside_file(source, table_folder))

    try:
        return load_for(edition.game, edition.options, edit, cache)
    except OptionError as error:
        raise BadValueError(error.args[0]) from error


def _move_to_row(finding: Finding, row: Row) -> Finding:
    elsewhere = [] if finding.place.file == row.place.file else [finding.place.label]
    subject = (Message("editions.left_out", name=row["name"]), *elsewhere, *finding.subject)
    return replace(finding, place=row.place.in_column(finding.place.column), subject=subject)
