"""Records what a print holds, so that a later one can be compared with it."""

from collections.abc import Sequence

from generator.core.components import Component, Piece
from generator.folder.profiles import HomeProfile, Profile
from generator.game.loading import LoadedGame
from generator.printing.game_faces import GameFaces
from generator.printing.options import Options
from generator.writers.pdf.fingerprints import compute_fingerprint
from generator.writers.pdf.manifest import Manifest, PrintChoices, PrintedPiece


def make_manifest(
    game: LoadedGame, components: Sequence[Component], faces: GameFaces, profile: Profile, options: Options
) -> Manifest:
    is_at_home = isinstance(profile, HomeProfile) and not options.proof
    prints_patterns = not is_at_home or getattr(profile, "sides", "") not in ("auto", "single")
    entries = []
    for component, piece in list_pieces(components):
        unseen = piece.id if piece.has_running_id else ""
        has_back = piece.back and (prints_patterns or component.has_content_backs)
        front = compute_fingerprint(faces.render(component, piece), unseen)
        back = compute_fingerprint(faces.render(component, piece, back=True), unseen) if has_back else ""
        name = piece.name if piece.is_name_printed else ""
        entries.append(PrintedPiece(component.id, piece.id, name, piece.count, front, back))
    choice, kept = game.sources.choice, PrintChoices.model_fields.keys() if is_at_home else {"ink"}
    return Manifest(
        entries=entries,
        is_whole=not options.only,
        has_box=game.is_boxed,
        has_booklet=game.is_booklet,
        game=identify_game(game),
        choices=PrintChoices(
            language=game.sources.language.code,
            variants=tuple(variant.id for variant in choice.chosen),
            players=choice.players,
            sets=options.sets if options.set_count > 1 else None,
            **{name: value for name, value in profile if name in kept},
        ),
        with_answers=tuple(component.id for component in components if component.has_answers),
    )


def list_pieces(components: Sequence[Component]) -> list[tuple[Component, Piece]]:
    return [(component, piece) for component in components for piece in component.pieces]


def identify_game(game: LoadedGame) -> tuple[str, str]:
    return game.sources.folder.name, str(game.sources.settings_file.data["title"])
