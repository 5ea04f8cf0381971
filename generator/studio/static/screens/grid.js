// A deck as a grid. What is typed into a cell goes into the outbox at once, as it does in a card's form.

import { call } from "../api.js";
import { bringFiles, drawBringButtons, ensureEditable } from "../bring/bringing.js";
import { acceptFiles } from "../bring/files.js";
import { gridPath, Selection } from "../bring/selection.js";
import { addLabel, select, toOption } from "../controls/controls.js";
import { button, fill, h, heading, linkButton, question, token } from "../dom.js";
import { banner, dialog, offerUndo, problemList } from "../notices.js";
import { picture } from "../pictures.js";
import * as outbox from "../sync/outbox.js";
import { fieldLabel, say } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { Component, Grid, GridColumn, OutboxListener, Problem, Values } from "../types.d.ts" */

const AT_ONCE = 100;
const CHARACTERS_A_LINE = 30;

// What outlasts drawing the same grid again, after a change to its rows.
let kept = { address: "", shownCount: 0, scrollLeft: 0, selected: /** @type {number[]} */ ([]), focus: "" };

/** @type {(game: Game, component: Component) => Promise<unknown>} */
export async function drawGrid(game, component) {
  const grid = await call(gridPath(game, component.id));
  game.setStatus(grid.status);
  if (kept.address !== location.hash)
    kept = { address: location.hash, shownCount: 0, scrollLeft: 0, selected: [], focus: "" };
  const view = new GridView(game, component, grid);
  const convert = async () => (await ensureEditable(game, component)) && game.shell.go(location.hash);
  const additions = !component.is_spreadsheet && [
    button(say("grid.add_row"), () => view.addRow()),
    grid.takes_columns && button(say("grid.add_column"), () => view.addColumn()),
  ];
  const screen = h(
    "div.grid-screen",
    {},
    h("div.top", {}, heading(component.title), linkButton(say("edit.back_to.cards"), game.link("cards"), ".primary")),
    component.is_spreadsheet && banner(say("grid.read_only"), button(say("edit.convert"), convert, ".primary")),
    h("div.row.deck-actions", {}, additions, drawBringButtons(game, component), view.state),
    view.element,
    view.more,
    !component.is_spreadsheet && h("p.quiet", {}, say("grid.hint")),
    view.selection.element,
  );
  acceptFiles(screen, (files) => bringFiles(game, component, files));
  return screen;
}

class GridView {
  body = h("tbody");
  more = button(say("cards.more"), () => this.showRows(this.lines.length + AT_ONCE));
  state = h("span.quiet", { role: "status" }, say("edit.autosave"));
  /** @type {{ run: string, cells: HTMLElement[], messages: HTMLElement, isAhead: boolean }[]} The rows shown. */
  lines = [];

  /**
   * @param {Game} game
   * @param {Component} component
   * @param {Grid} grid
   */
  constructor(game, component, grid) {
    this.game = game;
    this.component = component;
    this.grid = grid;
    // Pictures stand at the row's start, so that pasted cells pass over none.
    this.pictures = grid.columns.filter(({ kind }) => kind === "picture");
    this.columns = grid.columns.filter(({ kind }) => kind !== "picture");
    this.selection = new Selection(game, component.id, grid);
    this.selection.select(kept.selected.splice(0));
    this.selection.onMoved = (records) => Object.assign(kept, { selected: records });
    const head = h(
      "tr",
      {},
      h("th", { scope: "col" }, say("grid.number")),
      this.pictures.map((column) => h("th", { scope: "col" }, this.label(column))),
      this.columns.map((column) => h(`th.${column.kind}-cell`, { scope: "col" }, this.drawSortButton(column))),
    );
    this.element = h("div.grid", {}, h("table", { "aria-label": component.title }, h("thead", {}, head), this.body));
    this.element.onscroll = () => Object.assign(kept, { scrollLeft: this.element.scrollLeft });
    this.showRows(Math.max(AT_ONCE, kept.shownCount, Math.max(0, ...this.selection.records) + 1));
    game.screen = {
      // A refusal stands above the screen, where there is room for it.
      shows: (edit) => !edit.refusal && this.lines.some(({ run }) => run === edit.changes[0].run),
      outbox: (saved) => this.followOutbox(saved),
    };
    // This runs once the grid is on the page and has a size.
    const watcher = new ResizeObserver(() => {
      watcher.disconnect();
      this.element.scrollLeft = kept.scrollLeft;
      this.element.querySelector(`[data-keep="${CSS.escape(kept.focus)}"]`)?.focus();
      kept.focus = "";
    });
    watcher.observe(this.element);
  }

  /** @param {GridColumn} column */
  label({ name, label }) {
    return label || fieldLabel(this.component.id, name);
  }

  showRows(count) {
    const { rows, problems } = this.grid;
    for (let index = this.lines.length; index < Math.min(count, rows.length); index++) {
      const cells = this.columns.map((column, at) => this.drawCell(index, column, at));
      const messages = h("td", { colSpan: this.grid.columns.length + 1 });
      this.lines.push({ run: token(), cells, messages, isAhead: false });
      const box = this.selection.drawBox(index, say("grid.select", { name: rows[index].name }));
      const open = h(
        "a",
        { href: this.linkTo(index), "aria-label": say("grid.open", { number: index + 1 }) },
        index + 1,
      );
      const start = h("th", { scope: "row" }, h("label", {}, box), open);
      const pictures = this.pictures.map((column) => h("td.picture-cell", {}, this.drawPicture(index, column)));
      const row = h(
        "tr",
        {},
        start,
        pictures,
        cells.map((cell) => h("td", {}, cell)),
      );
      this.body.append(row, h("tr.messages", {}, messages));
      this.showProblems(
        index,
        problems.filter(({ record }) => record?.[1] === index),
      );
    }
    kept.shownCount = this.lines.length;
    this.more.hidden = this.lines.length >= rows.length;
  }

  linkTo(index) {
    return this.game.link("edit", this.component.id, index);
  }

  /** @type {(index: number, column: GridColumn) => HTMLElement} */
  drawPicture(index, column) {
    const name = this.grid.rows[index].pictures[column.name];
    const shown = name ? picture("img", `${this.game.path}/picture?name=${encodeURIComponent(name)}`) : "+";
    const label = say("grid.cell", { column: this.label(column), number: index + 1 });
    return h("a", { href: this.linkTo(index), "aria-label": label }, shown);
  }

  /** @type {(index: number, column: GridColumn, at: number) => HTMLElement} */
  drawCell(index, column, at) {
    const [value, post] = [this.grid.rows[index].values[column.name] ?? "", (text) => this.post(index, column, text)];
    const options = column.choices.map(toOption);
    // A text input would lose the line breaks of a cell.
    const cell =
      column.kind === "choice"
        ? select(options, value, post, "")
        : h("textarea", { value, rows: Math.min(4, Math.ceil(value.length / CHARACTERS_A_LINE) || 1) });
    cell.removeAttribute("aria-describedby");
    cell.setAttribute("aria-label", say("grid.cell", { column: this.label(column), number: index + 1 }));
    cell.dataset.keep = `cell ${index} ${at}`;
    cell[column.kind === "choice" ? "disabled" : "readOnly"] = this.component.is_spreadsheet;
    if (column.kind === "choice") return cell;
    if (column.kind === "count") Object.assign(cell, { inputMode: "numeric", placeholder: "1" });
    cell.oninput = () => post(cell.value);
    cell.onkeydown = (event) => this.moveFocus(event, index, at);
    cell.onpaste = (event) => this.paste(event, index, at);
    return cell;
  }

  // As in a spreadsheet, Enter goes on to the next row. With the shift key it starts a new line.
  moveFocus(event, index, at) {
    const { key, shiftKey, isComposing, target } = event;
    const [before, after] = [target.value.slice(0, target.selectionStart), target.value.slice(target.selectionEnd)];
    const isOneLine = target.value.length < CHARACTERS_A_LINE && !target.value.includes("\n");
    const isDown = key === "Enter" || (key === "ArrowDown" && (isOneLine || !after));
    const isUp = key === "ArrowUp" && (isOneLine || !before);
    if (shiftKey || isComposing || !(isDown || isUp)) return;
    event.preventDefault();
    if (isDown && index + 1 === this.lines.length) this.showRows(index + AT_ONCE);
    this.lines[index + (isDown ? 1 : -1)]?.cells[at].focus();
  }

  /** @type {(index: number, column: GridColumn, value: string) => void} */
  post(index, column, value) {
    const { game, component, lines } = this;
    const { seen, name } = this.grid.rows[index];
    const changes = [{ run: lines[index].run, part: component.id, index, seen, values: { [column.name]: value } }];
    const place = [game.about.title, name, this.label(column)].join(" · ");
    lines[index].isAhead = true;
    outbox.post({ game: game.name, identity: game.status.identity, changes, place, profile: "home", isClick: false });
  }

  /** @type {OutboxListener} */
  followOutbox(saved) {
    const listWaiting = ({ run }) => outbox.edits.filter((edit) => edit.changes[0].run === run);
    const index = this.lines.findIndex(({ run }) => run === saved?.edit.changes[0].run);
    let isStale = false;
    if (saved && index >= 0) {
      const { record } = saved;
      Object.assign(this.grid.rows[index], { seen: record.seen, name: record.name });
      this.lines[index].isAhead = listWaiting(this.lines[index]).length > 0;
      this.showProblems(index, record.problems);
      fill(this.state, say("edit.saved"));
      // Another tab or program has moved the rows.
      isStale = record.index !== index || record.records !== this.grid.rows.length;
    }
    const ahead = this.lines.filter(({ isAhead }) => isAhead).map(listWaiting);
    if (ahead.length) fill(this.state, say(ahead.flat().some((edit) => edit.refusal) ? "edit.unsaved" : "edit.saving"));
    // What was discarded must not stay in its cell.
    if ((isStale || ahead.some((edits) => !edits.length)) && !this.game.isLeft) this.game.shell.go(location.hash);
  }

  /** @type {(index: number, problems: Problem[]) => void} */
  showProblems(index, problems) {
    const { cells, messages } = this.lines[index];
    fill(messages, problemList(problems.map((problem) => ({ ...problem, file: "", record: null }))));
    messages.parentElement?.toggleAttribute("hidden", !problems.length);
    this.columns.forEach(({ name }, at) => {
      const isWrong = problems.some(({ column, level }) => column === name && level === "error");
      cells[at].setAttribute("aria-invalid", String(isWrong));
    });
  }

  /** @type {(event: ClipboardEvent, index: number, at: number) => Promise<void>} */
  async paste(event, index, at) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isFromTable = /<table/i.test(event.clipboardData?.getData("text/html") ?? "");
    // Several lines from anywhere but a spreadsheet are one text, in a column of texts.
    const isRows = text.trim().includes("\n") && (isFromTable || this.columns[at].kind !== "text");
    if (this.component.is_spreadsheet || !(text.includes("\t") || isRows || (isFromTable && text.endsWith("\n"))))
      return;
    event.preventDefault();
    await this.change("paste", () => ({
      file: new File([text], "cells.txt"),
      chosen: JSON.stringify([{ index, seen: this.grid.rows[index].seen }]),
      columns: JSON.stringify(this.columns.slice(at).map(({ name }) => name)),
    }));
  }

  /** @type {(action: string, values: Values | (() => Values)) => Promise<void>} */
  async change(action, values) {
    const { game, component } = this;
    await game.act(`${gridPath(game, component.id)}/${action}`, () => ({
      ...(typeof values === "function" ? values() : values),
      identity: game.status.identity,
    }));
    if (action === "add_row") Object.assign(kept, { shownCount: Infinity, focus: `cell ${this.grid.rows.length} 0` });
    await game.shell.go(location.hash);
    if (!action.startsWith("add")) offerUndo(game, say(`step.grid_${action}`, { card: component.title }));
  }

  addRow() {
    return this.change("add_row", {});
  }

  async addColumn() {
    const input = h("input", { type: "text", maxLength: 40 });
    if (await dialog(addLabel(say("grid.heading"), input), say("grid.create_column")))
      await this.change("add_column", { heading: input.value });
  }

  /** @param {GridColumn} column */
  drawSortButton(column) {
    const label = this.label(column);
    const sort = async () => {
      let descending = "false";
      const answers = ["false", "true"].map((value) => [value, say(`grid.descending.${value}`)]);
      const directions = question(say("grid.sort_by", { column: label }), answers, descending, (value) => {
        descending = value;
      });
      if (await dialog(directions, say("grid.sort"))) await this.change("sort", { column: column.name, descending });
    };
    const element = button([label, h("span", { "aria-hidden": "true" }, " ↕")], sort);
    element.setAttribute("aria-label", say("grid.sort_by", { column: label }));
    element.dataset.keep = `sort ${column.name}`;
    return this.component.is_spreadsheet ? label : element;
  }
}
