// Asks which game a list or some photos are to become.

import { call } from "../api.js";
import { addLabel } from "../controls/controls.js";
import { fill, h, question } from "../dom.js";
import { dialog } from "../notices.js";
import { say } from "../words.js";

/** @import { ListGame } from "../types.d.ts" */

export const makeTitleInput = () => h("input", { type: "text", maxLength: 60 });

// Plain cards have the name "".
/** @type {(games: ListGame[], chosen: string, choose: (name: string) => void) => unknown[]} */
export function drawGameChoice(games, chosen, choose) {
  const offers = [{ name: "", title: say("bring.plain_cards"), text: "" }, ...games];
  const explain = (wanted) => offers.find(({ name }) => name === wanted)?.text;
  const hint = h("small", {}, explain(chosen));
  const answers = offers.map(({ name, title }) => [name, title]);
  function onchange(name) {
    fill(hint, explain(name));
    choose(name);
  }
  return [question(say("bring.which_game"), answers, chosen, onchange), hint];
}

// Gives nothing if the user cancels.
export async function askForPhotoGame() {
  let game = "";
  const choice = drawGameChoice((await call("list-games")).games, game, (name) => {
    game = name;
  });
  const title = Object.assign(makeTitleInput(), { placeholder: say("bring.untitled") });
  const isAgreed = await dialog([choice, addLabel(say("bring.game_title"), title)], say("bring.make_game"));
  return isAgreed ? { game, title: title.value } : undefined;
}
