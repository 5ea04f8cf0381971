// Edits on their way to the service, in order. Until one is saved it is also noted in the browser, so that it
// outlives its screen and its tab. Only the user ever discards one.

import { call, gamePath, nameOf, refusal } from "../api.js";
import { token } from "../dom.js";

/** @import { Edit } from "../types.d.ts" */

// The 1 is the version of the notes' format.
const PREFIX = "spielpresse-outbox-1:";
const RETRY_MS = 3000;
const PASSING_FAULTS = ["file.unwritable", "file.unreadable"];
const ownKey = PREFIX + token();

/** @type {Edit[]} */
export let edits = [];
// Each is called after any change, and with the edit and the record when one was saved.
export const listeners = new Set();
/** @type {Edit | undefined} */
let onItsWay;
/** @type {Promise<void> | undefined} */
let sending;
let retryTimer;

// Whether an edit is for the record that a form or another edit means. Its number alone does not tell: after a
// deletion or a sorting, another card has it.
/** @param {Edit} edit */
export function isFor(edit, { run, game, identity, part, index, seen, field = "" }) {
  if (edit.run === run) return true;
  const isSamePlace = edit.game === game && edit.identity === identity && edit.part === part && edit.index === index;
  const isAlike = ([name, cell]) => name === edit.field || name === field || cell === (seen.cells[name] ?? "");
  return (
    isSamePlace &&
    !edit.refusal?.isGone &&
    edit.seen.records === seen.records &&
    Object.entries(edit.seen.cells).every(isAlike)
  );
}

function changed(...saved) {
  try {
    if (edits.length) localStorage.setItem(ownKey, JSON.stringify(edits));
    else localStorage.removeItem(ownKey);
  } catch {
    // Without notes, the question before leaving the page still guards them.
  }
  for (const listener of listeners) listener(...saved);
}

/** @param {Edit} edit */
export function post(edit) {
  const earlier = edits.findLast((other) => other.field === edit.field && isFor(other, edit));
  // It was typed over what the earlier one was typed over, whatever the record has shown since.
  if (earlier) edit.seen = earlier.seen;
  if (earlier && earlier !== onItsWay && !edit.isClick) edits[edits.indexOf(earlier)] = edit;
  else edits.push(edit);
  send();
}

export function discard(...unwanted) {
  edits = edits.filter((edit) => !unwanted.includes(edit));
  changed();
}

// Saves it over the other version.
/** @param {Edit} edit */
export function insist(edit) {
  const { index, seen } = edit.refusal ?? {};
  Object.assign(edit, { index, seen, refusal: undefined });
  return send();
}

export const isSending = () => Boolean(sending);

export const settled = async () => sending;

export function send() {
  sending ??= sendAll().finally(() => {
    sending = undefined;
    changed();
  });
  // Only now: an edit that waits while nothing is being sent counts as unsaved.
  changed();
  return sending;
}

async function sendAll() {
  clearTimeout(retryTimer);
  // A locked table holds back only its own edits.
  const held = [];
  const isHeld = (edit) => held.some(({ game, part }) => game === edit.game && part === edit.part);
  const next = () => edits.find((edit) => (!edit.refusal || edit.refusal.mayPass) && !isHeld(edit));
  for (let edit = next(); edit; edit = next()) {
    if (!(await sendOne(edit))) held.push(edit);
  }
  if (held.length) retryTimer = setTimeout(send, RETRY_MS);
}

/**
 * @param {Edit} edit
 * @returns {Promise<boolean>} Whether the next may follow.
 */
async function sendOne(edit) {
  const { game, identity, part, index, seen, field, value, run, profile } = edit;
  onItsWay = edit;
  try {
    const values = { field, value, run, profile, identity, seen: JSON.stringify(seen) };
    saved(edit, await call(`${gamePath(game)}/records/${encodeURIComponent(part)}/${index}`, values));
    return true;
  } catch (error) {
    const { status, problems, details } = refusal(error);
    const renamed = status === 404 && (await nameOf(identity).catch(() => ""));
    if (renamed && renamed !== game) {
      edit.game = renamed;
      return true;
    }
    const isGone = status === 404 || (status === 409 && !("theirs" in details));
    const mayPass = !status || status >= 500 || problems.some(({ code }) => PASSING_FAULTS.includes(code ?? ""));
    edit.refusal = { problems, mayPass, isGone, ...details };
    const isTypedOver = edits.findLast((other) => other.run === run && other.field === field) !== edit;
    discard(...(isTypedOver && !edit.isClick && status ? [edit] : []));
    return !mayPass;
  } finally {
    onItsWay = undefined;
  }
}

function saved(edit, record) {
  edits = edits.filter((other) => other !== edit);
  for (const other of edits.filter((other) => isFor(other, edit))) {
    // Another field still has to be compared with what the user saw in it.
    const own = other.field === edit.field ? {} : { [other.field]: other.seen.cells[other.field] ?? "" };
    Object.assign(other, { index: record.index, seen: { ...record.seen, cells: { ...record.seen.cells, ...own } } });
  }
  changed(edit, record);
}

// Takes over what closed tabs have left. A tab holds its lock for as long as it lives.
export function resume() {
  navigator.locks?.request(ownKey, () => new Promise(() => {})).catch(() => {});
  window.addEventListener("beforeunload", (event) => {
    if (edits.some((edit) => edit.refusal) || (edits.length && !notes().includes(ownKey))) event.preventDefault();
  });
  for (const key of notes()) {
    const adopt = () => {
      edits.unshift(...JSON.parse(localStorage.getItem(key) ?? "[]").map((edit) => ({ ...edit, refusal: undefined })));
      send();
      localStorage.removeItem(key);
    };
    // A page without HTTPS has no locks. Sending a live tab's edit twice does no harm.
    if (navigator.locks) navigator.locks.request(key, adopt);
    else adopt();
  }
}

function notes() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}
