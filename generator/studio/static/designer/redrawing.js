// Keeps a part of the screen up with the session.

import { fill } from "../dom.js";

/** @import { Session } from "./session.js" */

const CONTROL = "input, textarea, select, button, summary";

/**
 * Draws into the element again whenever `describe` gives something else, so that until then a button stays under
 * the finger. If it `takesTyping`, not for that either: a text keeps its caret, and a colour picker stays open.
 * @type {(session: Session, element: HTMLElement, describe: () => unknown, draw: () => unknown, takesTyping?: boolean) => HTMLElement}
 */
export function keepDrawn(session, element, describe, draw, takesTyping = false) {
  let shown = "";
  /** @param {boolean} isTyping */
  function update(isTyping) {
    const before = shown;
    shown = JSON.stringify(describe());
    if (shown === before || (isTyping && takesTyping)) return;
    const listControls = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(CONTROL)]);
    const focused = listControls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    const old = listControls()[focused];
    fill(element, draw());
    const next = listControls()[focused];
    // Another kind of control must not get the focus: it might open a phone's keyboard.
    if (old) (next?.tagName === old.tagName ? next : element).focus({ preventScroll: true });
  }
  element.tabIndex = -1;
  session.listeners.add(update);
  update(false);
  return element;
}
