// Sees to it that each tap or click reaches the control that it was meant for, and only once.

// A click follows the lifted finger within this time, if at all.
const CLICK_MS = 300;
// A menu of the browser can swallow the end of a press.
const LONGEST_PRESS_MS = 5000;
// How far a finger wanders that means to stay in one place.
const SAME_PLACE_PIXELS = 24;

/** @type {Promise<void> | undefined} */
let released;
let release = () => {};
let timer = 0;
let pressedAt = { x: 0, y: 0 };
/** @type {{ x: number, y: number, control?: Element }} */
let lastClick = { x: 0, y: 0 };

const isSamePlace = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) <= SAME_PLACE_PIXELS;

// A control that is replaced or moved while it is pressed never gets its click.
export const waitForRelease = async () => released;

function beginPress({ x, y }) {
  pressedAt = { x, y };
  released ??= new Promise((resolve) => {
    release = resolve;
  });
  endPressAfter(LONGEST_PRESS_MS);
}

function endPressAfter(milliseconds) {
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    released = undefined;
    release();
  }, milliseconds);
}

// By the second half of a double click, another button may lie under the pointer. A phone also counts quick taps on
// two neighbouring buttons as a double click, and both of those are meant.
function ignoreSecondClick(event) {
  const control = event.target.closest("a, button, summary");
  const isRepeated = event.detail > 1 && (control === lastClick.control || isSamePlace(event, lastClick));
  lastClick = { x: event.x, y: event.y, control };
  if (!isRepeated || !control || control.closest(".repeats")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function watchPresses() {
  const listen = (kind, listener) => window.addEventListener(kind, listener, true);
  listen("pointerdown", beginPress);
  listen("pointermove", (event) => released && !isSamePlace(event, pressedAt) && endPressAfter(0));
  listen("pointerup", () => endPressAfter(CLICK_MS));
  for (const kind of ["click", "input", "keydown", "contextmenu", "pointercancel"])
    listen(kind, () => released && endPressAfter(0));
  listen("click", ignoreSecondClick);
}
