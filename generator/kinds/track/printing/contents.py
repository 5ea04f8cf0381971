"""A track's components, and the figures for its rules."""

from collections.abc import Iterator
from dataclasses import replace

from generator.core.components import Component, Design, Origin, Piece
from generator.core.geometry import Size
from generator.core.messages import Message, shorten
from generator.drawing.framing import split_link
from generator.folder.sizes import CARD_SIZES
from generator.game.kind import Contents
from generator.game.list_kind import ListKind
from generator.game.pawns import make_pawns
from generator.kinds.track.printing.board import describe_board, describe_link
from generator.kinds.track.printing.curves import Spot
from generator.kinds.track.printing.fields import Values, classify_field, describe_field, word_effect
from generator.kinds.track.printing.links import route_links
from generator.kinds.track.printing.trail import BOARD, Trail, lay_trail
from generator.kinds.track.rules.reading import Track

_LONGEST_NAME = 30
_ACTIONS = ("ladder", "slide", "move", "back", "skip", "again", "card")


def make_contents(kind: ListKind, track: Track, players: int) -> Contents:
    say, race, place = kind.sources.language.say, track.race, kind.get_place()
    trail, fields = _lay_out(kind, track)
    pairs = tuple((field, effect.number) for field, effect in race.effects.items() if effect.verb == "goto")
    links = route_links(trail.spots, pairs)
    for field, _ in sorted({*pairs} - {(link.first, link.last) for link in links}):
        kind.findings.warning(track.locate_effect(field), Message("track.no_link", number=field))
    close_ups = tuple(_make_field_pieces(track, fields))
    origins = tuple(
        Origin(cell, piece.place.in_column(column), (piece.subject(),))
        for piece in close_ups
        for column, cell in piece.cells.items()
    )
    design = Design("track/board.svg", describe_board(trail, links, fields, _find_background(kind)))
    board = Piece("board", place, design, origins=origins)
    cards = tuple(
        replace(piece, front=_design_card(kind, track, field))
        for field, piece in zip(track.entries, close_ups, strict=True)
        if fields[field]["has_card"]
    )
    components = [
        Component("board", say("component.board"), BOARD, (board,), place, "board", icon="die"),
        make_pawns(players, place, say),
        Component("field-cards", say("component.field_cards"), CARD_SIZES["skat"], cards, place, icon="paper"),
    ]
    facts: dict[str, object] = {
        "goal": race.goal,
        "overshoot": race.overshoot,
        "players": players,
        "turns": round(track.expected_turns or 0),
        "has": {action: any(own["action"] == action for own in fields) for action in _ACTIONS},
        "has_links": bool(pairs),
        "has_effects": bool(race.effects),
        "has_tasks": bool(track.task_fields),
        "has_field_cards": bool(cards),
        "has_texts": any(track.texts.values()),
    }
    return Contents(components, facts, [lambda: {"example": _design_example(kind, track)}])


def make_close_ups(kind: ListKind, track: Track) -> Component:
    pieces = tuple(_make_field_pieces(track, _lay_out(kind, track)[1]))
    return Component("fields", kind.sources.language.say("component.fields"), Size(56, 56), pieces, kind.get_place())


def _lay_out(kind: ListKind, track: Track) -> tuple[Trail, list[Values]]:
    goal, say = track.race.goal, kind.sources.language.say
    is_large = tuple(field in (0, goal) or field in track.entries for field in range(goal + 1))
    trail = lay_trail(kind.settings.path, is_large)
    return trail, [describe_field(track, field, spot, say) for field, spot in enumerate(trail.spots)]


def _find_background(kind: ListKind) -> str:
    if link := kind.sources.note_origin(kind.settings.background, kind.name, "background"):
        with kind.findings.at(kind.get_place("background")):
            kind.sources.folder.picture(split_link(link)[0])
            return link
    return ""


def _make_field_pieces(track: Track, fields: list[Values]) -> Iterator[Piece]:
    for field, entry in track.entries.items():
        roles = entry.row.roles
        title_column = roles.get("title" if entry.row["title"] else "text")
        cells = {roles.get("text"): track.texts[field], title_column: entry.title, roles.get("image"): entry.picture}
        yield Piece(
            f"field-{field}",
            entry.row.place,
            Design("track/close-up.svg", {"field": fields[field]}),
            name=shorten(entry.title, _LONGEST_NAME),
            cells={column: cell for column, cell in cells.items() if column and cell},
            picture_columns=tuple(filter(None, [roles.get("image")])),
        )


def _design_card(kind: ListKind, track: Track, field: int) -> Design:
    entry, say = track.entries[field], kind.sources.language.say
    values = {
        "label": say("track.card", number=field), "title": entry.title, "text": track.texts[field],
        "picture": entry.picture, "is_drawing": entry.is_drawing, "effect": word_effect(track, field, say),
        "action": classify_field(track, field), "number": field,
    }  # fmt: skip
    return Design("track/card.svg", values)


def _design_example(kind: ListKind, track: Track) -> Design:
    """The first ladder and the first slide of this track, each between its two fields."""
    say, race = kind.sources.language.say, track.race
    firsts = {
        classify_field(track, field): field
        for field, effect in reversed([*race.effects.items()])
        if effect.verb == "goto"
    }
    # The figure is printed smaller than the board, so it goes without the fields' own words.
    entries = {field: replace(entry, title="") for field, entry in track.entries.items()}
    track = replace(track, entries=entries, texts={})
    fields, links = list[Values](), list[Values]()
    for at, (_, field) in enumerate(sorted(firsts.items())):
        end, y = race.find_end(field), 100 + 56 * at
        spots = (Spot(40, y, 52, 8.3), Spot(124, y, 28, 14))
        fields += [describe_field(track, field, spots[0], say), {**spots[1]._asdict(), "number": end, "action": ""}]
        order, pair = (spots, (0, 1)) if end > field else (spots[::-1], (1, 0))
        links += map(describe_link, route_links(order, (pair,)))
    return Design("track/example.svg", {"fields": fields, "links": links})
