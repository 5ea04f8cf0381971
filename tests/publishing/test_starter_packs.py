"""What a site packs of a starter, so that it opens before Python runs."""

import json

from studio_support import unpack

from generator.core import builtin
from generator.publishing.site import head_start


def test_a_pack_has_the_same_bytes_each_time_and_its_language():
    pack = head_start.pack_starter("example", builtin.DATA / "example", "en")
    assert pack == head_start.pack_starter("example", builtin.DATA / "example", "en")
    files = unpack(pack)
    index = json.loads(files["index.json"])
    assert b'language = "en"' in files["game/game.toml"]
    first = index["answers"][f"games/{index['entry']['name']}"]["components"][0]["pieces"][0]
    assert b"<svg" in files["pictures/" + first["face"].partition("?stamp=")[2]]
