// The user's games on the first screen, with renaming, copying, deleting and getting back.

import { call, gamePath, refusal, transport } from "../api.js";
import { button, h, heading, linkButton } from "../dom.js";
import { gameLink } from "../game.js";
import { dialog, mention, offer, signButton } from "../notices.js";
import { picture } from "../pictures.js";
import { say } from "../words.js";

/** @import { GameEntry } from "../types.d.ts" */

const STORAGE_REFUSED = 507;

// Only a wide picture is cropped.
export function drawCover(path) {
  const onload = ({ target }) => target.classList.toggle("whole", target.naturalWidth < 2.5 * target.naturalHeight);
  return picture("img.cover", path, { onload });
}

// Games with the same title and group are numbered, in an order that editing them does not change.
/** @type {(entry: GameEntry, all: GameEntry[]) => string} */
function labelGame({ name, title, group }, all) {
  const twins = all.filter((other) => other.title === title && other.group === group).map((other) => other.name);
  const number = twins.sort(new Intl.Collator("en", { numeric: true }).compare).indexOf(name) + 1;
  return number > 1 ? `${title} (${number})` : title;
}

/** @param {GameEntry} entry */
function drawDetails({ group, changed }) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  return h("small", {}, [group, changed && format.format(changed)].filter(Boolean).join(" · "));
}

/** @type {(entry: GameEntry, all: GameEntry[]) => Element} */
export function drawGameLink(entry, all) {
  const { name, cover } = entry;
  const path = cover ? `${gamePath(name)}/picture?name=${encodeURIComponent(cover)}` : "art/events/surprise";
  const content = [drawCover(path), h("b", {}, labelGame(entry, all)), drawDetails(entry)];
  return h("a", { href: gameLink(name, "cards") }, content);
}

// Gives nothing if the user cancels.
async function askTitle(title, agree) {
  const input = h("input", { type: "text", value: title, maxLength: 200, onfocus: () => input.select() });
  const label = h("label", {}, h("span.label", {}, say("look.title")), input);
  return (await dialog([label, h("small", {}, say("start.title_is_printed"))], agree)) && input.value.trim();
}

/** @type {(title: string, all: GameEntry[]) => string} */
function proposeTitle(title, all) {
  const stem = title.replace(/ \d{1,2}$/, "");
  for (let number = 2; ; number += 1) {
    if (!all.some((game) => game.title === `${stem} ${number}`)) return `${stem} ${number}`;
  }
}

const confirmErasing = (text) => dialog(h("p", {}, text), say("start.erase"), ".danger");

const restore = (name) => call(`${gamePath(name)}/deleted`, {});

/** @type {(entry: GameEntry, all: GameEntry[], refresh: () => Promise<void>) => Element} */
export function drawOwnGame(entry, all, refresh) {
  const [path, label] = [gamePath(entry.name), labelGame(entry, all)];
  async function rename() {
    const title = await askTitle(entry.title, say("start.rename"));
    if (!title) return;
    await call(`${path}/rename`, { title });
    await refresh();
  }
  async function copy() {
    const title = await askTitle(proposeTitle(entry.title, all), say("start.copy"));
    if (!title) return;
    const copied = await call(`${path}/copy`, title === entry.title ? {} : { title });
    await call(`${gamePath(copied.name)}/memory/exported`, { value: JSON.stringify("never") });
    await refresh();
  }
  async function remove() {
    const deleted = await call(path, undefined, "DELETE").catch(eraseIfFull);
    await refresh();
    if (!deleted) return;
    offer(say("start.deleted", { title: label }), say("undo"), async () => {
      await restore(deleted.name);
      await refresh();
    });
  }
  // Keeping a deleted game takes room, and deleting is how the user makes room.
  async function eraseIfFull(error) {
    if (!transport.isInBrowser || refusal(error).status !== STORAGE_REFUSED || error.message !== say("browser.full"))
      throw error;
    if (await confirmErasing(say("start.erase_when_full", { title: label })))
      await call(`${path}/files`, undefined, "DELETE");
  }
  const actions = [
    signButton("rename", say("start.rename"), rename),
    signButton("copy", say("start.copy"), copy),
    signButton("delete", say("start.delete"), remove, ".danger"),
  ];
  return h("div.pick.own", { role: "group", "aria-label": label }, drawGameLink(entry, all), h("div.row", {}, actions));
}

/** @type {(deleted: GameEntry[], refresh: () => Promise<void>) => Element | false} */
export function drawDeletedGames(deleted, refresh) {
  const items = deleted.map((entry) => {
    async function bringBack() {
      await restore(entry.name);
      await refresh();
      mention(say("step.restore", { card: entry.title }));
    }
    async function erase() {
      if (!(await confirmErasing(say("start.erase_text", entry)))) return;
      await call(`${gamePath(entry.name)}/deleted`, undefined, "DELETE");
      await refresh();
    }
    const actions = [button(say("start.restore"), bringBack), button(say("start.erase"), erase, ".danger")];
    return h("li.top", {}, h("div", {}, h("b", {}, entry.title), drawDetails(entry)), h("div.row", {}, actions));
  });
  const summary = h("summary", {}, say("start.trash", { count: deleted.length }));
  return deleted.length > 0 && h("details.fold.trash", {}, summary, h("ul.stack", {}, items));
}

// What an address shows whose game was deleted.
/** @param {GameEntry} entry */
export function drawDeletedGame(entry, shell) {
  const bringBack = async () => shell.go(gameLink((await restore(entry.name)).name, "cards"));
  const ways = [button(say("start.restore"), bringBack, ".primary"), linkButton(say("all_games"), "#/")];
  return [heading(say("start.deleted", entry)), h("div.row", {}, ways)];
}
