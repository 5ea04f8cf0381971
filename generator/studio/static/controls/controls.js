// A control for each kind of field. Each gives its `element`, and calls `set` with the text for the cell.

import { PHOTO_TYPES } from "../bring/files.js";
import { button, dropZone, fill, h } from "../dom.js";
import { makeLibraryControl } from "../picture-library/control.js";
import { isFromLibrary } from "../picture-library/service.js";
import { say } from "../words.js";
import { focus, zoom } from "./framing.js";
import { drawTextTools } from "./text-tools.js";

export const addLabel = (label, input) => h("label", {}, h("span.label", {}, label), input);

// Not type="number", which gives an empty value for whatever it cannot read.
export const NUMBER = { type: "text", inputMode: "numeric", className: "number" };

export function input(tag, properties, value, set, describedBy) {
  return h(tag, { ...properties, value, oninput: (event) => set(event.target.value), "aria-describedby": describedBy });
}

const makePlainControl =
  (tag, properties) =>
  (field, { label, set, describedBy }) => ({
    element: addLabel(label, input(tag, properties, field.value, set, describedBy)),
  });

export const line = makePlainControl("input", { type: "text" });

function text(field, context) {
  const area = makePlainControl("textarea", { rows: context.isRules ? 9 : 3 })(field, context).element;
  const hint = field.value.includes("{{") && h("small", {}, say("edit.figures"));
  return { element: h("div", {}, area, context.messages, drawTextTools(area.control, context.game), hint) };
}

export function select(options, chosen, choose, describedBy) {
  return h(
    "select",
    { onchange: (event) => choose(event.target.value), "aria-describedby": describedBy },
    !options.some(([value]) => value === chosen) && h("option", { selected: true, disabled: true }, say("edit.choose")),
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

// A value that comes without a label is its own.
export const toOption = (option) => (Array.isArray(option) ? option : [option, option]);

function choice(field, { label, set, describedBy }) {
  return { element: addLabel(label, select(field.detail.map(toOption), field.value, set, describedBy)) };
}

function photo(field, context) {
  const { label, set, upload } = context;
  const remove = button(say("edit.no_picture"), () => set(""));
  const zone = dropZone(say("edit.drop"), PHOTO_TYPES, upload);
  const library = makeLibraryControl(field, context);
  function update(field) {
    remove.toggleAttribute("hidden", !field.value);
    library.update(field);
  }
  return {
    update,
    element: h("fieldset", {}, h("legend", {}, label), h("div.row", {}, zone, remove), library.element),
  };
}

function font(_field, { label, set, upload, describedBy }) {
  const families = h("div");
  let shown = "";
  function update({ value, detail }) {
    const options = [["", say("edit.usual_font")], ...detail.map(toOption)];
    if (!options.some(([name]) => name === value)) options.push(toOption(value));
    if (shown !== String([value, options])) fill(families, addLabel(label, select(options, value, set, describedBy)));
    shown = String([value, options]);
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
  const lacksCredit = (picture) => picture && !isFromLibrary(picture);
  const update = ({ detail, value }) => element.toggleAttribute("hidden", !lacksCredit(detail.picture) && !value);
  return { element, update };
}

// `detail` is its CMYK values, where it can have any.
function colour(field, context) {
  const well = makePlainControl("input", { type: "color" })(field, context).element;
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
    addLabel(say("edit.cmyk_values"), inks),
  );
  return { element: h("div", {}, well, more), update };
}

const count = makePlainControl("input", { ...NUMBER, placeholder: "1" });

export const CONTROLS = {
  line,
  text,
  count,
  choice,
  font,
  focus,
  zoom,
  picture: photo,
  colour,
  credit,
};
