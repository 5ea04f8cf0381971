// Shows the screen that the address names, and keeps it up with the game.

import { call, findFormerGame, findGameName, Refusal, refusal, useTransport } from "./api.js";
import { drawDesigner } from "./designer/screen.js";
import { fill, h, heading, linkButton } from "./dom.js";
import { Game, gameLink, isActing, waitForChanges } from "./game.js";
import { showHeader, showStatus, undoOrRedo, vanishedBanner } from "./header.js";
import { findKindScreen, loadKinds } from "./kinds.js";
import { drawLooks } from "./looks/screen.js";
import { announce, announcements, mention, notice, notify, problemList } from "./notices.js";
import { drawProposals } from "./picture-library/proposals.js";
import { watchPresses } from "./pressing.js";
import { drawEditor } from "./screens/editor.js";
import { drawCloseUp, drawGallery } from "./screens/gallery.js";
import { drawDeletedGame } from "./screens/own-games.js";
import { drawPrint } from "./screens/print.js";
import { drawRules } from "./screens/rules.js";
import { drawStart, startFrom } from "./screens/start.js";
import { drawPlayTests } from "./screens/test.js";
import * as outbox from "./sync/outbox.js";
import { keepPolling } from "./sync/polling.js";
import { UnsavedList } from "./sync/unsaved.js";
import { findLostUploads } from "./sync/uploads.js";
import { say, words } from "./words.js";

/** @import { OutboxListener, Status, Transport } from "./types.d.ts" */

// As in #/game/edit/part/index, without the problem that follows it.
const RECORD_ADDRESS_PARTS = 5;
const drawLook = (game) => drawEditor(game, "-look", 0);
const SCREENS = {
  cards: drawGallery,
  edit: drawEditor,
  view: drawCloseUp,
  pictures: drawProposals,
  look: drawLook,
  design: drawLooks,
  designer: drawDesigner,
  rules: drawRules,
  test: drawPlayTests,
  print: drawPrint,
};
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const unsaved = new UnsavedList({ isInForm: false });
const vanished = h("div", { role: "alert" });

/** @type {Game | null} */
let game = null;
// Counts the calls of `show`, so that a slow one can tell that a later one has replaced it.
let latestTurn = 0;
let isLoadingScreen = false;
let shownAddress = "";
// Whether the outbox has saved an edit that the screen does not show yet.
let savedElsewhere = false;

// How often the user has gone to another screen.
let visits = 0;

// For one screen. Once the user has left it, work that ends late can no longer navigate.
function makeShell(visit) {
  return {
    showStatus: () => showStatus(game),
    undo: async () => (game ? undoOrRedo(game, "undo") : undefined),
    async go(address) {
      if (visit !== visits) return;
      const keepPlace = address === location.hash;
      if (!keepPlace) history.pushState(null, "", address);
      notify();
      await show(keepPlace);
    },
  };
}

function readAddress() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

async function show(keepPlace = false) {
  const turn = ++latestTurn;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.keep;
  isLoadingScreen = true;
  main.setAttribute("aria-busy", "true");
  main.inert = !keepPlace;
  await waitForChanges().catch(reportFault);
  if (turn !== latestTurn) return;
  if (game) game.isLeft = true;
  const [name, screen = "cards", ...rest] = readAddress();
  const shell = makeShell(visits);
  let opened = name && name !== "-new" ? new Game(name, shell) : null;
  let content;
  try {
    await opened?.load();
    if (opened) {
      await loadKinds(opened);
      const draw = Object.hasOwn(SCREENS, screen) ? SCREENS[screen] : (findKindScreen(opened, screen) ?? drawGallery);
      content = await draw(opened, ...rest);
    } else content = await (name ? startFrom(screen) : drawStart(shell));
  } catch (error) {
    if (!(error instanceof Refusal)) reportError(error);
    const { status, problems } = error instanceof Refusal ? error : Refusal.saying(0, say("failed"));
    if (status === 404 && opened?.about && turn === latestTurn) return location.replace(opened.link("cards"));
    content = [heading(say("broken")), problemList(problems), linkButton(say("all_games"), "#/")];
    if (status === 404 && opened && turn === latestTurn) {
      const { renamed, deleted } = await findFormerGame(name);
      if (renamed && turn === latestTurn) return location.replace(gameLink(renamed.name, screen, ...rest));
      if (deleted) [content, opened] = [drawDeletedGame(deleted, shell), null];
    }
  }
  if (turn !== latestTurn) {
    if (opened) opened.isLeft = true;
    return;
  }
  game = opened;
  present(content, [screen, ...rest], keepPlace, focused);
}

function present(content, route, keepPlace, focused) {
  isLoadingScreen = false;
  main.inert = false;
  showHeader(game, route);
  fill(vanished, game && vanishedBanner(game));
  fill(main, content).setAttribute("aria-busy", "false");
  showOutbox();
  document.title = [game?.about?.title, "spielpresse"].filter(Boolean).join(" · ");
  const kept = focused && document.querySelector(`[data-keep="${CSS.escape(focused)}"]:not(:disabled)`);
  /** @type {HTMLElement | null} */ (kept || main.querySelector("h1"))?.focus({ preventScroll: true });
  if (!keepPlace) window.scrollTo(0, 0);
  // Back in the gallery, the user goes on from the card that was open.
  const left = /** @type {HTMLElement | null} */ (
    (!keepPlace &&
      main.querySelector(
        `a.piece[href="${CSS.escape(shownAddress.split("/").slice(0, RECORD_ADDRESS_PARTS).join("/"))}"]`,
      )) ||
      null
  );
  left?.focus({ preventScroll: true });
  left?.scrollIntoView({ block: "center" });
  const wanted = keepPlace ? null : main.querySelector(".field.wanted");
  /** @type {HTMLElement | null | undefined} */ (wanted?.querySelector("textarea, input[type=text]"))?.focus({
    preventScroll: true,
  });
  wanted?.scrollIntoView({ block: "center" });
  shownAddress = location.hash;
}

/** @type {OutboxListener} */
function showOutbox(saved) {
  // Without the new status, the next poll shows an edit that came from a closed tab.
  if (saved && game?.screen.shows?.(saved.edit)) game.setStatus(saved.record.status);
  else if (saved && game && !game.isLeft && !isLoadingScreen) savedElsewhere = true;
  game?.screen.outbox?.(saved);
  unsaved.show(outbox.edits.filter((waiting) => !game?.screen.shows?.(waiting)));
}

function reportFault(error) {
  reportError(error);
  notify(say("failed"));
}

async function pollGame() {
  const watched = game;
  const seen = watched?.status;
  const isBusy = () => outbox.isSending() || isActing() || isLoadingScreen;
  if (!watched || !seen || document.hidden || isBusy()) return;
  const status = await call(`${watched.path}/status`).catch((error) => {
    if (refusal(error).status !== 404) throw error;
  });
  if (seen.revision && status?.identity !== seen.identity) return followRenamed(watched);
  if (!status) return;
  if (watched !== game || watched.status !== seen || isBusy()) return;
  if (status.revision === seen.revision) {
    // Another tab may have answered the banner without changing a file.
    if (status.steps !== seen.steps && watched.about?.vanished.length) await renewVanished(watched, status);
    return watched.screen.tick?.();
  }
  const isOwn = savedElsewhere;
  savedElsewhere = false;
  if (watched.screen.reload) {
    await watched.load();
    await watched.screen.reload();
    fill(vanished, vanishedBanner(watched));
  } else await show(true);
  if (seen.revision && !isOwn) mention(say(status.steps === seen.steps ? "changed_outside" : "changed_in_tab"));
}

/**
 * @param {Game} watched
 * @param {Status} status
 */
async function renewVanished(watched, status) {
  const about = await call(watched.path);
  if (watched !== game || about.status.steps !== status.steps || about.status.revision !== status.revision) return;
  watched.about = about;
  watched.setStatus(status);
  fill(vanished, vanishedBanner(watched));
}

/** @param {Game} watched */
async function followRenamed(watched) {
  const { identity } = watched.status;
  // A folder that the studio did not make has no identity.
  const name = identity ? await findGameName(identity) : (await findFormerGame(watched.name)).renamed?.name;
  if (watched !== game) return;
  history.replaceState(null, "", name ? gameLink(name, ...readAddress().slice(1)) : "#/");
  await show(Boolean(name));
  mention(say(name ? "changed_in_tab" : "game_gone"));
}

function onKey(event) {
  if (!game?.about || event.target.matches("textarea, input[type=text], dialog, dialog *")) return;
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return game.screen.key?.(event);
  event.preventDefault();
  const direction = key === "y" || event.shiftKey ? "redo" : "undo";
  if (!game.screen.undo) undoOrRedo(game, direction);
  else if (direction === "undo") game.screen.undo();
}

function listen() {
  window.addEventListener("hashchange", () => {
    visits += 1;
    notify();
    show();
  });
  window.addEventListener("keydown", onKey);
  watchPresses();
  // A file dropped beside its zone must not replace the page.
  for (const kind of ["dragover", "drop"]) window.addEventListener(kind, (event) => event.preventDefault());
  // Shows any refusal that no screen has handled.
  window.addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Refusal)) return notify(say("failed"));
    event.preventDefault();
    notify(problemList(event.reason.problems));
  });
  // An iPhone's keyboard pushes the top of the page out of sight, and the preview with it.
  visualViewport?.addEventListener("scroll", () => {
    main.style.setProperty("--hidden-above", `${visualViewport?.scale === 1 ? visualViewport.offsetTop : 0}px`);
  });
  outbox.listeners.add(showOutbox);
}

/** @param {Transport} transport */
export async function open(transport) {
  useTransport(transport);
  const first = await call("start");
  Object.assign(words, first.words);
  document.documentElement.lang = first.language;
  if (first.first && !location.hash) history.replaceState(null, "", gameLink(first.first, "cards"));
  main.before(h("div.banners", {}, unsaved.element, vanished, announcements), notice);
  listen();
  outbox.resume();
  findLostUploads((name) => announce(say("unsaved.upload", { name })));
  await show().catch(reportFault);
  await keepPolling(pollGame, reportFault);
}
