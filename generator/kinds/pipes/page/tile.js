// The tile editor. A cell is chosen on the tile's preview; buttons beside it set what it holds and where its pipes lead.

import { button, fill, h, token } from "../../../dom.js";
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
const SIDES = [..."WNSE"];

// Kept when the screen is drawn again, as after an undo.
let chosen = 0;

export function tileControl(field, { frame, click, messages, describedBy }) {
  const { columns, kinds } = field.detail;
  let cells = field.detail.cells;
  const firstBroken = cells.findIndex(({ broken }) => broken);
  if (!cells[chosen]?.broken) chosen = firstBroken >= 0 ? firstBroken : Math.min(chosen, cells.length - 1);
  const post = (what) => click(`${cells[chosen].x},${cells[chosen].y},${what}`);

  const name = token();
  const radios = cells.map((_, at) => {
    function onchange() {
      chosen = at;
      show();
    }
    return h("input.small-target", { type: "radio", name, checked: at === chosen, onchange });
  });
  const grid = { role: "radiogroup", "aria-label": say("pipes.tile.intro"), style: { "--columns": columns } };
  frame.classList.add("tile");
  frame.style.setProperty("--shape", columns / (cells.length / columns));
  frame.querySelector(".cells")?.remove();
  frame.append(h("div.cells", { ...grid, "aria-describedby": describedBy }, radios));

  const kindButtons = kinds.map((kind) =>
    button([art(PICTURES[kind], "tool"), say(`pipes.tile.kind.${kind}`)], () => post(kind)),
  );
  const sideButtons = SIDES.map((side) =>
    button(say(`pipes.tile.towards.${side}`), () => {
      const { fixed, sides } = cells[chosen];
      return fixed && sides.includes(side) ? mention(fixed) : post(side);
    }),
  );
  const legend = h("legend");

  function show() {
    const cell = cells[chosen];
    fill(legend, say("pipes.tile.holds", { cell: nameCell(cell) }));
    radios.forEach((radio, at) => {
      const { kind, broken } = cells[at];
      const state = [say(`pipes.tile.kind.${kind}`), broken && say("pipes.tile.broken")].filter(Boolean).join(", ");
      radio.classList.toggle("broken", broken);
      radio.setAttribute("aria-label", `${nameCell(cells[at])}: ${state}`);
    });
    for (const [at, kind] of kinds.entries()) kindButtons[at].setAttribute("aria-pressed", kind === cell.kind);
    for (const [at, side] of SIDES.entries()) sideButtons[at].setAttribute("aria-pressed", cell.sides.includes(side));
  }
  function update({ detail }) {
    cells = detail.cells;
    show();
  }
  show();
  const element = h(
    "div.stack",
    {},
    h("fieldset", {}, legend, h("div.cell-choice", {}, kindButtons)),
    h("fieldset", {}, h("legend", {}, say("pipes.tile.pipes")), h("div.cell-choice", {}, sideButtons)),
  );
  // With the tile, which stays in sight.
  messages.querySelector(".tile-intro")?.remove();
  messages.prepend(h("p.tile-intro.quiet", {}, say("pipes.tile.intro")));
  frame.after(messages);
  return { update, element };
}

const nameCell = ({ x, y }) => say("pipes.tile.cell", { row: y + 1, column: x + 1 });
