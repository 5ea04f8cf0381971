// Edits that could not be saved: why, what was typed, and what the user can do about each.

import { button, fill, h } from "../dom.js";
import { banner, problemList } from "../notices.js";
import { say } from "../words.js";
import { discard, overwriteTheirs, send } from "./outbox.js";

/** @import { Edit } from "../types.d.ts" */

const quote = (label, text) => h("div", {}, h("b", {}, label), h("blockquote", {}, text || say("unsaved.empty")));

// In a conflict, only the field that it is about.
/** @param {Edit} edit */
function listTypedValues({ changes, refusal }) {
  const conflict = refusal?.conflict;
  if (conflict) return [changes[conflict.position].values[conflict.field]];
  return changes.flatMap(({ values }) => Object.values(values));
}

/** @param {Edit} edit */
function drawRefusal(edit, isInForm) {
  const { problems = [], isTemporary, conflict } = edit.refusal ?? {};
  const content = [
    !isInForm && h("b", {}, say("unsaved.heading", edit)),
    problemList(problems.map((problem) => ({ ...problem, file: "", record: null }))),
    !edit.isClick && (conflict || !isInForm) && quote(say("unsaved.mine"), listTypedValues(edit).join(" · ")),
    !edit.isClick && conflict && quote(say("unsaved.theirs"), conflict.theirs),
  ];
  return banner(
    content,
    isTemporary && button(say("unsaved.retry"), send, ".primary"),
    conflict && button(say("unsaved.keep_mine"), () => overwriteTheirs(edit), ".primary"),
    button(say(conflict ? "unsaved.keep_theirs" : "unsaved.discard"), () => discard(edit)),
  );
}

export class UnsavedList {
  /** @type {Edit[]} */
  refused = [];
  #shownTexts = "";

  constructor({ isInForm }) {
    this.isInForm = isInForm;
    this.element = h("div", isInForm ? {} : { role: "alert" });
  }

  // Rebuilt only if it would differ, so that a button stays under the finger and keeps the focus.
  /** @param {Edit[]} edits */
  show(edits) {
    const refused = edits.filter((edit) => edit.refusal);
    const texts = JSON.stringify(refused.map((edit) => [listTypedValues(edit), edit.place, edit.refusal?.problems]));
    if (texts === this.#shownTexts && refused.every((edit, at) => this.refused[at] === edit)) return;
    this.refused = refused;
    this.#shownTexts = texts;
    fill(
      this.element,
      refused.map((edit) => drawRefusal(edit, this.isInForm)),
    );
  }
}
