// The buttons above a text: bold, italics, and a choice of icons.

import { call } from "../api.js";
import { button, h } from "../dom.js";
import { dialog } from "../notices.js";
import { art, picture } from "../pictures.js";
import { say } from "../words.js";
import { insertIcon, toggleStyle } from "./markup.js";

/**
 * @param {HTMLTextAreaElement} area
 * @param {import("./markup.js").Replacement} replacement
 */
function apply(area, { from, to, text, start, end }) {
  area.focus();
  area.setSelectionRange(from, to);
  // Unlike setting the value, this is an input like typing: it is saved, and the field's own undo takes it back.
  document.execCommand("insertText", false, text);
  area.setSelectionRange(start, end);
}

/** @param {import("../game.js").Game} game */
async function chooseIcon(game) {
  const { icons } = await call(`${game.path}/icons`);
  let chosen = "";
  const offers = icons.map(({ name, picture: file }) => {
    const image = picture("img.icon", `${game.path}/picture?name=${encodeURIComponent(file)}`);
    return button([image, say(`icon.${name}`) ?? name], () => {
      chosen = name;
      list.closest("dialog").close();
    });
  });
  const list = h("div.icon-choice", {}, offers);
  await dialog([h("h2", {}, say("edit.icon_question")), list]);
  return chosen;
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {import("../game.js").Game} game
 */
export function drawTextTools(area, game) {
  const styles = /** @type {const} */ ([
    ["bold", "**", "b"],
    ["italic", "*", "i"],
  ]).map(([name, mark, tag]) => {
    const label = say(`edit.${name}`);
    const toggle = () => apply(area, toggleStyle(area.value, area.selectionStart, area.selectionEnd, mark, label));
    return button(h(tag, {}, label), toggle, ".repeats");
  });
  const icon = button([art("icons/die"), say("edit.icon")], async () => {
    const name = await chooseIcon(game);
    if (name) apply(area, insertIcon(area.value, area.selectionEnd, name));
  });
  // The text keeps the focus, so that a phone's keyboard stays open.
  return h("div.text-tools", { onmousedown: (event) => event.preventDefault() }, styles, icon);
}
