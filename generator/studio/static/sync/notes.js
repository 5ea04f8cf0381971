// The outbox's copy of its edits in localStorage, under one key for each tab.

import { token } from "../dom.js";

/** @import { Edit } from "../types.d.ts" */

// Sites on one domain share localStorage. Each leaves the others' notes alone.
export const FOLDER = location.pathname.replace(/[^/]*$/, "");
// The number is the version of the notes' format.
const PREFIX = `spielpresse-outbox-2@${FOLDER}:`;
// Earlier releases did not name the folder.
const [FORMAT_1_PREFIX, FORMAT_2_PREFIX] = ["spielpresse-outbox-1:", "spielpresse-outbox-2:"];

export const ownKey = PREFIX + token();

export const listKeys = () => listStoredKeys(PREFIX, FORMAT_1_PREFIX, FORMAT_2_PREFIX);

export function listStoredKeys(...prefixes) {
  try {
    return Object.keys(localStorage).filter((key) => prefixes.some((prefix) => key.startsWith(prefix)));
  } catch {
    return [];
  }
}

// A tab holds the lock on a note for as long as it takes care of it. A page without HTTPS has no locks.
export function runWhenUnlocked(key, run) {
  if (navigator.locks) navigator.locks.request(key, run).catch(() => {});
  else run();
}

/** @returns {Edit[]} */
export function readNotes(key) {
  const noted = JSON.parse(localStorage.getItem(key) ?? "[]").map((edit) => ({ ...edit, refusal: undefined }));
  return key.startsWith(FORMAT_1_PREFIX) ? noted.map(upgradeFormat1) : noted;
}

// In format 1, an edit has one field of one record.
function upgradeFormat1({ part, index, seen, run, field, value, ...rest }) {
  return { ...rest, changes: [{ part, index, seen, run, values: { [field]: value } }] };
}

/** @param {Edit[]} edits */
export const writeNotes = (edits) => writeNote(ownKey, edits.length ? JSON.stringify(edits) : "");

// An empty text removes the note.
export function writeNote(key, text) {
  try {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
  } catch {
    // The page then still asks before it is left.
  }
}
