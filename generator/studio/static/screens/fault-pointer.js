// A button on the preview, which is always in sight, that leads to the worst of a form's faults that is not.

import { button, fill, h } from "../dom.js";
import { art } from "../pictures.js";
import { say } from "../words.js";

/** @typedef {{ label: string, element: HTMLElement, messages: HTMLElement, level: string }} Fault */

const EDGE = 12;
const ENOUGH_TO_READ = 90;

// This asks what is drawn there, because the preview and the tabs lie over the form.
export function isInSight(element) {
  const { left, top, bottom, width } = element.getBoundingClientRect();
  const heights = [top + EDGE, Math.min(bottom - EDGE, top + ENOUGH_TO_READ)];
  return heights.every((y) => element.contains(document.elementFromPoint(left + width / 4, y)));
}

export class FaultPointer {
  element = h("div.fault-pointer");
  /** @type {Fault[]} */
  faults = [];
  /** @type {Fault | undefined} */
  target;

  /** @param {import("../game.js").Game} game */
  constructor(game) {
    const listening = new AbortController();
    const follow = () => (game.isLeft ? listening.abort() : this.point());
    for (const kind of ["scroll", "resize"]) window.addEventListener(kind, follow, { signal: listening.signal });
  }

  /** @param {Fault[]} faults */
  show(faults) {
    this.faults = [...faults].sort((one, other) => one.level.localeCompare(other.level));
    // A new form is not on the page yet.
    requestAnimationFrame(() => this.point());
  }

  point() {
    const target = this.faults.find(({ messages }) => !isInSight(messages));
    if (target?.element === this.target?.element && target?.level === this.target?.level) return;
    this.target = target;
    if (!target) return void fill(this.element);
    function go() {
      target?.messages.scrollIntoView({ block: "center" });
      const control = target?.element.querySelector("input, textarea, select, button");
      /** @type {HTMLElement | null | undefined} */ (control)?.focus({ preventScroll: true });
    }
    const icon = art(target.level === "error" ? "icons/no" : "icons/event");
    fill(this.element, button([icon, say("edit.check_field", target)], go, `.${target.level}`));
  }
}
