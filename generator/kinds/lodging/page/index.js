// What a lodging game adds to the studio: controls for an amount, and for an event's effect.
// They write what rules/amounts.py and rules/effects.py read.

import { addLabel, input, NUMBER, select } from "../../../controls/controls.js";
import { fill, h } from "../../../dom.js";
import { picture } from "../../../pictures.js";
import { say } from "../../../words.js";
import { drawTheme, noun, themePicture } from "./theme.js";

const EFFECTS = [
  ...["", "gain", "pay", "collect", "give", "share", "gain lodging", "pay lodging", "gain tent", "pay tent"],
  ...["move", "back", "goto", "skip", "again"],
];

// One number for each resource. `counts` is changed in place.
function makeAmountInputs(counts, resources, { game, describedBy }, changed) {
  const inputs = resources.map(({ id, name }, at) => {
    function set(count) {
      counts[at] = count.trim();
      changed();
    }
    const onerror = (event) => event.target.remove();
    const icon = picture("img.icon", `${game.path}/picture?name=icons/${id}`, { onerror });
    return h("label.amount", {}, input("input", NUMBER, counts[at], set, describedBy), icon, name);
  });
  return h("div.row", {}, inputs);
}

// CO₂ is written CO2, which survives any way of saving the table.
function formatAmount(counts, resources) {
  const parts = resources.map(({ name }, at) => `${counts[at]} ${name.normalize("NFKC")}`);
  return parts.filter((_, at) => !/^0*$/.test(counts[at])).join(" + ") || `0 ${resources[0].name}`;
}

// The counts in what `formatAmount` wrote, even where they are no numbers, or nothing for any other text.
function readAmount(text, resources) {
  const counts = resources.map(() => "0");
  for (const part of text.split(" + ")) {
    const at = resources.findIndex(({ name }) => part.endsWith(` ${name.normalize("NFKC")}`));
    if (at < 0 || counts[at] !== "0") return undefined;
    counts[at] = part.slice(0, -resources[at].name.normalize("NFKC").length).trim();
  }
  return counts;
}

// What neither the service nor the page can take apart stays in its cell, and in sight, until it is replaced.
const quoteUnread = (text) => h("small", {}, say("lodging.unread", { text }));

function amount(field, context) {
  const { resources, amount: known } = field.detail;
  const read = (!context.isUnsaved && known) || readAmount(field.value, resources);
  const counts = [...(read ?? resources.map(() => (field.value ? "" : 0)))];
  const unread = !read && field.value && quoteUnread(field.value);
  const inputs = makeAmountInputs(counts, resources, context, () => {
    if (unread) unread.remove();
    context.set(formatAmount(counts, resources));
  });
  return { element: h("fieldset", {}, h("legend", {}, context.label), inputs, unread) };
}

// The parts of an effect that the service has refused or not yet seen, if this control could have written it.
function readEffect(text, resources) {
  const [, verb, rest = "", per = ""] = /^(\S*) ?(.*?)(?: per (lodging|tent))?$/s.exec(text) ?? [];
  const chosen = `${verb} ${per}`.trim();
  if (!EFFECTS.includes(chosen)) return undefined;
  if (verb === "goto") return { chosen, target: rest };
  if (verb === "move" || verb === "back") return { chosen, steps: rest };
  if (["", "skip", "again"].includes(verb)) return rest ? undefined : { chosen };
  const counts = readAmount(rest, resources);
  return counts && { chosen, counts };
}

const describeKnown = ({ verb, per, amount, steps, field }, targets) => ({
  chosen: `${verb} ${per}`.trim(),
  ...(amount.length && { counts: [...amount] }),
  ...(steps && { steps }),
  target: targets[field]?.id,
});

function effect(field, context) {
  const { effect: known, resources, targets } = field.detail;
  const read = known && !context.isUnsaved ? describeKnown(known, targets) : readEffect(field.value, resources);
  const usual = { chosen: "?", counts: resources.map((_, at) => (at ? 0 : 5)), steps: 3, target: targets[0]?.id };
  const state = { ...usual, ...read };
  const { counts } = state;
  const details = h("div");
  const save = () => context.set(describeChosen().format());
  const makeSetter = (key) => (value) => {
    state[key] = value;
    if (key === "chosen") fill(details, describeChosen().control);
    save();
  };

  function describeChosen() {
    const [verb, per] = state.chosen.split(" ");
    if (["", "skip", "again"].includes(verb)) return { format: () => verb };
    if (verb === "goto") {
      const options = targets.map(({ id, name }) => [id, name]);
      const fields = select(options, state.target, makeSetter("target"), context.describedBy);
      return { format: () => `goto ${state.target ?? "start"}`, control: addLabel(say("lodging.target"), fields) };
    }
    if (verb === "move" || verb === "back") {
      const steps = input("input", NUMBER, state.steps, makeSetter("steps"), context.describedBy);
      return { format: () => `${verb} ${state.steps}`, control: h("label.amount", {}, steps, say("lodging.steps")) };
    }
    return {
      format: () => `${verb} ${formatAmount(counts, resources)}${per ? ` per ${per}` : ""}`,
      control: makeAmountInputs(counts, resources, context, save),
    };
  }
  fill(details, read ? describeChosen().control : quoteUnread(field.value));
  const options = EFFECTS.map((name) => [name, say(`lodging.effect.${name.replace(" ", "_") || "none"}`)]);
  const kinds = select(options, state.chosen, makeSetter("chosen"), context.describedBy);
  return { element: h("div.stack", {}, addLabel(context.label, kinds), details) };
}

export const controls = { amount, effect, noun, "theme picture": themePicture };
export const screens = { theme: drawTheme };
