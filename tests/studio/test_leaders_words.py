"""What the studio tells a leader about a fault, a deletion or a reprint."""

import io
import json

import pytest
from PIL import Image
from studio_support import encode_edit
from support import QUIZ, all_text, build, card_svg, copy_of, edit, page_texts, quiz, run
from wording_support import JARGON

from generator.core import builtin
from generator.studio.server import create_app
from generator.studio.wording import load_words

GAME = "/api/games/game"


def open_studio(game, language="de"):
    client = create_app(game).test_client()
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
    return client


def change(client, record, field, value):
    seen = client.get(f"{GAME}/records/{record}").json["seen"]
    return client.post(f"{GAME}/records/{record}", data=encode_edit(seen, field, value)).json


def list_dependants(client, *indices):
    return client.get(f"{GAME}/dependants/lodgings", query_string={"indices": json.dumps(indices)})


@pytest.mark.parametrize(
    ("starter", "record", "field", "value", "hidden"),
    [
        ("haeuserspiel", "events/0", "effect", "goto nirgends", "laubhuette"),
        ("haeuserspiel", "events/0", "effect", "tanzt", "collect"),
        ("haeuserspiel", "events/0", "variant", "gone", "younger"),
        ("haeuserspiel", "lodgings/9", "image", "pictures/Zelt-0123abcd.jpg", "0123abcd"),
        ("haeuserspiel", "lodgings/9", "name", "Zelt {nix}", "mieterhoehung"),
        ("haeuserspiel", "-settings/0", "lodging.start_stock", "viel Holz", "stock"),
        ("loeschteich", "-settings/0", "pipes.rank.2.points", "0", "rank:"),
        ("blank", "-look/0", "font", "Fraktur", "fonts"),
        ("blank", "rules/0", "text", "{{ wer }}", "variant"),
    ],
)
def test_a_bad_value_is_told_at_its_field_in_plain_words(tmp_path, starter, record, field, value, hidden):
    answer = change(open_studio(copy_of(starter, tmp_path)), record, field, value)
    (problem,) = answer["problems"]
    assert not JARGON.search(problem["message"]) and hidden not in problem["message"]
    # The page shows a refusal at the field that it has sent.
    assert "fields" not in answer or problem["column"] == field


def test_a_coarse_photo_is_not_called_by_its_stored_name(tmp_path):
    client, photo = open_studio(copy_of("blank", tmp_path), "en"), io.BytesIO()
    Image.effect_noise((60, 40), 60).convert("RGB").save(photo, "JPEG")
    name = client.post(f"{GAME}/pictures", data={"file": (io.BytesIO(photo.getvalue()), "tiny.jpg")}).json["name"]
    (problem,) = change(client, "cards/0", "image", name)["problems"]
    assert (problem["code"], problem["column"], "tiny" in problem["message"]) == ("picture.too_coarse", "image", False)


def test_a_fault_in_a_template_keeps_its_file_and_line_for_the_details(folder):
    game = quiz(folder, template=card_svg("<text>{{ title }}</text>").replace('viewBox="0 0', 'viewBox="x 0'))
    problem = open_studio(game).get(f"{GAME}/records/cards/0").json["problems"][0]
    assert not JARGON.search(problem["message"]) and "Einzelheiten" in problem["message"]
    assert problem["details"].startswith("cards.csv, Zeile 2") and "viewBox" in problem["details"]


def test_no_piece_in_the_gallery_is_called_by_its_id(tmp_path):
    components = open_studio(copy_of("haeuserspiel", tmp_path)).get(GAME).json["components"]
    pieces = [piece for component in components for piece in component["pieces"] if piece["face"]]
    assert len(pieces) > 70 and [piece for piece in pieces if piece["name"] == piece["id"]] == []


def test_the_events_that_need_a_lodging_are_named_before_it_is_deleted(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    # By its name, in German, and in a row that the standard game leaves out.
    edit(game / "events.csv", "gain 10 Holz;events/storm;1;", "Geht zur HÄNGEMATTE;events/storm;1;younger")
    client = open_studio(game)
    assert list_dependants(client, 0).json["dependants"] == []
    storm, treasure = list_dependants(client, 1, 9).json["dependants"]
    assert all(word in storm for word in ("Sturmholz", "Hängematte"))
    assert all(word in treasure for word in ("Schatzkarte", "Steinbruch"))
    assert {list_dependants(client, index).status_code for index in (-1, 24)} == {404}
    (game / "events.csv").unlink()
    assert list_dependants(client, 9).json["dependants"] == []


def test_every_icon_on_offer_has_a_word_and_a_games_own_comes_first(folder):
    client = open_studio(quiz(folder, settings=QUIZ, files={"icons/fuchs.svg": card_svg('<circle r="9"/>')}))
    own, *others = client.get(f"{GAME}/icons").json["icons"]
    assert (
        own["name"] == "fuchs"
        and client.get(f"{GAME}/picture", query_string={"name": own["picture"]}).status_code == 200
    )
    assert {icon["name"] for icon in others} == {path.stem for path in (builtin.TEMPLATES / "art/icons").iterdir()}
    assert {f"icon.{icon['name']}" for icon in others} <= load_words("de").keys()


def test_the_list_to_throw_out_names_what_is_printed_on_a_piece(tmp_path):
    earlier = build(game := copy_of("haeuserspiel", tmp_path))
    out = tmp_path / "reprint"
    assert run("build", game, "--changed-since", earlier, "--variant", "younger", "-o", out).exit_code == 0
    listed = " ".join(text for text in page_texts(next(out.glob("*.pdf"))) if "werft sie weg" in text)
    assert all(word in listed for word in ("Seite 1", "Kothe", "Steinbruch"))
    assert [word for word in ("rules-1", "rent-rise", "kothe", "steinbruch", "event-") if word in listed] == []


def test_a_blank_game_prints_rules_only_once_they_are_written(tmp_path):
    game = copy_of("blank", tmp_path)
    assert "So wird gespielt" not in all_text(build(game)) and "Spielregeln" not in all_text(build(game, "--booklet"))
    assert change(open_studio(game), "rules/0", "text", "Wer lacht, verliert.")["problems"] == []
    assert all(text in all_text(build(game)) for text in ("So wird gespielt", "Wer lacht, verliert."))
