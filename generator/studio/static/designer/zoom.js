// Enlarges the card by two fingers, or by the wheel with Ctrl, which is also what a touchpad's pinch sends.
// Unlike screens/pan-zoom.js it leaves one finger to the boxes, and handles keep their size.

/** @import { Stage } from "./stage.js" */
/** @import { Point } from "./types.d.ts" */

const MOST_ZOOM = 4;
const WHEEL_PX_TO_DOUBLE = 250;

/** @param {Stage} stage */
export function listenToZoom(stage) {
  const { element, card } = stage;
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let [zoom, shift] = [1, [0, 0]];

  // The point of the card that is at `from` on the screen goes to `to`.
  /** @type {(factor: number, from: Point, to: Point) => void} */
  function change(factor, from, to) {
    const { left, top, width, height } = card.getBoundingClientRect();
    const growth = Math.min(Math.max(zoom * factor, 1), MOST_ZOOM) / zoom;
    zoom *= growth;
    shift = [left + width / 2, top + height / 2].map((middle, axis) => {
      const most = ([width, height][axis] * growth * (1 - 1 / zoom)) / 2;
      return Math.min(Math.max(shift[axis] + to[axis] - middle - (from[axis] - middle) * growth, -most), most);
    });
    card.style.setProperty("--zoom", String(zoom));
    card.style.setProperty("margin", `${shift[1]}px 0 0 ${shift[0]}px`);
    stage.measure();
  }

  /** @returns {{ middle: Point, span: number }} */
  function measureFingers() {
    const [[x1, y1], [x2, y2]] = fingers.values();
    return { middle: [(x1 + x2) / 2, (y1 + y2) / 2], span: Math.hypot(x2 - x1, y2 - y1) || 1 };
  }

  /** @param {PointerEvent} event */
  const note = (event) => fingers.set(event.pointerId, [event.clientX, event.clientY]);
  element.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    if (event.isPrimary) fingers.clear();
    note(event);
  });
  element.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = fingers.size === 2 && measureFingers();
    note(event);
    if (before) change(measureFingers().span / before.span, before.middle, measureFingers().middle);
  });
  for (const kind of ["pointerup", "pointercancel"])
    element.addEventListener(kind, (/** @type {PointerEvent} */ event) => fingers.delete(event.pointerId));
  element.addEventListener("wheel", (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey && zoom === 1) return;
    event.preventDefault();
    const { clientX: x, clientY: y, deltaX, deltaY } = event;
    if (event.ctrlKey) change(2 ** (-deltaY / WHEEL_PX_TO_DOUBLE), [x, y], [x, y]);
    else change(1, [x, y], [x - deltaX, y - deltaY]);
  });
}
