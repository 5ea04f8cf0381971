// What a track adds to the studio: controls for its background, and for an effect as rules/effects.py reads it.

import { addLabel, input, NUMBER, select } from "../../../controls/controls.js";
import { button, dropZone, fill, h } from "../../../dom.js";
import { say } from "../../../words.js";

const VERBS = ["", "move", "back", "goto", "skip", "again", "card"];

// The parts of an effect, if this control could have written it. Its number may be half typed.
function readEffect(text) {
  const [, verb, number] = /^(\S*)(?: (.*))?$/s.exec(text) ?? [];
  return VERBS.includes(verb) ? { verb, number } : undefined;
}

function effect(field, context) {
  const { effect: known, target } = field.detail;
  const read = readEffect(known && !context.isUnsaved ? known : field.value);
  // Each verb keeps its own number, since a field's number makes no sense as steps.
  const numbers = { move: "3", back: "2", goto: `${target}`, skip: "1" };
  let verb = read?.verb ?? "?";
  if (read?.number && verb in numbers) numbers[verb] = read.number;
  const details = h("div");
  const save = () => context.set(verb in numbers ? `${verb} ${numbers[verb]}` : verb);

  function setNumber(value) {
    numbers[verb] = value.trim();
    save();
  }
  const drawNumber = () =>
    verb in numbers &&
    addLabel(say(`track.number.${verb}`), input("input", NUMBER, numbers[verb], setNumber, context.describedBy));
  function choose(value) {
    verb = value;
    fill(details, drawNumber());
    save();
  }
  // What cannot be read stays in its cell, and in sight, until it is replaced.
  fill(details, read ? drawNumber() : h("small", {}, say("track.unread", { text: field.value })));
  const options = VERBS.map((name) => [name, say(`track.verb.${name || "none"}`)]);
  const verbs = select(options, verb, choose, context.describedBy);
  return { element: h("div.stack", {}, addLabel(context.label, verbs), details) };
}

// The usual control would reduce the photo to what a card needs.
function background(_field, { game, label, set }) {
  const upload = async (file) => set((await game.act(`${game.path}/pictures`, { file, is_large: true })).name);
  const zone = dropZone(say("edit.drop"), "image/*,.heic,.heif,.pdf", upload);
  const remove = button(say("track.landscape"), () => set(""));
  return {
    update: ({ value }) => remove.toggleAttribute("hidden", !value),
    element: h("fieldset", {}, h("legend", {}, label), h("div.row", {}, zone, remove)),
  };
}

export const controls = { "track effect": effect, "track background": background };
