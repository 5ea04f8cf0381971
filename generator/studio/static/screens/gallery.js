// Every component of the game, and what the check says about it.

import { call, transport } from "../api.js";
import { isStorageLasting } from "../device.js";
import { acceptDrops, button, h, heading, linkButton } from "../dom.js";
import { banner, notify, remark } from "../notices.js";
import { picture } from "../pictures.js";
import { openRecord } from "../sync/following.js";
import { say } from "../words.js";
import { findings, Work } from "../work.js";

/** @import { Game } from "../game.js" */
/** @import { Component, Piece, TaskResult } from "../types.d.ts" */

const AT_ONCE = 120;

/** @param {Game} game */
export async function drawGallery(game) {
  const sections = game.about.components.map((component) => drawSection(game, component));
  const check = new Work(game, "check", (/** @type {TaskResult} */ result) => {
    for (const { level, record } of result.problems) {
      if (record) document.querySelector(`a.piece[href="${game.link("edit", ...record)}"]`)?.classList.add(level);
    }
    return result.problems.length ? findings(game, result) : remark("p", "good", say("cards.ready"));
  });
  check.element.classList.add("verdict");
  check.run();
  async function addDeck() {
    await game.go("edit", (await game.act(`${game.path}/decks`)).part, 0);
  }
  return [
    await drawZipReminder(game),
    h("div.top", {}, heading([game.about.title, game.about.group].filter(Boolean).join(" · ")), check.element),
    h("p", {}, say("cards.intro")),
    sections,
    h("p", {}, button(say("cards.add_deck"), addDeck)),
  ];
}

/** @param {Game} game */
export async function drawZipReminder(game) {
  if (!transport.isInBrowser || game.status.steps === ((await game.recall("exported")) ?? "")) return null;
  const save = button(say("cards.back_up"), () => game.saveZip());
  return h("div.reminder", {}, banner(say("cards.reminder"), save));
}

// Stands beside the PDF, unless the browser has promised to keep the game.
/** @param {Game} game */
export async function drawZipOffer(game) {
  if (!transport.isInBrowser || (await isStorageLasting())) return null;
  return banner(
    say("print.keep_zip_why"),
    button(say("print.keep_zip"), () => game.saveZip()),
  );
}

/** @param {Game} game */
export async function addRecord(game, { id, records }) {
  const path = game.recordPath(id, records - 1);
  const { seen } = await call(path);
  await openRecord(game, id, await game.act(`${path}/add`, { seen: JSON.stringify(seen) }));
}

/**
 * @param {Game} game
 * @param {Component} component
 */
function drawSection(game, component) {
  const width = Math.min(300, Math.max(90, component.size[0] * 2.3));
  const list = h("div.pieces", { style: { "--width": `${width}px` } });
  const more = button(say("cards.more"), showMore);
  let shownCount = 0;
  function showMore() {
    const indices = [...component.pieces.keys()].slice(shownCount, shownCount + AT_ONCE);
    shownCount += indices.length;
    list.append(...indices.map((index) => drawPieceLink(game, component, index)));
    more.hidden = shownCount >= component.pieces.length;
  }
  showMore();
  async function remove() {
    await game.act(`${game.path}/decks/${encodeURIComponent(component.id)}`, {}, "DELETE");
    await game.go("cards");
  }
  const actions = [
    component.records > 0 && button(say("cards.add"), () => addRecord(game, component)),
    component.lacks_pictures && linkButton(say("library.find"), game.link("pictures", component.id)),
    component.removable && linkButton(say("cards.deck_settings"), game.link("edit", "-settings", 0)),
    component.removable && button(say("cards.remove_deck"), remove, ".danger"),
  ];
  return h("section", {}, h("div.row", {}, h("h2", {}, component.title), actions), list, more);
}

/**
 * @param {Game} game
 * @param {Component} component
 */
function drawPieceLink(game, { id, size, pieces, takes_photos }, index) {
  const { name, face, count, record } = pieces[index];
  const href = record === null ? game.link("view", id, index) : game.link("edit", id, record);
  const style = { "aspect-ratio": size.join(" / ") };
  const shown = face
    ? picture("img", `${game.path}/faces/${face}`, { style })
    : h("span.unprinted", { style, "data-note": say("cards.unprinted") }, h("b", {}, name));
  const badge = count > 1 && h("span.count", { "data-note": `${count}×` });
  const link = h("a.piece", { href, "aria-label": name, "aria-description": `${count}×` }, shown, badge);
  if (takes_photos && record !== null) acceptDrops(link, (file) => putPhoto(game, id, pieces[index], file));
  return link;
}

/** @type {(game: Game, id: string, piece: Piece, file: File) => Promise<void>} */
async function putPhoto(game, id, piece, file) {
  const path = game.recordPath(id, piece.record);
  const { seen, fields, status } = await call(path);
  if (status.revision !== game.about.status.revision) {
    // The gallery is behind, so the number may be another card's by now.
    const now = (await call(game.path)).components.find((component) => component.id === id);
    const isInPlace = now?.pieces.some(({ record, name }) => record === piece.record && name === piece.name);
    if (!isInPlace) return notify(say("cards.moved"));
  }
  const { name } = await game.act(`${game.path}/pictures`, { file });
  const field = fields.find(({ kind }) => kind === "picture");
  if (field) await game.act(path, { values: JSON.stringify({ [field.name]: name }), seen: JSON.stringify(seen) });
  if (!game.isLeft) await game.go("cards");
}

/** @param {Game} game */
export function drawCloseUp(game, part, index) {
  const component = game.component(part);
  const piece = component?.pieces[index];
  const reprint = piece?.face && linkButton(say("edit.print_one"), game.link("print", part, piece.id));
  const back = linkButton(say("edit.back"), game.link("cards"), ".primary");
  return [
    h("div.top", {}, heading(component?.title ?? part), h("div.row", {}, reprint, back)),
    h("p", {}, say("cards.follows")),
    piece?.face && h("div.close-up", {}, picture("img", `${game.path}/faces/${piece.face}`, { alt: piece.name })),
  ];
}
