// Takes a table or pasted text, and shows what would become of it before anything is changed.

import { call, refusal } from "../api.js";
import { addLabel } from "../controls/controls.js";
import { button, fill, h, question, token } from "../dom.js";
import { problemList, remark } from "../notices.js";
import { fieldLabel, say } from "../words.js";
import { acceptFiles, fileButton, TABLE_TYPES } from "./files.js";
import { drawGameChoice, makeTitleInput } from "./game-choice.js";

/** @import { ListPreview, SheetQuestion, Values } from "../types.d.ts" */

const TYPING_PAUSE_MS = 500;
const MOST_PROBLEMS = 12;
// Several columns can have one of these uses.
const SHARED_USES = ["printed", "note", "skipped"];

export class ListDialog {
  /** @type {File | undefined} */
  file;
  /** @type {{ sheet?: string, has_headings?: boolean, mode?: string, game?: string }} What the user has overruled. */
  choices = {};
  /** @type {Record<string, string>} */
  uses = {};
  /** @type {Promise<ListPreview | undefined>} */
  preview = Promise.resolve(undefined);
  turn = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  typingTimer;
  title = makeTitleInput();
  hasOwnTitle = false;
  photosFollow = false;
  text = h("textarea", { rows: 5, placeholder: say("bring.paste_example"), spellcheck: false });
  state = h("div", { role: "status" });
  result = h("div.stack");

  /**
   * @param {string} path The service's path for this list. Its preview lies below it.
   * @param {string} part The deck, or "" for a new game.
   * @param {(values: Values) => Promise<unknown>} save
   */
  constructor(path, part, save) {
    this.path = path;
    this.part = part;
    this.save = save;
    const [heading, choose] = [token(), (files) => this.take(files[0])];
    this.source = h(
      "div.stack",
      {},
      h("p", {}, fileButton(say("bring.choose_table"), TABLE_TYPES, choose)),
      addLabel(say("bring.paste_here"), this.text),
    );
    this.agree = button(say(part ? "bring.take_over" : "bring.make_game"), () => this.confirm(), ".primary");
    this.agree.hidden = true;
    const cancel = button(say("cancel"), () => this.element.close());
    this.element = h(
      "dialog.panel.bring",
      { "aria-labelledby": heading },
      h("div.stack", {}, h("h2", { id: heading }, say("bring.list_heading")), this.source, this.state, this.result),
      h("div.row.decide", {}, cancel, this.agree),
    );
    this.title.oninput = () => {
      this.hasOwnTitle = true;
    };
    this.text.oninput = ({ inputType }) => {
      clearTimeout(this.typingTimer);
      this.typingTimer = setTimeout(() => this.takeText(), inputType === "insertFromPaste" ? 0 : TYPING_PAUSE_MS);
    };
    acceptFiles(this.element, (files) => (files.length > 1 ? this.refuse(say("bring.one_table")) : choose(files)));
  }

  // Resolves to whether the list was taken over.
  /** @param {File} [file] */
  open(file, photosFollow = false) {
    this.photosFollow = photosFollow;
    document.body.append(this.element);
    this.element.showModal();
    if (file) this.take(file);
    else if (!this.part) this.text.focus();
    return new Promise((resolve) => {
      this.element.onclose = () => {
        clearTimeout(this.typingTimer);
        this.element.remove();
        resolve(this.element.returnValue === "yes");
      };
    });
  }

  /** @param {File} file */
  take(file) {
    Object.assign(this, { file, choices: {}, uses: {} });
    this.source.hidden = true;
    this.refresh();
  }

  takeText() {
    this.typingTimer = undefined;
    this.file = new File([this.text.value], `${say("bring.untitled")}.txt`);
    if (this.text.value.trim()) return this.refresh();
    this.turn += 1;
    this.refuse();
  }

  get values() {
    const title = this.hasOwnTitle ? this.title.value : "";
    return { ...this.choices, file: /** @type {File} */ (this.file), uses: JSON.stringify(this.uses), title };
  }

  refresh() {
    const turn = ++this.turn;
    fill(this.state, h("div.working", {}, h("label", {}, say("bring.reading"), h("progress"))));
    this.result.setAttribute("aria-busy", "true");
    this.preview = call(`${this.path}/preview`, this.values).then(
      (answer) => (turn === this.turn ? this.show(answer) : undefined),
      (error) => (turn === this.turn ? this.showRefusal(refusal(error).problems) : undefined),
    );
  }

  // The choices that have led to a refusal stay on the screen, so that they can be taken back.
  showRefusal(problems) {
    const hasChosen =
      Object.keys(this.uses).length > 0 || ["has_headings", "mode", "game"].some((key) => key in this.choices);
    this.refuse(undefined, hasChosen);
    fill(this.state, problemList(problems.map((problem) => this.nameLine(problem))));
    return undefined;
  }

  refuse(text, keepsResult = false) {
    fill(this.state, text && remark("p", "error", text));
    if (!keepsResult) fill(this.result);
    this.result.removeAttribute("aria-busy");
    this.source.hidden &&= keepsResult;
    this.agree.hidden = true;
  }

  // The service knows the file by another name than the user does.
  nameLine(problem) {
    return { ...problem, file: problem.file && problem.line ? say("bring.your_list") : "" };
  }

  /** @param {ListPreview | SheetQuestion} answer */
  show(answer) {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const keep = focused.closest("[data-part]")?.getAttribute("data-part");
    fill(this.state);
    this.result.removeAttribute("aria-busy");
    this.agree.hidden = "sheets" in answer;
    fill(this.result, "sheets" in answer ? this.drawSheets(answer.sheets) : this.drawPreview(answer));
    // The title's input stays the same element, but loses the focus when it is put into the new preview.
    if (focused !== document.activeElement || !focused.checkVisibility?.() || focused === document.body) {
      const kept = keep && this.result.querySelector(`[data-part="${CSS.escape(keep)}"]`);
      const control = kept && (kept.querySelector("select, input:checked") ?? kept.querySelector("input"));
      (control || this.result.querySelector("[tabindex], button"))?.focus({ preventScroll: true });
    }
    return "sheets" in answer ? undefined : answer;
  }

  /** @param {string[]} names */
  drawSheets(names) {
    const buttons = names.map((sheet) => button(sheet, () => this.choose({ sheet })));
    return h("fieldset", {}, h("legend", {}, say("bring.which_sheet")), h("div.row", {}, buttons));
  }

  choose(choice) {
    Object.assign(this.choices, choice);
    if ("has_headings" in choice) this.uses = {};
    this.refresh();
  }

  /** @param {ListPreview} preview */
  drawPreview(preview) {
    const { cards, count, missing_pictures, problems } = preview;
    if (!this.hasOwnTitle) this.title.value = preview.title;
    const faces = cards.flatMap(({ name, faces }) =>
      faces.map((src, side) => h("img", { src, alt: side ? say("bring.back_of", { name }) : name })),
    );
    const headings = h("input", { type: "checkbox", checked: preview.has_headings });
    headings.onchange = () => this.choose({ has_headings: headings.checked });
    const more = problems.length - MOST_PROBLEMS;
    return [
      h("b", { tabIndex: -1 }, say("bring.count", { count })),
      preview.games &&
        h(
          "div",
          { "data-part": "game" },
          drawGameChoice(preview.games, this.choices.game ?? "", (game) => this.choose({ game })),
        ),
      faces.length > 0 &&
        h("div.first-cards", { tabIndex: 0, role: "group", "aria-label": say("edit.preview") }, faces),
      missing_pictures > 0 &&
        !this.photosFollow &&
        remark("p", "warning", say("bring.missing_pictures", { count: missing_pictures })),
      problemList(problems.slice(0, MOST_PROBLEMS).map((problem) => this.nameLine(problem))),
      more > 0 && h("p", {}, say("bring.more_problems", { count: more })),
      preview.existing > 0 && h("div", { "data-part": "mode" }, this.drawModes(preview)),
      h("fieldset.uses", {}, h("legend", {}, say("bring.columns")), this.drawUses(preview)),
      h("label.answer", { "data-part": "headings" }, headings, say("bring.has_headings")),
      !this.part && h("div", { "data-part": "title" }, addLabel(say("bring.game_title"), this.title)),
    ];
  }

  /** @param {ListPreview} preview */
  drawModes({ count, matched, existing, mode }) {
    const figures = { count, matched, added: count - matched, removed: existing - matched, existing };
    const answers = (matched ? ["update", "add", "replace"] : ["add", "replace"]).map((name) => [
      name,
      say(`bring.mode.${name}`),
      say(`bring.mode.${name}_hint`, figures),
    ]);
    const chosen = mode === "update" && !matched ? "add" : mode;
    return question(say("bring.mode"), answers, chosen, (answer) => this.choose({ mode: answer }));
  }

  /** @param {ListPreview} preview */
  drawUses({ columns, uses }) {
    const nameUse = ({ value, field, label }) =>
      field ? label || fieldLabel(this.part, field) : say(`bring.use.${value}`);
    return columns.map(({ name, label, sample, use }) => {
      const options = uses.map((own) => h("option", { value: own.value, selected: own.value === use }, nameUse(own)));
      const select = h("select", { "aria-label": label }, options);
      select.onchange = () => {
        this.uses = { ...Object.fromEntries(columns.map((own) => [own.name, own.use])), ...this.uses };
        // The column that had this use gets the one that has become free.
        const rival = Object.keys(this.uses).find((own) => this.uses[own] === select.value);
        if (rival && !SHARED_USES.includes(select.value)) this.uses[rival] = this.uses[name];
        this.uses[name] = select.value;
        this.refresh();
      };
      return h(
        "div.use",
        { "data-part": `use ${name}` },
        h("div", {}, h("b", {}, label), h("small", {}, sample)),
        select,
      );
    });
  }

  async confirm() {
    if (this.typingTimer) {
      clearTimeout(this.typingTimer);
      this.takeText();
    }
    const preview = await this.preview;
    if (!preview || this.agree.hidden || !this.element.open) return;
    try {
      await this.save({ ...this.values, mode: preview.mode });
      this.element.close("yes");
    } catch (error) {
      fill(this.state, problemList(refusal(error).problems)).scrollIntoView({ block: "nearest" });
    }
  }
}
