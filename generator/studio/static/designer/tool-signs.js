// The signs that only the designer has, drawn like those of signs.js.

import { button, h } from "../dom.js";
import { sign } from "../signs.js";

const PATHS = {
  text: "M5 7V4h14v3M12 4v16M9 20h6",
  picture: "M3 4h18v16H3zM3 17l6-6 4 4 3-3 5 5M16 8h.1",
  shape: "M3 10h11v11H3zM9 7a6 6 0 1 1 8 8",
  icon: "m12 3 2.7 5.9 6.3.7-4.7 4.3 1.3 6.3-5.6-3.2-5.6 3.2 1.3-6.3L3 9.6l6.3-.7z",
  figures: "M4 6h9M18 6h2M4 12h9M18 12h2M4 18h9M18 18h2",
  locked: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  hidden: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0zM12 12h.1M4 20 20 4",
};

/** @param {string} name */
export function drawSign(name) {
  const element = sign(name);
  const path = PATHS[name === "symbol" ? "icon" : name];
  if (path) element.firstElementChild?.setAttribute("d", path);
  return element;
}

/** @type {(name: string, label: string, press: () => unknown, look?: string) => HTMLElement & Record<string, any>} */
export function drawToolButton(name, label, press, look = ".tool") {
  const element = button([drawSign(name), h("span", {}, label)], press, look);
  element.title = label;
  return element;
}
