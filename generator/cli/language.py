"""Chooses the language of our messages, of the help, and of click's own texts."""

import gettext
import inspect
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from generator.core.messages import LOCALE, choose_language, load_catalogues

# The keys of this catalogue are English sentences, as click's are.
HELP_DOMAIN = "help"


class MultilingualGroup(click.Group):
    def main(self, args: Any = None, *more: Any, **options: Any) -> Any:
        """Chooses the language before parsing, because --help and errors about options are translated too."""
        args = list(sys.argv[1:] if args is None else args)
        probe = click.Command(None, params=[click.Option(["--messages"])], add_help_option=False)
        given = probe.make_context(
            None, list(args), resilient_parsing=True, ignore_unknown_options=True, allow_extra_args=True
        )
        with _use_language(choose_language([given.params["messages"] or _find_system_language()]), self):
            return super().main(args, *more, **options)


def list_help_owners(group: click.Group) -> Iterator[Any]:
    """Yields the group, its commands and their parameters, if they have a help text."""
    for command in (group, *group.commands.values()):
        yield from (part for part in (command, *command.params) if getattr(part, "help", None))


def _find_system_language() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")


@contextmanager
def _use_language(language: str, group: click.Group) -> Iterator[None]:
    """Switches the help texts and click's own texts to this language, and restores them afterwards.

    click uses gettext, which reads the process's text domain and environment, so those are changed and restored too.
    """
    before, domain = os.environ.get("LANGUAGE"), gettext.textdomain()
    originals = {part: part.help for part in list_help_owners(group)}
    os.environ["LANGUAGE"] = language
    gettext.bindtextdomain(gettext.textdomain(HELP_DOMAIN), LOCALE)
    catalogues = load_catalogues(HELP_DOMAIN, language)
    for part, text in originals.items():
        english = inspect.cleandoc(text)
        translations = (catalogue.gettext(english) for catalogue in catalogues)
        part.help = next((translation for translation in translations if translation != english), english)
    for command in (group, *group.commands.values()):
        # click caches the --help option with its translated text, so the cache is cleared.
        command._help_option = None
    try:
        yield
    finally:
        for part, text in originals.items():
            part.help = text
        gettext.textdomain(domain)
        if before is None:
            del os.environ["LANGUAGE"]
        else:
            os.environ["LANGUAGE"] = before
