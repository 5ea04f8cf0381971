// What a drag makes of a frame, with snapping to the card's edges, middle and safe area, and to other boxes.

import { findBounds, keepOnCard, listCorners, locateCorner, measureTurn, resize } from "./geometry.js";

/** @import { Design, Dragged, Frame, Grip, Lines, Point } from "./types.d.ts" */

const TURN_STEP = 45;
const TURN_REACH = 4;
// Between the lines, places are multiples of this, so that they are short to read and to write.
const STEP_MM = 0.1;

/** @type {(frame: Frame) => Lines} */
function listOwnLines({ x, y, width, height }) {
  return { x: [x, x + width / 2, x + width], y: [y, y + height / 2, y + height] };
}

/** @type {(outlines: Design["outlines"], others: Frame[]) => Lines} */
export function listSnapLines({ trim, safe }, others) {
  const all = [trim, safe, ...others.map(listCorners)].map((points) => listOwnLines(findBounds(points)));
  return { x: all.flatMap(({ x }) => x), y: all.flatMap(({ y }) => y) };
}

// The least shift that puts one of `own` on one of `lines`. Without one in reach, it rounds the first.
/** @type {(own: number[], lines: number[], reach: number) => { shift: number, guides: number[] }} */
function snap(own, lines, reach) {
  const shifts = lines.flatMap((line) => own.map((at) => ({ shift: line - at, guides: [line] })));
  const [best] = shifts
    .filter(({ shift }) => Math.abs(shift) < reach)
    .sort((a, b) => Math.abs(a.shift) - Math.abs(b.shift));
  return best ?? { shift: Math.round(own[0] / STEP_MM) * STEP_MM - own[0], guides: [] };
}

/**
 * @param {{ frame: Frame, grip: Grip, from: Point, lines: Lines, size: Point }} start
 * @param {Point} to
 * @param {{ reach: number, keepsRatio: boolean }} options With a `reach` of 0, nothing snaps.
 * @returns {Dragged}
 */
export function drag({ frame, grip, from, lines, size }, to, { reach, keepsRatio }) {
  const [right, down] = [to[0] - from[0], to[1] - from[1]];
  if (grip === "turn") {
    const turn = measureTurn(frame, from, to);
    const even = Math.round(turn / TURN_STEP) * TURN_STEP;
    const isNear = reach > 0 && Math.abs(turn - even) <= TURN_REACH;
    return { frame: { ...frame, turn: isNear ? even : Math.round(turn) }, guides: { x: [], y: [] } };
  }
  if (grip === "move") {
    const moved = keepOnCard({ ...frame, x: frame.x + right, y: frame.y + down }, size);
    const own = listOwnLines(findBounds(listCorners(moved)));
    const [x, y] = [snap(own.x, lines.x, reach), snap(own.y, lines.y, reach)];
    return { frame: { ...moved, x: moved.x + x.shift, y: moved.y + y.shift }, guides: { x: x.guides, y: y.guides } };
  }
  // The handle keeps its distance from the finger, which seldom lies right on it.
  const corner = locateCorner(frame, grip);
  const [x, y] = [corner[0] + right, corner[1] + down];
  const [across, upright] = [
    snap([x], grip[0] && !frame.turn ? lines.x : [], reach),
    snap([y], grip[1] && !frame.turn ? lines.y : [], reach),
  ];
  const resized = resize(frame, grip, [x + across.shift, y + upright.shift], keepsRatio);
  const reached = locateCorner(resized, grip);
  /** @type {(guides: number[], axis: number) => number[]} */
  const keepReached = (guides, axis) => guides.filter((line) => Math.abs(line - reached[axis]) < STEP_MM / 2);
  return { frame: resized, guides: { x: keepReached(across.guides, 0), y: keepReached(upright.guides, 1) } };
}
