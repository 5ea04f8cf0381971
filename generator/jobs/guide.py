"""The first page of a home print: what is inside, which paper to use, and how to print and cut."""

from collections.abc import Iterable, Sequence

from generator.components import Component
from generator.games.game import GUIDE, LoadedGame
from generator.project.profiles import HomeProfile
from generator.sheets.imposition import Side


def guide_values(game: LoadedGame, sides: Sequence[Side], profile: HomeProfile) -> dict[str, object]:
    say = game.say
    pages: dict[Component, list[int]] = {}
    for number, side in enumerate(sides, 1):
        for component in side.sheet.components:
            pages.setdefault(component, []).append(number)
    components = [component for component in pages if component.id != GUIDE]
    rows = [
        {
            "icon": game.sources.folder.icon(component.icon).name,
            "title": component.title,
            "count": component.count if component.layout == "cut" else "",
            "size": str(component.size) if component.layout != "pages" else "",
            "pages": ranges(pages[component]),
            "stock": say(f"stock.{component.stock}"),
        }
        for component in components
    ]
    board = next((side.sheet for side in sides if side.sheet.tabs), None)
    steps = [
        {"icon": "printer", "title": say("guide.print"), "text": _how_to_print(game, sides, profile)},
        {"icon": "paper", "title": say("guide.paper"), "text": say("guide.paper_text")},
        {"icon": "scissors", "title": say("guide.cut"), "text": say("guide.cut_text")},
    ]
    gluing = [say("guide.fold_text")] if any(side.sheet.fold for side in sides) else []
    gluing += [say("guide.board_text")] if board else []
    gluing += [component.advice for component in components if component.advice]
    if gluing:
        steps.append({"icon": "glue", "title": say("guide.glue"), "text": "\n\n".join(gluing)})
    else:
        steps.append({"icon": "die", "title": say("guide.lost"), "text": say("guide.lost_text")})
    return {
        "heading": say("guide.inside"),
        "summary": say("guide.summary", sheets=max(side.number for side in sides), paper=profile.paper.title()),
        "columns": {key: say(f"guide.column.{key}") for key in ("count", "size", "pages", "stock")},
        "rows": rows,
        "steps": steps,
        "assembly_plan": board and board.part and {"columns": board.part[1], "rows": board.part[2]},
    }


def _how_to_print(game: LoadedGame, sides: Sequence[Side], profile: HomeProfile) -> str:
    backs = [side for side in sides if side.is_back]
    mode = "single" if profile.sides == "fold" or not backs else profile.sides
    fronts = len(sides) - len(backs)
    how = game.say(
        f"guide.{mode}_text",
        edge=game.say(f"guide.edge.{profile.flip}"),
        fronts=ranges(range(1, fronts + 1)),
        backs=ranges(range(fronts + 1, len(sides) + 1)),
        reload=ranges(side.number for side in backs),
    )
    return f"{game.say('guide.print_text')}\n\n{how}"


def ranges(numbers: Iterable[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    if len(runs) > 3:
        runs = [[runs[0][0], runs[-1][1]]]
    return ", ".join(f"{first}–{last}" if last > first else str(first) for first, last in runs)
