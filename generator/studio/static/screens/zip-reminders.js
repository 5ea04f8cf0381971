// Reminds the user to save a game as a zip file, since a browser may delete what it has stored.

import { transport } from "../api.js";
import { isStorageLasting } from "../device.js";
import { button, h } from "../dom.js";
import { banner } from "../notices.js";
import { say } from "../words.js";

/** @import { Game } from "../game.js" */

/** @param {Game} game */
export async function drawZipReminder(game) {
  if (!transport.isInBrowser || game.status.steps === ((await game.recall("exported")) ?? "")) return null;
  const save = button(say("cards.back_up"), () => game.saveZip());
  return h("div.reminder", {}, banner(say("cards.reminder"), save));
}

// Stands beside the PDF, unless the browser has promised to keep the game.
/** @param {Game} game */
export async function drawZipOffer(game) {
  if (!transport.isInBrowser || (await isStorageLasting())) return null;
  return banner(
    say("print.keep_zip_why"),
    button(say("print.keep_zip"), () => game.saveZip()),
  );
}
