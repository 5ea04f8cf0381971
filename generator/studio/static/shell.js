// Shows the screen that the address names, and keeps it up with the game.

import { call, nameOf, Refusal, refusal, useCarrier } from "./api.js";
import { fill, h, heading, linkButton, pause } from "./dom.js";
import { allDone, Game, gameLink, isActing } from "./game.js";
import { showHeader, showStatus, travel, vanishedBanner } from "./header.js";
import { findKindScreen, loadKinds } from "./kinds.js";
import { mention, notice, notify, problemList } from "./notices.js";
import { editor } from "./screens/editor.js";
import { closeUp, gallery } from "./screens/gallery.js";
import { print } from "./screens/print.js";
import { rules } from "./screens/rules.js";
import { start, startFrom } from "./screens/start.js";
import { test } from "./screens/test.js";
import * as outbox from "./sync/outbox.js";
import { showUnsaved } from "./sync/unsaved.js";
import { say, words } from "./words.js";

const POLL_MS = 1000;
// As in #/game/edit/part/index, without the problem that follows it.
const RECORD_ADDRESS_PARTS = 5;
const look = (game) => editor(game, "-look", 0);
const SCREENS = { cards: gallery, edit: editor, view: closeUp, look, rules, test, print };
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const unsaved = h("div", { role: "alert" });
const vanished = h("div", { role: "alert" });

/** @type {Game | null} */
let game = null;
let showing = 0;
let shownAddress = "";
// Whether the outbox has saved an edit that the screen does not show yet.
let savedElsewhere = false;

// How often the user has gone to another screen.
let visits = 0;

// For one screen. Work that ends after the user has left it no longer leads anywhere.
function shellFor(visit) {
  return {
    showStatus: () => showStatus(game),
    async go(address) {
      if (visit !== visits) return;
      const keepPlace = address === location.hash;
      if (!keepPlace) history.pushState(null, "", address);
      notify();
      await show(keepPlace);
    },
  };
}

function addressed() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

async function show(keepPlace = false) {
  const turn = ++showing;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.keep;
  main.setAttribute("aria-busy", "true");
  main.inert = !keepPlace;
  await allDone();
  if (turn !== showing) return;
  if (game) game.isLeft = true;
  const [name, screen = "cards", ...rest] = addressed();
  const shell = shellFor(visits);
  const opened = name && name !== "-new" ? new Game(name, shell) : null;
  let content;
  try {
    await opened?.load();
    if (opened) {
      await loadKinds(opened);
      const draw = Object.hasOwn(SCREENS, screen) ? SCREENS[screen] : (findKindScreen(opened, screen) ?? gallery);
      content = await draw(opened, ...rest);
    } else content = await (name ? startFrom(screen) : start(shell));
  } catch (error) {
    const { status, problems } = refusal(error);
    if (status === 404 && opened?.about && turn === showing) return location.replace(opened.link("cards"));
    content = [heading(say("broken")), problemList(problems), linkButton(say("all_games"), "#/")];
  }
  if (turn !== showing) {
    if (opened) opened.isLeft = true;
    return;
  }
  game = opened;
  present(content, [screen, ...rest], keepPlace, focused);
}

function present(content, route, keepPlace, focused) {
  main.inert = false;
  showHeader(game, route);
  fill(vanished, game && vanishedBanner(game));
  fill(main, content).setAttribute("aria-busy", "false");
  followOutbox();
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

function followOutbox(edit, record) {
  // Without the new status, the next look at the game shows an edit that came from a closed tab.
  if (edit && game?.screen.shows?.(edit)) game.see(record.status);
  else if (edit && game && !game.isLeft && main.getAttribute("aria-busy") !== "true") savedElsewhere = true;
  game?.screen.outbox?.(edit, record);
  showUnsaved(
    unsaved,
    outbox.edits.filter((waiting) => !game?.screen.shows?.(waiting)),
  );
}

async function catchUp() {
  const watched = game;
  const seen = watched?.status;
  const isBusy = () => outbox.isSending() || isActing() || main.getAttribute("aria-busy") === "true";
  if (!watched || !seen || document.hidden || isBusy()) return;
  const status = await call(`${watched.path}/status`).catch((error) => {
    if (refusal(error).status !== 404) throw error;
  });
  if (seen.revision && status?.identity !== seen.identity) return followRenamed(watched);
  if (!status) return;
  if (watched !== game || watched.status !== seen || isBusy()) return;
  if (status.revision === seen.revision) {
    // Another tab may have answered the banner without changing a file.
    if (status.steps !== seen.steps && vanished.hasChildNodes()) await renewVanished(watched, status);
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

/** @param {Game} watched */
async function renewVanished(watched, status) {
  const about = await call(watched.path);
  if (watched !== game || about.status.steps !== status.steps || about.status.revision !== status.revision) return;
  watched.about = about;
  watched.see(status);
  fill(vanished, vanishedBanner(watched));
}

/** @param {Game} watched */
async function followRenamed(watched) {
  const name = await nameOf(watched.status.identity);
  if (watched !== game) return;
  history.replaceState(null, "", name ? gameLink(name, ...addressed().slice(1)) : "#/");
  await show(Boolean(name));
  mention(say(name ? "changed_in_tab" : "game_gone"));
}

function onKey(event) {
  if (!game?.about || event.target.matches("textarea, input[type=text], dialog, dialog *")) return;
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return game.screen.key?.(event);
  event.preventDefault();
  const direction = key === "y" || event.shiftKey ? "redo" : "undo";
  if (!game.screen.undo) travel(game, direction);
  else if (direction === "undo") game.screen.undo();
}

// The second half of a double click is no second wish, whatever lies under the pointer by then.
function onClick(event) {
  if (event.detail < 2 || !event.target.closest("a, button, summary") || event.target.closest(".repeats")) return;
  event.preventDefault();
  event.stopPropagation();
}

function listen() {
  window.addEventListener("hashchange", () => {
    visits += 1;
    notify();
    show();
  });
  window.addEventListener("keydown", onKey);
  window.addEventListener("click", onClick, true);
  // A file dropped beside its zone must not replace the page.
  for (const kind of ["dragover", "drop"]) window.addEventListener(kind, (event) => event.preventDefault());
  // Whatever refusal no screen has handled is told here.
  window.addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Refusal)) return notify(say("failed"));
    event.preventDefault();
    notify(problemList(event.reason.problems));
  });
  // An iPhone's keyboard pushes the top of the page out of sight, and the preview with it.
  visualViewport?.addEventListener("scroll", () => {
    main.style.setProperty("--hidden-above", `${visualViewport?.scale === 1 ? visualViewport.offsetTop : 0}px`);
  });
  outbox.listeners.add(followOutbox);
}

/** @param {import("./types.d.ts").Carrier} carrier */
export async function open(carrier) {
  useCarrier(carrier);
  const first = await call("start");
  Object.assign(words, first.words);
  document.documentElement.lang = first.language;
  if (first.first && !location.hash) history.replaceState(null, "", gameLink(first.first, "cards"));
  main.before(h("div.banners", {}, unsaved, vanished), notice);
  listen();
  outbox.resume();
  await show();
  for (;;) {
    await pause(POLL_MS);
    await catchUp().catch(refusal);
  }
}
