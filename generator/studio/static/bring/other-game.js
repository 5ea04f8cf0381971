// Makes another game of a deck's list.

import { call, refusal } from "../api.js";
import { button, fill, h, token } from "../dom.js";
import { gameLink } from "../game.js";
import { mention, problemList } from "../notices.js";
import { drawCover } from "../screens/own-games.js";
import { say } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { Component } from "../types.d.ts" */

/** @type {(game: Game, component: Component) => Promise<void>} */
export async function offerOtherGames(game, component) {
  const { games } = await call("list-games");
  const [heading, state] = [token(), h("div", { role: "status" })];
  const picks = h("fieldset.picks.other-games");
  async function make(starter) {
    picks.disabled = true;
    fill(state, h("div.working", {}, h("label", {}, say("other_game.making"), h("progress"))));
    try {
      const path = `${game.path}/decks/${encodeURIComponent(component.id)}/other-game`;
      const { name } = await call(path, { game: starter, identity: game.status.identity });
      element.close();
      await game.shell.go(gameLink(name, "cards"));
      mention(say("other_game.made"));
    } catch (error) {
      picks.disabled = false;
      fill(state, problemList(refusal(error).problems));
    }
  }
  for (const { name, title, text } of games.filter(({ name }) => name !== component.list_kind)) {
    const content = [drawCover(`starters/${name}/cover`), h("b", {}, title), h("span", {}, text)];
    picks.append(button(content, () => make(name), ".pick"));
  }
  const intro = [h("h2", { id: heading }, say("other_game.heading")), h("p", {}, say("other_game.text"))];
  const cancel = button(say("cancel"), () => element.close());
  const element = h(
    "dialog.panel.bring",
    { "aria-labelledby": heading, onclose: () => element.remove() },
    h("div.stack", {}, intro, picks),
    h("div.row.decide", {}, state, cancel),
  );
  document.body.append(element);
  element.showModal();
}
