// Reads boxes from a layout's cells, and gives the cells that a change sets. An empty value restores the default.

import { keepOnCard } from "./geometry.js";

/** @import { Box, Cells, Frame, Point } from "./types.d.ts" */

const COPY_OFFSET_MM = 3;
// A box shows just one of these.
const CONTENTS = ["column", "columns", "words", "picture"];

/** @param {number} value */
export const writeNumber = (value) => String(Math.round(value * 100) / 100);

// A cell holds a list as lines.
/** @param {string | undefined} cell */
export const readList = (cell) => (cell ? cell.split("\n") : []);

/** @type {(cells: Cells) => Box[]} From the bottom up. */
export function listBoxes(cells) {
  /** @type {Map<string, Cells>} */
  const found = new Map(readList(cells.order).map((key) => [key, {}]));
  for (const [name, value] of Object.entries(cells)) {
    const at = name.lastIndexOf("/");
    if (at < 0 || !value) continue;
    const key = name.slice(0, at);
    found.set(key, { ...found.get(key), [name.slice(at + 1)]: value });
  }
  return [...found]
    .filter(([, settings]) => settings.type && settings.place)
    .map(([key, settings]) => {
      const [x, y, width, height] = settings.place.split(" ").map(Number);
      return { key, settings, frame: { x, y, width, height, turn: Number(settings.turn ?? 0) } };
    });
}

/** @type {(boxes: Box[]) => string} */
export const writeOrder = (boxes) => boxes.map(({ key }) => key).join("\n");

/** @type {(key: string, settings: Cells) => Cells} */
export const setBox = (key, settings) =>
  Object.fromEntries(Object.entries(settings).map(([name, value]) => [`${key}/${name}`, value]));

/** @type {(frame: Frame) => Cells} */
export function writeFrame({ x, y, width, height, turn }) {
  return { place: [x, y, width, height].map(writeNumber).join(" "), turn: turn ? writeNumber(turn) : "" };
}

/** @type {(box: Box, content: Cells) => Cells} */
export const setContent = (box, content) =>
  setBox(box.key, { ...content, ...Object.fromEntries(CONTENTS.map((name) => [name, content[name] ?? ""])) });

/** @type {(box: Box, key: string, size: Point) => Cells} */
export function copyBox({ frame, settings }, key, size) {
  const moved = keepOnCard({ ...frame, x: frame.x + COPY_OFFSET_MM, y: frame.y + COPY_OFFSET_MM }, size);
  return setBox(key, { ...settings, ...writeFrame(moved), locked: "" });
}

// The boxes that it cut off become whole.
/** @type {(boxes: Box[], box: Box) => Cells} */
export function deleteBox(boxes, { key, settings }) {
  const emptied = Object.fromEntries(["type", ...Object.keys(settings)].map((name) => [name, ""]));
  const freed = boxes.filter((other) => other.settings.inside === key).map((other) => [`${other.key}/inside`, ""]);
  return { ...setBox(key, emptied), ...Object.fromEntries(freed) };
}

/** @type {(boxes: Box[], key: string, steps: number) => Cells} */
export function raiseBox(boxes, key, steps) {
  const from = boxes.findIndex((box) => box.key === key);
  const to = Math.min(Math.max(from + steps, 0), boxes.length - 1);
  return { order: writeOrder(boxes.toSpliced(from, 1).toSpliced(to, 0, boxes[from])) };
}

/**
 * A condition as templating/layouts/filling.py reads it.
 * @param {string} text
 * @returns {{ column: string, value: string | undefined, isNegated: boolean }}
 */
export function readCondition(text) {
  const [, not, column = "", sign, value] = text.trim().match(/^(?:(not|nicht)\s+)?(.+?)(?:\s*(!?=)\s*(.*))?$/is) ?? [];
  return { column, value: value?.replace(/^["']+|["']+$/g, ""), isNegated: Boolean(not) !== (sign === "!=") };
}

/** @param {ReturnType<typeof readCondition>} condition */
export function writeCondition({ column, value, isNegated }) {
  if (value === undefined) return isNegated ? `not ${column}` : column;
  return `${column} ${isNegated ? "!=" : "="} ${value}`;
}

// The name in a value that is nothing but "{{ name }}".
/** @param {string | undefined} value */
export const readFollowed = (value) => value?.match(/^\{\{\s*([^{}]*?)\s*\}\}$/)?.[1];
