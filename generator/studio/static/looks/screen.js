// "Gestalten": choosing a deck's look from pictures.

import { call, refusal } from "../api.js";
import { fill, h, heading, linkButton } from "../dom.js";
import { notify, offerUndo, problemList } from "../notices.js";
import { loadStyleSheet } from "../style-sheets.js";
import { say } from "../words.js";
import { drawLinkedProblems, Work } from "../work.js";
import { chooseSource, describeCopy, looksPath } from "./copying.js";
import { isDrawingSamples } from "./samples.js";
import { Stage } from "./stage.js";
import { listSteps, STEPS } from "./steps.js";

/** @import { Game } from "../game.js" */
/** @import { TaskResult } from "../types.d.ts" */
/** @import { CopiedLayout, Looks, Sample, SideName } from "./types.d.ts" */

// The check of all cards waits for a pause, so that it never holds up a picture.
const CHECK_AFTER_MS = 700;

loadStyleSheet(new URL("style.css", import.meta.url));

/** @param {Game} game */
export async function drawLooks(game, part = "", step = "") {
  return new LooksScreen(game, part, await call(looksPath(game.name, part)), step).element;
}

export class LooksScreen {
  title = heading("");
  tabs = h("nav.look-steps", { "aria-label": say("looks.steps") });
  remarks = h("div.look-remarks", { role: "status" });
  choices = h("div.look-choices");
  /** @type {string[]} */
  unprinted = [];
  // The choices that are not saved yet, and a count of the calls of `reload`, by which a slow one is dropped.
  unsaved = 0;
  reloads = 0;
  checkTimer = 0;
  isTyping = false;

  /**
   * @param {Game} game
   * @param {string} part
   * @param {Looks} looks
   * @param {string} step
   */
  constructor(game, part, looks, step) {
    this.game = game;
    this.part = part;
    this.looks = looks;
    this.step = step;
    this.path = looksPath(game.name, part);
    this.stage = new Stage(this.path, (sample) => this.showRemarks(sample));
    this.check = new Work(game, "check", (/** @type {TaskResult} */ { problems }) =>
      drawLinkedProblems(game, { problems: problems.filter(({ record }) => record?.[0] === part) }),
    );
    this.check.element.classList.add("look-check");
    this.element = [
      h("div.top.look-top", {}, this.title, linkButton(say("looks.done"), game.link("cards"), ".primary")),
      h(
        "div.looks",
        {},
        h("div.look-pinned", {}, this.stage.element, this.tabs),
        h("div", {}, this.remarks, this.choices, this.check.element),
      ),
    ];
    this.choices.oninput = ({ target }) => {
      this.isTyping = target.type !== "checkbox";
    };
    game.screen.reload = () => this.reload();
    this.draw();
  }

  draw(keepsStep = false) {
    const steps = listSteps(this.looks);
    if (!steps.includes(this.step)) this.step = steps[0];
    fill(this.title, say("looks.title", { title: this.looks.title }));
    this.stage.show(this.looks);
    if (!keepsStep) this.drawStep();
    this.check.stop();
    this.checkLater();
  }

  checkLater() {
    clearTimeout(this.checkTimer);
    const check = () => (isDrawingSamples() ? this.checkLater() : this.check.run());
    this.checkTimer = window.setTimeout(() => this.game.isLeft || check(), CHECK_AFTER_MS);
  }

  drawStep() {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const links = listSteps(this.looks).map((step) => {
      const href = this.game.link("design", this.part, step);
      const onclick = (event) => {
        event.preventDefault();
        this.open(step, href);
      };
      const properties = { href, onclick, "aria-current": step === this.step && "page", "data-keep": `step ${step}` };
      return h("a", properties, say(`looks.step.${step}`));
    });
    fill(this.tabs, links).hidden = links.length < 2;
    // A field that is being typed in stays as it is. The step is drawn when that has been saved.
    if (this.isTyping && this.choices.contains(focused)) return;
    fill(this.choices, STEPS[this.step](this));
    this.markUnprinted();
    const selector = `.looks [data-keep="${CSS.escape(focused?.dataset.keep ?? "")}"]`;
    /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus({ preventScroll: true });
  }

  open(step, address) {
    this.step = step;
    this.isTyping = false;
    history.replaceState(null, "", address);
    this.drawStep();
    window.scrollTo(0, 0);
  }

  /** @param {Sample} sample */
  showRemarks({ unprinted, problems, warnings }) {
    this.unprinted = unprinted;
    fill(this.remarks, problemList([...problems, ...warnings]));
    this.markUnprinted();
  }

  markUnprinted() {
    for (const state of this.choices.querySelectorAll("[data-column]")) {
      fill(state, this.unprinted.includes(state.dataset.column) && h("span", {}, say("looks.not_in_look")));
    }
  }

  async reload(keepsStep = false) {
    const turn = ++this.reloads;
    /** @type {Looks | undefined} */
    const looks = await call(this.path).catch((error) => {
      if (refusal(error).status !== 404) throw error;
    });
    if (turn !== this.reloads || this.unsaved || this.game.isLeft) return;
    if (!looks) return this.game.go("cards");
    this.looks = looks;
    this.game.setStatus(looks.status);
    this.draw(keepsStep);
  }

  // Shows the deck as it is afterwards, also if the change is refused.
  async save(path, values, keepsStep = false) {
    notify();
    this.isTyping = false;
    this.unsaved += 1;
    this.stage.cards.setAttribute("aria-busy", "true");
    try {
      return await this.game.act(path, { ...values, identity: this.looks.status.identity });
    } finally {
      this.unsaved -= 1;
      if (!this.unsaved && !this.game.isLeft) await this.reload(keepsStep);
    }
  }

  async choose(what, value) {
    // A name is saved as its field is left, perhaps by a click whose target must then stay.
    await this.save(this.path, { what, value }, what === "title");
  }

  async forget(side, name) {
    await this.choose(`forget_${side}`, name);
    if (!this.game.isLeft) offerUndo(this.game, say("step.choose_forget", { card: this.looks.title }));
  }

  /** @param {File} file */
  async usePicture(file) {
    await this.choose("back", (await this.game.act(`${this.game.path}/pictures`, { file })).name);
  }

  /** @param {SideName} side */
  async copy(side) {
    const chosen = await chooseSource(this.game, this.part, side);
    if (!chosen) return;
    /** @type {CopiedLayout} */
    const copied = await this.save(`${this.path}/copy`, { side, game: chosen.game, part: chosen.source.part });
    if (this.game.isLeft) return;
    window.scrollTo(0, 0);
    offerUndo(this.game, describeCopy(chosen.source.title, copied));
  }
}
