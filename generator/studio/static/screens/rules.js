// The sections of the rules, and the way to the game's figures.

import { button, h, heading, linkButton } from "../dom.js";
import { listKinds } from "../kinds.js";
import { say } from "../words.js";
import { addRecord } from "./gallery.js";

/** @param {import("../game.js").Game} game */
export function rules(game) {
  const component = game.component("rules");
  const sections = (component?.names ?? []).map((name, index) =>
    h("li", {}, linkButton(name, game.link("edit", "rules", index))),
  );
  async function add() {
    if (component?.records) return addRecord(game, component);
    await game.go("edit", (await game.act(`${game.path}/rules`)).part, 0);
  }
  const kindFigures = listKinds(game).flatMap(({ name }) => say(`${name}.figures`) ?? []);
  const figures = h(
    "div.panel.stack",
    {},
    h("h2", {}, say("rules.figures")),
    h("p", {}, kindFigures.join(" ") || say("rules.deck_figures")),
    linkButton(say("rules.change_figures"), game.link("edit", "-settings", 0), ".primary"),
  );
  const text = h(
    "div.panel.stack",
    {},
    h("h2", {}, say("rules.text")),
    button(say(sections.length ? "rules.add" : "rules.write"), add, ".primary"),
    h("ol.sections", {}, sections),
  );
  return [heading(say("tab.rules")), h("div.offers", {}, figures, text)];
}
