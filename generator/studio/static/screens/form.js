// The fields of a record beside its preview. Every change goes into the outbox at once; typing never waits.

import { call, refusal } from "../api.js";
import { drawOriginal } from "../controls/wording.js";
import { acceptDrops, fill, h, token } from "../dom.js";
import { findControl } from "../kinds.js";
import { dialog, mention, problemList } from "../notices.js";
import { replacePicture } from "../pictures.js";
import { makeMovedAddress, showAgain, watchRecord } from "../sync/following.js";
import * as outbox from "../sync/outbox.js";
import { UnsavedList } from "../sync/unsaved.js";
import { fieldLabel, say } from "../words.js";
import { FaultPointer, isInSight } from "./fault-pointer.js";

/** @import { Edit, Field, GameRecord, OutboxListener, Problem } from "../types.d.ts" */

const LEVELS = ["error", "warning"];

const findLevel = (problems) => LEVELS.find((level) => problems.some((problem) => problem.level === level)) ?? "";

const enlarge = ({ target }) => dialog(h("div.close-up", {}, h("img", { src: target.src, alt: target.alt })));

export class RecordForm {
  run = token();
  faces = h("div.faces");
  frame = h("div.frame", {}, this.faces);
  noPreview = h("p.no-preview.quiet", {}, say("edit.no_preview"));
  stage = h("div.stage", {}, this.frame, this.noPreview);
  general = h("div", { role: "status" });
  state = h("span.quiet", { role: "status" }, say("edit.autosave"));
  actions = h("div.row.actions", {}, this.state);
  /**
   * Problems that the record does not have itself, shown until the next change: one that the user has come to mend, or
   * a refusal that leaves nothing to save, such as that of a file that is no picture.
   * @type {Problem[]}
   */
  passingProblems = [];
  hasEdited = false;
  // The name of the field that was changed last.
  lastEdited = "";
  onMoved = () => {};

  /**
   * @param {import("../game.js").Game} game
   * @param {string} part
   * @param {GameRecord} record
   */
  constructor(game, part, record, profile) {
    this.game = game;
    this.part = part;
    this.record = record;
    this.profile = profile;
    this.slots = record.fields.map((field) => this.makeSlot(field));
    const fields = this.slots.map(({ element }, at) => {
      const { heading } = record.fields[at];
      return [heading !== record.fields[at - 1]?.heading && heading && h("h2", {}, heading), element];
    });
    const panel = h("fieldset.panel.form", { disabled: record.spreadsheet }, this.general, fields, this.actions);
    this.pointer = new FaultPointer(game);
    this.stage.append(this.pointer.element);
    // What is edited on the preview is chosen there first, and so comes first for the keyboard.
    const halves = record.fields[0]?.is_on_preview ? [this.stage, panel] : [panel, this.stage];
    this.element = h("div.split.editor", {}, halves);
    this.slots.forEach((slot, at) => {
      this.buildControl(slot, record.fields[at]);
    });
    const photo = record.fields.find(({ kind }) => kind === "picture");
    if (photo && !record.spreadsheet) acceptDrops(this.stage, (file) => this.upload(photo.name, file));
    this.show();
    watchRecord(game, () => this.record.seen);
    game.screen = {
      shows: (edit) => this.shows(edit),
      reload: () => this.reload(),
      outbox: (saved) => this.followOutbox(saved),
    };
  }

  /** @param {Field} field */
  makeSlot({ name, label }) {
    const [holder, problems] = [h("div.field-control"), h("div", { id: token(), role: "status" })];
    const unsaved = new UnsavedList({ isInForm: true });
    const messages = h("div.field-messages", {}, problems, unsaved.element);
    return {
      name,
      label: label || fieldLabel(this.part, name),
      holder,
      problems,
      unsaved,
      messages,
      element: h("div.field", { "data-field": name }, holder, messages),
      // "error", "warning", or empty if it has no fault.
      level: "",
      shownProblems: "",
      // Whether its control shows a value that the service has not confirmed.
      isAhead: false,
      /** @type {((field: Field) => void) | undefined} */
      update: undefined,
    };
  }

  get gameKey() {
    return { game: this.game.name, identity: this.record.status.identity };
  }

  get target() {
    return { run: this.run, part: this.part, index: this.record.index, seen: this.record.seen };
  }

  /** @param {Edit} edit */
  findChange(edit) {
    return outbox.findChange(edit, this.gameKey, this.target);
  }

  // The refusal of an edit of several records stands above the screen, since no single form shows all of it.
  /** @param {Edit} edit */
  shows(edit) {
    return edit.changes.length === 1 && Boolean(this.findChange(edit));
  }

  listWaiting(name) {
    return outbox.edits.filter((edit) => outbox.hasField(this.findChange(edit), name));
  }

  // A refusal stands at the field in conflict, or else at the edit's first.
  listRefused(name) {
    return outbox.edits.filter(
      (edit) => this.shows(edit) && name === (edit.refusal?.conflict?.field ?? Object.keys(edit.changes[0].values)[0]),
    );
  }

  // By name, since the fields change their order when a card's first picture adds a column to the table.
  findField(slot) {
    return this.record.fields.find(({ name }) => name === slot.name);
  }

  buildControl(slot, field) {
    const lastEdit = this.listWaiting(field.name).findLast((edit) => !edit.isClick);
    const typed = lastEdit && { value: this.findChange(lastEdit)?.values[field.name] };
    const context = {
      game: this.game,
      label: slot.label,
      frame: this.frame,
      describedBy: slot.problems.id,
      // They follow the control, unless it puts them in a better place.
      messages: slot.messages,
      isRules: this.part.split("@")[0] === "rules",
      language: this.part.split("@")[1],
      // The field's `detail` then belongs to an older value.
      isUnsaved: Boolean(typed),
      set: (value) => this.post(slot, value, false),
      click: (value) => this.post(slot, value, true),
      upload: (file) => this.upload(field.name, file),
      getTitle: () => (this.part.startsWith("-") ? "" : this.record.name),
    };
    const inputs = () => [...slot.holder.querySelectorAll("input, textarea, select, button")];
    const focused = inputs().indexOf(document.activeElement);
    slot.element.append(slot.messages);
    const control = findControl(field.kind)({ ...field, value: typed?.value ?? field.value }, context);
    const original =
      this.part.includes("@") &&
      (context.isRules ? drawOriginal(field, context) : h("small.original", {}, field.detail));
    fill(slot.holder, control.element, original, field.hint && h("small", {}, field.hint));
    Object.assign(slot, { update: control.update, isAhead: Boolean(typed) });
    inputs()[focused]?.focus({ preventScroll: true });
  }

  post(slot, value, isClick) {
    const { game, record, profile } = this;
    const place = [game.about.title, record.name, slot.label].filter(Boolean).join(" · ");
    const changes = [{ ...this.target, values: { [slot.name]: value } }];
    this.passingProblems = [];
    this.hasEdited = true;
    this.lastEdited = slot.name;
    slot.isAhead = true;
    outbox.post({ ...this.gameKey, changes, place, profile, isClick });
  }

  async upload(name, file) {
    const slot = this.slots.find((slot) => slot.name === name);
    fill(this.state, say("edit.saving"));
    try {
      const isFont = this.record.fields.find((field) => field.name === name)?.kind === "font";
      this.post(
        slot,
        (await this.game.act(`${this.game.path}/${isFont ? "fonts" : "pictures"}`, { file })).name,
        false,
      );
    } catch (error) {
      this.showUploadProblems(name, refusal(error).problems);
    }
  }

  /** @param {Problem | undefined} problem */
  showFollowed(problem) {
    if (!problem || this.record.problems.some(({ code, column }) => code === problem.code && column === problem.column))
      return;
    this.passingProblems = [problem];
    this.show();
  }

  showUploadProblems(column, problems) {
    this.passingProblems = problems.map((problem) => ({ ...problem, column }));
    this.lastEdited = column;
    this.show();
  }

  /** @type {OutboxListener} */
  followOutbox(saved) {
    if (saved && this.shows(saved.edit)) {
      const [{ run, values }] = saved.edit.changes;
      this.replaceRecord(saved.record, run === this.run ? Object.keys(values) : []);
    }
    // What was discarded must not stay in its field.
    const discarded = this.slots.filter((slot) => slot.isAhead && !this.listWaiting(slot.name).length);
    for (const slot of discarded.filter((slot) => this.findField(slot))) this.buildControl(slot, this.findField(slot));
    if (discarded.length) this.reload().catch(refusal);
    this.show();
  }

  async reload() {
    const { record: before, profile } = this;
    const query = new URLSearchParams({ profile, seen: JSON.stringify(before.seen) });
    try {
      const record = await call(`${this.game.recordPath(this.part, before.index)}?${query}`);
      if (this.record !== before || this.game.isLeft) return;
      this.game.setStatus(record.status);
      this.replaceRecord(record, []);
      this.show();
    } catch (error) {
      if (refusal(error).status !== 404) throw error;
      await this.game.go("cards");
      mention(refusal(error).message);
    }
  }

  /**
   * Only fields that have changed elsewhere are built again. The others keep their caret.
   * @param {GameRecord} record
   * @param {string[]} typedHere
   */
  replaceRecord(record, typedHere) {
    const before = this.record;
    this.record = record;
    const hasChanged = JSON.stringify(record.seen.cells) !== JSON.stringify(before.seen.cells);
    if (hasChanged && !typedHere.length) this.passingProblems = [];
    // The address, the heading and the links all name the record by its number.
    if (record.index !== before.index) history.replaceState(null, "", makeMovedAddress(record.index));
    if (record.index !== before.index || record.records !== before.records) this.onMoved();
    const names = ({ fields }) => fields.map(({ name }) => name).join();
    if (names(record) !== names(before)) return showAgain(this.game);
    this.slots.forEach((slot, at) => {
      const field = record.fields[at];
      if (typedHere.includes(slot.name)) slot.isAhead = this.listWaiting(slot.name).length > 0;
      else if (field.value !== before.fields[at].value && !this.listWaiting(slot.name).length)
        this.buildControl(slot, field);
    });
  }

  show() {
    this.showPreviews();
    this.showProblems();
    const waiting = outbox.edits.filter((edit) => this.findChange(edit));
    const isStuck = waiting.some((edit) => edit.refusal) || (waiting.length > 0 && !outbox.isSending());
    const done = this.hasEdited ? "saved" : "autosave";
    fill(this.state, say(`edit.${isStuck ? "unsaved" : waiting.length ? "saving" : done}`));
  }

  showPreviews() {
    const { record, faces } = this;
    record.previews.forEach((src, at) => {
      const image = faces.children[at] ?? faces.appendChild(h("img", { alt: say("edit.preview"), onclick: enlarge }));
      if (image.src !== src) replacePicture(image, src);
    });
    while (faces.children.length > record.previews.length) faces.lastChild.remove();
    this.noPreview.hidden = record.previews.length > 0 || Boolean(record.fields[0]?.is_on_preview);
  }

  showProblems() {
    const { record, slots } = this;
    const problems = [...record.problems, ...this.passingProblems].map((problem) => ({
      ...problem,
      file: "",
      record: null,
    }));
    // A record's only field is where all its faults can be mended.
    const findSlot = (problem) => (slots.length === 1 ? slots[0] : slots.find(({ name }) => name === problem.column));
    slots.forEach((slot) => {
      const field = this.findField(slot);
      if (field) slot.update?.(field);
      this.markSlot(
        slot,
        problems.filter((problem) => findSlot(problem) === slot),
      );
    });
    const others = problems.filter((problem) => !findSlot(problem));
    fill(this.general, problemList(others));
    const general = { element: this.general, messages: this.general, label: record.name || say("tab.rules") };
    this.pointer.show([...slots, { ...general, level: findLevel(others) }].filter(({ level }) => level));
  }

  /** @param {Problem[]} problems */
  markSlot(slot, problems) {
    const hadFault = Boolean(slot.level);
    // Drawn only if they differ, so that a screen reader does not read them out after each key.
    const texts = JSON.stringify(problems);
    if (texts !== slot.shownProblems) fill(slot.problems, problemList(problems));
    slot.shownProblems = texts;
    slot.unsaved.show(this.listRefused(slot.name));
    slot.level = slot.unsaved.refused.length ? "error" : findLevel(problems);
    for (const level of LEVELS) slot.element.classList.toggle(level, level === slot.level);
    for (const input of slot.holder.querySelectorAll("[aria-describedby]"))
      input.setAttribute("aria-invalid", slot.level === "error");
    const isTypingElsewhere = document.activeElement?.closest(".field") && !slot.element.matches(":focus-within");
    if (slot.level && !hadFault && slot.name === this.lastEdited && !isTypingElsewhere && !isInSight(slot.messages))
      slot.messages.scrollIntoView({ block: "nearest" });
  }
}
