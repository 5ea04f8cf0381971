"""The words of the studio's page, from the catalogues studio.po. Problems are worded from messages.po."""

from functools import cache

from generator.core.messages import LANGUAGES, load_catalogues

DOMAIN = "studio"


@cache
def load_words(language: str) -> dict[str, str]:
    """Returns the page's texts by key, including those of every kind of game. The page fills in each {name}."""
    catalogues = (*load_catalogues(DOMAIN, LANGUAGES[0]), *load_catalogues(DOMAIN, language))
    # gettext has no public way to list a catalogue. The entry without a key is its header.
    return {key: text for catalogue in catalogues for key, text in vars(catalogue)["_catalog"].items() if key}
