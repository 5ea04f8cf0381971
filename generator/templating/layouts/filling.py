"""Joins a layout to a table: which columns its boxes show, and the values of its template for each row."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from generator.core.cells import get_original
from generator.core.messages import Message
from generator.core.problems import BadValueError, Findings, Place, suggest_name
from generator.tables import contents, questions
from generator.tables.headings import ROLES, find_role, make_column_name, make_label
from generator.tables.reading import Row
from generator.tables.roles import is_number_column
from generator.templating.layouts import categories
from generator.templating.layouts.colours import CARD, find_followed_column, name_colour_variable
from generator.templating.layouts.compiling import BACKDROP, Layers, compile_layout, name_variable
from generator.templating.layouts.figures import Figures
from generator.templating.layouts.schema import Box, Labels, Layout
from generator.text.markup import escape_markup

# What a layout can name beside a table's columns. The last four differ from card to card.
PRESS = ("title", "subtitle", "group", "logo", "publisher_logo", "cover", "number", "total", "copy", "copies")
_FIELD = re.compile(r"\{\{\s*+((?:.{0,300}?\S)??)\s*+\}\}")
_CONDITION = re.compile(r"(?:(not|nicht)\s+)?(.*?\S)(?:\s*+(!?=)\s*(.*))?", re.IGNORECASE | re.DOTALL)
# A card's cells by column as they are printed, and the values of PRESS as "press.title" and so on.
Cells = Mapping[str, str]
_Getter = Callable[[Cells], str]


@dataclass(frozen=True)
class DeckData:
    """What a layout needs to know of its deck."""

    rows: Sequence[Row]
    # The columns that are neither notes nor have a job, such as the count.
    others: Sequence[str]
    translate: Callable[[str, Place], str]
    # Whether a picture is an object on no ground, which must not be cropped.
    is_drawing: Callable[[str], bool]


def join_paragraphs(cells: Cells, labels: Mapping[str, str]) -> str:
    """Several columns as one text. A cell follows its label, if it has one; an empty cell leaves no gap."""
    paragraphs = []
    for column, label in labels.items():
        if cell := cells.get(column, ""):
            joint = "\n" if "\n" in cell else " "
            paragraphs.append(f"**{label}{'' if label.endswith('?') else ':'}**{joint}{cell}" if label else cell)
    return "\n\n".join(paragraphs)


def label_paragraphs(row: Row, columns: Sequence[str]) -> dict[str, str]:
    """Among several paragraphs each is labelled with its heading, unless that only says its role, as "Text" does."""
    plain = columns if len(columns) == 1 else [column for column in row.roles.values() if find_role(column)]
    return {column: "" if column in plain else make_label(row.headings.get(column, "")) for column in columns}


def label_figures(row: Row, columns: Sequence[str], labels: Labels) -> dict[str, str]:
    if labels == "mixed":
        return {column: chr(ord("A") + at % 26) for at, column in enumerate(columns)}
    return {column: make_label(row.headings.get(column, "")) if labels == "headings" else "" for column in columns}


def _mix(choices: list[str], cells: Cells) -> list[str]:
    """The order follows from the card's own cells, so a reprint keeps it when other rows change."""
    seed = "".join(sorted(get_original(cell) for name, cell in cells.items() if not name.startswith("press.")))
    return random.Random(seed).sample(choices, len(choices))


class FilledLayout:
    """`place` gives the place of a key in the layout's file. Faults of the layout go into `findings`."""

    def __init__(self, layout: Layout, place: Callable[..., Place], deck: DeckData, findings: Findings) -> None:
        self._layout, self._place, self._deck, self._first = layout, place, deck, deck.rows[0]
        # The columns and values of PRESS that it reads, and those of them that it prints as words or as pictures.
        self.read: dict[str, None] = {}
        self.worded: dict[str, None] = {}
        self.pictured: dict[str, None] = {}
        # The variables that have few values in a deck, so that cards which agree in them can share their art.
        self.shared = {CARD}
        self._getters: dict[str, _Getter] = {}
        self._lists: dict[int, dict[str, str]] = {}
        self._group = self._resolve(categories.find_grouping_role(deck.rows) or "category")
        self._styles: dict[str, categories.CardStyle] = {}
        with findings.at(place("category")):
            self._styles = categories.choose_styles(
                [row.cells.get(self._group, "") for row in deck.rows], layout.category
            )
        # For each variable of a colour that follows a column: that column, and the colour of each of its values.
        self._colours: dict[str, tuple[str, dict[str, categories.CardStyle]]] = {}
        with findings.at(place("fill")):
            self._add_colour(layout.fill)
        with findings.at(place("picture")):
            if layout.picture:
                self._getters[BACKDROP] = self._parse_words(layout.picture, self.pictured)
        # A list of figures without columns takes what the other boxes have left.
        boxes = sorted(layout.shown_boxes.items(), key=lambda item: item[1].type == "figures" and not item[1].columns)
        for number, box in boxes:
            self._add_box(number, box, findings)

    def compile(self, bleed: float) -> Layers:
        lists = {number: Figures.of(self._deck.rows, labels) for number, labels in self._lists.items()}
        self.shared |= {name_variable("label", number, at) for number in lists for at in range(lists[number].most)}
        layers = compile_layout(self._layout, lists, bleed)
        # The colour's column is used even where no box prints its name.
        if (column := self._first.roles.get("colour")) and f"{{{{ {CARD} " in layers.join():
            self.read[column] = None
        return layers

    def make_values(self, cells: Cells, game_colour: str, deck_colour: str = "") -> dict[str, str]:
        values = {name: get(cells) for name, get in self._getters.items()}
        own = self._first.roles.get("colour", "")
        of_row = cells.get(own) and contents.read_colour(cells[own])
        values[CARD] = of_row or deck_colour or self._find_style(cells).colour or game_colour
        for variable, (column, styles) in self._colours.items():
            style = styles.get(contents.make_key(cells.get(column, "")))
            values[variable] = style.colour if style else deck_colour or game_colour
        for number, labels in self._lists.items():
            # Filled figures move up, so that a list has no holes.
            filled = [(label, str(cells[column])) for column, label in labels.items() if cells.get(column)]
            if self._layout.box[number].labels == "mixed":
                filled = list(zip(labels.values(), _mix([value for _, value in filled], cells), strict=False))
            for at, (label, value) in enumerate(filled + [("", "")] * (len(labels) - len(filled))):
                values[name_variable("label", number, at)], values[name_variable("value", number, at)] = label, value
        return values

    def count_letters(self, values: Mapping[str, object]) -> int:
        """How much text the boxes show, given a card's values."""
        boxes = self._layout.shown_boxes.items()
        shown = (number for number, box in boxes if not box.when or values[name_variable("shown", number)])
        return sum(
            len(str(values[name_variable("value", number, at)]))
            for number in shown
            for at in ([None] if self._layout.box[number].type == "text" else range(len(self._lists.get(number, ()))))
        )

    def _add_box(self, number: int, box: Box, findings: Findings) -> None:
        def report_at(setting: str) -> AbstractContextManager[None]:
            return findings.at(self._place("box", number, setting), *filter(None, [box.name]))

        names = [other.name for other in self._layout.box if other.name and other is not box]
        with report_at("inside"):
            if box.inside and box.inside not in names:
                raise BadValueError(Message("layout.no_box", name=box.inside, hint=suggest_name(box.inside, names)))
        for setting in ("fill", "outline", "colour", "stripes"):
            if find_followed_column(colour := getattr(box, setting)):
                with report_at(setting):
                    self._add_colour(colour)
        with report_at("when"):
            if tests := list(map(self._parse_condition, box.when)):
                self._getters[name_variable("shown", number)] = lambda cells: "yes" * all(test(cells) for test in tests)
        with report_at(
            next((name for name in ("column", "columns", "words", "picture") if getattr(box, name)), "type")
        ):
            self._add_content(number, box)

    def _add_content(self, number: int, box: Box) -> None:
        value = name_variable("value", number)
        match box.type:
            case "symbol":
                self._getters[value] = lambda cells: self._find_style(cells).symbol
                self.shared.add(value)
            case "figures":
                others = (name for name in self._deck.others if name not in self.read and self._suits_list(name))
                self._add_figures(number, box.columns or tuple(others), box.labels)
            case "text" if box.words:
                words = self._deck.translate(box.words, self._place("box", number, "words"))
                self._getters[value] = self._parse_words(words, self.worded)
            case "text":
                labels = label_paragraphs(self._first, self._add_worded(box.columns or (box.column,)))
                labels, answer = self._translate(labels), self._first.roles.get("answer", "")
                self._getters[value] = lambda cells: join_paragraphs(
                    questions.spell_out_answer(cells, answer) if answer in labels else cells, labels
                )
            case "picture":
                parts = _FIELD.split(box.picture) if box.picture else ["", box.column]
                link = self._getters[value] = self._join_fields(parts, self.pictured)
                self._getters[name_variable("whole", number)] = lambda cells: (
                    "yes" * (box.fit == "whole" or (box.fit == "auto" and self._deck.is_drawing(link(cells))))
                )

    def _add_colour(self, colour: str) -> None:
        if (heading := find_followed_column(colour)) and (name := name_colour_variable(heading)) not in self._colours:
            column = self._resolve(heading)
            cells = [row.cells.get(column, "") for row in self._deck.rows]
            self._colours[name] = column, categories.choose_styles(cells, self._layout.category)
            self.read |= {column: None} if column else {}
            self.shared.add(name)

    def _add_figures(self, number: int, names: Sequence[str], labels: Labels) -> None:
        columns = list(dict.fromkeys(filter(None, map(self._resolve, names))))
        # Mixed among the wrong ones, the answer is not yet told, and still needs its back.
        self._add_worded([own for own in columns if labels != "mixed" or own != self._first.roles.get("answer")])
        labelled = label_figures(self._first, columns, labels)
        self._lists[number] = self._translate(labelled) if labels == "headings" else labelled

    def _suits_list(self, column: str) -> bool:
        cells = [row.cells[column] for row in self._deck.rows]
        return any(cells) and not contents.holds_mostly(cells, contents.is_picture)

    def _add_worded(self, names: Sequence[str]) -> list[str]:
        columns = dict.fromkeys(filter(None, map(self._resolve, names)))
        self.read |= columns
        self.worded |= columns
        return list(columns)

    def _translate(self, labels: Mapping[str, str]) -> dict[str, str]:
        place = Place(self._first.place.file, sheet=self._first.place.sheet)
        return {column: escape_markup(self._deck.translate(label, place)) for column, label in labels.items()}

    def _parse_words(self, words: str, printed: dict[str, None]) -> _Getter:
        return self._join_fields(_FIELD.split(words), printed)

    def _join_fields(self, parts: list[str], printed: dict[str, None]) -> _Getter:
        """`parts` holds fixed words and headings in turn."""
        parts[1::2] = columns = list(map(self._resolve, parts[1::2]))
        for column in filter(None, columns):
            self.read[column] = printed[column] = None
        return lambda cells: "".join(cells.get(part, "") if at % 2 else part for at, part in enumerate(parts))

    def _parse_condition(self, text: str) -> Callable[[Cells], bool]:
        if not (found := _CONDITION.fullmatch(text.strip())):
            raise BadValueError(Message("layout.no_column", name=text, hint=suggest_name(text, self._first.cells)))
        column, wanted = self._resolve(found[2]), contents.make_key((found[4] or "").strip("\"'"))
        self.read |= {column: None} if column else {}
        is_negated = bool(found[1]) != (found[3] == "!=")
        if not found[3]:
            return lambda cells: bool(cells.get(column)) != is_negated
        return lambda cells: (contents.make_key(cells.get(column, "")) == wanted) != is_negated

    def _resolve(self, name: str) -> str:
        """The column of this heading or role. It is "" for a role that no column has, which leaves a box empty."""
        if name.startswith("press.") and name.removeprefix("press.") in PRESS:
            return name
        row, column = self._first, make_column_name(name)
        headings = {own: row.headings.get(own, own) for own in row.cells}
        by_heading = {heading.casefold(): own for own, heading in headings.items()}
        if found := row.roles.get(name) or by_heading.get(name.strip().casefold()) or (column in row.cells and column):
            return found
        if name == "number":
            return next(filter(is_number_column, row.cells), "")
        if name in ROLES:
            return ""
        known = [*headings.values(), *ROLES, *(f"press.{own}" for own in PRESS)]
        raise BadValueError(Message("layout.no_column", name=name, hint=suggest_name(name, known)))

    def _find_style(self, cells: Cells) -> categories.CardStyle:
        key = contents.make_key(cells.get(self._group, ""))
        return self._styles.get(key) or categories.CardStyle("", categories.PLAIN_SYMBOL)
