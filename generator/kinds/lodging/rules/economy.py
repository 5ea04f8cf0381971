"""Warns of obvious mistakes in prices, rents and supplies, without simulating a game."""

from itertools import pairwise

from generator.core.messages import Message
from generator.game.kind import Sources
from generator.kinds.lodging.rules.bank import measure_note_demand, measure_note_supply
from generator.kinds.lodging.rules.model import LodgingGame

# With four players, a lodging bought early is visited about two and a half times. If its rent is less than this share
# of its price, it never earns the price back.
_HOPELESS_RENT_SHARE = 0.25


def warn_of_mistakes(game: LodgingGame, sources: Sources) -> None:
    settings, file, findings = game.settings, sources.settings_file, sources.findings
    for index, (resource, stock) in enumerate(zip(settings.resource, game.start_stock, strict=True)):
        place = file.place("lodging", "resource", index, "notes")
        demand = measure_note_demand(stock, tuple(sorted(resource.notes)))
        if not resource.notes.get(1):
            findings.warning(place, Message("lodging.notes.no_change", name=resource.name))
        elif not settings.top_up and any(
            part * settings.players > there
            for part, there in zip(demand, measure_note_supply(resource.notes), strict=True)
        ):
            findings.warning(
                place,
                Message("lodging.notes.too_few", stock=stock, name=resource.name, players=settings.players),
            )
    for index, tent in enumerate(settings.tent):
        if not tent.markers and not settings.top_up:
            findings.warning(
                file.place("lodging", "tent", index, "markers"), Message("lodging.markers.none", name=tent.name)
            )
    for index, (smaller, larger) in enumerate(pairwise(settings.tent), 1):
        for key in (key for key in ("cost", "rent") if getattr(larger, key) < getattr(smaller, key)):
            message = Message(f"lodging.tent.less.{key}", name=larger.name, other=smaller.name)
            findings.warning(file.place("lodging", "tent", index, key), message)
    for lodging in game.lodgings:
        price, rent = game.compute_worth(lodging.price), game.compute_worth(lodging.rent)
        if not price:
            findings.warning(lodging.place.in_column("price"), Message("lodging.price.none", name=lodging.name))
        elif price > game.compute_worth(game.start_stock) + game.compute_worth(game.start_bonus):
            findings.warning(lodging.place.in_column("price"), Message("lodging.price.too_high", name=lodging.name))
        elif rent < price * _HOPELESS_RENT_SHARE:
            findings.warning(lodging.place.in_column("rent"), Message("lodging.rent.too_low", name=lodging.name))
