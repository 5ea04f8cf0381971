// The ways in for a list and for photos: on the first screen, and on each deck.

import { call } from "../api.js";
import { button, h } from "../dom.js";
import { gameLink } from "../game.js";
import { dialog, notify, offerUndo } from "../notices.js";
import { loadStyleSheet } from "../style-sheets.js";
import { say } from "../words.js";
import { acceptFiles, fileButton, isPicture, isTable, PHOTO_TYPES, TABLE_TYPES } from "./files.js";
import { askForPhotoGame } from "./game-choice.js";
import { ListDialog } from "./list-dialog.js";
import { bringPhotos } from "./photos.js";

/** @import { Game } from "../game.js" */
/** @import { Component } from "../types.d.ts" */

/** @typedef {{ go(address: string): Promise<void> }} Shell */
/** @typedef {{ name: string, part: string }} NewGame */

/** @type {(NewGame & { files: File[] }) | undefined} For the gallery of a game that was just made. */
let waitingPhotos;

loadStyleSheet(new URL("bring.css", import.meta.url));

/** @param {File[]} files */
function splitOffTable(files) {
  const [table] = files.filter(isTable);
  // The photos' report also names whatever else has come with them.
  return { table, others: files.filter((file) => file !== table) };
}

/**
 * The first screen's offer to make a game of a list or of photos.
 * @param {Shell} shell
 * @param {() => Promise<boolean>} mayStart Is asked before a game is made.
 */
export function drawBringPanel(shell, mayStart) {
  const take = async (files) => (await mayStart()) && startFromFiles(shell, files);
  const panel = h(
    "section.panel.stack.bring-start",
    {},
    h("h2", {}, say("bring.start_heading")),
    h("p", {}, say("bring.start_text")),
    h(
      "div.row",
      {},
      fileButton(say("bring.choose_table"), TABLE_TYPES, take, ".primary"),
      button(say("bring.paste_list"), () => take([])),
      fileButton(say("bring.choose_photos"), PHOTO_TYPES, take),
    ),
  );
  acceptFiles(panel, take);
  return panel;
}

/** @type {(shell: Shell, files: File[]) => Promise<void>} Without files, it asks for a list. */
export async function startFromFiles(shell, files) {
  if (files.length === 1 && /\.zip$/i.test(files[0].name))
    return shell.go(gameLink((await call("archives", { file: files[0] })).name, "cards"));
  const { table, others } = splitOffTable(files);
  if (!table && others.length && !others.some(isPicture)) return notify(say("bring.unknown", { name: others[0].name }));
  const made = await (table || !others.length ? makeListGame(table, others.length > 0) : makePhotoGame());
  if (!made) return;
  if (others.length) waitingPhotos = { ...made, files: others };
  await shell.go(gameLink(made.name, "cards"));
}

/** @type {(table: File | undefined, photosFollow: boolean) => Promise<NewGame | undefined>} */
async function makeListGame(table, photosFollow) {
  let made;
  async function make(values) {
    made = await call("lists", values);
  }
  await new ListDialog("lists", "", make).open(table, photosFollow);
  return made;
}

// It has one sample card, which the photos then replace.
async function makePhotoGame() {
  const wanted = await askForPhotoGame();
  return wanted && call("lists", wanted);
}

/** @param {Game} game */
export function bringWaitingPhotos(game) {
  const waiting = waitingPhotos;
  waitingPhotos = undefined;
  if (waiting && waiting.name === game.name) bringPhotos(game, waiting.part, waiting.files);
}

/** @type {(game: Game, component: Component) => HTMLElement[]} */
export function drawBringButtons(game, component) {
  const take = (files) => bringFiles(game, component, files);
  const list = button(say("bring.list"), () => take([]));
  const takesPhotos = component.takes_photos || component.is_spreadsheet;
  return takesPhotos ? [list, fileButton(say("bring.photos"), PHOTO_TYPES, take)] : [list];
}

/** @type {(game: Game, component: Component, files: File[]) => Promise<void>} Without files, it asks for a list. */
export async function bringFiles(game, component, files) {
  const isConverted = component.is_spreadsheet;
  if (!(await ensureEditable(game, component))) return;
  const { table, others } = splitOffTable(files);
  if (table || !others.length) {
    const path = `${game.path}/decks/${encodeURIComponent(component.id)}/list`;
    const save = (values) => game.act(path, { ...values, identity: game.status.identity });
    if (!(await new ListDialog(path, component.id, save).open(table, others.length > 0)))
      return isConverted ? game.shell.go(location.hash) : undefined;
  }
  if (others.length) return bringPhotos(game, component.id, others);
  await game.shell.go(location.hash);
  offerUndo(game, say("step.import", { card: component.title }));
}

// The studio never writes to a workbook or a folder of pictures. So it offers to go on with a copy.
/** @type {(game: Game, component: Component) => Promise<boolean>} */
export async function ensureEditable(game, component) {
  if (!component.is_spreadsheet) return true;
  const path = game.recordPath(component.id, 0);
  const record = await call(path);
  if (!(await dialog(h("p", {}, say("edit.spreadsheet")), say("edit.convert")))) return false;
  await game.act(`${path}/convert`, { seen: JSON.stringify(record.seen) });
  component.is_spreadsheet = false;
  return true;
}
