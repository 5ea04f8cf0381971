// The screen that proposes a picture for each card of a deck that has none.

import { call } from "../api.js";
import { button, fill, h, heading, linkButton } from "../dom.js";
import { notify, offerUndo } from "../notices.js";
import { say } from "../words.js";
import { choosePicture } from "./chooser.js";
import { drawOpening, drawPicture, loadStyles, openLibrary } from "./service.js";

/** @import { Game } from "../game.js" */
/** @import { LibraryPicture, Proposal } from "./types.d.ts" */

const MOST_NAMED = 5;

/**
 * @param {Game} game
 * @param {string} part
 */
export async function drawProposals(game, part) {
  const screen = new ProposalScreen(game, part);
  await Promise.all([screen.reload(), loadStyles()]);
  game.screen = { reload: () => screen.reload() };
  return screen.draw();
}

class ProposalScreen {
  /** @type {Proposal[]} */
  cards = [];
  /** @type {Map<string, LibraryPicture | null>} What the user has chosen instead. It outlasts new proposals. */
  changes = new Map();
  isLibraryOpen = false;
  latestTurn = 0;
  lists = h("div");
  acceptButtons = [0, 1].map(() => button("", () => this.accept(), ".primary"));

  /** @param {Game} game */
  constructor(game, part) {
    this.game = game;
    this.title = game.component(part)?.title ?? "";
    /** @type {`${typeof game.path}/proposals/${string}`} */
    this.path = `${game.path}/proposals/${encodeURIComponent(part)}`;
  }

  draw() {
    const [above, below] = this.acceptButtons;
    const back = linkButton(say("edit.back"), this.game.link("cards"));
    return h(
      "div.proposals",
      {},
      h("div.top", {}, heading(say("library.heading", { deck: this.title })), h("div.row", {}, above, back)),
      this.cards.length > 0 && !this.isLibraryOpen && drawOpening(() => this.reload()),
      this.lists,
      below,
    );
  }

  async reload() {
    const turn = ++this.latestTurn;
    const { cards, is_open } = await call(this.path);
    if (turn !== this.latestTurn) return;
    this.cards = cards;
    this.isLibraryOpen = is_open;
    const [found, open] = [cards.filter((card) => card.picture), cards.filter((card) => !card.picture)];
    const drawGrid = (some) => h("div.picture-grid", {}, ...some.map((card) => this.drawTile(card)));
    fill(
      this.lists,
      cards.length === 0 && h("p", {}, say("library.complete")),
      found.length > 0 && [h("p", {}, say("library.intro")), drawGrid(found)],
      open.length > 0 && [h("h2", {}, say("library.open")), h("p", {}, say("library.open_hint")), drawGrid(open)],
    );
    this.showCount();
  }

  // Rows may move, so a card is known by its title, and by which of the cards with that title it is.
  /** @param {Proposal} card */
  makeKey(card) {
    return `${this.cards.filter(({ title, index }) => title === card.title && index < card.index).length} ${card.title}`;
  }

  /** @param {Proposal} card */
  getPicture(card) {
    const changed = this.changes.size > 0 ? this.changes.get(this.makeKey(card)) : undefined;
    return changed === undefined ? card.picture : changed;
  }

  /** @param {Proposal} card */
  drawTile(card) {
    const show = () => {
      const picture = this.getPicture(card);
      const state = picture?.label ?? say("library.no_picture");
      tile.setAttribute("aria-label", say("library.card", { card: card.title, picture: state }));
      const empty = h("span.no-picture", { "aria-hidden": true }, "+");
      fill(tile, picture ? drawPicture(picture) : empty, h("span", {}, card.title));
    };
    const change = async () => {
      const key = this.makeKey(card);
      const chosen = await choosePicture({ title: card.title, chosen: this.getPicture(card)?.cell ?? "" });
      if (chosen === undefined) return;
      this.changes.set(key, chosen);
      // New proposals may have come while the chooser was open.
      if (!tile.isConnected) return this.reload();
      show();
      this.showCount();
    };
    const tile = button("", change, ".picture-tile");
    show();
    return tile;
  }

  listAccepted() {
    return this.cards.flatMap((card) => {
      const picture = this.getPicture(card);
      return picture ? [{ card, picture }] : [];
    });
  }

  showCount() {
    const count = this.listAccepted().length;
    for (const element of this.acceptButtons)
      fill(element, say(count === 1 ? "library.accept_one" : "library.accept", { count })).hidden = !count;
  }

  async accept() {
    const { game } = this;
    const accepted = this.listAccepted();
    if (accepted.some(({ picture }) => picture.address)) await openLibrary();
    const cards = JSON.stringify(accepted.map(({ card, picture }) => ({ ...card, picture: picture.id })));
    const { count, skipped } = await game.act(this.path, { cards });
    await game.go("cards");
    const names = [...skipped.slice(0, MOST_NAMED), ...(skipped.length > MOST_NAMED ? ["…"] : [])].join(", ");
    if (names) notify(say("library.skipped", { cards: names }));
    if (count) offerUndo(game, say(count === 1 ? "library.accepted_one" : "library.accepted", { count }));
  }
}
