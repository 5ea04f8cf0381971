// The dialog in which one picture is searched for and chosen.

import { call, refusal } from "../api.js";
import { button, fill, h, token } from "../dom.js";
import { problemList } from "../notices.js";
import { say } from "../words.js";
import { drawOpening, drawPicture, loadStyles } from "./service.js";

/** @import { FoundPictures, LibraryPicture } from "./types.d.ts" */

const TYPING_PAUSE_MS = 200;
const ROW_STEPS = { ArrowUp: -1, ArrowDown: 1 };
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * Resolves to the picture, to null for "no picture", or to undefined if the dialog was closed.
 * `title` is searched for at first, `chosen` is the card's cell, and `first` the folder of drawings that suit it best.
 * @param {{ title: string, chosen: string, first?: string }} card
 * @returns {Promise<LibraryPicture | null | undefined>}
 */
export async function choosePicture(card) {
  await loadStyles();
  return new Promise((resolve) => new Chooser(card, resolve).open());
}

class Chooser {
  /** @type {LibraryPicture | null | undefined} */
  answer;
  // Counts the searches, so that a slow one can tell that a later one has replaced it.
  latestTurn = 0;
  hasTyped = false;
  input = h("input", { type: "search", enterKeyHint: "search", maxLength: 100, autocomplete: "off" });
  summary = h("div.quiet", { role: "status" });
  grid = h("div.picture-grid", { role: "group", "aria-label": say("library.results") });
  more = button(say("library.more"), () => this.showMore());
  all = button(say("library.all"), () => this.showAll());
  opening = h("div");
  list = h("div.chooser-list", {}, this.grid, this.more, this.all);
  element = h("dialog.panel.chooser");

  constructor(card, resolve) {
    this.card = { first: "", ...card };
    this.resolve = resolve;
    // The words whose results are listed.
    this.shownWords = "";
  }

  open() {
    const { element, input, card } = this;
    const heading = h("h2", { id: token(), tabIndex: -1, autofocus: true }, say("library.choose"));
    const close = () => element.close();
    let timer;
    input.oninput = () => {
      this.hasTyped = true;
      clearTimeout(timer);
      timer = setTimeout(() => this.search(), TYPING_PAUSE_MS);
    };
    // Leaving the field puts a phone's keyboard away.
    input.onkeydown = async (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      clearTimeout(timer);
      await this.search();
      this.grid.querySelector("button")?.focus();
    };
    this.grid.onkeydown = (event) => this.moveFocus(event);
    this.more.hidden = true;
    this.all.hidden = true;
    element.setAttribute("aria-labelledby", heading.id);
    element.onclose = () => {
      window.removeEventListener("hashchange", close);
      element.remove();
      this.resolve(this.answer);
    };
    window.addEventListener("hashchange", close);
    fill(
      element,
      h("div.top", {}, heading, button(say("close"), close)),
      h("label", {}, h("span.label", {}, say("library.search")), input),
      this.opening,
      h("div.top", {}, this.summary, card.chosen && button(say("library.no_picture"), () => this.choose(null))),
      this.list,
    );
    document.body.append(element);
    element.showModal();
    this.search();
  }

  choose(picture) {
    this.answer = picture;
    this.element.close();
  }

  /** @returns {Promise<FoundPictures>} */
  fetchPage(words, from) {
    const { chosen, first } = this.card;
    return call(`picture-library/pictures/${from}?${new URLSearchParams({ words, chosen, first })}`);
  }

  // The card's title is searched for only if it finds something, and the card's picture is among the results.
  async fetchFirstPage() {
    const { title, chosen } = this.card;
    let words = this.hasTyped ? this.input.value : title;
    let found = await this.fetchPage(words, 0);
    const isUseful = chosen ? found.pictures.some((picture) => picture.is_chosen) : found.total > 0;
    if (!this.hasTyped && !isUseful) [words, found] = ["", await this.fetchPage("", 0)];
    return { words, found };
  }

  async search() {
    const turn = ++this.latestTurn;
    try {
      const { words, found } = await this.fetchFirstPage();
      if (!found.is_open && !this.opening.firstChild) this.opening.append(drawOpening(() => this.search()));
      if (turn !== this.latestTurn) return;
      this.all.hidden = !words;
      if (!this.hasTyped) this.input.value = words;
      const hadFocus = this.grid.contains(document.activeElement);
      this.shownWords = words;
      fill(this.grid);
      this.append(found);
      this.list.scrollTop = 0;
      this.setTabStop(this.grid.querySelector("[aria-pressed=true]") ?? this.grid.firstChild, hadFocus);
    } catch (error) {
      fill(this.summary, problemList(refusal(error).problems));
    }
  }

  async showAll() {
    this.input.value = "";
    this.hasTyped = true;
    await this.search();
    this.grid.querySelector("button")?.focus();
  }

  async showMore() {
    const [turn, count] = [this.latestTurn, this.grid.children.length];
    const found = await this.fetchPage(this.shownWords, count);
    if (turn !== this.latestTurn) return;
    this.append(found);
    this.setTabStop(this.grid.children[count], true);
  }

  /** @param {FoundPictures} found */
  append({ pictures, total }) {
    const drawTile = (picture) =>
      h(
        "button.picture-tile",
        { type: "button", tabIndex: -1, "aria-pressed": picture.is_chosen, onclick: () => this.choose(picture) },
        drawPicture(picture),
        h("span", {}, picture.label),
      );
    this.grid.append(...pictures.map(drawTile));
    this.more.hidden = this.grid.children.length >= total;
    fill(this.summary, total ? say("library.found", { count: total }) : say("library.nothing"));
  }

  // The grid is one stop for the Tab key, and the arrow keys move within it.
  setTabStop(tile, takesFocus) {
    if (!tile) return;
    for (const other of this.grid.children) other.tabIndex = other === tile ? 0 : -1;
    if (takesFocus) tile.focus();
  }

  moveFocus(event) {
    const tiles = [...this.grid.children];
    const columns = tiles.filter((tile) => tile.offsetTop === tiles[0].offsetTop).length;
    const step = STEPS[event.key] ?? ROW_STEPS[event.key] * columns;
    if (!step) return;
    event.preventDefault();
    this.setTabStop(tiles[tiles.indexOf(event.target) + step], true);
  }
}
