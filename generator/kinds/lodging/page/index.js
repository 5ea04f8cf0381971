// What a lodging game adds to the studio: controls for an amount, and for an event's effect.
// They write what rules/amounts.py and rules/effects.py read.

import { addLabel, input, line, NUMBER, select } from "../../../controls/controls.js";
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

function amount(field, context) {
  const { resources, amount: known } = field.detail;
  // What the service has not taken apart is shown as it is written, so that nothing of it is lost.
  if (context.isUnsaved || (!known && field.value)) return line(field, context);
  const counts = [...(known ?? resources.map(() => 0))];
  const inputs = makeAmountInputs(counts, resources, context, () => context.set(formatAmount(counts, resources)));
  return { element: h("fieldset", {}, h("legend", {}, context.label), inputs) };
}

function effect(field, context) {
  const { effect: known, resources, targets } = field.detail;
  if (context.isUnsaved || (!known && field.value)) return line(field, context);
  const counts = known?.amount.length ? [...known.amount] : resources.map((_, at) => (at ? 0 : 5));
  const state = {
    chosen: known ? `${known.verb} ${known.per}`.trim() : "",
    steps: known?.steps || 3,
    target: targets[known?.field ?? 0]?.id,
  };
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
      return { format: () => `goto ${state.target}`, control: addLabel(say("lodging.target"), fields) };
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
  fill(details, describeChosen().control);
  const options = EFFECTS.map((name) => [name, say(`lodging.effect.${name.replace(" ", "_") || "none"}`)]);
  const kinds = select(options, state.chosen, makeSetter("chosen"), context.describedBy);
  return { element: h("div.stack", {}, addLabel(context.label, kinds), details) };
}

export const controls = { amount, effect, noun, "theme picture": themePicture };
export const screens = { theme: drawTheme };
