"""The two-sided test sheet that shows a printer's scale, flip edge and back offset."""

from typing import Any

from generator.core import builtin
from generator.core.geometry import Rect, Size
from generator.core.messages import Message
from generator.core.problems import Findings, OptionError
from generator.game.loading import load_game
from generator.printing.game_faces import GameFaces
from generator.printing.options import Options, resolve_profile
from generator.printing.placing import place_face
from generator.writers.document import Document, Page

# The sheet's sizes, largest first, each with the start of its templates' names.
_FORMATS = {Size(180, 250): "sheet/calibration", Size(124, 186): "sheet/calibration-small"}
_LEAST_MARGIN = 6
_PHRASES = ("title", "front", "back", "print", "scale", "flip", "offset", "result", "long", "short")


def make_calibration_sheet(options: Options, *, is_for_studio: bool = False) -> Document:
    profile = resolve_profile(options)
    if profile.kind != "home":
        raise OptionError(Message("option.calibrate_shop"))
    paper = profile.paper_size
    room = Rect(0, 0, *paper).grow(-_LEAST_MARGIN)
    if not (size := next((size for size in _FORMATS if room.holds(Rect.centre_on(size, paper))), None)):
        raise OptionError(Message("option.calibrate_small"))

    def set_language(data: dict[str, Any], _: object) -> None:
        data["language"] = options.language or data["language"]

    # The sheet belongs to no game; the blank one lends it fonts and words.
    game = load_game(builtin.DATA / "blank", edit=set_language)
    findings = Findings()
    faces = GameFaces(game, profile, findings)
    box = Rect.centre_on(size, paper)
    words = {key: game.say(f"calibration.{key}") for key in _PHRASES}
    if is_for_studio:
        words |= {key: game.say(f"calibration.studio.{key}") for key in ("result", "long", "short")}
    front, back = (
        faces.render_unchecked(f"{_FORMATS[size]}-{side}.svg", size, words=words) for side in ("front", "back")
    )
    findings.raise_errors()
    pages = [Page(paper, (place_face(front, box),)), Page(paper, (place_face(back, box.move(*profile.back_offset)),))]
    return Document(words["title"], game.sources.language.code, pages)
