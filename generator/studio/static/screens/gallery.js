// Every component of the game, and what the check says about it.

import { call } from "../api.js";
import { bringFiles, bringWaitingPhotos, drawBringButtons, ensureEditable } from "../bring/bringing.js";
import { acceptFiles, isPicture } from "../bring/files.js";
import { offerOtherGames } from "../bring/other-game.js";
import { gridPath, Selection } from "../bring/selection.js";
import { button, fill, h, heading, linkButton } from "../dom.js";
import { notify, offerUndo, remark } from "../notices.js";
import { picture } from "../pictures.js";
import { sign } from "../signs.js";
import { openRecord } from "../sync/following.js";
import { say } from "../words.js";
import { drawLinkedProblems, Work } from "../work.js";
import { drawGrid } from "./grid.js";
import { drawZipReminder } from "./zip-reminders.js";

/** @import { Game } from "../game.js" */
/** @import { Component, Piece, TaskResult } from "../types.d.ts" */

const AT_ONCE = 120;

// With `part`, the address names a deck to show as a grid.
/** @param {Game} game */
export async function drawGallery(game, part = "") {
  const deck = game.component(part);
  if (deck?.is_table) return drawGrid(game, deck);
  bringWaitingPhotos(game);
  const sections = game.about.components.map((component) => drawSection(game, component));
  const notes = h("ul.check-notes");
  const check = new Work(game, "check", (/** @type {TaskResult} */ result) => {
    for (const { level, record } of result.problems) {
      const links = record ? document.querySelectorAll(`a.piece[href="${game.link("edit", ...record)}"]`) : [];
      for (const link of links) link.classList.add(level);
    }
    fill(notes, drawNotes(result));
    return result.problems.length ? drawLinkedProblems(game, result) : remark("p", "good", say("cards.ready"));
  });
  check.element.classList.add("verdict");
  check.run();
  async function addDeck() {
    await game.go("edit", (await game.act(`${game.path}/decks`)).part, 0);
  }
  return [
    await drawZipReminder(game),
    h("div.top", {}, heading([game.about.title, game.about.group].filter(Boolean).join(" · ")), check.element),
    notes,
    h("p", {}, say("cards.intro")),
    sections,
    h("p", {}, button(say("cards.add_deck"), addDeck)),
  ];
}

/** @param {TaskResult} result */
export const drawNotes = ({ notes = [] }) => notes.map((note) => h("li", {}, note));

/** @type {(game: Game, part: string, index: number) => Promise<void>} */
export async function addRecordAfter(game, part, index) {
  const path = game.recordPath(part, index);
  const { seen } = await call(path);
  await openRecord(game, part, await game.act(`${path}/add`, { seen: JSON.stringify(seen) }));
}

/**
 * @param {Game} game
 * @param {Component} component
 */
function drawSection(game, component) {
  const width = Math.min(300, Math.max(90, component.size[0] * 2.3));
  const list = h("div.pieces", { style: { "--width": `${width}px` } });
  const more = button(say("cards.more"), () => showPieces(list.children.length + AT_ONCE));
  /** @type {Selection | undefined} */
  let selection;
  function showPieces(count) {
    const indices = [...component.pieces.keys()].slice(list.children.length, count);
    list.append(...indices.map((index) => drawPiece(game, component, index, selection)));
    more.hidden = list.children.length >= component.pieces.length;
  }
  showPieces(AT_ONCE);

  /** @param {Selection | undefined} next */
  function useSelection(next) {
    const count = list.children.length;
    selection?.element.remove();
    selection = next;
    fill(list);
    showPieces(count);
    if (next) section.append(next.element);
    (next ? list.querySelector("input") : select).focus({ preventScroll: true });
  }
  async function toggleSelecting() {
    if (selection) return useSelection(undefined);
    if (component.is_spreadsheet) return (await ensureEditable(game, component)) && game.go("cards");
    const grid = await call(gridPath(game, component.id));
    // The gallery is behind, so its numbers may be other cards' by now.
    if (grid.status.revision !== game.about.status.revision) return game.go("cards");
    useSelection(new Selection(game, component.id, grid, toggleSelecting));
  }
  async function remove() {
    await game.act(`${game.path}/decks/${encodeURIComponent(component.id)}`, {}, "DELETE");
    await game.go("cards");
    offerUndo(game, say("step.delete_part", { card: component.title }));
  }
  const select = button(say("grid.select_several"), toggleSelecting);
  const actions = [
    component.has_looks &&
      linkButton([sign("look"), say("cards.design")], game.link("design", component.id), ".design"),
    component.records > 0 && button(say("cards.add"), () => addRecordAfter(game, component.id, component.records - 1)),
    component.lacks_pictures && linkButton(say("library.find"), game.link("pictures", component.id)),
    component.is_table && drawBringButtons(game, component),
  ];
  const rareActions = [
    component.is_table && linkButton(say("grid.show"), game.link("cards", component.id)),
    component.is_table && select,
    component.list_kind && button(say("other_game.offer"), () => offerOtherGames(game, component)),
    component.removable && button(say("cards.remove_deck"), remove, ".danger"),
  ];
  const top = h("div.row.deck-actions", {}, h("h2", {}, component.title), actions, foldOnPhone(rareActions));
  const section = h("section.deck", {}, top, list, more);
  if (component.is_table) acceptFiles(section, (files) => bringFiles(game, component, files));
  return section;
}

// On a narrow screen, the style sheet hides all that follows the button "Mehr" until it is pressed.
function foldOnPhone(buttons) {
  const toggle = () => more.setAttribute("aria-expanded", more.getAttribute("aria-expanded") === "false");
  const more = h(
    "button.more",
    { type: "button", "aria-expanded": false, onclick: toggle },
    say("cards.more_actions"),
    sign("next"),
  );
  return buttons.some(Boolean) && [more, buttons];
}

// A link to the card, or while cards are being selected its check box.
/** @type {(game: Game, component: Component, index: number, selection?: Selection) => HTMLElement} */
function drawPiece(game, component, index, selection) {
  const { id, size, pieces, takes_photos } = component;
  const { name, face, count, record } = pieces[index];
  const style = { "aspect-ratio": size.join(" / ") };
  const shown = face
    ? picture("img", `${game.path}/faces/${face}`, { style })
    : h("span.unprinted", { style, "data-note": say("cards.unprinted") }, h("b", {}, name));
  const content = [shown, count > 1 && h("span.count", { "data-note": `${count}×` })];
  if (selection && record !== null) return h("label.piece.choice-card", {}, content, selection.drawBox(record, name));
  const href = record === null ? game.link("view", id, index) : game.link("edit", id, record);
  const link = h("a.piece", { href, "aria-label": name, "aria-description": `${count}×` }, content);
  if (!takes_photos || record === null) return link;
  acceptFiles(link, async (files) => {
    if (files.length > 1 || !isPicture(files[0])) return bringFiles(game, component, files);
    link.setAttribute("aria-busy", "true");
    await putPhoto(game, id, pieces[index], files[0]).finally(() => link.removeAttribute("aria-busy"));
  });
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
