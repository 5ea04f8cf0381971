// The outbox's copy of its edits in localStorage, under one key for each tab.

import { token } from "../dom.js";

/** @import { Edit } from "../types.d.ts" */

// The number is the version of the notes' format.
const PREFIX = "spielpresse-outbox-2:";
const FORMAT_1_PREFIX = "spielpresse-outbox-1:";

export const ownKey = PREFIX + token();

export function listKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) || key.startsWith(FORMAT_1_PREFIX));
  } catch {
    return [];
  }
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
export function writeNotes(edits) {
  try {
    if (edits.length) localStorage.setItem(ownKey, JSON.stringify(edits));
    else localStorage.removeItem(ownKey);
  } catch {
    // The outbox then asks before the page is left.
  }
}
