// What stands above every screen: the tabs, undo, and edits that another program has overwritten.

import { button, fill, h } from "./dom.js";
import { listKindScreens, listKinds } from "./kinds.js";
import { banner, mention } from "./notices.js";
import { art } from "./pictures.js";
import { showAgain } from "./sync/following.js";
import { fieldLabel, say } from "./words.js";

/** @import { Game } from "./game.js" */

const TAB_OF_PART = { "-look": "look", "-settings": "rules", "-theme": "theme", rules: "rules" };
const header = document.querySelector("header");

/** @param {Game | null} game */
export function showHeader(game, [screen, part = ""]) {
  const home = h(
    "a.home",
    { href: "#/", "aria-label": "spielpresse" },
    art("icons/kothe"),
    h("span", {}, "spielpresse"),
  );
  if (!game) return fill(header, home);
  const describeTab = (name) => ({ name, title: say(`tab.${name}`) });
  const hasTests = listKinds(game).some((kind) => kind.can_play_test || kind.can_search);
  const tabs = [
    ...["cards", "look", "rules"].map(describeTab),
    ...listKindScreens(game),
    ...(hasTests ? ["test", "print"] : ["print"]).map(describeTab),
  ];
  const current = tabs.some(({ name }) => name === screen) ? screen : (TAB_OF_PART[part.split("@")[0]] ?? "cards");
  const links = tabs.map(({ name, title }) =>
    h("a", { href: game.link(name), "aria-current": name === current && "page" }, title),
  );
  // A screen with an undo of its own, such as a game being played, also has its own button for it.
  const undoButtons = (game.screen.undo ? [] : ["undo", "redo"]).map((direction) => {
    const element = button(say(direction), () => undoOrRedo(game, direction), ".repeats");
    element.dataset.keep = direction;
    return element;
  });
  const share = button(say("share"), () => game.saveZip());
  fill(header, home, h("nav", {}, links), h("div.row.tools", {}, undoButtons, share));
  showStatus(game);
}

/** @param {Game | null} game */
export function showStatus(game) {
  for (const direction of ["undo", "redo"]) {
    header?.querySelector(`[data-keep=${direction}]`)?.toggleAttribute("disabled", !game?.status[direction]);
  }
}

// Undoes or redoes a step, goes to where that shows, and says what it was.
/** @param {Game} game */
export async function undoOrRedo(game, direction) {
  const { step } = await game.act(`${game.path}/${direction}`);
  if (!step) return;
  const { action, part, index, card, field } = step;
  const isGone = direction === "undo" ? ["add", "duplicate"].includes(action) : action === "delete";
  const isEditing = /\/(edit|look)\b/.test(location.hash);
  if (!isEditing) await game.shell.go(location.hash);
  else if (action.endsWith("_part") || (isGone && action !== "duplicate")) await game.go(TAB_OF_PART[part] ?? "cards");
  else if (part === "-look") await game.go("look");
  else await game.go("edit", part, isGone ? index - 1 : index);
  const label = /^-(settings|theme)/.test(part) ? say("rules.figures") : field && fieldLabel(part, field);
  const what = say(`step.${action}`, { card: [card, label].filter(Boolean).join(" · ") });
  mention(say(`step.${direction}`, { what }));
}

function describeLoss({ part, index, values, is_deletion }) {
  if (is_deletion) return say(index === null ? "vanished.deck_is_back" : "vanished.card_is_back");
  if (index === null) return say("vanished.card");
  return Object.entries(values)
    .map(([name, value]) => `${fieldLabel(part, name)}: ${value || say("unsaved.empty")}`)
    .join(", ");
}

/** @param {Game} game */
export function vanishedBanner(game) {
  const losses = game.about?.vanished ?? [];
  const items = losses.map((loss) => h("li", {}, h("b", {}, loss.card), " ", describeLoss(loss)));
  const hasDeletion = losses.some((loss) => loss.is_deletion);
  const settle = (action) => async () => {
    await game.act(`${game.path}/vanished/${action}`);
    await showAgain(game);
  };
  return (
    losses.length > 0 &&
    banner(
      [say("vanished.text"), h("ul", {}, items), hasDeletion && say("vanished.deletes_again")],
      button(say("vanished.restore"), settle("restore"), ".primary"),
      button(say("vanished.dismiss"), settle("dismiss")),
    )
  );
}
