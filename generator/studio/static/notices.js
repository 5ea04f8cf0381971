// What the page tells and asks: problems, brief notices, and dialogs.

import { button, fill, h } from "./dom.js";
import { art } from "./pictures.js";
import { sign } from "./signs.js";
import { fieldLabel, say } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Problem } from "./types.d.ts" */

const BRIEF_MS = 7000;
const ICONS = { error: "icons/no", warning: "icons/event", good: "icons/yes" };

// Two places, so that a brief remark never takes the place of a refusal that nobody has read yet.
const [lasting, brief] = [h("div"), h("div")];
export const notice = h("div.notice", { role: "alert" }, brief, lasting);

export const announcements = h("div", { role: "status" });

export const remark = (tag, level, ...content) =>
  h(`${tag}.remark.${level}`, {}, art(ICONS[level]), h("div", {}, content));

// The card and field where a form can mend it, or else the file and line.
/** @param {Problem} problem */
function describePlace({ record, card, column, label, file, line }) {
  if (!record) return file && (line ? say("place", { file, line }) : file);
  return [card, label || (column && fieldLabel(record[0], column))].filter(Boolean).join(" · ");
}

/**
 * @param {Problem[]} problems
 * @param {(problem: Problem) => string | null | undefined} [linkTo]
 */
export function problemList(problems, linkTo) {
  const items = problems.map((problem) => {
    const [place, href] = [describePlace(problem), linkTo?.(problem)];
    const link = href && [" ", h("a", { href }, say("mend"))];
    return remark("li", problem.level, place && h("b", {}, `${place}: `), problem.message, link);
  });
  return items.length > 0 && h("ul.problems", {}, items);
}

export const banner = (content, ...buttons) => h("div.banner", {}, h("div", {}, content), h("div.row", {}, buttons));

// A button with a sign. Where there is little room, the style sheet leaves its label to screen readers and the tooltip.
export function signButton(name, label, press, look = "") {
  const element = button([sign(name), h("span", {}, label)], press, `.with-sign${look}`);
  element.title = label;
  return element;
}

function showIn(slot, content, ...buttons) {
  const close = signButton("close", say("close"), () => fill(slot));
  return fill(slot, content.length > 0 && banner(content, ...buttons, close)).firstChild;
}

export function notify(...content) {
  fill(brief);
  showIn(lasting, content);
}

// Stands above every screen until it is closed.
export function announce(text, ...buttons) {
  if ([...announcements.children].some((other) => other.firstChild.textContent === text)) return;
  const shown = banner(
    text,
    ...buttons,
    button(say("close"), () => shown.remove()),
  );
  announcements.append(shown);
}

export function mention(text) {
  const shown = showIn(brief, [text]);
  setTimeout(() => shown.remove(), BRIEF_MS);
}

// A notice with a button. It stays until the next notice or screen, so that nobody has to be quick.
export const offer = (text, label, press) => showIn(brief, [text], button(label, press, ".primary"));

/** @type {{ element: Element, steps: string } | undefined} */
let undoOffer;

/** @param {string} steps The mark of the open game's history. */
export function withdrawOutdatedUndo(steps) {
  if (undoOffer && undoOffer.steps !== steps) undoOffer.element.remove();
}

/**
 * Tells of the step that was just taken, with a button that takes it back. Call it after `game.go`, which clears notices.
 * @param {Game} game
 * @param {string} text
 */
export function offerUndo(game, text) {
  const offeredSteps = game.fetchSteps();
  async function undo() {
    // After a later step, here or in another tab, undo would take back something else than the notice names.
    if ((await offeredSteps) !== (await game.fetchSteps())) return mention(say("step.no_longer_last"));
    await game.shell.undo();
  }
  const element = offer(text, say("undo"), undo);
  offeredSteps.then(
    (steps) => {
      undoOffer = { element, steps };
    },
    () => element.remove(),
  );
}

// Resolves to whether it was closed by the button `agree`.
export function dialog(content, agree = "", look = ".primary") {
  const element = h("dialog.panel", { "aria-label": agree || say("dialog") });
  const close = button(say(agree ? "cancel" : "close"), () => element.close());
  const yes = agree && button(agree, () => element.close("yes"), look);
  element.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    element.close("yes");
  };
  document.body.append(fill(element, h("div.stack", {}, content, h("div.row", {}, close, yes))));
  element.showModal();
  return new Promise((resolve) => {
    element.onclose = () => {
      element.remove();
      resolve(element.returnValue === "yes");
    };
  });
}
