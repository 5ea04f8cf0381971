"""The first page of a home print: what is inside, which paper to use, and how to print and cut."""

from collections.abc import Iterable, Sequence

from generator.core.components import Component, Design, Piece, Stock
from generator.core.problems import Place
from generator.folder.game_folder import GAME_FILE
from generator.folder.profiles import HomeProfile
from generator.game.loading import GUIDE, LoadedGame
from generator.game.pages import BOOKLET, PAGE
from generator.printing.home.fitting import is_rule_sheet, is_small_paper
from generator.sheets import grid, marks
from generator.sheets.imposition import Side, is_folded, measure_page_scale
from generator.templating.language import format_decimal

_NINE, _LEAST_MARGIN = 9, 3
# The plan of a board with more sheets along a side has no room for their numbers.
_MOST_IN_PLAN = 5
# About this many characters fit a line of the guide's steps on small paper.
_CHARACTERS_A_LINE = 65
_MOST_RUNS = 3


def make_guide(game: LoadedGame, values: dict[str, object], profile: HomeProfile) -> Component:
    """On small paper the guide has two pages."""
    is_small = is_small_paper(profile)
    templates = ("sheet/guide-contents.svg", "sheet/guide-steps.svg") if is_small else ("guide.svg",)
    pieces = tuple(Piece(GUIDE, Place(GAME_FILE), Design(template, values)) for template in templates)
    size = BOOKLET.size if is_small else PAGE
    return Component(GUIDE, game.say("component.guide"), size, pieces, pieces[0].place, "pages", "paper")


def make_guide_values(
    game: LoadedGame, sides: Sequence[Side], answer_pages: int, profile: HomeProfile, sets: int
) -> dict[str, object]:
    say, answers = game.say, range(len(sides) + 1, len(sides) + 1 + answer_pages)
    pages: dict[Component, list[int]] = {}
    for number, side in enumerate(sides, 1):
        for component in side.sheet.components:
            pages.setdefault(component, []).append(number)
    components = [component for component in pages if component.id != GUIDE]
    rows = [
        {
            "icon": game.sources.folder.icon(component.icon).name,
            "title": component.title,
            "count": _format_count(component, sets),
            "size": format_decimal(component.size, say) if component.layout != "pages" else "",
            "pages": format_ranges(pages[component]),
            "stock": say(f"stock.{component.stock}"),
        }
        for component in components
    ]
    if answers:
        row = {
            "title": say("answers.title"),
            "count": "",
            "size": "",
            "pages": format_ranges(answers),
            "stock": say("stock.paper"),
        }
        rows.append({"icon": game.sources.folder.icon("paper").name, **row})
    board = next((side.sheet for side in sides if side.sheet.tabs), None)
    plan = board.part if board else None
    on_card, on_paper = (
        format_dialog_ranges(list_pages_on("card", sides)),
        format_dialog_ranges([*list_pages_on("paper", sides), *answers]),
    )
    stock = [say("guide.paper_ranges", card=on_card, paper=on_paper), say("guide.paper_text")]
    stock += (
        [say("guide.letter_text", **saving)] if (saving := _find_margin_for_nine_cards(components, profile)) else []
    )
    pieces = sets * sum(part.count for part in components if part.layout == "cut" and not part.die.cuts)
    steps = [
        {"icon": "printer", "title": say("guide.print"), "text": _describe_printing(game, sides, profile)},
        {"icon": "paper", "title": say("guide.paper"), "text": "\n\n".join(stock)},
        {"icon": "scissors", "title": say("guide.cut"), "text": _describe_cutting(game, components, profile)},
    ]
    needs = game.sources.text(game.settings.about.needs, "about", "needs")
    remarks = [say("guide.needs", needs=needs)] if needs else []
    remarks += [say("guide.edition", titles=", ".join(titles))] if (titles := list_variant_titles(game)) else []
    remarks += [say("guide.sets", sets=sets)] if sets > 1 else []
    remarks += [part.only_line for part in game.components if part.only_line]
    gluing = [say("guide.fold_text")] if any(side.sheet.fold for side in sides) else []
    gluing += [say("guide.board_text")] if board else []
    gluing += (
        [say("booklet.fold" if profile.sides in ("duplex", "manual") else "booklet.glue")]
        if any(part.is_booklet for part in components)
        else []
    )
    gluing += dict.fromkeys(component.advice for component in components if component.advice)
    if gluing:
        steps.append({"icon": "glue", "title": say("guide.glue"), "text": "\n\n".join(gluing)})
    else:
        steps.append({"icon": "die", "title": say("guide.lost"), "text": say("guide.lost_text")})
    return {
        "heading": say("guide.inside"),
        "summary": say(
            "guide.summary",
            sheets=max(side.number for side in sides) + answer_pages,
            paper=paper if isinstance(paper := profile.paper_title, str) else format_decimal(paper, say),
            pieces=pieces,
        ),
        "remarks": " · ".join(remarks),
        "columns": {key: say(f"guide.column.{key}") for key in ("count", "size", "pages", "stock")},
        "rows": rows,
        "steps": [{**step, "lines": _estimate_lines(step["text"])} for step in steps],
        "assembly_plan": {"columns": plan[1], "rows": plan[2]} if plan and max(plan[1:]) <= _MOST_IN_PLAN else None,
        "scale": measure_page_scale(BOOKLET.size if is_small_paper(profile) else PAGE, profile),
    }


def _estimate_lines(text: str) -> float:
    return sum(0.5 + len(line) / _CHARACTERS_A_LINE for line in text.split("\n"))


def _format_count(component: Component, sets: int) -> str:
    if component.layout == "cut" or (component.layout == "board" and component.count > 1):
        return f"{sets} × {component.count}" if sets > 1 else str(component.count)
    return f"{sets} ×" if sets > 1 and not is_rule_sheet(component) else ""


def list_variant_titles(game: LoadedGame) -> list[str]:
    choice = game.sources.choice
    titles = [
        game.sources.text(variant.title, "variant", choice.declared.index(variant), "title")
        for variant in choice.chosen
    ]
    has_seats = choice.players and any(kind.get_most_players() for kind in game.kinds.values())
    return titles + ([game.say("guide.players", players=choice.players)] if has_seats else [])


def list_pages_on(stock: Stock, sides: Sequence[Side]) -> list[int]:
    """The numbers of the pages to print on this stock, including the blank backs that a duplex printer needs."""
    sheets = {side.number for side in sides if any(part.stock == stock for part in side.sheet.components)}
    return [number for number, side in enumerate(sides, 1) if side.number in sheets]


def _find_margin_for_nine_cards(components: Sequence[Component], profile: HomeProfile) -> dict[str, object] | None:
    """If a narrower margin would let Letter paper hold nine cards, gives the widest one that does."""

    def count_cards(deck: Component, margin: float) -> int:
        return max(
            grid.count_per_sheet(deck, area, profile.gap)
            for area in marks.list_printable_areas(profile.paper_size, margin)
        )

    decks = [
        part for part in components if part.layout == "cut" and part.count >= _NINE and not is_folded(part, profile)
    ]
    for deck in decks if profile.paper == "letter" else ():
        margins = [
            margin for margin in range(_LEAST_MARGIN, int(profile.margin) + 1) if count_cards(deck, margin) >= _NINE
        ]
        if margins and count_cards(deck, profile.margin) < _NINE:
            return {"cards": count_cards(deck, profile.margin), "margin": max(margins)}
    return None


def _describe_cutting(game: LoadedGame, components: Sequence[Component], profile: HomeProfile) -> str:
    shapes = {part.shape for part in components if part.layout != "pages"}
    phrases = []
    # Pieces of other shapes have no cut marks.
    if "rectangle" in shapes or not shapes:
        has_pieces = any(part.count for part in components if part.layout == "cut" and not part.die.cuts)
        phrases.append("no_cut_text" if not has_pieces else "cut_guides_text" if profile.cut_guides else "cut_text")
    phrases += ["outlines_text"] if shapes - {"rectangle"} else []
    return " ".join(game.say(f"guide.{phrase}") for phrase in phrases)


def _describe_printing(game: LoadedGame, sides: Sequence[Side], profile: HomeProfile) -> str:
    backs = [side for side in sides if side.is_back]
    mode = profile.sides if backs else "single"
    fronts = len(sides) - len(backs)
    how = game.say(
        f"guide.{mode}_text",
        edge=game.say(f"guide.edge.{profile.flip}"),
        fronts=format_ranges(range(1, fronts + 1)),
        backs=format_ranges(range(fronts + 1, len(sides) + 1)),
        reload=format_ranges(side.number for side in backs),
    )
    return f"{game.say('guide.print_text')}\n\n{how}"


def format_dialog_ranges(numbers: Iterable[int]) -> str:
    """Writes page numbers as a print dialog takes them, such as "1-3, 7"."""
    return ", ".join(f"{first}-{last}" if last > first else str(first) for first, last in _group_runs(numbers))


def format_ranges(numbers: Iterable[int]) -> str:
    """Writes page numbers for a narrow column. Too many runs are given as one, from first to last."""
    runs = _group_runs(numbers)
    if len(runs) > _MOST_RUNS:
        runs = [[runs[0][0], runs[-1][1]]]
    return ", ".join(f"{first}–{last}" if last > first else str(first) for first, last in runs)


def _group_runs(numbers: Iterable[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return runs
