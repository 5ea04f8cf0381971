// Edits on their way to the service, in order. Until one is saved it is also noted in the browser, so that it
// outlives its screen and its tab. Only the user ever discards one.

import { call, findGameName, gamePath, recordPath, refusal } from "../api.js";
import { listKeys, ownKey, readNotes, runWhenUnlocked, writeNotes } from "./notes.js";

/** @import { Change, Edit, GameKey, OutboxListener, RecordTarget, SavedRecord, Seen } from "../types.d.ts" */

const RETRY_MS = 3000;
const TEMPORARY_FAULTS = ["file.unwritable", "file.unreadable"];

/** @type {Edit[]} */
export let edits = [];
/** @type {Set<OutboxListener>} Each is called after any change to the outbox. */
export const listeners = new Set();
/** @type {Edit | undefined} */
let inFlight;
/** @type {Promise<void> | undefined} */
let sending;
let retryTimer;

/** @param {Change} change */
const listFields = (change) => Object.keys(change.values);

/** @type {(change: Partial<Change> | undefined, name: string) => boolean} */
export const hasField = (change, name) => Object.hasOwn(change?.values ?? {}, name);

/**
 * The edit's change to a record, if it has one. The record's number alone does not tell: after a deletion or a
 * sorting, another card has it. So its cells are compared too, except those that are being changed.
 * @param {Edit} edit
 * @param {GameKey} key
 * @param {RecordTarget & Partial<Change>} target
 */
export function findChange(edit, { game, identity }, target) {
  const { run, part, index, seen } = target;
  const mayMatch = edit.game === game && edit.identity === identity && !edit.refusal?.isGone;
  return edit.changes.find((change) => {
    if (change.run === run) return true;
    const isSamePlace = change.part === part && change.index === index && change.seen.records === seen.records;
    const isAlike = ([name, cell]) =>
      hasField(change, name) || hasField(target, name) || cell === (seen.cells[name] ?? "");
    return mayMatch && isSamePlace && Object.entries(change.seen.cells).every(isAlike);
  });
}

/**
 * `newer`, except that `fields` keep their cells from `older`. The service finds a conflict by comparing a field with
 * what the user saw in it, so that must not be replaced by something that the user never saw.
 * @param {Seen} newer
 * @param {Seen} older
 * @param {string[]} fields
 */
function keepCells(newer, older, fields) {
  const kept = Object.fromEntries(fields.map((name) => [name, older.cells[name] ?? ""]));
  return { ...newer, cells: { ...newer.cells, ...kept } };
}

/** @type {OutboxListener} */
function announce(saved) {
  writeNotes(edits);
  for (const listener of listeners) listener(saved);
}

/** @param {Edit} edit */
export function post(edit) {
  const overlapping = new Set();
  for (const change of edit.changes) {
    const waiting = edits.map((other) => findChange(other, edit, change));
    for (const field of listFields(change)) {
      const at = waiting.findLastIndex((other) => hasField(other, field));
      const earlier = waiting[at];
      if (!earlier) continue;
      // It was typed over what the earlier one was typed over, whatever the record has shown since.
      const otherFields = listFields(change).filter((name) => name !== field);
      change.seen = keepCells(earlier.seen, change.seen, otherFields);
      overlapping.add(edits[at]);
    }
  }
  const [earlier] = overlapping;
  const mayReplace = overlapping.size === 1 && earlier !== inFlight && !edit.isClick;
  if (mayReplace && hasSameFields(earlier, edit)) edits[edits.indexOf(earlier)] = edit;
  else edits.push(edit);
  send();
}

/**
 * @param {Edit} edit
 * @param {Edit} other
 */
function hasSameFields(edit, other) {
  const describe = (change) => change && JSON.stringify(listFields(change).sort());
  const hasMatch = (change) => describe(findChange(edit, other, change)) === describe(change);
  return edit.changes.length === other.changes.length && other.changes.every(hasMatch);
}

/** @param {Edit[]} unwanted */
export function discard(...unwanted) {
  edits = edits.filter((edit) => !unwanted.includes(edit));
  announce();
}

// Sends an edit again, to replace the other version of the field that was in conflict.
/** @param {Edit} edit */
export function overwriteTheirs(edit) {
  if (edit.refusal?.conflict) {
    const { position, field, index, seen } = edit.refusal.conflict;
    const change = edit.changes[position];
    const otherFields = listFields(change).filter((name) => name !== field);
    Object.assign(change, { index, seen: keepCells(seen, change.seen, otherFields) });
  }
  edit.refusal = undefined;
  return send();
}

export const isSending = () => Boolean(sending);

export const waitForSending = async () => sending;

export function send() {
  sending ??= sendAll().finally(() => {
    sending = undefined;
    announce();
  });
  // After `sending` is set, since an edit that waits while nothing is being sent is shown as unsaved.
  announce();
  return sending;
}

async function sendAll() {
  clearTimeout(retryTimer);
  /** @type {Edit[]} */
  const postponed = [];
  for (let edit = findNext(postponed); edit; edit = findNext(postponed)) {
    if (!(await sendOne(edit))) postponed.push(edit);
  }
  if (postponed.length) retryTimer = setTimeout(send, RETRY_MS);
}

// A locked table holds back only its own edits, and those that would overtake one of them.
/** @param {Edit[]} postponed */
function findNext(postponed) {
  /** @param {Edit} edit */
  const listParts = (edit) => edit.changes.map(({ part }) => `${edit.game}/${part}`);
  const blocked = postponed.flatMap(listParts);
  for (const edit of edits.filter(({ refusal }) => !refusal || refusal.isTemporary)) {
    if (!listParts(edit).some((part) => blocked.includes(part))) return edit;
    blocked.push(...listParts(edit));
  }
}

/**
 * @param {Edit} edit
 * @returns {Promise<boolean>} Whether later edits of the same tables may follow.
 */
async function sendOne(edit) {
  const { game, identity, profile, changes, extras } = edit;
  const [{ part, index, seen, values, run }, ...others] = changes;
  inFlight = edit;
  try {
    const record = await call(recordPath(gamePath(game), part, index), {
      ...extras,
      run,
      profile,
      identity,
      seen: JSON.stringify(seen),
      values: JSON.stringify(values),
      others: JSON.stringify(others),
    });
    removeSaved(edit, record);
    return true;
  } catch (error) {
    const { status, problems, conflict } = refusal(error);
    const renamed = status === 404 && (await findGameName(identity).catch(() => ""));
    if (renamed && renamed !== game) {
      edit.game = renamed;
      return true;
    }
    const isGone = status === 404 || (status === 409 && !conflict);
    const isTemporary = !status || status >= 500 || problems.some(({ code }) => TEMPORARY_FAULTS.includes(code ?? ""));
    edit.refusal = { problems, isTemporary, isGone, conflict };
    const later = edits.slice(edits.indexOf(edit) + 1);
    const isTypedOver = later.some((other) => other.changes[0].run === run && hasSameFields(edit, other));
    if (isTypedOver && !edit.isClick && status) discard(edit);
    else announce();
    return !isTemporary;
  } finally {
    inFlight = undefined;
  }
}

/**
 * The edits that still wait for the same records learn where those are now, and what they hold.
 * @param {Edit} edit
 * @param {SavedRecord} record
 */
function removeSaved(edit, record) {
  edits = edits.filter((other) => other !== edit);
  [record, ...record.others].forEach(({ index, seen }, position) => {
    const saved = edit.changes[position];
    for (const waiting of edits.flatMap((other) => findChange(other, edit, saved) ?? [])) {
      const unsavedFields = listFields(waiting).filter((name) => !hasField(saved, name));
      Object.assign(waiting, { index, seen: keepCells(seen, waiting.seen, unsavedFields) });
    }
  });
  announce({ edit, record });
}

// Takes over the edits that closed tabs have left. A tab holds the lock on its notes for as long as it is open.
export function resume() {
  runWhenUnlocked(ownKey, () => new Promise(() => {}));
  window.addEventListener("beforeunload", (event) => {
    if (edits.some((edit) => edit.refusal) || (edits.length && !listKeys().includes(ownKey))) event.preventDefault();
  });
  for (const key of listKeys()) {
    const takeOver = () => {
      edits.unshift(...readNotes(key));
      send();
      localStorage.removeItem(key);
    };
    // Without locks, an open tab's edit is sent twice, which does no harm.
    runWhenUnlocked(key, takeOver);
  }
}
