import assert from "node:assert/strict";
import { test } from "node:test";
import { insertIcon, toggleStyle } from "../../../generator/studio/static/controls/markup.js";

// Square brackets stand for the selection.
function press(marked, change) {
  const [start, end, value] = [marked.indexOf("["), marked.indexOf("]") - 1, marked.replace(/[[\]]/g, "")];
  const done = change(value, start, end);
  const result = value.slice(0, done.from) + done.text + value.slice(done.to);
  return `${result.slice(0, done.start)}[${result.slice(done.start, done.end)}]${result.slice(done.end)}`;
}

const bold = (marked) => press(marked, (...selection) => toggleStyle(...selection, "**", "Fett"));
const italic = (marked) => press(marked, (...selection) => toggleStyle(...selection, "*", "Kursiv"));

test("a style takes the word at the caret, or the selection without its blanks", () => {
  assert.equal(bold("Holt Grö[]ße 3"), "Holt **[Größe]** 3");
  assert.equal(italic("Holt[ viel Holz ]her"), "Holt *[viel Holz]* her");
  assert.equal(bold("Holt []"), "Holt **[Fett]**");
});

test("a second press takes the style away, and leaves the other one", () => {
  for (const text of ["ein [Zelt] hier", "Un[sinn]", "[eins\n\n- zwei\n3. drei]", "[Spieler*innen]"]) {
    assert.equal(bold(bold(text)), text);
  }
  assert.equal(italic(bold("[Zelt]")), "***[Zelt]***");
  assert.equal(bold("***[Zelt]***"), "*[Zelt]*");
  assert.equal(italic("***[Zelt]***"), "**[Zelt]**");
  assert.equal(bold("[**Zelt**]"), "[Zelt]");
});

test("a part of a word gets braces, and each line its own stars", () => {
  assert.equal(italic("Un[sinn]"), "Un{*[sinn]}");
  assert.equal(bold("[eins\n- zwei]"), "[**eins**\n- **zwei**]");
  assert.equal(bold("[ein **großes** Zelt]"), "[**ein großes Zelt**]");
});

test("icons and figures are never split, and an icon replaces no text", () => {
  assert.equal(bold("3 {ho[]lz}"), "3 **[{holz}]**");
  assert.equal(bold("{{ ti[tle }} gewinnt]"), "**[{{ title }} gewinnt]**");
  const icon = (marked) => press(marked, (value, _, end) => insertIcon(value, end, "die"));
  assert.equal(icon("[Würfelt] jetzt"), "Würfelt{die}[] jetzt");
  assert.equal(icon("{ho[]lz}"), "{holz}{die}[]");
});
