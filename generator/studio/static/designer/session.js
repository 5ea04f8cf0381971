// The side that is being designed: its layout with the edits that are still on their way, and what is selected.

import { call, refusal } from "../api.js";
import { token } from "../dom.js";
import * as outbox from "../sync/outbox.js";
import { say } from "../words.js";
import { listBoxes, setBox, writeOrder } from "./layout.js";

/** @import { Game } from "../game.js" */
/** @import { Conflict, Edit, OutboxListener } from "../types.d.ts" */
/** @import { Box, Cells, DeckCheck, DesignRecord, View } from "./types.d.ts" */

// The whole deck is checked in a pause, since the next preview would have to wait for that.
const CHECK_AFTER_MS = 350;

/** @type {Map<string, View>} */
const views = new Map();

/** @type {(game: Game, part: string, card: number) => Promise<DesignRecord>} */
const fetchRecord = async (game, part, card) =>
  /** @type {DesignRecord} */ (await call(`${game.recordPath(part, 0)}?card=${card}`));

export class Session {
  run = token();
  /** @type {Set<(isTyping: boolean) => void>} */
  listeners = new Set();
  /** @type {DeckCheck | undefined} */
  check;
  // Whether `check` is of the layout as it is saved now.
  isChecked = false;
  /** @type {Cells} */
  cells = {};
  /** @type {Box[]} */
  boxes = [];
  redraws = 0;
  #checkTimer;
  /** @type {Conflict | undefined} */
  #conflict;
  #isTyping = false;

  /** @type {(game: Game, deck: string, side: string) => Promise<Session>} */
  static async open(game, deck, side) {
    const part = `-design:${deck}:${side}`;
    const address = `${game.status.identity}/${game.name}/${part}`;
    const view = views.get(address) ?? { card: 0, selected: "", tab: "", fold: "" };
    views.set(address, view);
    return new Session(game, deck, part, view, await fetchRecord(game, part, view.card));
  }

  /**
   * @param {Game} game
   * @param {string} deck
   * @param {string} part
   * @param {View} view
   * @param {DesignRecord} record
   */
  constructor(game, deck, part, view, record) {
    this.game = game;
    this.deck = deck;
    this.part = part;
    this.view = view;
    this.record = record;
    this.path = `${game.path}/designer/${encodeURIComponent(part)}`;
    game.setStatus(record.status);
    this.#update();
    this.#checkSoon();
  }

  get design() {
    return this.record.design;
  }

  get selected() {
    return this.boxes.find(({ key }) => key === this.view.selected);
  }

  /** @type {Edit[]} */
  get waiting() {
    return outbox.edits.filter((edit) => this.shows(edit));
  }

  /** @param {Edit} edit */
  shows({ game, identity, changes }) {
    return game === this.game.name && identity === this.record.status.identity && changes[0].part === this.part;
  }

  /** @param {Partial<View>} view */
  look(view) {
    Object.assign(this.view, view);
    this.#update();
  }

  // For an input that shows a choice which was not taken.
  redraw() {
    this.redraws += 1;
    this.#update();
  }

  /** @param {number} card */
  async showCard(card) {
    const count = Math.max(this.design.cards.length, 1);
    this.view.card = (card + count) % count;
    await this.reload();
  }

  /**
   * Each change is a step to undo, except that those of one setting which come key by key are one.
   * @param {Cells} wanted
   * @param {"click" | "typing" | "nudge"} way
   */
  change(wanted, way = "click") {
    const cells = { ...this.cells, order: writeOrder(this.boxes) };
    const values = Object.fromEntries(Object.entries(wanted).filter(([name, value]) => value !== (cells[name] ?? "")));
    if (!Object.keys(values).length) return;
    const { game, part, run, record } = this;
    // A box that is still on its way changes the order too, and the user has seen that.
    const seen = { ...record.seen, cells: { ...record.seen.cells, order: cells.order } };
    this.#isTyping = way === "typing";
    outbox.post({
      game: game.name,
      identity: record.status.identity,
      changes: [{ part, index: 0, run, seen, values }],
      place: `${game.about.title} · ${record.name}`,
      profile: "home",
      isClick: way === "click",
      extras: { card: this.view.card, ...(way === "click" && { is_own_step: true }) },
    });
    this.#isTyping = false;
  }

  /**
   * @param {Box | undefined} box Without one, they are the settings of the whole side.
   * @param {Cells} settings
   * @param {"click" | "typing" | "nudge"} [way]
   */
  set(box, settings, way) {
    const defaults = this.design.defaults[box ? "box" : "layout"];
    const short = Object.entries(settings).map(([name, value]) => [name, value === defaults[name] ? "" : value]);
    this.change(box ? setBox(box.key, Object.fromEntries(short)) : Object.fromEntries(short), way);
  }

  /** @type {(box: Box | undefined, name: string) => string} */
  get(box, name) {
    return this.cells[box ? `${box.key}/${name}` : name] || (this.design.defaults[box ? "box" : "layout"][name] ?? "");
  }

  // Two tabs must not think of the same name.
  /** @param {string} type */
  nameBox(type) {
    const key = `${type}-${token().slice(0, 3)}`;
    return this.boxes.some((box) => box.key === key) ? this.nameBox(type) : key;
  }

  /** @param {string} name A heading or a role. */
  findColumn(name) {
    const { columns } = this.design;
    const wanted = name.toLowerCase();
    return columns.find(({ role }) => role === name) ?? columns.find((own) => own.name.toLowerCase() === wanted);
  }

  // A heading that is a role, as in the tables that the studio makes, is put into the user's language.
  /** @param {string} name */
  labelColumn(name) {
    const label = this.findColumn(name)?.label || name;
    return say(`designer.column.${label}`) ?? label;
  }

  async reload() {
    await outbox.waitForSending();
    const [before, { card }] = [this.record, this.view];
    const record = await fetchRecord(this.game, this.part, card);
    if (this.game.isLeft || card !== this.view.card) return;
    if (this.record !== before) return this.design.card === card ? undefined : this.reload();
    this.game.setStatus(record.status);
    this.#replace(record);
  }

  /** @type {OutboxListener} */
  followOutbox(saved) {
    if (saved && this.shows(saved.edit))
      this.#replace(/** @type {DesignRecord & typeof saved.record} */ (saved.record));
    else this.#update();
    // While the user decides between two versions, the card shows the other one.
    const conflict = this.waiting.findLast((edit) => edit.refusal?.conflict)?.refusal?.conflict;
    if (conflict && conflict !== this.#conflict) this.reload().catch(refusal);
    this.#conflict = conflict;
  }

  /** @param {DesignRecord} record */
  #replace(record) {
    if (record.status.revision !== this.record.status.revision) this.#checkSoon();
    this.record = record;
    this.#update();
  }

  #checkSoon() {
    this.isChecked = false;
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(async () => {
      const { revision } = this.record.status;
      if (this.game.isLeft || !this.design.is_editable) return;
      if (outbox.isSending()) return this.#checkSoon();
      /** @type {DeckCheck} */
      const check = await call(`${this.path}/check`).catch((error) => ({
        problems: refusal(error).problems.map((problem) => ({ ...problem, box: "", cards: [] })),
        longest: null,
      }));
      if (revision !== this.record.status.revision) return;
      this.check = check;
      this.isChecked = true;
      this.#update();
    }, CHECK_AFTER_MS);
  }

  #update() {
    const mayLast = this.waiting.filter((edit) => !edit.refusal || edit.refusal.isTemporary);
    this.cells = Object.assign({}, this.record.seen.cells, ...mayLast.map(({ changes }) => changes[0].values));
    this.boxes = listBoxes(this.cells);
    for (const listener of this.listeners) listener(this.#isTyping);
  }
}
