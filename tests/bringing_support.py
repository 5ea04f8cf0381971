"""Brings lists and photos into a game through the studio's service, as the page does."""

import csv
import io
import json

from list_support import picture

from generator.studio.server import create_app


def make_photo(colour, size=(900, 700)):
    return picture(colour, size, "JPEG")


def send_list(client, path, content, name="Liste.txt", **choices):
    values = {key: value if isinstance(value, str) else json.dumps(value) for key, value in choices.items()}
    content = content.encode() if isinstance(content, str) else content
    return client.post(path, data={"file": (io.BytesIO(content), name), **values})


class Deck:
    def __init__(self, game, part="cards"):
        self.game, self.part, self.client = game, part, create_app(game).test_client()
        self.path = f"/api/games/{game.name}"

    @classmethod
    def from_list(cls, library, content, name="Liste.txt", **choices):
        answer = send_list(create_app(library).test_client(), "/api/lists", content, name, **choices)
        assert answer.status_code == 200, answer.json
        return cls(library / answer.json["name"])

    def preview(self, content, name="Liste.txt", **choices):
        return send_list(self.client, f"{self.path}/decks/{self.part}/list/preview", content, name, **choices).json

    def bring(self, content, name="Liste.txt", **choices):
        answer = send_list(self.client, f"{self.path}/decks/{self.part}/list", content, name, **choices)
        assert answer.status_code == 200, answer.json

    def add_photos(self, colours):
        """Gives what became of each. `colours` tells the photos apart, by their files' names."""
        photos = []
        for name, colour in colours.items():
            answer = self.client.post(f"{self.path}/pictures", data={"file": (io.BytesIO(make_photo(colour)), name)})
            photos.append({"original": name, "stored": answer.json["name"]})
        answer = self.client.post(f"{self.path}/decks/{self.part}/photos", data={"photos": json.dumps(photos)})
        return [own["outcome"] for own in answer.json["placed"]]

    def read_grid(self):
        return self.client.get(f"{self.path}/decks/{self.part}/grid").json

    def choose(self, *indices):
        rows = self.read_grid()["rows"]
        return json.dumps([{"index": index, "seen": rows[index]["seen"]} for index in indices])

    def change(self, action, *indices, **values):
        values = {"chosen": self.choose(*indices), **values}
        return self.client.post(f"{self.path}/decks/{self.part}/grid/{action}", data=values)

    def undo(self):
        assert self.client.post(f"{self.path}/undo").json["step"]

    def read_column(self, heading):
        """From the file, with the csv module."""
        text = (self.game / f"{self.part}.csv").read_text("utf-8-sig")
        separator = ";" if ";" in text.splitlines()[0] else ","
        return [row[heading] for row in csv.DictReader(io.StringIO(text), delimiter=separator, restval="")]

    def read_photos(self, heading="image"):
        """Each card's photo, by the name that its file had."""
        return [cell.removeprefix("pictures/").rpartition("-")[0] for cell in self.read_column(heading)]

    def read_files(self):
        return {path: path.read_bytes() for path in self.game.rglob("*.*") if ".studio" not in path.parts}
