"""The rules, as sheets or as a booklet: sections from a TOML file, filled with the game's facts, and the imprint."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pydantic import Field

from generator.core.components import Component, Design, Origin, Piece
from generator.core.problems import Place
from generator.drawing.framing import split_link
from generator.folder.game_folder import GAME_FILE
from generator.folder.schemas import Schema
from generator.folder.toml_files import TomlFile
from generator.game.kind import Sources
from generator.game.pages import BOOKLET, SHEET, PageFormat
from generator.game.rules.blocks import Section
from generator.game.rules.layout import check_section, lay_out
from generator.svg.pictures import FIGURE
from generator.templating.sandbox import Sandbox
from generator.text.typeset import Typesetter

RULES = "rules"
_LONGEST_LINE = 160


class RulesFile(Schema):
    section: tuple[Section, ...] = Field(min_length=1, max_length=200)


def make_rules_component(
    name: str,
    facts: Mapping[str, object],
    imprint: str,
    sources: Sources,
    typesetter: Typesetter,
    covers: Mapping[str, object] | None,
) -> Component:
    """Lays out the rules file `name`, or only the imprint if `name` is empty.

    If `covers` is given, it makes a booklet, and `covers` holds the values of its first and last page.
    """
    say, place, page = sources.language.say, Place(name or GAME_FILE), BOOKLET if covers else SHEET
    written = list(_read_sections(name, facts, sources, typesetter, page)) if name else []
    if imprint:
        section = Section.model_construct(title=say("imprint.title"), text=imprint, icon="paper")
        with sources.findings.at(sources.settings_file.place("imprint")):
            check_section(section, typesetter, page)
            written.append((section, []))
    pages = lay_out([section for section, _ in written], typesetter, page) if written else []
    title, count = say("component.rules"), page.count_pages(len(pages))
    values = {"heading": title, "pages": count}
    pieces = [
        Piece(
            f"rules-{number}",
            place,
            Design("rules-page.svg" if covers else "rules.svg", {**values, "number": number, "blocks": blocks}),
            origins=tuple(
                origin
                for at, (_, pair) in enumerate(written)
                for origin in pair
                if any(block["section"] == at for block in blocks)
            ),
        )
        for number, blocks in enumerate(pages, 2 if covers else 1)
    ]
    component = Component(RULES, title, page.size, tuple(pieces), place, "pages", "paper", icon="paper")
    if imprint and len(written) == 1 and not covers and "\n" not in imprint and len(imprint) <= _LONGEST_LINE:
        return replace(component, only_line=imprint)
    if not covers or not written:
        return component
    blank = {**values, "blocks": [], "notes": say("booklet.notes")}
    pieces += [
        Piece(f"rules-{number}", place, Design("rules-page.svg", {**blank, "number": number}))
        for number in range(len(pieces) + 2, count)
    ]
    first, last = (
        Piece(f"rules-{number}", place, Design("rules-cover.svg", {**covers, **values, "number": number}))
        for number in (1, count)
    )
    return replace(component, pieces=(first, *pieces, last), is_booklet=True)


def _read_sections(
    name: str, facts: Mapping[str, object], sources: Sources, typesetter: Typesetter, page: PageFormat
) -> Iterator[tuple[Section, list[Origin]]]:
    file = TomlFile.read(sources.folder.file(name))
    sandbox, language = Sandbox(), sources.language
    sections = file.validate(RulesFile).section
    # A new game has a heading that waits for its text. That alone is no rule sheet.
    for index, written in enumerate(sections if any(own.text.strip() or own.picture for own in sections) else ()):
        with sources.findings.at(file.place("section", index)):
            if not sources.choice.holds(written.variant):
                continue
            title, text = (
                sandbox.fill_text(language.translate(part.strip(), place), facts, place, language.decimal_sign).strip()
                for key, part in (("title", written.title), ("text", written.text))
                for place in [file.place("section", index, key)]
            )
            # A section can leave itself out with {% if %}.
            if text or not written.text:
                icon, picture = (
                    sandbox.fill_text(getattr(written, key), facts, file.place("section", index, key), ".")
                    for key in ("icon", "picture")
                )
                section = written.model_copy(update={"title": title, "text": text, "icon": icon, "picture": picture})
                check_section(section, typesetter, page)
                if section.icon:
                    sources.folder.icon(section.icon)
                if section.picture and not section.picture.startswith(FIGURE):
                    sources.folder.picture(split_link(section.picture)[0])
                yield (
                    section,
                    [Origin(getattr(section, key), file.place("section", index, key)) for key in ("title", "text")],
                )
