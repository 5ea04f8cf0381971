"""A lodging game's components. Every figure is computed from the model."""

import re
from functools import cached_property

from generator.core.components import Component, Design, Origin, Piece
from generator.core.geometry import Size
from generator.core.messages import Message
from generator.folder.sizes import CARD_SIZES
from generator.game.kind import Contents, DesignableSide, Sources
from generator.game.pawns import make_pawns
from generator.kinds.lodging.printing import markers, paperwork, ring
from generator.kinds.lodging.printing.facts import choose_example_lodging, collect_facts
from generator.kinds.lodging.printing.theme import Theme
from generator.kinds.lodging.rules.amounts import Amount, format_with_icons
from generator.kinds.lodging.rules.model import CORNERS, Corner, Event, Lodging, LodgingGame
from generator.templating.layouts.stand_ins import EmblemBack


def make_contents(game: LodgingGame, sources: Sources) -> Contents:
    printer = _Printer(game, sources)
    components, figures = printer.make_components(), printer.make_figures()
    return Contents(components, collect_facts(game, printer.theme, sources), [lambda: figures])


def list_designable_sides(game: LodgingGame, sources: Sources) -> dict[str, dict[str, DesignableSide]]:
    events = [event for event in game.events if event.count]

    def offer_back(kind: str, colour: str, ids: list[str]) -> DesignableSide:
        return DesignableSide(
            ("lodging", f"{kind}_back"),
            getattr(game.settings, f"{kind}_back"),
            EmblemBack(colour, "{{ emblem }}", "{{ label }}"),
            lambda: dict.fromkeys(ids, _Printer(game, sources).describe_back(kind)),
            {name: Message(f"lodging.layout_column.{name}") for name in ("label", "emblem")},
            pictures=("emblem",),
        )

    def describe_events() -> dict[str, dict[str, str]]:
        printer = _Printer(game, sources)
        return {event.id: printer.describe_event(event) for event in events}

    event_front = DesignableSide(
        ("lodging", "event_template"),
        game.settings.event_template,
        "lodging/event.svg",
        describe_events,
        {name: Message(f"lodging.layout_column.{name}") for name in ("title", "text", "image", "effect", "id")},
        pictures=("image",),
        needed=("effect",),
    )
    return {
        "lodgings": {"back": offer_back("lodging", "game", [lodging.id for lodging in game.lodgings])},
        "events": {"front": event_front, "back": offer_back("event", "accent", [event.id for event in events])},
    }


class _Printer:
    def __init__(self, game: LodgingGame, sources: Sources) -> None:
        self._game, self._settings, self._sources = game, game.settings, sources
        self.theme = Theme(game.settings, sources)
        self._say, self._pictures = self.theme.say, self.theme.pictures
        self._corners = {field.id: field.name for field in game.ring if isinstance(field, Corner)}

    def make_components(self) -> list[Component]:
        say, place, card = self._say, self._sources.settings_file.place("lodging"), CARD_SIZES["skat"]
        lodging_back, event_back = (
            Design("lodging/back.svg", self.describe_back(kind) | {"kind": kind}) for kind in ("lodging", "event")
        )
        lodgings = tuple(
            Piece(
                lodging.id,
                lodging.place,
                self._design_lodging_card(lodging),
                lodging_back,
                1,
                lodging.name,
                {**dict(lodging.extras), "name": lodging.name, "image": lodging.image},
            )
            for lodging in self._game.ring
            if isinstance(lodging, Lodging)
        )
        events = tuple(
            Piece(
                event.id,
                event.place,
                self._design_event_card(event),
                event_back,
                event.count,
                event.title,
                {**dict(event.extras), "title": event.title, "text": event.text, "image": event.image},
                has_running_id=bool(re.fullmatch(r"event-\d+", event.id)),
            )
            for event in self._game.events
            if event.count
        )
        # The board also shows the lodgings' cells, so a fault found there must lead back to the lodging's row.
        self._sources.origins.extend(
            Origin(cell, piece.place.in_column(column), (piece.subject(),))
            for piece in lodgings
            for column, cell in piece.cells.items()
        )
        board = Piece("board", place, self._design_board())
        settings = self._settings
        if settings.pencil:
            cards = [paperwork.make_event_table(self._game, self._design_event_card, self._sources)]
        else:
            title = say("component.named_lodgings" if settings.terms.lodging.name else "component.lodgings")
            cards = [
                Component("lodgings", title, card, lodgings, place, icon="lodging"),
                Component("summary", say("component.summary"), card, (self._make_summary_card(),), place, icon="paper"),
                Component("events", say("component.events"), card, events, place, icon="event"),
                Component(
                    "markers",
                    say("component.markers"),
                    markers.SMALL_MARKER if settings.owner_markers else markers.MARKER,
                    markers.make_markers(self._game, self.theme, self._corners["rent_rise"], self._sources),
                    place,
                    icon=settings.tent[0].id if settings.tent else "mieterhoehung",
                ),
            ]
        if settings.purses == "notes":
            money = Component(
                "notes",
                say("component.notes"),
                markers.NOTE,
                markers.make_notes(self._game, self.theme, self._sources),
                place,
                stock="paper",
                icon=settings.resource[0].id,
            )
        else:
            money = paperwork.make_tally_sheets(self._game, self.theme, self._sources)
        return [
            Component(
                "board", say("component.board"), Size(ring.SIDE, ring.SIDE), (board,), place, "board", icon="die"
            ),
            *cards,
            make_pawns(settings.players, place, say, self._pictures),
            money,
        ]

    def describe_back(self, kind: str) -> dict[str, str]:
        return {"label": self._say(f"lodging.{kind}"), "emblem": self._pictures[f"{kind}_back"]}

    def make_figures(self) -> dict[str, Design]:
        card = self._design_lodging_card(choose_example_lodging(self._game))
        return {"card": Design("lodging/card-figure.svg", card.values)}

    def _make_summary_card(self) -> Piece:
        settings = self._settings
        text = self._say(
            "lodging.turn_text",
            start=self._corners["start"],
            bonus=self._format_amount(self._game.start_bonus),
            swap=settings.swap,
            has_tents=bool(settings.tent),
            whole_colour=settings.builds_on_whole_colour,
            goal=self.theme.resources[self._game.winning_resource]["icon"],
            goal_name=self.theme.resources[self._game.winning_resource]["many"],
        )
        design = Design(
            "lodging/summary.svg", {"heading": self._say("lodging.turn"), "text": text, "pictures": self._pictures}
        )
        return Piece(
            "summary",
            self._sources.settings_file.place("lodging", "summary_cards"),
            design,
            design,
            settings.summary_cards,
        )

    def _format_rents(self, lodging: Lodging) -> list[str]:
        """Returns the rent for each number of lodgings owned in the colour, or one rent if there is no colour bonus."""
        owned = range(1, (self._game.count_same_colour(lodging) if self._settings.colour_bonus else 1) + 1)
        return [self._format_amount(self._game.compute_rent(lodging, count)) for count in owned]

    def _format_amount(self, amount: Amount) -> str:
        return format_with_icons(amount, self._settings.resource)

    def _describe_lodging(self, lodging: Lodging) -> dict[str, object]:
        group = self._settings.colour[lodging.colour]
        return {
            **dict(lodging.extras), "name": lodging.name, "image": lodging.image,
            "price": self._format_amount(lodging.price),
            "colour": group.colour, "symbol": self._sources.folder.icon(group.symbol).name,
        }  # fmt: skip

    @cached_property
    def _lodging_words(self) -> dict[str, str]:
        return {key: self._say(f"lodging.{key}") for key in ("price", "rent", "bare", "hand_back")}

    @cached_property
    def _tent_words(self) -> list[dict[str, str]]:
        return [
            {
                "name": noun["name"],
                "icon": noun["icon"],
                "build": self._say("lodging.build", tent=noun["name"], noun=noun),
            }
            for noun in self.theme.tents
        ]

    def _design_lodging_card(self, lodging: Lodging) -> Design:
        game, tents = self._game, self._settings.tent
        owned = range(1, game.count_same_colour(lodging) + 1)
        values = {
            "rents": [
                [self._format_amount(game.compute_rent(lodging, count, tent)) for tent in (None, *tents)]
                for count in owned
            ],
            "tents": [
                words | {"cost": self._format_amount(lodging.compute_tent_cost(tent))}
                for tent, words in zip(tents, self._tent_words, strict=True)
            ],
            "hand_back": self._format_amount(lodging.hand_back),
            "words": self._lodging_words,
        }
        if self._settings.rent_line:
            return Design(
                "lodging/simple-card.svg",
                self._describe_lodging(lodging) | values | {"line": self._format_rents(lodging)},
            )
        return Design("lodging/card.svg", self._describe_lodging(lodging) | values)

    def _design_event_card(self, event: Event) -> Design:
        return Design("lodging/event.svg", self.describe_event(event))

    def describe_event(self, event: Event) -> dict[str, str]:
        sentence = ""
        if effect := event.effect:
            sentence = self._say(
                f"effect.{effect.verb}_per_{effect.per}" if effect.per else f"effect.{effect.verb}",
                amount=format_with_icons(effect.amount, self._settings.resource, f" {self._say('and')} ")
                if effect.amount
                else "",
                steps=effect.steps,
                field=self._game.ring[effect.field].name,
            )
        return {
            **dict(event.extras),
            "id": event.id,
            "title": event.title or self._say("lodging.event"),
            "text": event.text,
            "image": event.image,
            "effect": sentence,
        }

    def _design_board(self) -> Design:
        game, settings = self._game, self._settings
        values = {
            "start": self._format_amount(game.start_bonus),
            "energy": self._format_amount(game.energy_bonus),
            "factor": settings.rent_rise_factor,
            "turns": settings.rent_rise_turns,
        }
        notes = {corner: self._say(f"corner.{corner}", **values) for corner in CORNERS}
        spots = ring.place_fields(game.ring)
        fields = [
            {"x": spot.x, "width": spot.width, "angle": spot.angle}
            | (
                self._describe_lodging(spot.field)
                | ({"rents": self._format_rents(spot.field)} if settings.pencil else {})
                | ({"shown_rents": self._format_rents(spot.field)} if settings.owner_markers else {})
                if isinstance(spot.field, Lodging)
                else {"corner": spot.field.id, "name": spot.field.name, "note": notes[spot.field.id]}
            )
            for spot in spots
        ]
        words = {"events": self._say("component.events"), "hint": self._say("lodging.event_hint")}
        board: dict[str, object] = {"fields": fields, "lines": ring.trace_ring_lines(spots), "words": words}
        board["pictures"] = self._pictures
        words |= {key: self._say(f"lodging.{key}") for key in ("owner", "rent", "price", "table_hint")}
        if settings.pencil:
            board["pencil_tents"] = [
                {
                    "icon": f"{{{tent.id}}}",
                    "line": self._say(
                        "lodging.tent_line", icon=f"{{{tent.id}}}", name=noun["name"], cost=tent.cost, rent=tent.rent
                    ),
                }
                for tent, noun in zip(settings.tent, self.theme.tents, strict=True)
            ]
        return Design("lodging/board.svg", board)
