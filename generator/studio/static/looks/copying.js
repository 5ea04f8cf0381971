// Takes over the look of another deck, of this game or of another.

import { call, gamePath, refusal } from "../api.js";
import { fill, h } from "../dom.js";
import { dialog, problemList } from "../notices.js";
import { say } from "../words.js";
import { drawCard, orderSample, showFace } from "./samples.js";

/** @import { Game } from "../game.js" */
/** @import { CopiedLayout, LayoutSource, SideName } from "./types.d.ts" */

export const looksPath = (game, part) => `${gamePath(game)}/looks/${encodeURIComponent(part)}`;

/** @type {(game: Game, part: string, side: SideName) => Promise<{ game: string, source: LayoutSource } | undefined>} */
export async function chooseSource(game, part, side) {
  let chosen;

  /** @type {(name: string, source: LayoutSource) => HTMLElement} */
  function drawSource(name, source) {
    const card = drawCard(source.size, source.shape);
    function choose() {
      chosen = { game: name, source };
      element.closest("dialog").close();
    }
    const content = [h("span.look-frame", {}, card), h("b", {}, source.title)];
    const element = h("button.look-option", { type: "button", onclick: choose }, content);
    const order = { path: looksPath(name, source.part), stamp: source.stamp, sides: [side] };
    orderSample(element, order, ({ faces }) => showFace(card, faces[side]));
    return element;
  }

  async function drawSources(name) {
    try {
      /** @type {{ sources: LayoutSource[] }} */
      const { sources } = await call(`${gamePath(name)}/looks`);
      const others = sources.filter((own) => own.side === side && (name !== game.name || own.part !== part));
      const tiles = others.map((source) => drawSource(name, source));
      return tiles.length ? h("div.look-options", {}, tiles) : h("p.quiet", {}, say("looks.copy.none"));
    } catch (error) {
      return problemList(refusal(error).problems);
    }
  }

  // A browser reads another game from its storage only when it is asked for.
  function drawFold({ name, title, group }) {
    const content = h("div");
    const fold = h("details.fold", {}, h("summary", {}, [title, group].filter(Boolean).join(" · ")), content);
    fold.ontoggle = async () => fold.open && !content.firstChild && fill(content, await drawSources(name));
    return fold;
  }

  const others = (await call("start")).games.filter(({ name }) => name !== game.name);
  await dialog(
    h(
      "div.look-sources",
      {},
      h("h2", {}, say(`looks.copy.${side}`)),
      h("h3", {}, say("looks.copy.this_game")),
      await drawSources(game.name),
      others.length > 0 && [h("h3", {}, say("looks.copy.other_games")), others.map(drawFold)],
    ),
  );
  return chosen;
}

/** @type {(title: string, copied: CopiedLayout) => string} */
export function describeCopy(title, { replaced, left_out }) {
  return [
    say("looks.copy.done", { title }),
    ...replaced.map(([there, here]) => say("looks.copy.replaced", { there, here })),
    ...left_out.map((name) => say("looks.copy.left_out", { name })),
  ].join(" ");
}
