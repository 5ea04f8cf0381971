"""The rule sheet: sections from a TOML file, filled with the game's facts."""

from pydantic import Field

from generator.components import Component, Design, Origin, Piece
from generator.faces.svg_reader import FIGURE
from generator.faces.typeset import Typesetter
from generator.games.kind import Contents, Sources
from generator.games.rule_layout import PAGE, Section, check_section, lay_out
from generator.problems import Place
from generator.project.sandbox import Sandbox
from generator.project.toml_files import Schema, TomlFile


class RulesFile(Schema):
    section: tuple[Section, ...] = Field(min_length=1, max_length=200)


def rules_component(name: str, contents: Contents, sources: Sources, typesetter: Typesetter) -> Component:
    file = TomlFile.read(sources.folder.file(name))
    sandbox = Sandbox()
    sections, origins = [], []
    for index, written in enumerate(file.validated(RulesFile).section):
        with sources.findings.at(file.place("section", index)):
            if not sources.choice.holds(written.variant):
                continue
            title, text = (
                sandbox.fill_text(sources.language.translate(part.strip(), place), contents.facts, place).strip()
                for key, part in (("title", written.title), ("text", written.text))
                for place in [file.place("section", index, key)]
            )
            # A section can leave itself out with {% if %}.
            if text or not written.text:
                section = written.model_copy(update={"title": title, "text": text})
                check_section(section, typesetter)
                if section.icon:
                    sources.folder.icon(section.icon)
                if section.picture and not section.picture.startswith(FIGURE):
                    sources.folder.picture(section.picture)
                sections.append(section)
                origins.append(
                    [Origin(getattr(section, key), file.place("section", index, key)) for key in ("title", "text")]
                )
    pages = lay_out(sections, typesetter)
    title = sources.language.say("component.rules")
    values = {"heading": title, "pages": len(pages)}
    pieces = tuple(
        Piece(
            f"rules-{number}",
            Place(file.name),
            Design("rules.svg", {**values, "number": number, "blocks": blocks}),
            origins=tuple(
                origin
                for at, pair in enumerate(origins)
                for origin in pair
                if any(block["section"] == at for block in blocks)
            ),
        )
        for number, blocks in enumerate(pages, 1)
    )
    return Component("rules", title, PAGE, pieces, Place(file.name), "pages", "paper", icon="paper")
