// What can be done with the selected box, by a button or a key.

import { keepOnCard, LEAST_MM, normaliseTurn } from "./geometry.js";
import { copyBox, deleteBox, raiseBox, writeFrame } from "./layout.js";

/** @import { Session } from "./session.js" */
/** @import { Box, Frame } from "./types.d.ts" */

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE_MM = 0.5;
const TURNS = { r: 15, R: -15 };

/** @type {Record<string, (session: Session, box: Box) => void>} */
export const ACTIONS = {
  copy(session, box) {
    const key = session.nameBox(box.settings.type);
    session.change(copyBox(box, key, session.design.size));
    session.look({ selected: key });
  },
  raise: (session, box) => session.change(raiseBox(session.boxes, box.key, 1)),
  lower: (session, box) => session.change(raiseBox(session.boxes, box.key, -1)),
  to_front: (session, box) => session.change(raiseBox(session.boxes, box.key, Infinity)),
  to_back: (session, box) => session.change(raiseBox(session.boxes, box.key, -Infinity)),
  locked: (session, box) => session.set(box, { locked: box.settings.locked ? "" : "true" }),
  hidden: (session, box) => session.set(box, { hidden: box.settings.hidden ? "" : "true" }),
  delete: (session, box) => session.change(deleteBox(session.boxes, box)),
};

// The arrows move a frame, and resize it with Shift. R turns it.
/** @type {(frame: Frame, key: { key: string, shiftKey: boolean }) => Frame | undefined} */
export function nudge(frame, { key, shiftKey }) {
  if (Object.hasOwn(TURNS, key)) return { ...frame, turn: normaliseTurn(frame.turn + TURNS[key]) };
  if (!Object.hasOwn(ARROWS, key)) return;
  const [right, down] = ARROWS[key].map((sign) => sign * NUDGE_MM);
  if (!shiftKey) return { ...frame, x: frame.x + right, y: frame.y + down };
  /** @type {(length: number, by: number) => number} */
  const grow = (length, by) => Math.max(length + by, Math.min(length, LEAST_MM));
  return { ...frame, width: grow(frame.width, right), height: grow(frame.height, down) };
}

/** @type {(session: Session, event: KeyboardEvent) => void} */
export function handleKey(session, event) {
  const box = session.selected;
  if (!box || /** @type {Element} */ (event.target).matches("input, select")) return;
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  const isFree = !isCommand && !box.settings.locked;
  const frame = isFree && nudge(box.frame, event);
  if (frame) session.set(box, writeFrame(keepOnCard(frame, session.design.size)), "nudge");
  else if (isFree && ["Delete", "Backspace"].includes(event.key)) ACTIONS.delete(session, box);
  else if (isCommand && !event.altKey && event.key === "d") ACTIONS.copy(session, box);
  else if (event.key === "Escape") session.look({ selected: "" });
  else return;
  event.preventDefault();
}
