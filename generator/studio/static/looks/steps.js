// The five steps of "Gestalten": front, colour, back, size and shape, and the deck's name and columns.

import { fileButton, PHOTO_TYPES } from "../bring/files.js";
import { button, h, linkButton } from "../dom.js";
import { banner } from "../notices.js";
import { sign } from "../signs.js";
import { say } from "../words.js";
import { drawOption } from "./options.js";

/** @import { LooksScreen } from "./screen.js" */
/** @import { Looks, Option, SideName } from "./types.d.ts" */

// The width of an upright card over its height.
const UPRIGHT = 0.71;

/** @type {Record<string, (screen: LooksScreen) => unknown>} */
export const STEPS = {
  front: (screen) => drawSide(screen, "front"),
  colour: drawColours,
  back: (screen) => drawSide(screen, "back"),
  size: drawSizes,
  columns: drawColumns,
};

/** @param {Looks} looks */
export const listSteps = (looks) =>
  Object.keys(STEPS).filter((step) =>
    step === "columns" ? looks.has_name || looks.columns.length : looks.options.some(({ what }) => what === step),
  );

/** @type {(screen: LooksScreen, what: string) => HTMLElement} */
function drawOptions(screen, what) {
  const options = screen.looks.options.filter((option) => option.what === what);
  const choose = (/** @type {Option} */ option) => screen.choose(what, option.value);
  // Sizes are to scale: so many millimetres fill the width of a picture.
  const across = Math.max(...options.flatMap(({ size }) => [size[0], size[1] * UPRIGHT]));
  // Cards that lie on their side, and tokens, need less height than upright cards.
  const ratio = Math.min(1 / UPRIGHT, Math.max(UPRIGHT, screen.looks.size[0] / screen.looks.size[1]));
  const tiles = options.map((option) => {
    const frame = what === "size" ? across / option.size[1] : what === "shape" ? 1 : ratio;
    const tile = drawOption(screen.path, option, { choose, frame, sides: Object.keys(screen.looks.sides) });
    // On a phone, the other way to the designer lies below all looks.
    if (option.is_chosen && screen.looks.sides[what]?.is_designed) {
      const href = screen.game.link("designer", screen.part, what);
      return h("div.look-earlier", {}, tile, h("a.look-resume", { href }, say("looks.resume")));
    }
    if (!option.is_earlier) return tile;
    const forget = button(say("looks.forget"), () => screen.forget(what, option.value), ".plain");
    return h("div.look-earlier", {}, tile, forget);
  });
  return h(`div.look-options.of-${what}`, { role: "group", "aria-label": say(`looks.heading.${what}`) }, tiles);
}

/** @type {(screen: LooksScreen, name: SideName) => unknown} */
function drawSide(screen, name) {
  const { game, part, looks } = screen;
  const side = looks.sides[name];
  if (!side) return null;
  const original = side.original;
  return [
    side.has_template && banner(say("looks.own_template")),
    side.is_by_row && banner(say("looks.by_row")),
    drawOptions(screen, name),
    h(
      "div.look-further.stack",
      {},
      h("h2", {}, say("looks.further")),
      h("p", {}, say(side.can_design ? "looks.further_text" : "looks.no_designer")),
      h(
        "div.row",
        {},
        side.can_design && linkButton(say(`looks.design.${name}`), game.link("designer", part, name), ".primary"),
        name === "back" &&
          fileButton(say("looks.own_picture"), `${PHOTO_TYPES},.svg`, ([file]) => screen.usePicture(file)),
        button(say("looks.copy"), () => screen.copy(name)),
        original !== null && button(say("looks.restore"), () => screen.choose(name, original)),
      ),
    ),
  ];
}

/** @param {LooksScreen} screen */
function drawColours(screen) {
  const onchange = () => screen.choose("colour", input.value);
  const input = h("input", { type: "color", value: screen.looks.colour, "data-keep": "own colour", onchange });
  return [drawOptions(screen, "colour"), h("label.look-further.row", {}, h("b", {}, say("looks.own_colour")), input)];
}

/** @param {LooksScreen} screen */
function drawSizes(screen) {
  const { size, shape } = screen.looks;
  const measures = shape === "rectangle" ? ["width", "height"] : [shape];
  const inputs = measures.map((name, at) => {
    const value = (shape === "hexagon" ? Math.min(...size) : size[at]).toLocaleString(document.documentElement.lang, {
      useGrouping: false,
    });
    return h("input.number", { type: "text", inputMode: "decimal", value, required: true, "data-keep": name });
  });
  function onsubmit(event) {
    event.preventDefault();
    screen.choose("size", inputs.map(({ value }) => value.trim()).join(" x "));
  }
  const fields = measures.map((name, at) =>
    h("label", {}, h("span.label", {}, say(`looks.measure.${name}`)), h("span.amount", {}, inputs[at], "mm")),
  );
  const turn = () => screen.choose("size", `${size[1]} x ${size[0]}`);
  return [
    drawOptions(screen, "size"),
    shape === "rectangle" &&
      size[0] !== size[1] &&
      h("p", {}, keep(button(say(size[0] < size[1] ? "looks.landscape" : "looks.portrait"), turn), "turn")),
    h("h2", {}, say("looks.heading.shape")),
    drawOptions(screen, "shape"),
    h(
      "form.look-further",
      { onsubmit },
      h("h2", {}, say("looks.own_size")),
      h("div.row.look-fields", {}, fields, keep(h("button", {}, say("looks.apply")), "apply")),
    ),
  ];
}

// The focus returns to it after the screen is drawn again.
function keep(element, name) {
  element.dataset.keep = name;
  return element;
}

/** @param {LooksScreen} screen */
function drawColumns(screen) {
  const { title, has_name, columns } = screen.looks;
  const onchange = () => screen.choose("title", name.value);
  const name = h("input", { type: "text", value: title, maxLength: 200, "data-keep": "title", onchange });
  const rows = columns.map(({ heading, label, example, is_note, can_change }) => {
    const box = h("input", { type: "checkbox", checked: !is_note });
    box.onchange = () => screen.choose(box.checked ? "print" : "note", heading);
    const state = h("small.drawbacks", { "data-column": label });
    const words = h("span", {}, h("b", {}, label), h("small", {}, is_note ? say("looks.note") : example), state);
    if (!can_change) return h("div.answer.fixed", {}, sign("check"), words);
    return h("label.answer", {}, keep(box, `column ${heading}`), words);
  });
  return h(
    "div.stack",
    {},
    has_name && h("label", {}, h("span.label", {}, say("looks.name")), name),
    rows.length > 0 &&
      h(
        "fieldset.stack.look-columns",
        {},
        h("legend", {}, say("looks.heading.columns")),
        columns.some(({ can_change }) => can_change) && h("small", {}, say("looks.columns_text")),
        rows,
      ),
  );
}
