// One choice as a picture of the deck's own card, with what it would leave out.

import { fill, h } from "../dom.js";
import { sign } from "../signs.js";
import { say } from "../words.js";
import { drawCard, orderSample, showFace } from "./samples.js";

/** @import { Option, Sample, SideName } from "./types.d.ts" */

/** @type {Record<string, SideName[]>} */
const SIDES_SHOWN = { back: ["back"], colour: ["back", "front"] };
const MOST_NAMED = 3;
const LONGEST_NAMES = 26;

/** @type {(what: string, sample: Sample) => string[]} */
function describeDrawbacks(what, { stamp, problems, unprinted, is_too_full, is_other_shape }) {
  // A failed request has no stamp, and says nothing about the choice.
  if (!stamp || what === "colour") return [];
  if (problems.length) return [say("looks.unfit")];
  const isLong = unprinted.length > MOST_NAMED || unprinted.join().length > LONGEST_NAMES;
  // Without its quotation marks, "ohne Kosten" would mean "free of charge".
  const quoted = unprinted.map((text) => say("designer.quoted", { text })).join(", ");
  const names = isLong && unprinted.length > 1 ? say("looks.several", { count: unprinted.length }) : quoted;
  return [
    names && what !== "size" ? say("looks.without", { names }) : "",
    is_other_shape ? say("looks.other_shape") : "",
    is_too_full ? say("looks.too_full") : "",
  ].filter(Boolean);
}

/**
 * @param {string} path The address of the deck's looks.
 * @param {Option} option
 * @param {{ choose: (option: Option) => unknown, frame: number, sides: string[] }} setup
 *   `frame` is the width of the picture's room over its height, and `sides` are those on offer.
 */
export function drawOption(path, option, { choose, frame, sides: offered }) {
  const { what, value, label, hint, is_chosen, size, shape, stamp } = option;
  const sides = (SIDES_SHOWN[what] ?? ["front"]).filter((side) => offered.includes(side));
  const cards = sides.map(() => drawCard(size, shape));
  const drawbacks = h("small.drawbacks");
  const element = h(
    "button.look-option",
    { type: "button", "aria-pressed": is_chosen, "data-keep": `${what} ${value}`, onclick: press },
    h("span.look-frame", { style: { "--frame": `${frame}` } }, cards),
    sign("check"),
    h("b", {}, label),
    hint && h("small", {}, hint),
    drawbacks,
  );
  function press() {
    if (element.ariaDisabled === "true") return;
    for (const other of element.closest(".look-options").querySelectorAll("[aria-pressed]")) {
      other.setAttribute("aria-pressed", other === element);
    }
    choose(option);
  }
  // The longest text shows whether a size will do.
  const card = what === "size" ? "longest" : "";
  orderSample(element, { path, stamp, sides, card, choice: { what, value } }, (sample) => {
    for (const [at, side] of sides.entries()) showFace(cards[at], sample.faces[side]);
    if (what === "colour" && sides.length > 1 && !sample.faces.back) cards[0].remove();
    fill(
      drawbacks,
      describeDrawbacks(what, sample).map((text) => h("span", {}, text)),
    );
    if (sample.stamp && sample.problems.length && !is_chosen) element.setAttribute("aria-disabled", "true");
    element.dataset.drawn = "";
  });
  return element;
}
