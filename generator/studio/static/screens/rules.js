// The sections of the rules in the order in which each edition prints them, and the way to the game's figures.

import { call } from "../api.js";
import { drawWithIcons, lastViewed } from "../controls/wording.js";
import { button, fill, h, heading, linkButton } from "../dom.js";
import { listKindScreens, listKinds } from "../kinds.js";
import { expectRecord } from "../sync/following.js";
import { say } from "../words.js";
import { addRecordAfter } from "./gallery.js";

/** @import { Game } from "../game.js" */
/** @import { RuleSections } from "../types.d.ts" */

// The edition that stands for every section, whichever prints it.
const ALL = "-all";

/** @type {(game: Game, edition: string) => Promise<RuleSections>} */
const fetchSections = (game, edition) => call(`${game.path}/rules/sections?${new URLSearchParams({ edition })}`);

/** @param {Game} game */
export async function drawRules(game) {
  const standard = game.component("rules")?.records ? await fetchSections(game, "") : null;
  async function add() {
    if (!standard) return game.go("edit", (await game.act(`${game.path}/rules`)).part, 0);
    await addRecordAfter(game, "rules", (await fetchSections(game, "")).house_rule_after);
  }
  const kindFigures = listKinds(game).flatMap(({ name }) => say(`${name}.figures`) ?? []);
  const theme = listKindScreens(game).find(({ name }) => name === "theme");
  const figures = h(
    "div.panel.stack",
    {},
    h("h2", {}, say("rules.figures")),
    h("p", {}, kindFigures.join(" ") || say("rules.deck_figures")),
    linkButton(say("rules.change_figures"), game.link("edit", "-settings", 0), ".primary"),
    theme && linkButton(say("rules.change_theme"), game.link(theme.name), ".primary"),
  );
  const text = h(
    "div.panel.stack",
    {},
    h("h2", {}, say("rules.text")),
    button(say(standard ? "rules.add" : "rules.write"), add, ".primary"),
    standard && drawEditions(game, standard),
  );
  return [heading(say("tab.rules")), h("div.offers", {}, game.about.has_figures && figures, text)];
}

/** @type {(game: Game, standard: RuleSections) => unknown} */
function drawEditions(game, standard) {
  const drawList = (edition, sections) => showSections(game, h("ol.rule-sections"), edition, sections);
  if (standard.editions.length === 1) return drawList(ALL, standard.sections);
  const editions = [...standard.editions, { id: ALL, title: say("rules.all") }];
  const opened = editions.some(({ id }) => id === lastViewed.edition) ? lastViewed.edition : "";
  return editions.map(({ id, title }) => {
    const list = drawList(id, id ? [] : standard.sections);
    // With one edition open at a time, a section that is moved never stands in an outdated list.
    const group = h("details.rule-edition", { name: "edition", open: id === opened }, h("summary", {}, title), list);
    group.ontoggle = async () => {
      if (!group.open) return;
      lastViewed.edition = id;
      const { sections } = await fetchSections(game, id);
      if (list.dataset.shown !== JSON.stringify(sections)) showSections(game, list, id, sections);
    };
    return group;
  });
}

/** @type {(game: Game, list: HTMLElement, edition: string, sections: RuleSections["sections"]) => HTMLElement} */
function showSections(game, list, edition, sections) {
  const identify = ({ index, seen }) => JSON.stringify([index, seen]);
  const rows = sections.map((section, at) => {
    const name = section.title || `${section.text.replaceAll("*", "").slice(0, 30)} …`;
    function drawMover(side, sign, step) {
      async function move() {
        const values = { section: identify(section), neighbour: identify(sections[at + step]), side };
        await game.act(`${game.path}/rules/move`, values);
        showSections(game, list, edition, (await fetchSections(game, edition)).sections);
        const row = list.children[at + step];
        /** @type {HTMLElement} */ (row?.querySelector(`.${side}:enabled`) ?? row?.querySelector("a"))?.focus();
      }
      const mover = button(sign, move, `.${side}`);
      return Object.assign(mover, { disabled: !sections[at + step], ariaLabel: say(`rules.move.${side}`, { name }) });
    }
    const address = game.link("edit", "rules", section.index);
    const only = section.only && h("small", {}, say("rules.only", { titles: section.only }));
    const link = h(
      "a.button",
      { href: address, onclick: () => expectRecord(address, section.seen) },
      drawWithIcons(game, name),
      only,
    );
    return h("li", {}, link, drawMover("before", "↑", -1), drawMover("after", "↓", 1));
  });
  list.dataset.shown = JSON.stringify(sections);
  return fill(list, rows);
}
