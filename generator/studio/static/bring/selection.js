// Several cards of a deck that are selected, and the bar with what can be done to them.

import { NUMBER } from "../controls/controls.js";
import { button, fill, h, question } from "../dom.js";
import { waitForChanges } from "../game.js";
import { dialog, mention, notify, offerUndo } from "../notices.js";
import { confirmRemoval } from "../screens/removal.js";
import { say } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { Grid, Values } from "../types.d.ts" */

/** @type {(game: Game, part: string) => `${Game["path"]}/decks/${string}/grid`} */
export const gridPath = (game, part) => `${game.path}/decks/${encodeURIComponent(part)}/grid`;

export class Selection {
  /** @type {Set<number>} */
  records = new Set();
  /** @type {Map<HTMLInputElement, number>} */
  boxes = new Map();
  /** @type {number | undefined} Where a range starts that is selected with the shift key. */
  anchor;
  counter = h("b", { role: "status" });
  all = h("input", { type: "checkbox", onchange: () => this.select(this.all.checked ? this.grid.rows.keys() : []) });
  /** @type {(records: number[]) => void} Is told where the cards are, before the screen is drawn with them moved. */
  onMoved = () => {};

  /**
   * @param {Game} game
   * @param {string} part
   * @param {Grid} grid
   * @param {(() => void) | undefined} end Leaves the selecting. Without it, the cards are rows that can be moved.
   */
  constructor(game, part, grid, end = undefined) {
    this.game = game;
    this.part = part;
    this.grid = grid;
    this.end = end;
    this.actions = [
      button(say("grid.delete"), () => this.remove(), ".danger"),
      button(say("grid.copy"), () => this.change("copy")),
      ...(grid.colours.length ? [button(say("grid.recolour"), () => this.recolour())] : []),
      button(say("grid.print"), () => this.print()),
      ...(end ? [] : this.drawMoveButtons()),
    ];
    const all = h("label.all", {}, this.all, say("grid.all"));
    this.element = h(
      "div.selection-bar",
      { role: "group", "aria-label": say("grid.selection"), hidden: true },
      h("div.row", {}, all, this.counter, end && button(say("grid.done"), end, ".primary")),
      h("div.row", {}, this.actions),
    );
    this.show();
  }

  drawBox(record, name) {
    const box = h("input", { type: "checkbox", checked: this.records.has(record), "aria-label": name });
    box.onclick = ({ shiftKey }) => {
      const order = [...this.boxes.values()];
      const ends = [record, shiftKey ? (this.anchor ?? record) : record].map((own) => order.indexOf(own));
      for (const own of order.slice(Math.min(...ends), Math.max(...ends) + 1))
        this.records[box.checked ? "add" : "delete"](own);
      this.anchor = record;
      this.show();
    };
    this.boxes.set(box, record);
    return box;
  }

  /** @param {Iterable<number>} records */
  select(records) {
    this.records = new Set(records);
    this.show();
  }

  show() {
    const count = this.records.size;
    for (const [box, record] of this.boxes) box.checked = this.records.has(record);
    for (const action of this.actions) action.disabled = !count;
    this.all.checked = count === this.grid.rows.length;
    const wasHidden = this.element.hidden;
    this.element.hidden = !count && !this.end;
    // A notice would lie over the bar.
    if (wasHidden && !this.element.hidden) notify();
    fill(this.counter, say("grid.selected", { count }));
  }

  /** @type {(action: string, values?: Values) => Promise<unknown>} */
  send(action, values = {}) {
    const { game, grid } = this;
    // The cards are described once what was typed into them has been saved.
    return game.act(`${gridPath(game, this.part)}/${action}`, () => {
      const chosen = [...this.records].map((index) => ({ index, seen: grid.rows[index].seen }));
      return { ...values, chosen: JSON.stringify(chosen), identity: game.status.identity };
    });
  }

  async change(action, values = {}) {
    await this.send(action, values);
    await this.game.shell.go(location.hash);
    offerUndo(this.game, say(`grid.did.${action}`, { count: this.records.size }));
  }

  async remove() {
    if (await confirmRemoval(this.game, this.part, [...this.records])) await this.change("delete");
  }

  async recolour() {
    let [[colour]] = this.grid.colours;
    const answers = this.grid.colours.map(([value, label, shade]) => [
      value,
      [shade && h("span.colour-dot", { style: { background: shade } }), label],
    ]);
    const colours = question(say("grid.which_colour"), answers, colour, (value) => {
      colour = value;
    });
    if (await dialog(colours, say("grid.recolour"))) await this.change("recolour", { colour });
  }

  async print() {
    const { game, part } = this;
    await waitForChanges();
    await game.load();
    const pieces = game.component(part)?.pieces.filter(({ record, face }) => face && this.records.has(record ?? -1));
    await (pieces?.length
      ? game.go("print", part, pieces.map(({ id }) => id).join())
      : mention(say("edit.not_printed")));
  }

  drawMoveButtons() {
    const steps = Object.entries({ up: ["↑", -1], down: ["↓", 1] }).map(([name, [sign, step]]) => {
      const element = button(sign, () => this.move(Math.min(...this.records) + Number(step)), ".repeats");
      element.setAttribute("aria-label", say(`grid.${name}`));
      element.dataset.keep = name;
      return element;
    });
    return [...steps, button(say("grid.move_to"), () => this.askForPosition())];
  }

  async askForPosition() {
    const input = h("input", { ...NUMBER, value: "1" });
    const label = h("label", {}, h("span.label", {}, say("grid.position", { count: this.grid.rows.length })), input);
    if (!(await dialog(label, say("grid.move")))) return;
    await (/^\d+$/.test(input.value.trim()) ? this.move(Number(input.value) - 1) : mention(say("grid.no_position")));
  }

  async move(wanted) {
    const position = Math.max(0, Math.min(wanted, this.grid.rows.length - this.records.size));
    await this.send("move", { position });
    this.onMoved([...this.records].map((_, at) => position + at));
    await this.game.shell.go(location.hash);
  }
}
