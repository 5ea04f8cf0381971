// The figures of a play-test, as text and bars that fit any width.

import { h } from "../dom.js";
import { picture } from "../pictures.js";

/** @import { Game } from "../game.js" */

/**
 * What report_sections.py gives.
 * @typedef {{ text: string, is_bold: boolean, is_icon: boolean }[]} RichText
 * @typedef {{ id?: string, label: RichText, text?: string, share: number, low: number, high: number }} Item
 * @typedef {{ kind: string, text: RichText, title?: RichText, note: RichText, line?: number, items: Item[] }} Section
 */

const DRAW_ITEM = { bars: drawBar, heat: drawField, tiles: drawTile };

/** @type {(game: Game, sections: Section[]) => Element} */
export const drawSections = (game, sections) =>
  h(
    "div.report",
    {},
    sections.map((section) => drawSection(game, section)),
  );

/** @type {(game: Game, section: Section) => Element} */
function drawSection(game, { kind, text, title, note, line, items }) {
  if (kind === "text") return h("p", {}, drawText(game, text));
  const drawn = items.map((item) => DRAW_ITEM[kind](game, item, line));
  const head = title && [h("h3", {}, drawText(game, title)), h("small", {}, drawText(game, note))];
  return h(`section.panel.report-${kind}`, {}, head, h("ul", {}, drawn));
}

/** @type {(game: Game, spans: RichText) => unknown[]} */
const drawText = (game, spans) =>
  spans.map(({ text, is_bold, is_icon }) => {
    if (is_icon) return picture("img.icon", `${game.path}/icon?name=${encodeURIComponent(text)}`, { alt: text });
    return is_bold ? h("b", {}, text) : text;
  });

const percent = (share) => `${100 * Math.min(1, share)}%`;

function drawTrack({ share, low, high }, line = 0) {
  return h(
    "span.bar",
    {},
    h("i.value", { style: { width: percent(share) } }),
    high > low && h("i.range", { style: { left: percent(low), width: percent(high - low) } }),
    line > 0 && h("i.line", { style: { left: percent(line) } }),
  );
}

function drawBar(game, item, line) {
  return h("li", {}, h("span", {}, drawText(game, item.label)), drawTrack(item, line), h("b", {}, item.text));
}

function drawField(game, { label, text, share }) {
  return h("li", { style: { "--heat": share } }, h("span", {}, drawText(game, label)), h("b", {}, text));
}

/** @param {Game} game */
function drawTile(game, item) {
  const tiles = game.component("tiles");
  const face = tiles?.pieces.find(({ id }) => id === item.id)?.face;
  const shown =
    face && picture("img", `${game.path}/faces/${face}`, { style: { "aspect-ratio": tiles.size.join(" / ") } });
  return h("li", {}, shown, drawTrack(item), h("span", {}, drawText(game, item.label)));
}
