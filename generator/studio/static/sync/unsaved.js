// An edit that could not be saved: why, what was typed, and the ways out.

import { button, fill, h } from "../dom.js";
import { banner, problemList } from "../notices.js";
import { say } from "../words.js";
import { discard, insist, send } from "./outbox.js";

/** @import { Edit } from "../types.d.ts" */

const version = (label, text) => h("div", {}, h("b", {}, label), h("blockquote", {}, text || say("unsaved.empty")));

/** @param {Edit} edit */
function entry(edit, isInForm) {
  const { problems = [], mayPass, theirs } = edit.refusal ?? {};
  const isConflict = theirs !== undefined;
  const content = [
    !isInForm && h("b", {}, say("unsaved.heading", edit)),
    problemList(problems.map((problem) => ({ ...problem, file: "", record: null }))),
    !edit.isClick && (isConflict || !isInForm) && version(say("unsaved.mine"), edit.value),
    !edit.isClick && isConflict && version(say("unsaved.theirs"), theirs),
  ];
  return banner(
    content,
    mayPass && button(say("unsaved.retry"), send, ".primary"),
    isConflict && button(say("unsaved.keep_mine"), () => insist(edit), ".primary"),
    button(say(isConflict ? "unsaved.keep_theirs" : "unsaved.discard"), () => discard(edit)),
  );
}

// Rebuilt only if it would differ, so that a button stays under the finger and keeps the focus.
/** @param {Edit[]} edits */
export function showUnsaved(element, edits, isInForm = false) {
  const refused = edits.filter((edit) => edit.refusal);
  const state = JSON.stringify(refused.map(({ value, place, refusal }) => [value, place, refusal?.problems]));
  if (element.state === state && refused.every((edit, at) => element.edits[at] === edit)) return;
  Object.assign(element, { state, edits: refused });
  fill(
    element,
    refused.map((edit) => entry(edit, isInForm)),
  );
}
