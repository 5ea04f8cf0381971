"""What a lodging game is about: the printed names of its things, with their grammar, and its pictures."""

from generator.drawing import framing
from generator.game.kind import Sources
from generator.kinds.lodging.rules.settings import USUAL_PICTURES, USUAL_TERM_ARTICLES, LodgingSettings, Noun

# Each has a phrase under [noun].
_FORMS = ("a", "a_object", "a_dative", "the", "each", "many_dative")

Words = dict[str, str]


class Theme:
    def __init__(self, settings: LodgingSettings, sources: Sources) -> None:
        self._settings, self._sources = settings, sources
        self.resources = [
            self._describe(resource, resource.id, "resource", index)
            | {"meaning": sources.text(resource.meaning, "lodging", "resource", index, "meaning")}
            for index, resource in enumerate(settings.resource)
        ]
        self.tents = [self._describe(tent, tent.id, "tent", index) for index, tent in enumerate(settings.tent)]
        self.lodging = self._describe_term("lodging", "lodging")
        self.building = self._describe_term("tent", settings.tent[0].id if settings.tent else "kothe")
        self.pictures = {name: self._find_picture(name) for name in USUAL_PICTURES}

    def say(self, key: str, /, **values: object) -> str:
        """Returns a phrase, which may use the game's words for a lodging and a tent."""
        return self._sources.language.say(key, lodging=self.lodging, building=self.building, **values)

    def _describe(self, noun: Noun, icon: str, *key: str | int) -> Words:
        name = self._sources.text(noun.name, "lodging", *key)
        plural = self._sources.text(noun.plural, "lodging", *key, "plural")
        return self._decline(name, plural or name, noun.article) | {"icon": f"{{{icon}}}"}

    def _describe_term(self, key: str, icon: str) -> Words:
        term, say = getattr(self._settings.terms, key), self._sources.language.say
        name, plural = (
            self._sources.text(getattr(term, form), "lodging", "terms", key, form) for form in ("name", "plural")
        )
        words = self._decline(
            name or say(f"noun.{key}"),
            plural or name or say(f"noun.{key}s"),
            term.article or USUAL_TERM_ARTICLES[key],
        )
        return words | {"icon": f"{{{icon}}}"}

    def _decline(self, name: str, plural: str, article: str) -> Words:
        say = self._sources.language.say
        forms = {form: say(f"noun.{form}", name=name, many=plural, article=article) for form in _FORMS}
        return {"name": name, "many": plural, **forms}

    def _find_picture(self, name: str) -> str:
        """Returns the picture's link, with its framing."""
        sources, key = self._sources, ("lodging", "pictures", name)
        if (chosen := self._settings.pictures.get(name)) and chosen.image:
            with sources.findings.at(sources.settings_file.place(*key, "image")):
                link = framing.frame_link(sources.folder.picture(chosen.image).name, chosen.focus, chosen.zoom)
                return sources.note_origin(link, *key, "image")
        return USUAL_PICTURES[name]
