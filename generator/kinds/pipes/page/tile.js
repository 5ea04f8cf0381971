// Buttons over a tile's preview: one on each side of a cell for pipes, and one in its middle for things.

import { h, question } from "../../../dom.js";
import { mention } from "../../../notices.js";
import { art } from "../../../pictures.js";
import { say } from "../../../words.js";

const PICTURES = {
  house: "tiles/house-1",
  tree: "tiles/tree-1",
  crew: "tiles/crew-1",
  pond: "tiles/pond",
  meadow: "tiles/meadow-1",
  pipe: "icons/drop",
  bridge: "icons/holz",
};

// Kept from tile to tile.
let tool = "house";

export function tileControl(field, { frame, click }) {
  const { columns, kinds } = field.detail;
  if (!kinds.includes(tool)) tool = "house";
  let shown = field.detail.cells;
  const cells = shown.map(({ x, y }, at) => {
    const place = say("pipes.tile.cell", { row: y + 1, column: x + 1 });
    const middle = h("button.middle.small-target", { type: "button", onclick: () => click(`${x},${y},${tool}`) });
    const sides = [..."NESW"].map((side) => {
      const onclick = () => (isFixed(shown[at], side) ? mention(shown[at].fixed) : click(`${x},${y},${side}`));
      const label = `${place}: ${say(`pipes.tile.side.${side}`)}`;
      return h(`button.side.small-target.${side}`, { type: "button", value: side, "aria-label": label, onclick });
    });
    return { place, middle, sides, element: h("div.cell", {}, middle, sides) };
  });
  const elements = cells.map((cell) => cell.element);
  frame.classList.add("tile");
  frame.style.setProperty("--shape", columns / (cells.length / columns));
  frame.querySelector(".cells")?.remove();
  frame.append(h("div.cells", { style: { "--columns": columns } }, elements));

  function update({ detail }) {
    shown = detail.cells;
    cells.forEach(({ element, middle, sides, place }, at) => {
      const { kind, broken } = shown[at];
      element.classList.toggle("broken", broken);
      middle.setAttribute(
        "aria-label",
        `${place}: ${say(`pipes.tile.kind.${kind}`)}${broken ? `, ${say("pipes.tile.broken")}` : ""}`,
      );
      for (const side of sides) {
        side.setAttribute("aria-pressed", shown[at].sides.includes(side.value));
        side.classList.toggle("fixed", isFixed(shown[at], side.value));
      }
    });
  }
  const tools = kinds.map((kind) => [kind, [art(PICTURES[kind], "tool"), say(`pipes.tile.kind.${kind}`)]]);
  const choice = question(say("pipes.tile.tool"), tools, tool, (kind) => {
    tool = kind;
  });
  return { update, element: h("div.stack", {}, choice, h("p", {}, say("pipes.tile.intro"))) };
}

const isFixed = (cell, side) => Boolean(cell.fixed) && cell.sides.includes(side);
