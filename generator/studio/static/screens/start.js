// The first screen: reopen a game, start one, or open a shared zip file.

import { call, transport } from "../api.js";
import { drawBringPanel, startFromFiles } from "../bring/bringing.js";
import { isTable } from "../bring/files.js";
import { isInsideApp } from "../device.js";
import { button, dropZone, h, heading } from "../dom.js";
import { gameLink } from "../game.js";
import { banner, dialog, mention, problemList } from "../notices.js";
import { say } from "../words.js";
import { drawCover, drawDeletedGames, drawGameLink, drawOwnGame } from "./own-games.js";

/** @import { GameEntry } from "../types.d.ts" */

export async function drawStart(shell) {
  const { starters, games, folder, deleted = [], elsewhere = [], problems = [] } = await call("start");
  const open = ({ name }) => shell.go(gameLink(name, "cards"));
  const picks = starters.map(({ name, title, text }) => {
    const shown = drawCover(`starters/${encodeURIComponent(name)}/cover`);
    const content = [shown, h("b", {}, title), h("span", {}, text)];
    return button(
      content,
      async () => (await confirmInsideApp()) && open(await call("games", { starter: name })),
      ".pick",
    );
  });
  const refresh = () => shell.go(location.hash);
  const own = games.map((game) => drawOwnGame(game, games, refresh));
  return [
    drawAppWarning(),
    problemList(problems),
    own.length > 0 && [heading(say("start.reopen")), h("div.picks", {}, own)],
    own.length ? h("h2", {}, say("start.heading")) : heading(say("start.heading")),
    h("p", {}, say("start.intro")),
    drawBringPanel(shell, confirmInsideApp),
    h("div.picks.starters", {}, picks),
    elsewhere.length > 0 && [
      h("h2", {}, say("start.elsewhere")),
      elsewhere.map((game) => drawOtherSitesGame(game, refresh)),
    ],
    h("h2", {}, say("start.shared")),
    dropZone(say("start.zip"), ".zip", async (file) =>
      isTable(file) ? startFromFiles(shell, [file]) : open(await call("archives", { file })),
    ),
    drawDeletedGames(deleted, refresh),
    transport.isInBrowser
      ? h("p.quiet", {}, say("start.in_browser"))
      : h("details.fold", {}, h("summary", {}, say("start.where")), h("p", {}, say("start.folder", { folder }))),
  ];
}

// The front page's button. The address is replaced, so that neither a reload nor "back" makes a second game.
export async function startFrom(starter) {
  const address = location.hash;
  const { games } = await call("start");
  async function start() {
    const { name } = await call("games", { starter });
    if (location.hash === address) location.replace(gameLink(name, "cards"));
  }
  // A game from a zip file or an earlier release does not know its starter, and may be the one that is wanted.
  const editions = games.filter((game) => !game.starter || game.starter === starter);
  const warning = drawAppWarning();
  if (editions.length) {
    const picks = editions.map((game) => h("div.pick.own", {}, drawGameLink(game, games)));
    const again = h("p", {}, button(say("start.anew"), start));
    return h("div.stack", {}, warning, heading(say("start.go_on")), h("div.picks", {}, picks), again);
  }
  if (warning) return [heading(say("start.open_in_browser")), warning, button(say("start.here_anyway"), start)];
  await start();
  return heading(say("working.open"));
}

const isInWrongApp = () => transport.isInBrowser && isInsideApp();

function drawAppWarning() {
  if (!isInWrongApp()) return null;
  // Such an app shows no address bar, and may deny the clipboard.
  const address = h("input", {
    type: "text",
    readOnly: true,
    value: location.href,
    "aria-label": say("start.address"),
  });
  function copy() {
    address.select();
    if (document.execCommand("copy")) mention(say("start.address_copied"));
  }
  return banner([h("p", {}, say("start.inside_app")), address], button(say("start.copy_address"), copy, ".primary"));
}

async function confirmInsideApp() {
  return !isInWrongApp() || dialog(h("p", {}, say("start.inside_app")), say("start.here_anyway"), "");
}

// Sites on one domain share the browser's storage. A game is changed only by its own site, unless the user moves it.
/** @param {GameEntry & { site: string }} entry */
function drawOtherSitesGame({ name, title, site }, refresh) {
  async function move() {
    if (!(await dialog(h("p", {}, say("start.move_here_text", { title, site })), say("start.move_here")))) return;
    await transport.moveHere?.(name);
    await refresh();
  }
  const link = h("a", { href: site + gameLink(name, "cards") }, h("b", {}, title));
  return banner([link, h("small", {}, site)], button(say("start.move_here"), move));
}
