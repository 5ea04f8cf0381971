// An address names a record by its number, which another program can change at any time. Code that links to a record
// therefore leaves the record's cells here, and the editor uses them to open that record wherever it has moved.

/** @import { Game } from "../game.js" */
/** @import { Seen } from "../types.d.ts" */

// In #/game/edit/part/index.
const INDEX_AT = 4;

/** @type {{ address: string, seen?: Seen } | undefined} */
let expected;
/** @type {WeakMap<Game, () => Seen>} */
const shown = new WeakMap();

/** @param {Seen} [seen] */
export function expectRecord(address, seen) {
  expected = { address, seen };
}

export function takeExpected() {
  const seen = expected?.address === location.hash ? expected.seen : undefined;
  expected = undefined;
  return seen;
}

/** @type {(game: Game, part: string, record: { index: number, seen?: Seen }) => Promise<void>} */
export function openRecord(game, part, { index, seen }) {
  if (!game.isLeft) expectRecord(game.link("edit", part, index), seen);
  return game.go("edit", part, index);
}

/** @param {Game} game */
export function watchRecord(game, seen) {
  shown.set(game, seen);
}

// Builds the screen anew, with the record that it shows now.
/** @param {Game} game */
export function showAgain(game) {
  expectRecord(location.hash, shown.get(game)?.());
  return game.shell.go(location.hash);
}

export function makeMovedAddress(index) {
  const parts = location.hash.split("/");
  parts[INDEX_AT] = String(index);
  return parts.join("/");
}
