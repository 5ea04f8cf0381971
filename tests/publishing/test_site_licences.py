"""What the static studio ships of other people's work, and the notices that go with it."""

import re

import pytest

from generator.publishing.site import contents

pytestmark = pytest.mark.slow


def list_dictionaries(languages):
    packs = contents.collect_packs(languages)
    listed = {path for path in packs["libraries"] if "/pyphen/dictionaries/" in path}
    assert listed == {path for name, files in packs.items() if name.startswith("hyph_") for path in files}
    return {re.search(r"hyph_([a-z]+)", path)[1] for path in listed}


def test_the_notes_hold_harfbuzz_the_lgpl_and_where_the_sources_are(site):
    text = (site / "studio/licences.txt").read_text("utf-8")
    for part in (
        "Behdad Esfahbod",
        "Alexei Podtelezhnikov",
        "https://github.com/MeirKriheli/python-bidi",
        "https://github.com/Kozea/Pyphen",
        "Version 2.1, February 1999",
        "hyph_de_DE.dic",
        "durchgeführt",
        "hyph_en_GB.dic",
    ):
        assert part in text
    assert "hyph_it_IT" not in text and "\ufffd" not in text


def test_a_site_has_only_the_dictionaries_of_its_languages(site):
    page = (site / "studio/index.html").read_text("utf-8")
    assert set(re.findall(r'"hyph_([a-z]+)', page)) == {"de", "en"}


def test_a_dictionary_that_comes_without_its_terms_is_left_out():
    assert list_dictionaries(["de", "fr-CH", "nl"]) == {"de", "fr"}


@pytest.mark.parametrize("language", contents._DICTIONARIES)
def test_each_dictionary_that_may_be_shipped_has_a_notice_with_terms_that_a_site_meets(language):
    notices = (text for path, text in dict(contents._read_libraries([language]))["pyphen"].items() if "README" in path)
    assert re.search(rb"LGPL|BSD", b"".join(notices))
