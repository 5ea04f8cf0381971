// What stays around every screen: the tabs, undo, whether the studio works offline, and edits that another program has overwritten.

import { button, fill, h } from "./dom.js";
import { listKindScreens, listKinds } from "./kinds.js";
import { banner, dialog, mention, signButton, withdrawOutdatedUndo } from "./notices.js";
import { art } from "./pictures.js";
import { sign } from "./signs.js";
import { showAgain } from "./sync/following.js";
import { fieldLabel, say } from "./words.js";

/** @import { Game } from "./game.js" */

const TAB_OF_PART = { "-look": "look", "-settings": "rules", "-theme": "theme", rules: "rules" };
const header = document.querySelector("header");
// Made once, so that its picture does not blink on each screen.
let home;
const offlineState = h("div.offline", { role: "status" });

// Only the static studio has such a state.
export function showOfflineState(isReady, explanation) {
  const label = say(isReady ? "offline.ready" : "offline.not_ready");
  const explain = () => dialog(h("p", {}, explanation));
  fill(offlineState, button([sign(isReady ? "check" : "warning"), label], explain, ".small-target"));
}

/** @param {Game | null} game */
export function showHeader(game, [screen, part = ""]) {
  home ??= h("a.home", { href: "#/", "aria-label": "spielpresse" }, art("icons/kothe"), h("span", {}, "spielpresse"));
  if (!game) return fill(header, home, offlineState);
  const describeTab = (name) => ({ name, title: say(`tab.${name}`), icon: name });
  const hasTests = listKinds(game).some((kind) => kind.can_play_test || kind.can_search);
  const tabs = [
    ...["cards", "look", "rules"].map(describeTab),
    ...listKindScreens(game).map((own) => ({ ...own, icon: own.name })),
    ...(hasTests ? ["test", "print"] : ["print"]).map(describeTab),
  ];
  const current = tabs.some(({ name }) => name === screen) ? screen : (TAB_OF_PART[part.split("@")[0]] ?? "cards");
  const links = tabs.map(({ name, title, icon }) =>
    h("a", { href: game.link(name), "aria-current": name === current && "page" }, sign(icon), title),
  );
  // A screen with an undo of its own, such as a game being played, also has its own button for it.
  const undoButtons = (game.screen.undo ? [] : ["undo", "redo"]).map((direction) => {
    const element = signButton(direction, say(direction), () => undoOrRedo(game, direction), ".repeats");
    element.dataset.keep = direction;
    return element;
  });
  const share = signButton("download", say("share"), () => game.saveZip(), ".share");
  const title = h("div.game-title", {}, h("b", {}, game.about?.title), offlineState);
  const nav = h("nav.tabs", { "aria-label": say("tabs") }, links);
  fill(header, home, title, nav, h("div.row.tools", {}, undoButtons, share));
  showStatus(game);
}

/** @param {Game | null} game */
export function showStatus(game) {
  if (game?.status.revision) withdrawOutdatedUndo(game.status.steps);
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
  if (!isEditing || part.startsWith("-design")) await game.shell.go(location.hash);
  else if (action.endsWith("_part") || (isGone && action !== "duplicate")) await game.go(TAB_OF_PART[part] ?? "cards");
  else if (action.startsWith("choose_")) await game.go("design", part);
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
