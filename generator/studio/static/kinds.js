// The screens and controls that a game's kinds bring along, each from the folder page/ in its package.
// Its index.js may export `controls`, by the kind of field, and `screens`, by the name of their tab.

import { call, Refusal } from "./api.js";
import { CONTROLS } from "./controls/controls.js";
import { isRuleWording, wording } from "./controls/wording.js";
import { loadStyleSheet } from "./style-sheets.js";
import { say } from "./words.js";

/** @import { Game } from "./game.js" */

/** @typedef {import("./types.d.ts").Kind} Kind */
/** @typedef {(game: Game, ...address: string[]) => unknown} Screen */
/** @typedef {{ controls?: Record<string, typeof CONTROLS.line>, screens?: Record<string, Screen> }} KindScript */

/** @type {Map<string, KindScript>} */
const scripts = new Map();
const controls = new Map(Object.entries(CONTROLS));

/**
 * @param {Game} game
 * @returns {Kind[]}
 */
export const listKinds = (game) => game.about?.kinds ?? [];

/** @param {Game} game */
export async function loadKinds(game) {
  try {
    await Promise.all(listKinds(game).flatMap((kind) => [loadScript(kind), loadStyle(kind)]));
  } catch (error) {
    // That is how a browser reports a script that it could not fetch.
    throw error instanceof TypeError ? Refusal.saying(0, say("kind_not_loaded")) : error;
  }
}

const locate = (name, file) => new URL(`kinds/${name}/page/${file}`, import.meta.url);

/** @param {Kind} kind */
async function loadScript({ name, has_script }) {
  if (!has_script) return;
  /** @type {KindScript} */
  const script = await import(locate(name, "index.js").href);
  scripts.set(name, script);
  for (const [fieldKind, control] of Object.entries(script.controls ?? {})) controls.set(fieldKind, control);
}

/** @param {Kind} kind */
const loadStyle = ({ name, has_style }) => has_style && loadStyleSheet(locate(name, "style.css"));

// Any value can be edited as a line of text.
export const findControl = (fieldKind) => (field, context) =>
  (isRuleWording(field, context) ? wording : (controls.get(fieldKind) ?? CONTROLS.line))(field, context);

/** @param {Game} game */
export const listKindScreens = (game) =>
  listKinds(game).flatMap((kind) =>
    Object.entries(scripts.get(kind.name)?.screens ?? {}).map(([name, draw]) => ({
      name,
      draw,
      title: say(`${kind.name}.tab.${name}`) ?? name,
    })),
  );

/** @param {Game} game */
export const findKindScreen = (game, name) => listKindScreens(game).find((screen) => screen.name === name)?.draw;

/**
 * Asks the kind's `answer_screen`.
 * @param {Game} game
 * @param {import("./types.d.ts").Values} values
 */
export const askKind = (game, kind, action, values = {}) => call(`${game.path}/kinds/${kind}/${action}`, values);
