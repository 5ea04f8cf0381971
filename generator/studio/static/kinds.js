// The screens and controls that a game's kind brings along.
import { CONTROLS } from "./controls/controls.js";
import { tileControl } from "./controls/tile.js";
import { play } from "./screens/play.js";
/** @import { Game } from "./game.js" */

/** @param {Game} _game */
export async function loadKinds(_game) {}

export const findControl = (fieldKind) => CONTROLS[fieldKind] ?? tileControl;

/** @param {Game} _game */
export const findKindScreen = (_game, name) => (name === "play" ? play : undefined);
