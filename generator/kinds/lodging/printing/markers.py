"""The small pieces of a lodging game: notes, and markers for tents, owners and the rent rise."""

from generator.core.components import Design, Piece
from generator.core.geometry import Size
from generator.game.kind import Sources
from generator.game.pawns import describe_seat
from generator.kinds.lodging.printing.theme import Theme
from generator.kinds.lodging.rules.model import LodgingGame
from generator.kinds.lodging.rules.settings import USUAL_PICTURES

NOTE, MARKER = Size(46, 30), Size(26, 26)
# With this size, the markers of six owners fit on the sheet of the pawns, and each covers a price on the board.
SMALL_MARKER = Size(17, 17)


def make_notes(game: LodgingGame, theme: Theme, sources: Sources) -> tuple[Piece, ...]:
    pieces = []
    for index, (resource, words) in enumerate(zip(game.settings.resource, theme.resources, strict=True)):
        place = sources.settings_file.place("lodging", "resource", index)
        image = resource.image or f"icons/{resource.id}"
        for grade, (value, count) in enumerate(sorted(resource.notes.items())):
            name = words["name" if value == 1 else "many"]
            design = Design(
                "lodging/note.svg",
                {"name": name, "value": value, "grade": grade, "colour": resource.colour, "image": image},
            )
            if count:
                pieces.append(Piece(f"{resource.id}-{value}", place, design, design, count, f"{value} {name}"))
    return tuple(pieces)


def make_markers(game: LodgingGame, theme: Theme, rent_rise: str, sources: Sources) -> tuple[Piece, ...]:
    settings, file = game.settings, sources.settings_file
    template = "lodging/small-marker.svg" if settings.owner_markers else "lodging/marker.svg"
    pieces = []
    for index, (tent, words) in enumerate(zip(settings.tent, theme.tents, strict=True)):
        values = {"name": words["name"], "image": tent.image or f"icons/{tent.id}", "grade": index}
        design = Design(template, values | {"colour": tent.colour or ""})
        pieces.append(Piece(tent.id, file.place("lodging", "tent", index), design, None, tent.markers, words["name"]))
    # A player takes one marker for each turn of the rent rise and returns one a turn, so nobody has to count.
    corner = theme.pictures["rent_rise"]
    image = "camp/rent-rise" if corner == USUAL_PICTURES["rent_rise"] else corner
    design = Design(template, {"name": rent_rise, "image": image, "grade": 2, "colour": ""})
    count = settings.players * settings.rent_rise_turns
    pieces.append(Piece("rent-rise", file.place("lodging", "corners", "rent_rise"), design, None, count, rent_rise))
    for seat in range(settings.players):
        design = Design("lodging/owner.svg", describe_seat(seat))
        count = min(settings.owner_markers, len(game.lodgings))
        pieces.append(Piece(f"owner-{seat + 1}", file.place("lodging", "owner_markers"), design, None, count))
    return tuple(piece for piece in pieces if piece.count)
