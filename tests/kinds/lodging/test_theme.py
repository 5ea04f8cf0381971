"""A Häuserspiel with another theme, made in the studio or in the files."""

import io
import json
import re

import pytest
from photo_support import photo
from support import all_text, build, copy_of, edit, problems

from generator.core import builtin
from generator.game.loading import load_game
from generator.kinds.lodging.forms.renaming import Naming, Renaming
from generator.printing import building
from generator.printing.options import Options
from generator.studio.server import create_app

GAME = "/api/games/game"
ANCHOR = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M4 1h1v6h3v1H1V7h3z" fill="#036"/></svg>'
CAMP_WORDS = r"Holz|Stein|CO₂|CO2|Klima|Kothe|Jurte|Zelt|Unterk|Lager|Energie|Mieterhöhung|Matsch|Pfadi|Wald"
CAMP_PICTURES = r"art/(camp|lodgings|events)/|icons/(holz|stein|co2|kothe|jurte|lodging|mieterhoehung|flame)\."


class Leader:
    """Does only what the studio's page can ask for."""

    def __init__(self, game):
        self.client, self.seen = create_app(game).test_client(), {}

    def post(self, record, action="", **values):
        seen = self.seen.pop(record, None) or self.client.get(f"{GAME}/records/{record}").json["seen"]
        data = {"seen": json.dumps(seen), "values": json.dumps(values)}
        answer = self.client.post(f"{GAME}/records/{record}/{action}".rstrip("/"), data=data)
        self.seen = {record: answer.json.get("seen")}
        return answer

    def change(self, record, action="", **values):
        answer = self.post(record, action, **values)
        assert answer.status_code == 200, answer.json
        return answer.json

    def rename(self, thing, naming):
        return self.change("-theme/0", **{f"lodging.{thing}.name": naming})

    def upload(self, name, content, **more):
        return self.client.post(f"{GAME}/pictures", data={"file": (io.BytesIO(content), name), **more}).json["name"]


@pytest.fixture
def game(tmp_path):
    return copy_of("haeuserspiel", tmp_path)


@pytest.mark.slow
def test_a_harbour_is_made_in_the_studio_alone(game):
    leader = Leader(game)
    anchor, quay = leader.upload("anker.svg", ANCHOR), leader.upload("kai.jpg", photo())
    for thing, naming in {
        "resource.0": "das / Seil / Seile", "resource.1": "der / Anker / ", "resource.2": "die / Perle / Perlen",
        "tent.0": "der / Steg / Stege", "tent.1": "das / Dock / Docks", "terms.tent": "der / Anbau / Anbauten",
        "terms.lodging": "der / Liegeplatz / Liegeplätze",
    }.items():  # fmt: skip
        fields = leader.rename(thing, naming)["fields"]
    leader.change("-theme/0", **{field["name"]: anchor for field in fields if field["kind"] == "theme picture"})
    leader.change("-theme/0", **{"lodging.pictures.rest.image": quay, "lodging.pictures.rest.focus": "90 50"})
    for corner, name in {"energy": "Fischmarkt", "rest": "Mole", "rent_rise": "Zollamt"}.items():
        leader.change("-theme/0", **{f"lodging.corners.{corner}": name})
    for part, removed in (("events/2", 34), ("lodgings/4", 20)):
        for _ in range(removed):
            leader.change(part, "delete")
    for index, name in enumerate(("Kutterkai", "Werft", "Speicher", "Fähre")):
        leader.change(f"lodgings/{index}", name=name, image="")
    leader.change("events/0", title="Strandgut", text="Die Flut bringt dir etwas.", image=anchor)
    leader.change(
        "events/1",
        title="Inventur",
        text="Alles da!",
        effect="gain 1 Seil per tent",
        image=anchor,
        variant="not younger",
    )
    assert [problem["code"] for problem in leader.change("-look/0", title="Hafenspiel")["problems"]] == [
        "lodging.subtitle.gone"
    ]
    leader.change("-look/0", subtitle="Vom Kutterkai bis zur Fähre")

    for variant in ("younger", "older", "quick"):
        options = Options(variants=(variant,), sides="duplex", gap=6)
        (job,) = building.prepare([building.load_for(game, options)], options, is_quick=True)
        used = [
            file.path.as_posix()
            for file in job.game.sources.folder.used_files
            if file.path.is_relative_to(builtin.TEMPLATES)
        ]
        assert not list(job.findings) and not [name for name in used if re.search(CAMP_PICTURES, name)]
        rules = " ".join(origin.value for page in job.game.components[0].pieces for origin in page.origins)
        assert not re.findall(CAMP_WORDS, rules)
    text = all_text(build(game, "--sides", "duplex", "--players", 2))
    assert not re.findall(CAMP_WORDS, text)
    phrases = ("15 Seile, 15 Anker und 15 Perlen", "auf einem Liegeplatz", "deinen Liegeplätzen", "einen Steg abbauen")
    assert [phrase for phrase in (*phrases, "ein Dock abbauen", "für jeden Anbau") if phrase not in text] == []


def test_a_new_name_reaches_prices_effects_and_texts_and_is_undone_as_one_step(game):
    before = {name: (game / name).read_bytes() for name in ("game.toml", "lodgings.csv", "events.csv", "rules.toml")}
    leader = Leader(game)
    leader.rename("resource.0", "der / Anker / ")
    text = " ".join((game / name).read_text("utf-8") for name in before)
    assert all(
        part in text for part in ("2 Anker + 2 Stein", "pay 2 Anker per lodging", "decken den Anker ab", "Feuerholz")
    )
    assert not re.search(r"\bHolz\b", text) and not list(load_game(game, with_rules=False).findings)
    for bad in ("der / Stein / ", "der /  / ", "der / 3 Seile / ", "der / Salz und Pfeffer / ", "der / a/b / c"):
        assert leader.post("-theme/0", **{"lodging.resource.0.name": bad}).status_code == 422, bad
    leader.client.post(f"{GAME}/undo")
    assert {name: (game / name).read_bytes() for name in before} == before


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Das Zelt steht. Bau ein Zelt neben dem Zelt.", "Der Kran steht. Bau einen Kran neben dem Kran."),
        ("Zelte, mit Zelten, Zeltplatz, {Zelt} {{ Zelt }}", "Kräne, mit Kränen, Zeltplatz, {Zelt} {{ Zelt }}"),
    ],
)
def test_a_text_gets_the_new_article_and_plural(text, expected):
    assert (
        Renaming(Naming("das", "Zelt", "Zelte"), Naming("der", "Kran", "Kräne"), None, (), True).reword(text)
        == expected
    )


def test_a_resource_that_is_renamed_in_the_files_gives_one_error_and_then_follows(game):
    (game / "seil.svg").write_bytes(ANCHOR)
    edit(game / "game.toml", 'id = "holz"\nname = "Holz"', 'id = "seil"\nname = "Seil"\nicon = "seil.svg"')
    assert [problem["code"] for problem in problems(game)] == ["lodging.resource.renamed"]
    edit(game / "game.toml", 'name = "Seil"', 'name = "Seil"\nformerly = ["Holz"]')
    text = all_text(build(game, "--only", "rules,events"))
    assert "15 Seil" in text and "decken das Seil ab" in text and not re.search(r"\bHolz\b", text)
