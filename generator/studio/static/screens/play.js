// A pipe game on screen. The service's referee says where a tile may go and what the table scores.

import { call, refusal } from "../api.js";
import { button, fill, h, heading } from "../dom.js";
import { dialog, remark } from "../notices.js";
import { art, picture } from "../pictures.js";
import { say } from "../words.js";
import { findings } from "../work.js";
import { Table } from "./table.js";

/** @import { Game } from "../game.js" */

function shuffled(items) {
  const drawn = items.map((item) => [Math.random(), item]);
  return drawn.sort(([one], [two]) => one - two).map(([, item]) => item);
}

/** @param {Game} game */
export async function play(game) {
  const tiles = game.component("tiles")?.pieces ?? [];
  function faceOf(id, alt = "") {
    const face = tiles.find((tile) => tile.id === id)?.face;
    return face ? picture("img", `${game.path}/faces/${face}`, { alt }) : h("span", {}, id);
  }
  // `turns` has one entry for each tile drawn: its move, or null if it was set aside.
  let state = await game.recall("play");
  let position;
  let turn = 0;
  let isBusy = false;
  const table = new Table((place) => advance({ turns: [...state.turns, place] }));
  const [score, hand, warnings, ending] = [h("div.score", { role: "status" }), h("div.hand"), h("div"), h("div")];
  const relaxed = h("input", { type: "checkbox", onchange: () => beginAgain() });
  const aside = button(say("play.aside"), () => advance({ turns: [...state.turns, null] }), ".primary");
  const undo = () => state.turns.length && advance({ turns: state.turns.slice(0, -1) });
  const takeBack = button(say("play.take_back"), undo, ".repeats");
  const rotate = button(say("play.rotate"), () => show((turn + 1) % 4), ".primary.repeats");

  const ask = ({ pile, turns, isRelaxed }) =>
    call(`${game.path}/play`, {
      moves: JSON.stringify(turns.filter(Boolean)),
      tile: pile[turns.length] ?? "",
      relaxed: isRelaxed,
    });

  async function advance(change, { isNew = true } = {}) {
    if (isBusy) return;
    isBusy = true;
    try {
      const next = { ...state, ...change };
      position = await ask(next);
      state = next;
      // Playing goes on even if it cannot be stored.
      if (isNew) await game.remember("play", state).catch(refusal);
    } finally {
      isBusy = false;
    }
    show(position.places[0]?.turn ?? 0);
  }

  async function begin(isRelaxed, isNew = true) {
    const { pile } = await ask({ pile: [], turns: [], isRelaxed });
    await advance({ pile: shuffled(pile), turns: [], isRelaxed }, { isNew });
  }

  async function beginAgain() {
    const isRunning = state.turns.length > 0 && state.turns.length < state.pile.length;
    if (!isRunning || (await dialog(h("p", {}, say("play.give_up")), say("play.again")))) await begin(relaxed.checked);
    relaxed.checked = state.isRelaxed;
  }

  // Whether the remembered game can go on with the tiles as they are now.
  async function resume() {
    try {
      await advance({}, { isNew: false });
    } catch (error) {
      if (refusal(error).status !== 422) throw error;
      return false;
    }
    return [...position.pile].sort().join() === [...state.pile].sort().join();
  }

  function show(newTurn) {
    turn = newTurn;
    const drawn = state.pile[state.turns.length];
    table.show(position, drawn && faceOf(drawn), turn);
    const left = drawn ? say("play.left", { count: state.pile.length - state.turns.length }) : say("play.over");
    const figures = [h("b", {}, say("play.score", position)), h("span", {}, position.rank), h("small", {}, left)];
    fill(score, art(position.badge, "badge"), h("div", {}, figures));
    if (hand.drawn !== drawn) fill(hand, drawn && faceOf(drawn, say("play.drawn", { tile: drawn }))).drawn = drawn;
    hand.style.setProperty("--turn", `${turn * 90}deg`);
    const final = [
      art(position.badge, "badge"),
      h("h2", {}, position.rank),
      h("b", {}, say("play.final", position)),
      h("p", {}, position.cheer),
    ];
    fill(ending, !drawn && h("div.panel.ending", {}, final));
    hand.hidden = !drawn;
    rotate.hidden = !position.places.length;
    aside.hidden = !drawn || position.places.length > 0;
    takeBack.disabled = !state.turns.length;
    relaxed.checked = state.isRelaxed;
  }

  const wasRunning = Boolean(state?.pile);
  const isResumed = wasRunning && (await resume());
  let lastKept = state;
  // The old game stays stored until the first move, since an undo may bring its tiles back.
  if (!isResumed) await begin(state?.isRelaxed ?? false, !wasRunning);
  fill(
    warnings,
    wasRunning && !isResumed && remark("p", "warning", say("play.tiles_changed")),
    position.problems.length > 0 && [h("b", {}, say("play.broken")), findings(game, position)],
  );
  game.screen = {
    undo,
    key(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key.toLowerCase() === "r" && !rotate.hidden) rotate.click();
      table.key(event);
    },
    // Another tab may have played on.
    async tick() {
      const [before, kept] = [state, await game.recall("play")];
      const isNew = kept && JSON.stringify(kept) !== JSON.stringify(lastKept);
      lastKept = kept;
      if (isNew && state === before && JSON.stringify(kept) !== JSON.stringify(state))
        await advance(kept, { isNew: false });
    },
  };
  const turnPanel = h(
    "div.panel.turn",
    {},
    heading(say("tab.play")),
    score,
    hand,
    h("div.row", {}, rotate, table.confirm, aside, takeBack),
  );
  const more = [
    h("p", {}, say("play.intro")),
    button(say("play.again"), beginAgain),
    h("label.amount", {}, relaxed, say("play.relaxed")),
  ];
  return [
    warnings,
    h("div.playing", {}, turnPanel, h("div.field-of-play", {}, ending, table.element), h("div.panel.stack", {}, more)),
  ];
}
