// A pipe game on screen. The service shuffles, keeps the turn, and says where a tile may go.

import { refusal } from "../../../api.js";
import { button, fill, h, heading } from "../../../dom.js";
import { askKind } from "../../../kinds.js";
import { dialog, remark } from "../../../notices.js";
import { art, picture } from "../../../pictures.js";
import { say } from "../../../words.js";
import { drawLinkedProblems } from "../../../work.js";
import { Table } from "./table.js";

/** @import { Game } from "../../../game.js" */

/**
 * The answer of on_screen.py.
 * @typedef {object} Position
 * @property {{ isRelaxed: boolean }} state To store, and to send with the next action.
 * @property {boolean} is_relaxed
 * @property {boolean} has_begun
 * @property {string | null} drawn The tile in hand, until the game is over.
 * @property {number} left
 * @property {{ tile: string, x: number, y: number, turn: number }[]} places Where the drawn tile may go.
 * @property {[number, number]} tile A tile's columns and rows.
 * @property {[number, number, number, number]} box What the picture covers, in cells.
 * @property {string} picture
 * @property {number} score
 * @property {string} rank
 * @property {string} badge
 * @property {string} cheer
 * @property {import("../../../types.d.ts").Problem[]} problems
 */

/** @param {Game} game */
export async function play(game) {
  const tiles = game.component("tiles")?.pieces ?? [];
  function drawTile(id, alt = "") {
    const face = tiles.find((tile) => tile.id === id)?.face;
    return face ? picture("img", `${game.path}/faces/${face}`, { alt }) : h("span", {}, id);
  }
  /** @type {Position} */
  let position;
  let turn = 0;
  let isBusy = false;
  /** @type {string | null | undefined} */
  let tileInHand;
  const table = new Table((place) => act("lay", { move: JSON.stringify(place) }));
  const [score, hand, errors, ending] = [h("div.score", { role: "status" }), h("div.hand"), h("div"), h("div")];
  const relaxed = h("input", { type: "checkbox", onchange: () => beginAgain() });
  const aside = button(say("pipes.play.aside"), () => act("set_aside"), ".primary");
  const undo = () => position.has_begun && act("take_back");
  const takeBack = button(say("pipes.play.take_back"), undo, ".repeats");
  const rotate = button(say("pipes.play.rotate"), () => show((turn + 1) % 4), ".primary.repeats");

  async function act(action, values = {}, { shouldStore = true } = {}) {
    if (isBusy) return;
    isBusy = true;
    try {
      position = await askKind(game, "pipes", action, { state: JSON.stringify(position?.state ?? null), ...values });
      // Playing goes on even if it cannot be stored.
      if (shouldStore) await game.remember("play", position.state).catch(refusal);
    } finally {
      isBusy = false;
    }
    show(position.places[0]?.turn ?? 0);
  }

  const showStored = (state) => act("show", { state: JSON.stringify(state) }, { shouldStore: false });

  async function beginAgain() {
    const isRunning = position.has_begun && position.drawn;
    if (!isRunning || (await dialog(h("p", {}, say("pipes.play.give_up")), say("pipes.play.again"))))
      await act("begin", { relaxed: relaxed.checked });
    relaxed.checked = position.is_relaxed;
  }

  // Whether the stored game can go on with the tiles as they are now.
  async function resume(state) {
    try {
      await showStored(state);
      return true;
    } catch (error) {
      if (refusal(error).status !== 422) throw error;
      return false;
    }
  }

  function show(newTurn) {
    turn = newTurn;
    const { drawn } = position;
    table.show(position, drawn && drawTile(drawn), turn);
    const left = drawn ? say("pipes.play.left", { count: position.left }) : say("pipes.play.over");
    const points = h("b", {}, say("pipes.play.score", { score: position.score }));
    fill(score, art(position.badge, "badge"), h("div", {}, points, h("span", {}, position.rank), h("small", {}, left)));
    // The same picture stays while it is turned, so that it is seen turning.
    if (tileInHand !== drawn) fill(hand, drawn && drawTile(drawn, say("pipes.play.drawn", { tile: drawn })));
    tileInHand = drawn;
    hand.style.setProperty("--turn", `${turn * 90}deg`);
    const final = [
      art(position.badge, "badge"),
      h("h2", {}, position.rank),
      h("b", {}, say("pipes.play.final", { score: position.score })),
      h("p", {}, position.cheer),
    ];
    fill(ending, !drawn && h("div.panel.ending", {}, final));
    fill(
      errors,
      position.problems.length > 0 && [h("b", {}, say("pipes.play.broken")), drawLinkedProblems(game, position)],
    );
    hand.hidden = !drawn;
    rotate.hidden = !position.places.length;
    aside.hidden = !drawn || position.places.length > 0;
    takeBack.disabled = !position.has_begun;
    relaxed.checked = position.is_relaxed;
  }

  let lastStored = await game.recall("play");
  const wasRunning = Boolean(lastStored);
  const isResumed = wasRunning && (await resume(lastStored));
  // The old game stays stored until the first move, since an undo may bring its tiles back.
  if (!isResumed) await act("begin", { relaxed: lastStored?.isRelaxed ?? false }, { shouldStore: !wasRunning });
  const restarted = wasRunning && !isResumed && remark("p", "warning", say("pipes.play.tiles_changed"));
  game.screen = {
    undo,
    key(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key.toLowerCase() === "r" && !rotate.hidden) rotate.click();
      table.key(event);
    },
    // Another tab may have played on.
    async tick() {
      const [before, stored] = [position, await game.recall("play")];
      const isNew = stored && JSON.stringify(stored) !== JSON.stringify(lastStored);
      lastStored = stored;
      if (isNew && position === before && JSON.stringify(stored) !== JSON.stringify(position.state))
        await showStored(stored);
    },
  };
  const turnPanel = h(
    "div.panel.turn",
    {},
    heading(say("pipes.tab.play")),
    score,
    hand,
    h("div.row", {}, rotate, table.confirm, aside, takeBack),
  );
  const more = [
    h("p", {}, say("pipes.play.intro")),
    button(say("pipes.play.again"), beginAgain),
    h("label.amount", {}, relaxed, say("pipes.play.relaxed")),
  ];
  return [
    h("div", {}, restarted, errors),
    h("div.playing", {}, turnPanel, h("div.field-of-play", {}, ending, table.element), h("div.panel.stack", {}, more)),
  ];
}
