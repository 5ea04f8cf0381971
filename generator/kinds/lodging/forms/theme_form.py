"""The studio's form for what a lodging game is about: the names and pictures of its things."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, get_args

from generator.core.messages import Message, Text
from generator.core.problems import BadValueError, Place
from generator.drawing import framing
from generator.editing.settings_form import SettingsForm, edit_settings, open_table
from generator.folder.settings import Key
from generator.folder.values import make_slug
from generator.game.forms import FileChanges, SettingField, refuse_unknown
from generator.game.kind import Sources
from generator.host.pixels import PHOTO_SUFFIXES
from generator.kinds.lodging.forms.offered_settings import list_corner_names
from generator.kinds.lodging.forms.renaming import Naming, Renaming
from generator.kinds.lodging.rules.amounts import find_resource_index, parse_amount
from generator.kinds.lodging.rules.settings import (
    USUAL_PICTURES,
    USUAL_TERM_ARTICLES,
    Article,
    LodgingSettings,
    Picture,
    Resource,
)
from generator.tables.grids import SPREADSHEETS

# It separates the article, the name and the plural in the value of a "noun" field. page/theme.js writes it.
_JOINT = " / "


class ThemeForm(SettingsForm):
    def __init__(self, settings: LodgingSettings, sources: Sources) -> None:
        self._lodging, self._data, self._say = settings, sources.settings_file.data, sources.language.say
        self._game_folder = sources.folder
        self._is_german = sources.folder.language.startswith("de")
        super().__init__(sources.folder, [*self._list_nouns(), *self._list_terms(), *self._list_board()])

    def locate(self, place: Place) -> tuple[int, str] | None:
        """A fault in a whole resource or tent is one of its name."""
        found = super().locate(place)
        if found or place.file != self.file.name or not place.setting:
            return found
        names = (
            name for name, own in self.settings.items() if own.kind == "noun" and own.key[:-1] == place.setting[:3]
        )
        return next(((0, name) for name in names), None)

    def change(self, index: int, values: Mapping[str, str]) -> FileChanges:
        refuse_unknown(values, self.settings)
        name, *others = values
        if self.settings[name].kind != "noun":
            return super().change(index, values)
        # Each renaming rewrites the same files.
        refuse_unknown(others, ())
        return self._rename(self.settings[name], values[name])

    def _list_nouns(self) -> Iterator[SettingField]:
        settings, winner = self._lodging, None
        with suppress(BadValueError):
            winner = find_resource_index(settings.winning_resource, settings.resource)
        for table, part in (("resource", "notes"), ("tent", "markers")):
            for index, noun in enumerate(getattr(settings, table)):
                key, heading = ("lodging", table, index), Message(f"lodging.theme.heading.{table}", number=index + 1)
                facts: tuple[str, ...] = (f"{table}s[{index}].name", f"{table}s[{index}]")
                facts += ("winning_resource",) if (table, index) == ("resource", winner) else ()
                yield self._make_noun_field(key, Naming(noun.article, noun.name, noun.plural), heading, facts)
                if (table, index) == ("resource", winner):
                    label = Message("lodging.theme.meaning")
                    yield SettingField((*key, "meaning"), "text", noun.meaning, label, heading, fills=("meaning",))
                yield _make_picture_field(
                    (*key, "icon"), noun.icon, f"icons/{noun.id}", _label("icon"), heading, noun.name
                )
                yield _make_picture_field(
                    (*key, "image"), noun.image, noun.icon or f"icons/{noun.id}", _label(part), heading, noun.name
                )
                colour = noun.colour or ("#b5d97a", "#a6d8ec")[index % 2]
                yield SettingField((*key, "colour"), "colour", colour, _label("colour"), heading, shown_on=part)

    def _list_terms(self) -> Iterator[SettingField]:
        for name, fact in (("tent", "building"), ("lodging", "lodging")):
            term, key = getattr(self._lodging.terms, name), ("lodging", "terms", name)
            heading = Message(f"lodging.theme.term.{name}")
            usual = Naming(USUAL_TERM_ARTICLES[name], self._say(f"noun.{name}"), self._say(f"noun.{name}s"))
            naming = Naming(term.article or usual.article, term.name, term.plural) if term.name else usual
            yield self._make_noun_field(key, naming, heading, (f"{fact}.name", fact))
        # Only the last term, that for a lodging, has pictures.
        yield _make_picture_field((*key, "icon"), term.icon, "icons/lodging", _label("icon"), heading)
        yield _make_picture_field((*key, "image"), term.image, "lodgings/zeltplatz", _label("usual_lodging"), heading)

    def _list_board(self) -> Iterator[SettingField]:
        look = self._data.get("look", {})
        cover = Picture(image=look.get("cover", ""), focus=look.get("cover_focus", ""), zoom=look.get("cover_zoom", ""))
        keys: list[Key] = [("look", f"cover{end}") for end in ("", framing.FOCUS, framing.ZOOM)]
        yield from _list_framed_fields(keys, cover, "", _label("picture.cover"), _label("heading.board"))
        corners = {own.key[-1]: own for own in list_corner_names(self._lodging, self._game_folder)}
        for name, usual in USUAL_PICTURES.items():
            chosen = self._lodging.pictures.get(name) or Picture.model_validate({})
            keys = [("lodging", "pictures", name, key) for key in ("image", "focus", "zoom")]
            if name in corners:
                yield corners[name]
                yield from _list_framed_fields(keys, chosen, usual, _label("picture.corner"), corners[name].heading)
            elif name == "centre":
                yield from _list_framed_fields(keys, chosen, usual, _label("picture.centre"), _label("heading.board"))
            else:
                kind, _, number = name.partition("pawn_")
                label = Message(f"lodging.theme.picture.{kind or 'pawn'}", number=number)
                yield _make_picture_field(keys[0], chosen.image, usual, label, _label("heading.pieces"))

    def _make_noun_field(self, key: Key, naming: Naming, heading: Text, facts: tuple[str, ...]) -> SettingField:
        detail = {"articles": get_args(Article) if self._is_german else ()}
        value = _JOINT.join(naming)
        return SettingField((*key, "name"), "noun", value, _label("name"), heading, detail, fills=facts)

    def _rename(self, field: SettingField, value: str) -> FileChanges:
        old, new, key = _parse_naming(str(field.value)), _parse_naming(value), field.key[:-1]
        settings, resources = self._lodging, list(self._lodging.resource)
        others = (
            _parse_naming(str(own.value)) for own in self.settings.values() if own.kind == "noun" and own is not field
        )
        taken = {make_slug(word) for other in others for word in other[1:] if word}
        if key[1] == "resource":
            if twin := next((word for word in new[1:] if make_slug(word) in taken), None):
                raise BadValueError(Message("lodging.setting.name_taken", name=twin))
            at = int(key[2])
            resources[at] = resources[at].model_copy(update=new._asdict())
            _refuse_unreadable(new.name, at, resources)
        renaming = Renaming(old, new, settings, tuple(resources), self._is_german)
        has_workbook = any(name.lower().endswith(tuple(SPREADSHEETS)) for name in (settings.lodgings, settings.events))

        def edit(document: Any) -> None:
            renaming.rewrite_settings(document)
            table = open_table(document, key)
            table.update({name: word for name, word in new._asdict().items() if word or name in table})
            if "meaning" in table:
                table["meaning"] = renaming.rewrite_meaning(str(table["meaning"]))
            if has_workbook and key[1] != "terms" and old.name != new.name:
                table["formerly"] = list(dict.fromkeys([*table.get("formerly", ()), old.name]))

        rules = renaming.rewrite_rules(self._folder, name) if (name := self._data.get("rules")) else {}
        return {**renaming.rewrite_tables(self._folder), **rules, **edit_settings(self._folder, edit)}


def _label(key: str) -> Message:
    return Message(f"lodging.theme.{key}")


def _parse_naming(value: str) -> Naming:
    article, name, *plural = (" ".join(part.split()) for part in [*value.split(_JOINT.strip()), ""])
    if article not in get_args(Article) or not name or any(plural[1:]):
        raise BadValueError(Message("lodging.naming.missing"))
    return Naming(article, name, "".join(plural))


def _refuse_unreadable(name: str, index: int, resources: list[Resource]) -> None:
    """Prices are stored as text, so they must be readable with the new name."""
    with suppress(BadValueError):
        if parse_amount(f"1 {name}", resources)[index] == 1 and not {"per", "pro", "je"} & set(name.lower().split()):
            return
    raise BadValueError(Message("lodging.naming.unreadable", name=name))


def _make_picture_field(key: Key, value: str, usual: str, label: Text, heading: Text, name: str = "") -> SettingField:
    """`name` is what the picture library is searched for at first."""
    return SettingField(key, "theme picture", value, label, heading, {"usual": usual, "name": name})


def _list_framed_fields(
    keys: list[Key], chosen: Picture, usual: str, label: Text, heading: Text
) -> Iterator[SettingField]:
    image, focus, zoom = keys

    def store(name: str) -> dict[Key, object]:
        # The old framing was chosen for another picture. A photo starts with its middle in sight.
        return {image: name, focus: "50 50" if name.lower().endswith(PHOTO_SUFFIXES) else "", zoom: ""}

    own = {"usual": usual, "is_large": image[-1] == "cover" or "centre" in image}
    yield SettingField(image, "theme picture", chosen.image, label, heading, own, "board", store=store)
    detail: dict[str, object] = {"picture": chosen.image if chosen.image.lower().endswith(PHOTO_SUFFIXES) else ""}
    with suppress(BadValueError):
        detail |= {"focus": framing.parse_focus(chosen.focus), "zoom": framing.parse_zoom(chosen.zoom)}
    yield SettingField(focus, "focus", chosen.focus, label, heading, detail)
    yield SettingField(zoom, "zoom", chosen.zoom, label, heading, detail)
