"""What a leader reads: the page's words from the catalogues studio.po, and problems in the studio's wording."""

from dataclasses import asdict, replace
from functools import cache

from generator.core.messages import LANGUAGES, SEE_DETAILS, Message, Text, Wording, load_catalogues
from generator.core.problems import Finding, Place
from generator.folder.game_folder import PICTURE_SUFFIXES
from generator.tables.grids import SPREADSHEETS

DOMAIN = "studio"
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", *SPREADSHEETS)


@cache
def load_words(language: str) -> dict[str, str]:
    """Returns the page's texts by key, including those of every kind of game. The page fills in each {name}."""
    catalogues = (*load_catalogues(DOMAIN, LANGUAGES[0]), *load_catalogues(DOMAIN, language))
    # gettext has no public way to list a catalogue. The entry without a key is its header.
    return {key: text for catalogue in catalogues for key, text in vars(catalogue)["_catalog"].items() if key}


def describe_problem(finding: Finding, say: Wording, *, is_in_form: bool) -> dict[str, object]:
    """Puts a finding into words for the page. If it `is_in_form`, the page names the card and the field.

    Otherwise `place` says where it is. If its text refers to `details`, those are the file, the line and the terminal's
    wording.
    """
    subject = tuple(text for text in finding.subject if _is_worth_naming(text, is_in_form=is_in_form))
    problem = replace(finding, subject=subject).describe(say)
    place = "" if is_in_form else _describe_place(finding.place)
    details = ""
    if say(SEE_DETAILS) in problem.message:
        terminal = Wording(say.language)
        details = ": ".join(filter(None, (terminal(finding.place.label), finding.describe(terminal).message)))
    message = problem.message[:1].upper() + problem.message[1:]
    return asdict(problem) | {"message": message, "place": say(place), "details": details}


def _is_worth_naming(subject: Text, *, is_in_form: bool) -> bool:
    """A plain string is a setting's key or an id, and so is the label of a piece that has no name."""
    if not isinstance(subject, Message):
        return False
    if not subject.code.startswith("piece."):
        return True
    (inner,) = subject.values.values()
    return not is_in_form and isinstance(inner, Message) and _is_worth_naming(inner, is_in_form=False)


def _describe_place(place: Place) -> Text:
    name = place.file.lower()
    if name.endswith(_TABLE_SUFFIXES):
        return Message("place.table_row", row=place.line) if place.line else Message("place.table")
    return Message("place.picture", name=place.file) if name.endswith(PICTURE_SUFFIXES) and not place.line else ""
