// What shows while no box is selected: adding boxes, the side's background, and the list of all boxes.

import { button, h } from "../dom.js";
import { offerUndo } from "../notices.js";
import { say } from "../words.js";
import { drawColour, drawSwatch } from "./colours.js";
import { FIRST_PICTURE, findShownColumn, labelBox } from "./content.js";
import { findBounds } from "./geometry.js";
import { drawChoice, drawControl, drawFold, labelSetting } from "./inputs.js";
import { deleteBox, readList, setBox, writeFrame } from "./layout.js";
import { drawSign, drawToolButton } from "./tool-signs.js";

/** @import { Session } from "./session.js" */
/** @import { Cells } from "./types.d.ts" */

// A new box's width and height, as shares of the safe area's shorter side.
const SIZES = { text: [0.8, 0.22], picture: [0.7, 0.6], shape: [0.5, 0.35], icon: [0.25, 0.25], figures: [0.8, 0.4] };

// A new text or picture shows a column that no box shows yet, if there is one.
/** @type {(session: Session, kind: string) => Cells} */
function describeNewBox(session, kind) {
  const shown = session.boxes
    .flatMap((box) => [findShownColumn(box) ?? "", ...readList(box.settings.columns)])
    .map((name) => name && session.findColumn(name));
  const unwanted = ["count", "colour", "credit", ...(session.part.endsWith(":front") ? ["answer"] : [])];
  const free = session.design.columns.find(
    (column) =>
      !shown.includes(column) && !unwanted.includes(column.role) && column.holds_pictures === (kind === "picture"),
  )?.name;
  if (kind === "text") return { type: kind, ...(free ? { column: free } : { words: say("designer.first_words") }) };
  if (kind === "picture") return { type: kind, ...(free ? { column: free } : { picture: FIRST_PICTURE }) };
  if (kind === "icon") return { type: "picture", picture: FIRST_PICTURE, fit: "whole" };
  return kind === "shape" ? { type: kind, fill: "card" } : { type: kind };
}

/** @type {(session: Session, kind: string) => void} */
function addBox(session, kind) {
  const { size, outlines } = session.design;
  const safe = findBounds(outlines.safe);
  const [width, height] = SIZES[kind].map((share) => Math.round(share * Math.min(safe.width, safe.height)));
  const frame = { x: (size[0] - width) / 2, y: (size[1] - height) / 2, width, height, turn: 0 };
  const key = session.nameBox(kind);
  session.change(setBox(key, { ...describeNewBox(session, kind), ...writeFrame(frame) }));
  session.look({ selected: key, tab: "", fold: "" });
}

/** @param {Session} session */
function drawBoxList(session) {
  const items = session.boxes.toReversed().map((box) => {
    const { key, settings } = box;
    const notes = [
      ...["locked", "hidden"].filter((name) => settings[name]),
      ...(session.design.absent.includes(key) && !settings.hidden ? ["absent"] : []),
    ];
    const label = [
      drawSign(settings.type),
      h("span", {}, labelBox(session, box)),
      h("small", {}, notes.map((name) => say(`designer.state.${name}`)).join(", ")),
      settings.fill && drawSwatch(session, settings.fill),
    ];
    return h(
      "li",
      {},
      button(label, () => session.look({ selected: key, fold: "" })),
    );
  });
  const summary = [h("span.fold-label", {}, say("designer.all_boxes")), h("small", {}, items.length)];
  return drawFold(session, "boxes", summary, h("ul.box-list", {}, items));
}

/** @param {Session} session */
export function drawOverview(session) {
  const { game, design } = session;
  function clear() {
    session.change(Object.assign({}, ...session.boxes.map((box) => deleteBox([], box))));
    offerUndo(game, say("designer.cleared"));
  }
  async function restore() {
    await game.act(`${session.path}/restore`);
    await session.reload();
    offerUndo(game, say("step.design_restore", { card: session.record.name }));
  }
  const kinds = Object.keys(SIZES).filter((kind) => kind !== "figures" || design.columns.length);
  const adding = kinds.map((kind) =>
    drawToolButton(kind, say(`designer.type.${kind}`), () => addBox(session, kind), ""),
  );
  const value = session.get(undefined, "picture");
  const picture = drawControl(session, "picture", {
    label: say("designer.whole_picture_hint"),
    value: value.includes("{{") ? "" : value,
    set: (file) => session.set(undefined, { picture: file }),
  });
  return [
    h("fieldset", {}, h("legend", {}, say("designer.add")), h("div.adding", {}, adding)),
    h("small", {}, say("designer.hint")),
    !design.is_printed && h("small", {}, say("designer.not_yet_printed")),
    drawBoxList(session),
    drawColour(session, undefined, "fill"),
    drawFold(
      session,
      "picture",
      h("span.fold-label", {}, labelSetting("whole_picture")),
      picture,
      value && session.boxes.length > 0 && h("small", {}, say("designer.whole_picture_covered")),
      drawChoice(session, undefined, "pattern", ["", "dots", "rays", "bunting"]),
    ),
    h(
      "div.row",
      {},
      session.boxes.length > 0 && button(say("designer.clear"), clear),
      design.has_original && button(say("designer.restore"), restore),
    ),
  ];
}
