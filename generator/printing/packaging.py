"""`--box`: a game's packaging as further components."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from generator.core.components import Component, Design, Piece
from generator.core.file_names import find_unused_name
from generator.core.geometry import Size
from generator.core.problems import Place
from generator.folder.game_folder import GAME_FILE
from generator.folder.profiles import Profile
from generator.game.blurb import list_contents, make_blurb
from generator.game.loading import LoadedGame
from generator.game.pages import PAGE
from generator.printing.home.fitting import is_small_paper
from generator.sheets.imposition import measure_page_scale
from generator.sheets.packing import Package, plan_packages
from generator.svg.pictures import FIGURE

# A lid shows three cards at their own size, if they are no larger than this.
_SAMPLES, _LARGEST_SAMPLE = 3, (70, 95)


def add_packaging(game: LoadedGame, profile: Profile) -> LoadedGame:
    found = plan_packages(game.components, profile.card_thickness, is_for_shop=profile.kind == "shop")
    samples = dict(_choose_sample_cards(game))
    shown: list[dict[str, object]] = [{"link": FIGURE + name, "size": design.size} for name, design in samples.items()]
    taken = {part.id.casefold() for part in game.components}
    values = make_blurb(game.settings, game.sources, game.fonts, game.loaded_kinds, game.components) | {
        "samples": shown
    }
    added = [_make_component(game, package, values) for package in found]
    if profile.kind == "home":
        # The cover may shrink to fit the paper. Its cards keep their size, since their text may be as small as can be.
        scale = 1 if is_small_paper(profile) else measure_page_scale(PAGE, profile)
        kept = [
            {"link": FIGURE + name, "size": Size(*(side / scale for side in design.size or ()))}
            for name, design in samples.items()
        ]
        piece = Piece("cover", Place(GAME_FILE), Design("box/cover.svg", values | {"samples": kept}))
        added.append(
            Component(
                "cover",
                game.say("box.cover"),
                PAGE,
                (piece,),
                piece.place,
                "pages",
                "paper",
                "paper",
                is_one_sided=True,
            )
        )
    added = [replace(part, id=find_unused_name(part.id, taken, "-")) for part in added]
    return replace(
        game, is_boxed=True, components=(*game.components, *added), figures=cache(lambda: game.figures() | samples)
    )


def _choose_sample_cards(game: LoadedGame) -> Iterator[tuple[str, Design]]:
    """Chooses the cards that a lid shows, from the largest decks in turn."""
    decks = [
        part
        for part in game.components
        if part.layout == "cut"
        and part.is_rectangle
        and part.size.width >= 40
        and all(side <= most for side, most in zip(part.size, _LARGEST_SAMPLE, strict=True))
    ]
    decks = sorted(
        (deck for deck in decks if len(deck.pieces) >= _SAMPLES and deck.stock == "card"), key=lambda deck: -deck.count
    )
    for index in range(_SAMPLES if decks else 0):
        deck = decks[(index + 1) % len(decks)]
        design = deck.pieces[(len(deck.pieces) - 1) * index // (_SAMPLES - 1)].front
        yield f"sample-{index}", replace(design, size=deck.size, bleed=0)


def _make_component(game: LoadedGame, package: Package, shared: dict[str, object]) -> Component:
    """`shared` holds the values for the whole game."""
    say, net, first = game.say, package.net, package.components[0]
    is_tray = package.kind in ("lid", "base")
    name, label = (package.kind, "") if is_tray else (f"{package.kind}-{first.id}", first.title)
    panels = [
        {"role": panel.role, "box": panel.box, "turn": panel.turn, "corners": panel.corners} for panel in net.panels
    ]
    contents = list_contents(package.components)
    values = shared | {"contents": contents, "panels": panels, "label": label, "glue": say("sheet.glue")}
    if not is_tray:
        values |= {"samples": [], "needs": ""}
    if package.kind == "envelope":
        values |= {"facts": []}
    piece = Piece(name, Place(GAME_FILE), Design("box/net.svg", values))
    return Component(
        name, say(f"box.{package.kind}", title=first.title), net.size, (piece,), first.place,
        icon="box", advice=say("box.advice"), die=net.die, material="tray" if is_tray else "box",
    )  # fmt: skip
