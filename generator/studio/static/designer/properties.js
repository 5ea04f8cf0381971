// The selected box's settings, on a few tabs.

import { button, h } from "../dom.js";
import { say } from "../words.js";
import { ACTIONS } from "./actions.js";
import { drawColour } from "./colours.js";
import { drawContent, labelBox } from "./content.js";
import { keepOnCard } from "./geometry.js";
import { drawCheckbox, drawChoice, drawControl, drawFold, drawNumber, drawStepper, labelSetting } from "./inputs.js";
import { writeFrame } from "./layout.js";
import { drawToolButton } from "./tool-signs.js";

/** @import { Session } from "./session.js" */
/** @import { Box } from "./types.d.ts" */

const HEADING_FONT = "heading";

/** @type {(session: Session, box: Box) => unknown[]} */
function drawLettering(session, box) {
  const isText = box.settings.type === "text";
  const value = session.get(box, "font");
  const font = drawControl(session, "font", {
    label: labelSetting("font"),
    value,
    detail: [[HEADING_FONT, say("designer.font.heading")], ...session.design.fonts],
    set: (name) => session.set(box, { font: name }),
  });
  const fontName = value === HEADING_FONT ? say("designer.font.heading") : value || say("edit.usual_font");
  // The headings' font has one weight.
  const styles = (value === HEADING_FONT ? ["italic"] : ["bold", "italic"]).map((name) =>
    drawCheckbox(labelSetting(name), Boolean(box.settings[name]), (isOn) =>
      session.set(box, { [name]: isOn ? "true" : "" }),
    ),
  );
  return [
    h(
      "div.pair",
      {},
      drawNumber(session, box, "size", { least: 1, most: 500, step: 1 }),
      isText && h("div.answers", {}, styles),
    ),
    isText && drawChoice(session, box, "align", ["left", "centre", "right"]),
    isText && drawChoice(session, box, "valign", ["top", "middle", "bottom"]),
    drawColour(session, box, "colour"),
    drawFold(session, "font", [h("span.fold-label", {}, labelSetting("font")), h("small", {}, fontName)], font),
  ];
}

/** @type {(session: Session, box: Box) => unknown[]} */
function drawStyle(session, box) {
  const { type, shape, outline } = box.settings;
  const most = Math.max(...session.design.size);
  return [
    drawColour(session, box, "fill"),
    drawColour(session, box, "outline"),
    type === "figures" && drawColour(session, box, "stripes"),
    drawChoice(session, box, "shape", ["rectangle", "circle", "hexagon"]),
    h(
      "div.pair",
      {},
      !shape && drawNumber(session, box, "corners", { least: 0, most, step: 1 }),
      outline && drawNumber(session, box, "line", { least: 0.1, most: 10, step: 0.25 }),
      drawNumber(session, box, "opacity", { least: 0, most: 100, step: 10 }, 100),
      !["shape", "figures"].includes(type) && drawNumber(session, box, "padding", { least: 0, most, step: 0.5 }),
    ),
    type === "shape" && drawChoice(session, box, "pattern", ["", "dots", "rays", "bunting"]),
  ];
}

/** @type {(session: Session, box: Box) => unknown[]} */
function drawPlace(session, box) {
  const { size } = session.design;
  const most = 2 * Math.max(...size);
  const [anywhere, length] = [
    { least: -most, most, step: 0.5 },
    { least: 0.1, most, step: 0.5 },
  ];
  const limits = {
    x: anywhere,
    y: anywhere,
    width: length,
    height: length,
    turn: { least: -360, most: 360, step: 15 },
  };
  const numbers = Object.entries(limits).map(([name, own]) =>
    drawStepper(labelSetting(name), box.frame[name], own, (value, way) => {
      // Other numbers may have been typed since this was drawn.
      const frame = { ...(session.selected ?? box).frame, [name]: value };
      session.set(box, writeFrame(way === "click" ? keepOnCard(frame, size) : frame), way);
    }),
  );
  const order = ["raise", "lower", "to_front", "to_back"].map((name) =>
    button(say(`designer.action.${name}`), () => ACTIONS[name](session, box), ".repeats"),
  );
  const cutter = session.boxes.find(({ key }) => key === box.settings.inside);
  return [
    h("fieldset.pair", { disabled: Boolean(box.settings.locked) }, numbers),
    h("div.pair", {}, order),
    cutter &&
      drawCheckbox(say("designer.inside", { box: labelBox(session, cutter) }), true, () =>
        session.set(box, { inside: "" }),
      ),
  ];
}

const TABS = { content: drawContent, lettering: drawLettering, style: drawStyle, place: drawPlace };

/** @type {(session: Session, box: Box) => unknown[]} */
export function drawBoxTools(session, box) {
  const tools = ["copy", "locked", "hidden", "delete"].map((name) => {
    const element = drawToolButton(name, say(`designer.action.${name}`), () => ACTIONS[name](session, box));
    if (name === "locked" || name === "hidden") element.setAttribute("aria-pressed", box.settings[name] ?? "false");
    return element;
  });
  const close = drawToolButton("previous", say("designer.all_boxes"), () => session.look({ selected: "" }));
  return [close, h("h2", {}, labelBox(session, box)), tools];
}

/** @type {(session: Session, box: Box) => unknown[]} */
export function drawProperties(session, box) {
  const { type } = box.settings;
  const names = type === "shape" ? ["style", "place", "content"] : Object.keys(TABS);
  const offered = names.filter((name) => name !== "lettering" || ["text", "figures"].includes(type));
  const shown = offered.includes(session.view.tab) ? session.view.tab : offered[0];
  const tabs = offered.map((tab) => {
    const label = say(`designer.tab.${type === "shape" && tab === "content" ? "when" : tab}`);
    const element = button(label, () => session.look({ tab, fold: "" }));
    element.setAttribute("aria-pressed", tab === shown);
    return element;
  });
  return [h("div.switch", {}, tabs), TABS[shown](session, box)];
}
