"""For a print of fronts only: what the backs would have said, as a list."""

from collections.abc import Iterator, Sequence
from typing import Any

from generator.core.components import Component, Piece
from generator.core.geometry import Rect, Size
from generator.drawing.framing import split_link
from generator.drawing.nodes import Face, Group
from generator.folder.game_folder import PICTURE_SUFFIXES
from generator.folder.profiles import HomeProfile
from generator.game.loading import LoadedGame
from generator.game.pages import BOOKLET, SHEET
from generator.game.rules.blocks import Section
from generator.game.rules.layout import lay_out
from generator.printing.game_faces import GameFaces
from generator.printing.home.fitting import is_small_paper
from generator.printing.placing import clip_to_bleed, compute_placement, place_face
from generator.text.typeset import Typesetter
from generator.writers.document import Page

_MINIATURE, _MARGIN = Size(25, 25), 10
# Longer texts are divided, since a paragraph must fit into a column.
_WORDS_A_PARAGRAPH = 150
# A section of the list, and the face that stands beside it in miniature.
_Entry = tuple[Section, tuple[Component, Face] | None]


def make_answer_pages(
    game: LoadedGame, decks: Sequence[Component], faces: GameFaces, profile: HomeProfile
) -> list[Page]:
    entries = [entry for deck in decks for entry in _list_deck(game, deck, faces)]
    return make_list_pages(game, game.say("answers.title"), entries, faces, profile) if entries else []


def make_list_pages(
    game: LoadedGame, title: str, entries: Sequence[_Entry], faces: GameFaces, profile: HomeProfile
) -> list[Page]:
    """Sets the entries like the rules."""
    form, template = (BOOKLET, "rules-page.svg") if is_small_paper(profile) else (SHEET, "rules.svg")
    typesetter, paper, pages = Typesetter(game.fonts, game.sources.language.code), profile.paper_size, []
    laid_out: list[list[Any]] = lay_out(
        [section for section, _ in entries], typesetter, form._replace(step=1, covers=0)
    )
    matrix = compute_placement(form.size, Rect.shrink_to_fit(form.size, Rect(0, 0, *paper).grow(-_MARGIN).size, paper))
    for number, blocks in enumerate(laid_out, 1):
        page = faces.render_unchecked(
            template, form.size, heading=title, number=number, pages=len(laid_out), blocks=blocks
        )
        miniatures = []
        for block, (deck, face) in ((block, shown) for block in blocks if (shown := entries[block["section"]][1])):
            x, y, *_ = block["picture_box"]
            box = Rect.shrink_to_fit(face.size, _MINIATURE, _MINIATURE).move(block["x"] + x, block["y"] + y)
            miniatures.append(place_face(face, box, window=box, outline=clip_to_bleed(deck, 0)))
        pages.append(Page(paper, (Group((page.drawing, *miniatures), matrix),), (title,) if number == 1 else ()))
    return pages


def _list_deck(game: LoadedGame, deck: Component, faces: GameFaces) -> Iterator[_Entry]:
    """Gives a deck's entries. A side with a picture is shown in miniature, since its words may not identify it."""
    title = deck.title
    for piece in (piece for piece in deck.pieces if piece.back_columns):
        question, has_picture = _read_side(piece, [name for name in piece.cells if name not in piece.back_columns])
        answer, is_picture = _read_side(piece, piece.back_columns)
        answer = game.say("answers.answer", answer=answer)
        if is_picture:
            sides = [
                (f"• {question}", faces.render_face(deck, piece)),
                (answer, faces.render_face(deck, piece, back=True)),
            ]
        else:
            sides = [(f"• {question}\n{answer}", faces.render_face(deck, piece))]
        for (text, face), shows_face in zip(sides, (has_picture, True), strict=False):
            first, *rest = _divide(text)
            # The blank link keeps the room free, and draws nothing.
            beside: dict[str, Any] = {"picture": " ", "picture_height": _MINIATURE.height, "layout": "beside"}
            yield (
                Section.model_construct(title=title, text=first, **(beside if shows_face else {})),
                (deck, face) if shows_face else None,
            )
            yield from ((Section.model_construct(text=part), None) for part in rest)
            title = ""


def _read_side(piece: Piece, columns: Sequence[str]) -> tuple[str, bool]:
    """Gives the texts of one side of a card as one line, and whether that side has a picture."""
    cells = {name: piece.cells[name] for name in columns if piece.cells[name] and name != "emblem"}
    texts = [
        cell
        for name, cell in cells.items()
        if name not in ("image", *piece.picture_columns) and not split_link(cell)[0].lower().endswith(PICTURE_SUFFIXES)
    ]
    return " · ".join(" ".join(text.split()) for text in texts), len(texts) < len(cells)


def _divide(text: str) -> list[str]:
    words = text.split(" ")
    return [" ".join(words[first : first + _WORDS_A_PARAGRAPH]) for first in range(0, len(words), _WORDS_A_PARAGRAPH)]
