// Turned rectangles: where their handles are, what a point hits, and how they are resized and turned.

/** @import { Box, Corner, Frame, Grip, Handle, Point } from "./types.d.ts" */

export const LEAST_MM = 2;
// Half of what a finger needs.
const REACH_PX = 22;
const TURN_HANDLE_PX = 30;
const OUTLINE_REACH_PX = 6;
/** @type {Corner[]} */
// biome-ignore format: clockwise from the top left
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
/** @type {Corner[]} */
// biome-ignore format: clockwise from the top
const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/** @type {(point: Point, degrees: number) => Point} */
function rotate([x, y], degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  return [x * cos - y * sin, x * sin + y * cos];
}

/** @type {(frame: Frame) => Point} */
export const findMiddle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

// A frame's own coordinates start at its middle, and turn with it.
/** @type {(frame: Frame, own: Point) => Point} */
function toCard(frame, own) {
  const [[x, y], [right, down]] = [findMiddle(frame), rotate(own, frame.turn)];
  return [x + right, y + down];
}

/** @type {(frame: Frame, point: Point) => Point} */
function toFrame(frame, point) {
  const [x, y] = findMiddle(frame);
  return rotate([point[0] - x, point[1] - y], -frame.turn);
}

/** @type {(frame: Frame, corner: Corner) => Point} */
export const locateCorner = (frame, [across, down]) =>
  toCard(frame, [(across * frame.width) / 2, (down * frame.height) / 2]);

/** @param {Frame} frame */
export const listCorners = (frame) => CORNERS.map((corner) => locateCorner(frame, corner));

// The upright rectangle around some points.
/** @type {(points: Point[]) => Frame} */
export function findBounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y, turn: 0 };
}

// How far a point lies inside the frame. It is negative outside.
/** @type {(frame: Frame, point: Point, isRound?: boolean) => number} */
export function measureDepth(frame, point, isRound = false) {
  const [[x, y], across, down] = [toFrame(frame, point), frame.width / 2, frame.height / 2];
  if (isRound) return (1 - Math.hypot(x / across, y / down)) * Math.min(across, down);
  return Math.min(across - Math.abs(x), down - Math.abs(y));
}

/**
 * A short side has no handle in its middle, where a finger could not tell it from the corners.
 * @param {Frame} frame
 * @param {number} pixel The length of one on the card.
 * @param {Frame} room What is in sight. The handle for turning goes to a side on which it is.
 * @returns {Handle[]}
 */
export function listHandles(frame, pixel, room) {
  const sides = SIDES.filter(([across]) => (across ? frame.height : frame.width) >= 3 * REACH_PX * pixel);
  const gap = TURN_HANDLE_PX * pixel;
  const places = SIDES.map(([across, down]) =>
    toCard(frame, [across * (frame.width / 2 + gap), down * (frame.height / 2 + gap)]),
  );
  const at = places.find((place) => measureDepth(room, place) >= (REACH_PX / 2) * pixel);
  /** @type {Handle[]} */
  const handles = [...CORNERS, ...sides].map((grip) => ({ grip, at: locateCorner(frame, grip) }));
  return at ? [...handles, { grip: "turn", at }] : handles;
}

// The middle of a box always moves it, however small it is.
/** @type {(frame: Frame, handles: Handle[], point: Point, pixel: number) => Grip | undefined} */
export function findGrip(frame, handles, point, pixel) {
  const depth = measureDepth(frame, point);
  /** @param {Handle} handle */
  const measure = ({ at }) => Math.hypot(at[0] - point[0], at[1] - point[1]);
  const [nearest] = handles.filter((one) => measure(one) <= REACH_PX * pixel).sort((a, b) => measure(a) - measure(b));
  if (nearest && depth < Math.min(frame.width, frame.height) / 4) return nearest.grip;
  return depth >= 0 ? "move" : undefined;
}

// The boxes at a point, from the top down. A shape that is only an outline lets the point through to what it frames.
/** @type {(boxes: Box[], point: Point, pixel: number) => Box[]} */
export function listBoxesAt(boxes, point, pixel) {
  return boxes.toReversed().filter(({ frame, settings }) => {
    const depth = measureDepth(frame, point, settings.shape === "circle");
    const isHollow = settings.type === "shape" && !settings.fill && !settings.pattern;
    return isHollow ? Math.abs(depth) <= OUTLINE_REACH_PX * pixel : depth >= 0;
  });
}

// Takes a corner or a side to the point. The opposite one stays where it is.
/** @type {(frame: Frame, corner: Corner, point: Point, keepsRatio: boolean) => Frame} */
export function resize(frame, [across, down], point, keepsRatio) {
  const [x, y] = toFrame(frame, point);
  let width = across ? Math.max(LEAST_MM, across * x + frame.width / 2) : frame.width;
  let height = down ? Math.max(LEAST_MM, down * y + frame.height / 2) : frame.height;
  if (keepsRatio && across && down) {
    const zoom = Math.max(width / frame.width, height / frame.height);
    [width, height] = [frame.width * zoom, frame.height * zoom];
  }
  const middle = toCard(frame, [(across * (width - frame.width)) / 2, (down * (height - frame.height)) / 2]);
  return { x: middle[0] - width / 2, y: middle[1] - height / 2, width, height, turn: frame.turn };
}

// From -180 up to 180.
/** @param {number} degrees */
export const normaliseTurn = (degrees) => 180 - ((((180 - degrees) % 360) + 360) % 360);

/** @type {(frame: Frame, from: Point, to: Point) => number} */
export function measureTurn(frame, from, to) {
  const [x, y] = findMiddle(frame);
  const [start, end] = [from, to].map((point) => (Math.atan2(point[1] - y, point[0] - x) * 180) / Math.PI);
  return normaliseTurn(frame.turn + end - start);
}

// Its middle stays on the card, so that no box gets lost beside it.
/** @type {(frame: Frame, size: Point) => Frame} */
export function keepOnCard(frame, size) {
  const [x, y] = findMiddle(frame).map((at, axis) => Math.min(Math.max(at, 0), size[axis]));
  return { ...frame, x: x - frame.width / 2, y: y - frame.height / 2 };
}
