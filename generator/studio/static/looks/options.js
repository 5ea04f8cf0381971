// One choice as a picture of the deck's own card, with what it would leave out.

import { fill, h } from "../dom.js";
import { sign } from "../signs.js";
import { say } from "../words.js";
import { drawCard, orderSample, showFace } from "./samples.js";

/** @import { Option, Sample, SideName } from "./types.d.ts" */

/** @type {Record<string, SideName[]>} */
const SIDES_SHOWN = { back: ["back"], colour: ["back", "front"] };
const MOST_NAMED = 3;

/** @param {Sample} sample */
function describeDrawbacks({ unprinted, is_too_full }) {
  const names = [...unprinted.slice(0, MOST_NAMED), ...(unprinted.length > MOST_NAMED ? ["…"] : [])].join(", ");
  return [names && say("looks.without", { names }), is_too_full && say("looks.too_full")].filter(Boolean);
}

/**
 * @param {string} path The address of the deck's looks.
 * @param {Option} option
 * @param {{ choose: (option: Option) => unknown, scale?: number, sides: string[] }} setup `sides` are those on offer.
 */
export function drawOption(path, option, { choose, scale = 1, sides: offered }) {
  const { what, value, label, hint, is_chosen, size, shape, stamp } = option;
  const sides = (SIDES_SHOWN[what] ?? ["front"]).filter((side) => offered.includes(side));
  const cards = sides.map(() => drawCard(size, shape, scale));
  const drawbacks = h("small.drawbacks");
  const element = h(
    "button.look-option",
    { type: "button", "aria-pressed": is_chosen, "data-keep": `${what} ${value}`, onclick: press },
    h("span.look-frame", {}, cards, sign("check")),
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
    const isUnfit = sample.problems.length > 0;
    for (const [at, side] of sides.entries()) showFace(cards[at], sample.faces[side]);
    if (what === "colour" && sides.length > 1 && !sample.faces.back) cards[0].remove();
    // A colour or a size leaves out nothing that the cards show now.
    const changed = what in { front: 1, back: 1, shape: 1 } ? sample : { ...sample, unprinted: [] };
    const texts = isUnfit ? [say("looks.unfit")] : what === "colour" ? [] : describeDrawbacks(changed);
    fill(
      drawbacks,
      texts.map((text) => h("span", {}, text)),
    );
    // A failed request has no stamp, and says nothing about the choice.
    if (!sample.stamp) fill(drawbacks);
    else if (isUnfit && !is_chosen) element.setAttribute("aria-disabled", "true");
    element.dataset.drawn = "";
  });
  return element;
}
