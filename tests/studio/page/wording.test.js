// How an edit of the printed words changes a rule's source.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Wording } from "../../../generator/studio/static/controls/wording-model.js";

const words = (source, ...conditions) => ({ source, kind: "words", conditions, shown: source });
const hidden = (source, ...conditions) => ({ source, kind: "hidden", conditions, shown: "" });
const BRANCHES = [hidden("{% if pencil %}", 1), hidden("schreib", 1), hidden("{% else %}", 1), words("nimm", 1)];
const PARTS = [
  words("Zahl **"),
  { source: "{{ swap }}", kind: "figure", conditions: [], shown: "2" },
  words(" mal** und "),
  ...BRANCHES,
  hidden("{% endif %}", 1),
  words(" {holz}."),
];
const SOURCE = PARTS.map((part) => part.source).join("");

function edit(change, parts = PARTS) {
  const wording = new Wording(parts);
  wording.follow(change(wording.shown));
  return wording.source;
}

test("no code is shown, and none is lost", () => {
  assert.equal(new Wording(PARTS).shown, "Zahl \ue000 mal und nimm \ue001.");
  assert.equal(edit(String), SOURCE);
});

test("new words stay in the edition that is shown", () => {
  assert.equal(
    edit((text) => text.replace("nimm", "hol")),
    SOURCE.replace("nimm", "hol"),
  );
});

test("a passage that is deleted whole takes its other wordings along", () => {
  assert.equal(
    edit((text) => text.replace(" und nimm \ue001", "")),
    "Zahl **{{ swap }} mal**.",
  );
  assert.equal(
    edit(() => "Neu!"),
    "Neu!",
  );
});

test("a condition around the whole text stays", () => {
  assert.equal(
    edit(() => "Neu", [hidden("{% if teams %}", 1), words("Alt", 1), hidden("{% endif %}", 1)]),
    "{% if teams %}Neu{% endif %}",
  );
});

test("what is typed is never code", () => {
  assert.equal(
    edit(() => "{{ x {% y", [words("a")]),
    '{{ "{" }}{ x {{ "{" }}% y',
  );
});

test("bold begins and ends at a word, and comes off again", () => {
  const wording = new Wording([words("eins zwei drei")]);
  wording.toggleBold(4, 10);
  assert.equal(wording.source, "eins **zwei** drei");
  wording.toggleBold(6, 7);
  assert.equal(wording.source, "eins zwei drei");
});
