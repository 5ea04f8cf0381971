// Keeps a part of the screen up with the session.

import { fill } from "../dom.js";
import { waitForRelease } from "../pressing.js";

/** @import { Session } from "./session.js" */

const CONTROL = "input, textarea, select, button, summary";

// The service may give a box's settings in another order than they were set in.
/** @type {(key: string, value: unknown) => unknown} */
const sortKeys = (_, value) => (value?.constructor === Object ? Object.entries(value).sort() : value);

/** @type {(element: HTMLElement, content: () => unknown) => void} */
function fillKeepingFocus(element, content) {
  const listControls = () => /** @type {HTMLInputElement[]} */ ([...element.querySelectorAll(CONTROL)]);
  const focused = listControls().indexOf(/** @type {HTMLInputElement} */ (document.activeElement));
  const old = listControls()[focused];
  const [start, end] = [old?.selectionStart, old?.selectionEnd];
  fill(element, content());
  if (!old) return;
  const next = listControls()[focused];
  // Another kind of control must not get the focus: it might open a phone's keyboard.
  if (next?.tagName !== old.tagName || next.type !== old.type) return element.focus({ preventScroll: true });
  next.focus({ preventScroll: true });
  if (typeof start === "number") next.setSelectionRange(start, end);
}

/**
 * Draws into the element again whenever `describe` gives something else, but never under a finger, whose tap would be
 * lost. If it `takesTyping`, not for that either, so that a colour picker stays open and "1," may become "1,5".
 * @type {(session: Session, element: HTMLElement, describe: () => unknown, draw: () => unknown, takesTyping?: boolean) => HTMLElement}
 */
export function keepDrawn(session, element, describe, draw, takesTyping = false) {
  let [wanted, isDue, isPressed] = ["", false, false];
  function update(isTyping = false) {
    const before = wanted;
    wanted = JSON.stringify(describe(), sortKeys);
    isDue ||= wanted !== before && !(isTyping && takesTyping);
    if (!isDue || isPressed) return;
    isDue = false;
    fillKeepingFocus(element, draw);
  }
  function endPress() {
    isPressed = false;
    setTimeout(update);
  }
  element.addEventListener("pointerdown", () => {
    isPressed = true;
    waitForRelease().then(endPress);
  });
  // What the press itself changes shows at once.
  for (const kind of ["click", "input"]) element.addEventListener(kind, endPress, true);
  element.tabIndex = -1;
  session.listeners.add(update);
  update();
  return element;
}
