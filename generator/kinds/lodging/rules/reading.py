"""Reads and checks a lodging game: its amounts, lodgings and board."""

from collections import Counter

from generator.core.file_names import find_unused_name
from generator.core.messages import Message
from generator.core.problems import GameError, Place, suggest_name
from generator.folder.values import make_slug
from generator.game.kind import Sources
from generator.kinds.lodging.rules.amounts import Amount, find_resource_index, parse_amount
from generator.kinds.lodging.rules.economy import warn_of_mistakes
from generator.kinds.lodging.rules.effects import find_position
from generator.kinds.lodging.rules.event_reading import read_events
from generator.kinds.lodging.rules.leftovers import warn_of_subtitle
from generator.kinds.lodging.rules.model import (
    CORNERS,
    Corner,
    Field,
    Lodging,
    LodgingGame,
    arrange_ring,
    map_field_positions,
)
from generator.kinds.lodging.rules.rows import EVENT_EXTRAS, read_extra_columns, read_image
from generator.kinds.lodging.rules.settings import LodgingSettings
from generator.tables.reading import Row, read_table

# Above these maximums, a field is too narrow for its name, or a card too short for its rent table.
FEWEST_LODGINGS, MOST_LODGINGS, MOST_OF_A_COLOUR = 4, 40, 5


def read_lodging_game(settings: LodgingSettings, sources: Sources) -> LodgingGame:
    findings, file = sources.findings, sources.settings_file
    errors_before = findings.error_count
    _check_names(settings, sources)
    stocks = [
        _read_amount(getattr(settings, key), key, file.place("lodging", key), settings, sources)
        for key in ("start_stock", "start_bonus", "energy_bonus")
    ]
    winning = 0
    with findings.at(file.place("lodging", "winning_resource")):
        winning = find_resource_index(settings.winning_resource, settings.resource)
    lodging_rows = _read_rows(settings, "lodgings", ("name", "colour", "price", "rent"), ("id", "image"), sources)
    lodging_rows = [row for row in lodging_rows if sources.choice.has_row(row, findings)]
    event_rows = _read_rows(settings, "events", ("text",), EVENT_EXTRAS, sources)
    if lodging_rows and not FEWEST_LODGINGS <= len(lodging_rows) <= MOST_LODGINGS:
        findings.error(
            lodging_rows[-1].place,
            Message("lodging.count", count=len(lodging_rows), fewest=FEWEST_LODGINGS, most=MOST_LODGINGS),
        )
        lodging_rows = []
    if not lodging_rows:
        raise GameError(findings)
    lodgings = [
        _read_lodging(row, identifier, settings, sources)
        for row, identifier in zip(lodging_rows, _assign_ids(lodging_rows), strict=True)
    ]
    written_names = {lodging: row["name"] for lodging, row in zip(lodgings, lodging_rows, strict=True)}
    _check_lodgings(written_names, settings, sources)
    corners = [Corner(key, sources.text(getattr(settings.corners, key), "lodging", "corners", key)) for key in CORNERS]
    ring = arrange_ring(corners, _sort_for_board(written_names, settings, sources))
    names: dict[Field, str] = {corner: getattr(settings.corners, corner.id) for corner in corners}
    names.update(written_names.items())
    fields = map_field_positions(ring, [names[field] for field in ring])
    events = tuple(read_events(event_rows, fields, settings, sources))
    if events and not any(event.count for event in events) and findings.error_count == errors_before:
        findings.warning(event_rows[0].at("count"), Message("deck.unprinted"))
    bonus: Amount = ()
    if settings.even:
        bonus = _read_amount(
            settings.even.seat_bonus, "seat_bonus", file.place("lodging", "even", "seat_bonus"), settings, sources
        )
    game = LodgingGame(settings, tuple(lodgings), ring, events, stocks[0], stocks[1], stocks[2], winning, bonus)
    if settings.rent_line and settings.tent:
        findings.error(file.place("lodging", "rent_line"), Message("lodging.rent_line"))
    for event in (event for event in events if settings.pencil and event.count > game.drawn_events.count(event)):
        findings.warning(event.place, Message("lodging.event.no_room", limit=len(game.drawn_events)))

    # An unreadable amount counts as zero, which would cause false warnings about the economy.
    if findings.error_count == errors_before:
        warn_of_mistakes(game, sources)
        warn_of_subtitle([*written_names.values(), *dict(settings.corners).values()], sources)
    return game


def _read_rows(
    settings: LodgingSettings, key: str, required: tuple[str, ...], optional: tuple[str, ...], sources: Sources
) -> list[Row]:
    with sources.findings.at(sources.settings_file.place("lodging", key)):
        table = sources.folder.read_table(getattr(settings, key), getattr(settings, f"{key}_sheet"))
        return read_table(table, sources.findings, required, optional)
    return []


def _read_amount(text: str, what: str, place: Place, settings: LodgingSettings, sources: Sources) -> Amount:
    with sources.findings.at(place, what):
        return parse_amount(text, settings.resource)
    return (0,) * len(settings.resource)


def _check_names(settings: LodgingSettings, sources: Sources) -> None:
    findings, file = sources.findings, sources.settings_file
    _set_icons(settings, sources)
    corners = [make_slug(getattr(settings.corners, key)) for key in CORNERS]
    for index, key in enumerate(CORNERS):
        if corners[index] in corners[:index]:
            message = Message("lodging.name.corner", name=getattr(settings.corners, key))
            findings.warning(file.place("lodging", "corners", key), message)
    icons = {
        "resource": [(resource.id, resource.name) for resource in settings.resource],
        "tent": [(tent.id, tent.name) for tent in settings.tent],
        "colour": [(group.symbol, group.name) for group in settings.colour],
    }
    for key, entries in icons.items():
        for index, (icon, name) in enumerate(entries):
            place = file.place("lodging", key, index)
            with findings.at(place, name):
                sources.folder.icon(icon)
            if make_slug(name) in (make_slug(earlier) for _, earlier in entries[:index]):
                findings.error(place, Message("lodging.name_twice", table=key, name=name))
            elif icon in (earlier for earlier, _ in entries[:index]):
                report = findings.warning if key == "colour" else findings.error
                report(place, Message("lodging.icon_twice", table=key, name=name, icon=icon))


def _set_icons(settings: LodgingSettings, sources: Sources) -> None:
    chosen: dict[tuple[str | int, ...], tuple[str, str]] = {
        (key, index, "icon"): (noun.id, noun.icon)
        for key in ("resource", "tent")
        for index, noun in enumerate(getattr(settings, key))
    }
    chosen["terms", "lodging", "icon"] = "lodging", settings.terms.lodging.icon
    if corner := settings.pictures.get("rent_rise"):
        chosen["pictures", "rent_rise", "image"] = "mieterhoehung", corner.image
    for key, (name, picture) in chosen.items():
        with sources.findings.at(sources.settings_file.place("lodging", *key)):
            if picture:
                sources.folder.set_icon(name, picture)


def _assign_ids(rows: list[Row]) -> list[str]:
    """Gives each row a unique id.

    Players never see ids, so a missing or repeated one is no error: the row gets an unused id made from its name.
    """
    written = [make_slug(row["id"]) for row in rows]
    ids: list[str] = []
    for row, own in zip(rows, written, strict=True):
        taken = {*ids, *map(make_slug, CORNERS)}
        wish = make_slug(row["name"]) or f"lodging-{row.place.line}"
        ids.append(own if own and own not in taken else find_unused_name(wish, {*taken, *written}, "-"))
    return ids


def _read_lodging(row: Row, identifier: str, settings: LodgingSettings, sources: Sources) -> Lodging:
    colours = [make_slug(group.name) for group in settings.colour]
    if make_slug(row["colour"]) not in colours:
        hint = suggest_name(row["colour"], [group.name for group in settings.colour])
        sources.findings.error(row.at("colour"), Message("lodging.colour.unknown", name=row["colour"], hint=hint))
    if not row["name"]:
        sources.findings.error(row.at("name"), Message("lodging.name.missing"))
    sources.note_credit(row, row["name"])
    extras = read_extra_columns(row, ("lodging/card.svg", "lodging/simple-card.svg"), sources)
    sources.note_row(row, {"name", "colour", "price", "rent", "image", *dict(extras)})
    return Lodging(
        identifier,
        sources.language.translate(row["name"], row.place, "name"),
        colours.index(make_slug(row["colour"])) if make_slug(row["colour"]) in colours else -1,
        _read_amount(row["price"], "price", row.at("price"), settings, sources),
        _read_amount(row["rent"], "rent", row.at("rent"), settings, sources),
        read_image(row, settings.terms.lodging.image or "lodgings/zeltplatz", sources),
        row.place,
        extras,
    )


def _check_lodgings(names: dict[Lodging, str], settings: LodgingSettings, sources: Sources) -> None:
    owners: dict[str, Lodging] = {}
    corners = {make_slug(getattr(settings.corners, key)) for key in CORNERS}
    of_colour: Counter[int] = Counter()
    for lodging, name in names.items():
        if name and (twin := owners.get(make_slug(name))):
            sources.findings.error(
                lodging.place.in_column("name"),
                Message("lodging.name.twice", name=name, line=twin.place.line),
            )
        elif make_slug(name) in corners:
            sources.findings.error(lodging.place.in_column("name"), Message("lodging.name.corner", name=name))
        owners[make_slug(name)] = lodging
        of_colour[lodging.colour] += 1
        if lodging.colour >= 0 and of_colour[lodging.colour] > MOST_OF_A_COLOUR:
            sources.findings.error(
                lodging.place.in_column("colour"),
                Message("lodging.colour.full", name=name, limit=MOST_OF_A_COLOUR),
            )


def _sort_for_board(names: dict[Lodging, str], settings: LodgingSettings, sources: Sources) -> list[Lodging]:
    if settings.board is None:
        # A lodging added at the end of the table joins its colour.
        colours = list(dict.fromkeys(lodging.colour for lodging in names))
        return sorted(names, key=lambda lodging: colours.index(lodging.colour))
    place = sources.settings_file.place("lodging", "board")
    lodgings = list(names)
    known = map_field_positions(lodgings, list(names.values()))
    order: list[Lodging] = []
    for entry in settings.board:
        if (position := find_position(entry, known)) is None:
            sources.findings.error(
                place, Message("lodging.board.unknown", name=entry, hint=suggest_name(entry, names.values()))
            )
        elif (lodging := lodgings[position]) in order:
            sources.findings.error(place, Message("lodging.board.twice", name=entry))
        else:
            order.append(lodging)
    missing = [lodging for lodging in names if lodging not in order]
    for lodging in missing:
        sources.findings.error(lodging.place, Message("lodging.board.missing", name=names[lodging], place=place.label))
    return order + missing
