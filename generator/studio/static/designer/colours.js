// A colour: the card's or the game's, one of the palette, any other, or one that follows a column.

import { button, h } from "../dom.js";
import { say } from "../words.js";
import { drawControl, drawFold, drawSelect, labelSetting } from "./inputs.js";
import { readFollowed } from "./layout.js";

/** @import { Session } from "./session.js" */
/** @import { Box } from "./types.d.ts" */

// biome-ignore format: a group a line
const GROUPS = {
  palette: ["white", "cream", "stone", "ink", "yellow", "orange", "red", "pink", "plum", "night", "water", "sky", "leaf", "grass", "wood"],
  changing: ["card", "light card", "dark card", "on card", "game", "accent"],
};
// The colour of a text, or of a whole side, cannot be left out.
const OPTIONAL = ["fill", "outline", "stripes"];

/** @param {string} value */
const findName = (value) => say(`designer.colour.${value.replace(" ", "_") || "none"}`);

/** @type {(session: Session, colour: string) => Element} */
export const drawSwatch = ({ design }, colour) =>
  h(`span.swatch${colour ? (colour.includes("{{") ? ".follows" : "") : ".none"}`, {
    style: { "--swatch": design.colours[colour] ?? colour },
  });

/** @type {(session: Session, box: Box | undefined, name: string) => Element} */
export function drawColour(session, box, name) {
  const { colours, columns } = session.design;
  const stored = session.get(box, name);
  const value = stored === "none" ? "" : stored;
  const followed = readFollowed(value.replace(/^(light|dark|on) /, ""));
  /** @type {(colour: string, way?: "typing") => void} */
  const set = (colour, way) => session.set(box, { [name]: colour || (name === "stripes" ? "none" : "") }, way);
  /** @param {string} colour */
  function drawButton(colour) {
    const element = button(drawSwatch(session, colour), () => set(colour), ".repeats");
    element.title = findName(colour);
    element.setAttribute("aria-label", element.title);
    element.setAttribute("aria-pressed", colour === value);
    return element;
  }
  const own = drawControl(session, "colour", {
    label: say("designer.colour.own"),
    value: [colours[value], value, colours.white].find((colour) => /^#[0-9a-f]{6}$/i.test(colour ?? "")) ?? "",
    set: (colour) => set(colour, "typing"),
  });
  const options = columns
    .filter((column) => !column.holds_pictures)
    .map((column) => [column.name, session.labelColumn(column.name)]);
  const follow =
    options.length > 0 &&
    drawSelect(
      say("designer.colour.follow"),
      [["", say("designer.colour.fixed")], ...options],
      (followed && session.findColumn(followed)?.name) || "",
      (column) => set(column ? `{{ ${column} }}` : "card"),
    );
  const label = labelSetting(box ? name : "background");
  const current = followed
    ? say("designer.colour.follows", { column: session.labelColumn(followed) })
    : (findName(value) ?? say("designer.colour.own"));
  const summary = [h("span.fold-label", {}, label), h("small", {}, current), drawSwatch(session, value)];
  const fixed = [...(box && OPTIONAL.includes(name) ? [""] : []), ...GROUPS.palette];
  return drawFold(
    session,
    name,
    summary,
    h("div.swatches", { role: "group", "aria-label": label }, fixed.map(drawButton)),
    h(
      "fieldset",
      {},
      h("legend", {}, say("designer.colour.changing")),
      h("div.swatches", {}, GROUPS.changing.map(drawButton)),
    ),
    h("div.pair", {}, own, follow),
  );
}
