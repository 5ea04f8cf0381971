// A control for each kind of field. Each gives its `element`, and calls `set` with the text for the cell.

import { call } from "../api.js";
import { button, dropZone, fill, h } from "../dom.js";
import { art, picture } from "../pictures.js";
import { say } from "../words.js";
import { focus, zoom } from "./framing.js";

const EFFECTS = [
  ...["", "gain", "pay", "collect", "give", "share", "gain lodging", "pay lodging", "gain tent", "pay tent"],
  ...["move", "back", "goto", "skip", "again"],
];

const labelled = (label, input) => h("label", {}, h("span.label", {}, label), input);

// Not type="number", which gives an empty value for whatever it cannot read.
const NUMBER = { type: "text", inputMode: "numeric", className: "number" };

function input(tag, properties, value, set, describedBy) {
  return h(tag, { ...properties, value, oninput: (event) => set(event.target.value), "aria-describedby": describedBy });
}

const plain =
  (tag, properties) =>
  (field, { label, set, describedBy }) => ({
    element: labelled(label, input(tag, properties, field.value, set, describedBy)),
  });

const line = plain("input", { type: "text" });

function text(field, context) {
  const area = plain("textarea", { rows: context.isRules ? 9 : 3 })(field, context).element;
  const hints = [say("edit.markup"), field.value.includes("{{") && say("edit.figures")];
  return { element: h("div", {}, area, h("small", {}, hints.filter(Boolean).join(" "))) };
}

function select(options, chosen, choose, describedBy) {
  return h(
    "select",
    { onchange: (event) => choose(event.target.value), "aria-describedby": describedBy },
    !options.some(([value]) => value === chosen) && h("option", { selected: true, disabled: true }, "?"),
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

function choice(field, { label, set, describedBy }) {
  const options = field.detail.map((option) => (Array.isArray(option) ? option : [option, option]));
  return { element: labelled(label, select(options, field.value, set, describedBy)) };
}

// One number for each resource. `counts` is changed in place.
function amountInputs(counts, resources, { game, describedBy }, changed) {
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
function amountText(counts, resources) {
  const parts = resources.map(({ name }, at) => `${counts[at]} ${name.normalize("NFKC")}`);
  return parts.filter((_, at) => !/^0*$/.test(counts[at])).join(" + ") || `0 ${resources[0].name}`;
}

function amount(field, context) {
  const { resources, amount: known } = field.detail;
  // Shown as it is written, so that nothing of it is lost.
  if (!known && field.value) return line(field, context);
  const counts = [...(known ?? resources.map(() => 0))];
  const inputs = amountInputs(counts, resources, context, () => context.set(amountText(counts, resources)));
  return { element: h("fieldset", {}, h("legend", {}, context.label), inputs) };
}

function effect(field, context) {
  const { effect: known, resources, targets } = field.detail;
  if (!known && field.value) return line(field, context);
  const counts = known?.amount.length ? [...known.amount] : resources.map((_, at) => (at ? 0 : 5));
  const state = {
    chosen: known ? `${known.verb} ${known.per}`.trim() : "",
    steps: known?.steps || 3,
    target: targets[known?.field ?? 0]?.id,
  };
  const details = h("div");
  const save = () => context.set(parts().written());
  const setter = (key) => (value) => {
    state[key] = value;
    if (key === "chosen") fill(details, parts().control);
    save();
  };

  function parts() {
    const [verb, per] = state.chosen.split(" ");
    if (["", "skip", "again"].includes(verb)) return { written: () => verb };
    if (verb === "goto") {
      const options = targets.map(({ id, name }) => [id, name]);
      const fields = select(options, state.target, setter("target"), context.describedBy);
      return { written: () => `goto ${state.target}`, control: labelled(say("field.target"), fields) };
    }
    if (verb === "move" || verb === "back") {
      const steps = input("input", NUMBER, state.steps, setter("steps"), context.describedBy);
      return { written: () => `${verb} ${state.steps}`, control: h("label.amount", {}, steps, say("field.steps")) };
    }
    return {
      written: () => `${verb} ${amountText(counts, resources)}${per ? ` per ${per}` : ""}`,
      control: amountInputs(counts, resources, context, save),
    };
  }
  fill(details, parts().control);
  const options = EFFECTS.map((name) => [name, say(`effect.${name.replace(" ", "_") || "none"}`)]);
  const kinds = select(options, state.chosen, setter("chosen"), context.describedBy);
  return { element: h("div.stack", {}, labelled(context.label, kinds), details) };
}

function photo(field, { label, set, upload }) {
  const remove = button(say("edit.no_picture"), () => set(""));
  const drawings = h("div.drawings");
  async function offer() {
    const offers = (await call("art"))[field.detail].map((name, at) =>
      h(
        "button",
        { type: "button", onclick: () => set(name), "aria-label": say("edit.drawing", { number: at + 1 }) },
        art(name, "drawing"),
      ),
    );
    fill(drawings, offers);
  }
  const zone = dropZone(say("edit.drop"), "image/*,.heic,.heif,.pdf", upload);
  const offers = field.detail && h("details", { ontoggle: offer }, h("summary", {}, say("edit.drawings")), drawings);
  return {
    update: ({ value }) => remove.toggleAttribute("hidden", !value),
    element: h("fieldset", {}, h("legend", {}, label), h("div.row", {}, zone, remove), offers),
  };
}

function font(_field, { label, set, upload, describedBy }) {
  const families = h("div");
  function update({ value, detail }) {
    const names = [...new Set([...detail, value])].filter(Boolean);
    const options = [["", say("edit.usual_font")], ...names.map((name) => [name, name])];
    if (families.shown !== String([value, names]))
      fill(families, labelled(label, select(options, value, set, describedBy)));
    families.shown = String([value, names]);
  }
  // Without `accept`, since a phone greys out the files whose type it does not know.
  return {
    update,
    element: h(
      "div.stack",
      { role: "group", "aria-label": label },
      families,
      dropZone(say("edit.drop_font"), "", upload),
    ),
  };
}

function credit(field, context) {
  const element = h("div", {}, line(field, context).element);
  return { element, update: ({ detail, value }) => element.toggleAttribute("hidden", !detail.picture && !value) };
}

// `detail` is its CMYK values, where it can have any.
function colour(field, context) {
  const well = plain("input", { type: "color" })(field, context).element;
  if (typeof field.detail !== "string") return { element: well };
  const inks = h("input", {
    type: "text",
    value: field.detail,
    placeholder: "100 0 80 20",
    "aria-describedby": context.describedBy,
  });
  inks.onchange = () =>
    context.set(
      inks.value.trim() ? `cmyk(${inks.value.replace(/[;/]/g, " ")}%)`.replace("%%", "%") : well.control.value,
    );
  function update({ value, detail }) {
    if (detail) well.control.value = value;
    if (document.activeElement === well.control) inks.value = detail;
  }
  const more = h(
    "details",
    { open: Boolean(field.detail) },
    h("summary", {}, say("edit.cmyk")),
    labelled(say("edit.cmyk_values"), inks),
  );
  return { element: h("div", {}, well, more), update };
}

const count = plain("input", { ...NUMBER, placeholder: "1" });

export const CONTROLS = {
  line,
  text,
  count,
  choice,
  amount,
  effect,
  font,
  focus,
  zoom,
  picture: photo,
  colour,
  credit,
};
