// Unlike an edit, a chosen file does not outlive its tab. So the tab asks before it closes. iOS never lets it ask, so
// the file's name is noted too, and the next visit tells the user.

import { token } from "../dom.js";
import { FOLDER, listStoredKeys, runWhenUnlocked, writeNote } from "./notes.js";

const PREFIX = `spielpresse-upload@${FOLDER}:`;

/** @param {Promise<void>} ended Resolves when the file is saved or refused. */
export function watchUpload(name, ended) {
  const key = PREFIX + token();
  const guard = (event) => event.preventDefault();
  window.addEventListener("beforeunload", guard);
  writeNote(key, name);
  const forgotten = ended.then(() => {
    writeNote(key, "");
    window.removeEventListener("beforeunload", guard);
  });
  runWhenUnlocked(key, () => forgotten);
}

/** @param {(name: string) => void} report Is called for each file whose tab closed before it was saved. */
export function findLostUploads(report) {
  for (const key of listStoredKeys(PREFIX)) {
    runWhenUnlocked(key, () => {
      const name = localStorage.getItem(key);
      writeNote(key, "");
      if (name) report(name);
    });
  }
}
