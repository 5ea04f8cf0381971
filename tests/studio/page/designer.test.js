// The designer's geometry, snapping and changes to a layout, without a page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { nudge } from "../../../generator/studio/static/designer/actions.js";
import * as geometry from "../../../generator/studio/static/designer/geometry.js";
import * as layout from "../../../generator/studio/static/designer/layout.js";
import { drag, listSnapLines } from "../../../generator/studio/static/designer/snapping.js";

const SIZE = [63, 88];
// As on a phone.
const PIXEL = 1 / 3;
const makeFrame = (x, y, width, height, turn = 0) => ({ x, y, width, height, turn });
const ROOM = makeFrame(-30, -5, 123, 98);
const OUTLINES = {
  trim: geometry.listCorners(makeFrame(0, 0, 63, 88)),
  safe: geometry.listCorners(makeFrame(3, 3, 57, 82)),
};
const round = (point) => point.map((value) => Math.round(value * 1000) / 1000 + 0);

function dragBy(frame, grip, [right, down], { others = [], reach = 1.5, keepsRatio = false } = {}) {
  const from = Array.isArray(grip) ? geometry.locateCorner(frame, grip) : geometry.findMiddle(frame);
  const start = { frame, grip, from, lines: listSnapLines(OUTLINES, others), size: SIZE };
  const dragged = drag(start, [from[0] + right, from[1] + down], { reach, keepsRatio });
  return { ...layout.writeFrame(dragged.frame), guides: dragged.guides };
}

test("a moved box snaps to the edge, the safe area, the middle and another box", () => {
  const frame = makeFrame(10, 20, 10, 6);
  assert.equal(dragBy(frame, "move", [-9.4, 0]).place, "0 20 10 6");
  assert.equal(dragBy(frame, "move", [-6.2, 58.1]).place, "3 79 10 6");
  assert.deepEqual(dragBy(frame, "move", [17, 0]), { place: "26.5 20 10 6", turn: "", guides: { x: [31.5], y: [] } });
  assert.equal(dragBy(frame, "move", [0, 41], { others: [makeFrame(40, 50, 8, 10.25)] }).place, "10 60.25 10 6");
});

test("without a line in reach a place is rounded, and no box leaves the card", () => {
  assert.equal(dragBy(makeFrame(10, 20, 10, 6), "move", [-9.437, 0.06], { reach: 0 }).place, "0.6 20.1 10 6");
  assert.equal(dragBy(makeFrame(10, 20, 10, 6), "move", [500, -500]).place, "58 -3 10 6");
});

test("a side moves alone, a corner keeps a circle round, and neither turns a box inside out", () => {
  const frame = makeFrame(10, 20, 10, 10);
  assert.equal(dragBy(frame, [1, 0], [39, 7]).place, "10 20 50 10");
  assert.equal(dragBy(frame, [1, 1], [6, 2], { keepsRatio: true }).place, "10 20 16 16");
  assert.equal(dragBy(frame, [-1, -1], [40, 40]).place, "18 28 2 2");
});

test("resizing a turned box leaves the opposite corner where it is", () => {
  for (const turn of [-135, 17, 90]) {
    const frame = makeFrame(10, 20, 30, 12, turn);
    const target = geometry.locateCorner(makeFrame(5, 15, 40, 22, turn), [1, -1]);
    const resized = geometry.resize(frame, [1, -1], target, false);
    assert.deepEqual(round(geometry.locateCorner(resized, [-1, 1])), round(geometry.locateCorner(frame, [-1, 1])));
    assert.deepEqual(round(geometry.locateCorner(resized, [1, -1])), round(target));
  }
});

test("turning is clockwise and snaps to eighths", () => {
  const start = { frame: makeFrame(10, 10, 20, 20), grip: "turn", from: [20, 0], lines: { x: [], y: [] }, size: SIZE };
  const turnTo = (point, reach = 1) => drag(start, point, { reach, keepsRatio: false }).frame.turn;
  assert.deepEqual([turnTo([40, 21]), turnTo([40, 21], 0), turnTo([10, 0]), turnTo([20, 40])], [90, 93, -27, 180]);
});

test("the middle of a small box moves it, and a finger beside a corner resizes it", () => {
  const frame = makeFrame(10, 20, 6, 6);
  const handles = geometry.listHandles(frame, PIXEL, ROOM);
  const grips = [
    [13, 23],
    [20, 30],
    [13, 9],
    [40, 40],
  ].map((point) => geometry.findGrip(frame, handles, point, PIXEL));
  assert.deepEqual(grips, ["move", [1, 1], "turn", undefined]);
});

test("the handle for turning stays in sight", () => {
  const { grip, at } = geometry.listHandles(makeFrame(3, 0, 57, 12), PIXEL, ROOM).at(-1);
  assert.deepEqual([grip, round(at)], ["turn", [70, 6]]);
});

const CELLS = {
  order: "photo\na/b\nframe",
  fill: "white",
  ...layout.setBox("frame", { type: "shape", place: "3 3 57 82", outline: "ink" }),
  ...layout.setBox("photo", { type: "picture", place: "10 10 40 40", shape: "circle", column: "image" }),
  ...layout.setBox("a/b", { type: "text", place: "10 27 40 6", turn: "90", words: "x", inside: "frame" }),
};
const listKeys = (boxes) => boxes.map(({ key }) => key);

test("a point hits what shows there: turned, round, and through a frame", () => {
  const hit = (...point) => listKeys(geometry.listBoxesAt(layout.listBoxes(CELLS), point, PIXEL));
  assert.deepEqual([hit(30, 14), hit(14, 30), hit(11, 11), hit(3.5, 70)], [["a/b", "photo"], ["photo"], [], ["frame"]]);
});

test("changes show in the boxes before the service has seen them", () => {
  const boxes = layout.listBoxes(CELLS);
  const apply = (values) => layout.listBoxes({ ...CELLS, ...values });
  const copy = apply(layout.copyBox(boxes[0], "new", SIZE)).at(-1);
  assert.deepEqual([copy.key, copy.settings.place, copy.settings.column], ["new", "13 13 40 40", "image"]);
  const left = apply(layout.deleteBox(boxes, boxes[2]));
  assert.deepEqual([listKeys(left), left[1].settings.inside], [["photo", "a/b"], undefined]);
  assert.deepEqual(listKeys(apply(layout.raiseBox(boxes, "photo", 1))), ["a/b", "photo", "frame"]);
  assert.deepEqual(listKeys(apply(layout.raiseBox(boxes, "frame", -Infinity))), ["frame", "photo", "a/b"]);
  assert.equal(apply(layout.setContent(boxes[1], { column: "Name" }))[1].settings.words, undefined);
});

test("conditions are read as the engine reads them", () => {
  const texts = ["image", "nicht image", 'Art="Wolf"', "not Art = Wolf", "Art != a = b"];
  const written = texts.map((text) => layout.writeCondition(layout.readCondition(text)));
  assert.deepEqual(written, ["image", "not image", "Art = Wolf", "Art != Wolf", "Art != a = b"]);
});

test("keys move, resize and turn", () => {
  const press = (key, shiftKey = false) => nudge(makeFrame(10, 20, 2, 6, 175), { key, shiftKey });
  assert.deepEqual(
    [press("ArrowLeft").x, press("ArrowDown", true).height, press("ArrowLeft", true).width],
    [9.5, 6.5, 2],
  );
  assert.deepEqual([press("r").turn, press("constructor")], [-170, undefined]);
});
