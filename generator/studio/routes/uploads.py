"""Photos, logos and fonts that are brought into a game."""

import math
from pathlib import PurePath

from generator.core import limits
from generator.core.file_names import find_unused_file_name
from generator.core.geometry import MAX_BLEED, MM_PER_INCH
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.drawing.photos import Photo
from generator.editing.archives import name_upload
from generator.editing.photo_matching import Placement, UploadedPhoto, match_photos
from generator.folder.game_folder import PICTURE_SUFFIXES
from generator.game.fonts import FONT_FOLDER, read_printable_fonts
from generator.game.forms import FileChanges
from generator.host.storage import write_all
from generator.printing.options import Options, resolve_profile
from generator.printing.pictures import get_suffix
from generator.studio import wording
from generator.studio.decks import get_deck_title, is_sample, open_deck
from generator.studio.history import Step
from generator.studio.routing import RefusalError, Request, route
from generator.studio.workspace import Workspace
from generator.text import font_files

# Enough for a logo on the board, in a game of small pieces.
_LEAST_PHOTO_MM = 100
# For a cover, or the middle of a board.
_LARGE_PHOTO_MM = 260


@route("POST", "games/{game}/pictures")
def upload_picture(workspace: Workspace, request: Request) -> dict[str, object]:
    """A photo is kept upright, without the camera's notes, and no larger than the game's largest piece needs."""
    original, content = _read_upload(request)
    if original.suffix.lower() not in PICTURE_SUFFIXES:
        raise BadValueError(Message("picture.unreadable", name=original.name))
    game = workspace.game()
    picture = game.make_renderer().read_picture_file(content, original.name)
    if isinstance(picture, Photo):
        # A frame may crop the photo, so its shorter side must do for the longer one of a piece.
        longest = max(
            [_LEAST_PHOTO_MM, *(max(part.size) + 2 * MAX_BLEED for part in game.components if part.layout == "cut")]
        )
        longest = _LARGE_PHOTO_MM if request.values.get("is_large") else longest
        needed = longest / MM_PER_INCH * resolve_profile(Options()).dpi
        media_type, content = picture.encode(math.ceil(picture.width * needed / min(picture.width, picture.height)))
        if original.suffix.lower() != ".jpeg" or not picture.is_lossy:
            original = original.with_suffix(get_suffix(media_type))
    elif picture.faults:
        raise BadValueError(picture.faults[0].message)
    stored = game.sources.folder.locate_for_writing(name_upload(original, content))
    write_all([(stored.path, content)])
    return {"name": stored.name, "status": workspace.read_status()}


@route("POST", "games/{game}/decks/{part}/photos")
def place_photos(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    """Puts pictures that have been uploaded on their cards, or on new ones, as one step to undo."""
    photos, words = request.parse("photos", list[UploadedPhoto]), wording.load_words(request.language)
    placed: list[Placement] = []

    def plan() -> tuple[FileChanges, Step]:
        game, form = open_deck(workspace, request, part)
        for photo in photos:
            game.sources.folder.picture(photo.stored)
        entries, placed[:] = match_photos(form, photos, keeps_cards=not is_sample(form))
        step = Step(action="photos", part=part, card=get_deck_title(game, part))
        has_changes = any(own.outcome != "known" for own in placed)
        return form.rewrite(entries, new_name=words["new_card"]) if has_changes else {}, step

    workspace.history.save_planned(plan)
    return {"placed": [own._asdict() for own in placed], "status": workspace.read_status()}


@route("POST", "games/{game}/fonts")
def upload_font(workspace: Workspace, request: Request) -> dict[str, object]:
    """Gives the name of its family, so that further weights join it by themselves."""
    original, content = _read_upload(request)
    family = read_printable_fonts(content)[0].family
    suffix = original.suffix.lower() if original.suffix.lower() in font_files.SUFFIXES else font_files.SUFFIXES[0]
    folder = workspace.game().sources.folder
    others = [folder.file(f"{FONT_FOLDER}/{path.name}") for path in folder.root.glob(f"{FONT_FOLDER}/*{suffix}")]
    # Another font of this name stays.
    taken = {file.path.stem.casefold() for file in others if file.read_bytes() != content}
    stored = folder.locate_for_writing(f"{FONT_FOLDER}/{find_unused_file_name(original.stem, taken)}{suffix}")
    write_all([(stored.path, content)])
    return {"name": family or stored.name, "status": workspace.read_status()}


def _read_upload(request: Request) -> tuple[PurePath, bytes]:
    if len(request.upload.content) > limits.FILE_BYTES:
        raise RefusalError(413, Message("file.too_large", limit=limits.FILE_BYTES // 10**6))
    return PurePath(request.upload.name), request.upload.content
