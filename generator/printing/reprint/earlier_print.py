"""The print that a reprint is compared with: is it of this game, and which choices was it made with?"""

import operator
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from generator.core.messages import Message
from generator.core.problems import BadValueError, GameError, OptionError, Place, make_error
from generator.folder.profiles import read_profile
from generator.game.loading import LoadedGame, load_game, make_booklet
from generator.printing.options import Options
from generator.printing.reprint.recording import identify_game
from generator.writers.pdf.fingerprints import compute_fingerprint
from generator.writers.pdf.manifest import Manifest, PrintChoices, PrintedPiece, read_manifest

# With a profile file, these come from that file and not from the earlier print.
_PRINTER_SETTINGS = ("sides", "paper", "margin", "flip", "back_offset", "gap", "cut_guides", "card_thickness")
# A print under another name or title is of this game if so many of its pieces look or are called the same.
_LEAST_SHARED = 1 / 3
# Only for manifests of version 1, whose prints had at most three players in a team.
_MOST_IN_A_TEAM = 3


def follow_earlier_print(game: LoadedGame, options: Options) -> tuple[LoadedGame, Options, Manifest]:
    """Reads the PDF in `changed_since`, and takes over each of its choices that the options leave open."""
    path, choice = Path(options.changed_since or ""), game.sources.choice
    language = options.language or (game.sources.language.code if game.sources.language.is_translation else None)
    variants = options.variants or tuple(variant.id for variant in choice.chosen)
    options = replace(options, language=language, variants=variants, players=options.players or choice.players)
    try:
        earlier = recognise_print(path.read_bytes(), game, options)
    except OSError as error:
        raise make_error(Place(path.name), Message("file.unreadable", reason=error.strerror)) from error
    except BadValueError as error:
        raise make_error(Place(path.name), error.message) from error
    assert earlier.choices
    for name, flag in (("language", "lang"), ("ink", "ink")):
        if getattr(options, name) not in (None, made_with := getattr(earlier.choices, name)):
            raise OptionError(Message("option.other_than_earlier", option=flag, value=made_with))
    options = fill_in_choices(options, earlier)
    return _load_as(game, options.language, options.variants, options.players), options, earlier


def recognise_print(pdf: bytes, game: LoadedGame, options: Options) -> Manifest:
    """Reads a PDF's manifest, and completes its choices. Raises BadValueError unless it is a print of this game."""
    if not (earlier := read_manifest(pdf)):
        raise BadValueError(Message("changes.no_manifest"))
    choices = earlier.choices or _find_choices(game, earlier, options)
    declared = [variant.id for variant in game.sources.choice.declared]
    choices = choices.model_copy(update={"variants": tuple(name for name in choices.variants if name in declared)})
    if earlier.game != identify_game(game) and not _shares_pieces(game, earlier, choices):
        raise BadValueError(Message("changes.other_game"))
    return earlier.model_copy(update={"game": identify_game(game), "choices": choices})


def fill_in_choices(options: Options, earlier: Manifest) -> Options:
    assert earlier.choices
    kept: dict[str, Any] = {name: value for name, value in earlier.choices if value is not None}
    # The reprint of a card with a back needs one too, and folding works with any printer.
    if "sides" not in kept and any(entry.back for entry in earlier.entries):
        kept["sides"] = "fold"
    unfit = _PRINTER_SETTINGS if options.profile != "home" else ()
    if options.proof or read_profile(str(options.profile)).kind == "shop":
        kept.pop("sets", None)
    unset = {name: value for name, value in kept.items() if name not in unfit and getattr(options, name) in (None, ())}
    return replace(options, box=options.box or earlier.has_box, booklet=options.booklet or earlier.has_booklet, **unset)


def _load_as(game: LoadedGame, language: str | None, variants: tuple[str, ...], players: int | None) -> LoadedGame:
    choice = game.sources.choice
    loaded = game.sources.language.code, {variant.id for variant in choice.chosen}, choice.players
    if loaded == (language, set(variants), players):
        return game
    return load_game(game.source, language, cache=game.cache, variants=variants, players=players)


def _list_pieces(game: LoadedGame, earlier: Manifest, choices: PrintChoices) -> list[PrintedPiece]:
    """Lists the pieces that the game has today under these choices, with the fingerprints of their fronts."""
    game = _load_as(game, choices.language, choices.variants, choices.players)
    game = make_booklet(game) if earlier.has_booklet else game
    renderer = game.make_renderer(saves_ink=choices.ink == "saver")
    printed = {entry.component for entry in earlier.entries}
    return [
        PrintedPiece(
            part.id,
            piece.id,
            piece.name,
            piece.count,
            compute_fingerprint(renderer.render_face(piece.front, part.size), unseen),
            "",
        )
        for part in game.components
        for piece in (part.pieces if part.id in printed else ())
        for unseen in [piece.id if piece.has_running_id or earlier.version == 1 else ""]
    ]


def _shares_pieces(game: LoadedGame, earlier: Manifest, choices: PrintChoices) -> bool:
    pieces = _list_pieces(game, earlier, choices)
    fronts = {entry.front for entry in pieces}
    alike = sum(old.front in fronts for old in earlier.entries)
    # A name survives a new colour or font. But many games have a "Frage 1", and another folder and title outweigh it.
    is_other = earlier.game and not any(map(operator.eq, earlier.game, identify_game(game)))
    names = {(entry.component, entry.name) for entry in pieces if not is_other and re.search(r"\D$", entry.name)}
    named_alike = sum(old.front in fronts or (old.component, old.name) in names for old in earlier.entries)
    today = sum(len(part.pieces) for part in game.components) if earlier.is_whole else len(earlier.entries)
    fewer, more = min(len(pieces), len(earlier.entries)), max(today, len(earlier.entries))
    return named_alike > 0 and (alike >= _LEAST_SHARED * fewer or named_alike >= _LEAST_SHARED * more)


def _find_choices(game: LoadedGame, earlier: Manifest, options: Options) -> PrintChoices:
    """Works out the choices of a print whose manifest, of version 1, does not hold them.

    Each choice is tried in turn, and kept if more pieces then look as they did.
    """
    printed = _count_fronts(earlier.entries)

    def count_differences(choices: PrintChoices) -> tuple[int, int]:
        today = _count_fronts(_list_pieces(game, earlier, choices))
        return (printed - today).total(), (today - printed).total()

    best = PrintChoices(language=game.sources.language.code, ink=options.ink or "colour")
    fewest = count_differences(best)
    for change in _list_choices_to_try(game):
        if not any(fewest):
            break
        trial = best.model_copy(update=change | {"variants": (*best.variants, *change.get("variants", ()))})
        # Not all variants go together.
        with suppress(OptionError, GameError):
            if (differences := count_differences(trial)) < fewest:
                best, fewest = trial, differences
    return best


def _list_choices_to_try(game: LoadedGame) -> Iterator[dict[str, Any]]:
    yield from ({"language": code, "ink": ink} for code in game.languages for ink in ("colour", "saver"))
    yield from ({"variants": (variant.id,)} for variant in game.sources.choice.declared)
    seats = max((kind.get_most_players() or 0 for kind in game.loaded_kinds), default=0)
    yield from ({"players": players} for players in range(2, seats * _MOST_IN_A_TEAM + 1))


def _count_fronts(entries: list[PrintedPiece]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for entry in entries:
        counts[entry.front] += entry.copies
    return counts
