// Asks before a deletion that would break something else in the game. Any other needs no question: it can be undone.

import { call } from "../api.js";
import { h } from "../dom.js";
import { dialog } from "../notices.js";
import { waitForSending } from "../sync/outbox.js";
import { say } from "../words.js";

/**
 * @param {import("../game.js").Game} game
 * @param {string} part
 * @param {number[]} indices
 * @returns {Promise<boolean>} Whether to go on.
 */
export async function confirmRemoval(game, part, indices) {
  await waitForSending();
  const query = new URLSearchParams({ indices: JSON.stringify(indices) });
  const { dependants } = await call(`${game.path}/dependants/${encodeURIComponent(part)}?${query}`);
  if (!dependants.length) return true;
  const reasons = dependants.map((text) => h("p", {}, text));
  return dialog([h("h2", {}, say("edit.still_needed")), reasons], say("edit.delete_anyway"), ".danger");
}
