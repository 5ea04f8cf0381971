// Selects and drags boxes by finger, pen or mouse. A drag asks the service nothing, and is saved when it ends.

import { findGrip, listBoxesAt, listHandles } from "./geometry.js";
import { writeFrame } from "./layout.js";
import { drag, listSnapLines } from "./snapping.js";

/** @import { Stage } from "./stage.js" */
/** @import { Box, Grip, Point } from "./types.d.ts" */

const SNAP_PX = 5;
const DOUBLE_TAP_MS = 350;
// A press that moves less is a tap.
const TAP_PX = { mouse: 3, other: 6 };

/** @param {Grip | undefined} grip */
function chooseCursor(grip) {
  if (!Array.isArray(grip)) return { move: "move", turn: "grab" }[grip ?? ""] ?? "";
  return !grip[0] ? "ns-resize" : !grip[1] ? "ew-resize" : grip[0] === grip[1] ? "nwse-resize" : "nesw-resize";
}

/** @param {Stage} stage */
export function listenToPointer(stage) {
  const { session, element } = stage;
  /** @type {{ event: PointerEvent, box: Box, start: Parameters<typeof drag>[0], wasSelected: boolean } | undefined} */
  let press;
  /** @type {{ at: Point, time: number } | undefined} */
  let lastTap;

  /** @type {(a: Point, b: Point) => number} In pixels. */
  const measureGap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) / stage.pixel;

  const listShown = () =>
    session.boxes.filter(({ key, settings }) => !settings.hidden && !session.design.absent.includes(key));

  // A box that is empty on this card comes after those that show something there.
  /** @param {Point} point */
  function listCandidates(point) {
    const found = listBoxesAt(listShown(), point, stage.pixel).filter(({ settings }) => !settings.locked);
    /** @param {Box} box */
    const isBlank = ({ key, settings }) => session.design.empty.includes(key) && !settings.fill;
    return found.sort((a, b) => Number(isBlank(a)) - Number(isBlank(b)));
  }

  /** @param {Point} point */
  function findSelectedGrip(point) {
    const box = session.selected;
    if (!box || box.settings.locked) return;
    return findGrip(box.frame, listHandles(box.frame, stage.pixel, stage.room), point, stage.pixel);
  }

  function stop() {
    press = stage.dragged = undefined;
    stage.showOverlay();
  }

  /** @param {PointerEvent} event */
  element.onpointerdown = (event) => {
    if (!event.isPrimary) return stop();
    if (event.button) return;
    const from = stage.locate(event);
    const grip = findSelectedGrip(from);
    if (!grip) session.look({ selected: listCandidates(from)[0]?.key ?? "" });
    const box = session.selected;
    if (!box) return;
    const others = listShown().flatMap((other) => (other === box ? [] : other.frame));
    const { outlines, size } = session.design;
    const start = { frame: box.frame, grip: grip ?? "move", from, lines: listSnapLines(outlines, others), size };
    press = { event, box, start, wasSelected: Boolean(grip) };
    element.setPointerCapture(event.pointerId);
  };

  /** @param {PointerEvent} event */
  element.onpointermove = (event) => {
    if (press?.event.pointerId !== event.pointerId) {
      element.style.cursor = chooseCursor(findSelectedGrip(stage.locate(event)));
      return;
    }
    const { box, start, event: first } = press;
    // By the way that the finger has gone, since selecting a box may have scrolled the page under it.
    const [right, down] = [event.clientX - first.clientX, event.clientY - first.clientY];
    /** @type {Point} */
    const to = [start.from[0] + right * stage.pixel, start.from[1] + down * stage.pixel];
    if (!stage.dragged && measureGap(to, start.from) < (TAP_PX[event.pointerType] ?? TAP_PX.other)) return;
    const isRegular = Boolean(box.settings.shape) || box.settings.fit === "whole" || box.settings.type === "symbol";
    const reach = event.altKey ? 0 : SNAP_PX * stage.pixel;
    stage.dragged = drag(start, to, { reach, keepsRatio: isRegular !== event.shiftKey });
    stage.showOverlay();
  };

  /** @param {PointerEvent} event */
  element.onpointerup = (event) => {
    if (press?.event.pointerId !== event.pointerId) return;
    const { box, start, wasSelected } = press;
    if (stage.dragged) session.set(box, writeFrame(stage.dragged.frame));
    else if (wasSelected && start.grip !== "turn") {
      // Each further tap on the same spot goes one box deeper, unless it is the second half of a double click.
      const keys = listCandidates(start.from).map(({ key }) => key);
      const isAgain = lastTap && measureGap(lastTap.at, start.from) < 2 * TAP_PX.other;
      const isDouble = isAgain && event.timeStamp - (lastTap?.time ?? 0) < DOUBLE_TAP_MS;
      if (!isDouble) session.look({ selected: keys[isAgain ? (keys.indexOf(box.key) + 1) % keys.length : 0] ?? "" });
    }
    lastTap = stage.dragged ? undefined : { at: start.from, time: event.timeStamp };
    stop();
  };

  element.onpointercancel = stop;
  // In spite of `touch-action`, Chromium takes a quick drag for a fling, and spends the next tap on stopping that.
  element.addEventListener("touchmove", (/** @type {TouchEvent} */ event) => event.preventDefault(), {
    passive: false,
  });
  element.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape" || !press) return;
    event.stopPropagation();
    stop();
  });
}
