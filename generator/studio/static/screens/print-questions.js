// The questions of a print. The few that matter to everybody are open. The others are folded, and a closed fold
// shows what was chosen in it.

import { refusal } from "../api.js";
import { button, dropZone, fill, h, question, token } from "../dom.js";
import { banner, problemList } from "../notices.js";
import { waitForRelease } from "../pressing.js";
import { languageName, say } from "../words.js";
import { Work } from "../work.js";

/** @import { Choices } from "./print-choices.js" */
/** @import { Problem } from "../types.d.ts" */

const TYPING_PAUSE_MS = 600;

export class Questions {
  element = h("div.stack.questions");
  #parts = h("div.answers");
  #earlierState = h("div", { role: "status" });
  /** @type {Map<string, { input: HTMLElement, messages: HTMLElement }>} The typed answers, by their names. */
  #typed = new Map();
  /** @type {(() => void)[]} Each brings a part of the screen up to date with the answers. */
  #updates = [];
  #timer = 0;

  /** @param {Choices} choices */
  constructor(choices, onChange) {
    this.choices = choices;
    this.onChange = onChange;
    this.#drawAll();
  }

  /** @param {Choices["parts"]} parts */
  offerParts(parts) {
    const { choices } = this;
    if (JSON.stringify(parts) === JSON.stringify(choices.parts)) return;
    choices.parts = parts;
    this.#drawParts();
    this.#update();
  }

  // Shows each problem at the answer that it is about, and gives the others.
  /** @param {Problem[]} problems */
  showProblems(problems) {
    for (const [name, { input, messages }] of this.#typed) {
      const own = problems.filter(({ column }) => column === name);
      fill(messages, problemList(own));
      input.setAttribute("aria-invalid", String(own.length > 0));
      if (own.length) input.closest("details")?.toggleAttribute("open", true);
    }
    return problems.filter(({ column = "" }) => !this.#typed.has(column));
  }

  #choose(name, value, delay = 0) {
    this.choices.chosen[name] = value;
    this.#update();
    clearTimeout(this.#timer);
    if (delay) this.#timer = setTimeout(() => waitForRelease().then(this.onChange), delay);
    else this.onChange();
    return this.choices.remember(name);
  }

  #update() {
    for (const update of this.#updates) update();
  }

  #drawAll() {
    const { choices } = this;
    const { chosen, earlier, selection } = choices;
    const opened = [...this.element.querySelectorAll("details[open]")].map(({ dataset }) => dataset.fold);
    this.#updates = [];
    this.#typed.clear();
    const isForPlay = () => choices.isAtHome && !choices.isProof;
    const { most_players: most, players_hint } = choices.game.about;
    const main = [
      most > 0 &&
        (!selection || chosen.players) &&
        this.#askCount("players", most, players_hint || say("print.players_hint", { most })),
      // A reprint has the ink and the language of the print that it joins.
      this.#showIf(isForPlay, !earlier && this.#ask("ink"), this.#ask("sides")),
      this.#showIf(() => choices.isTwoSided && isForPlay(), this.#drawBacksFold()),
    ];
    const paper = [this.#ask("paper"), this.#showIf(() => choices.asksMargin, this.#ask("margin"))];
    const extras = [
      this.#showIf(() => choices.asksSets, this.#askCount("sets", 1, say("print.sets_hint"))),
      this.#ask("box"),
      this.#showIf(() => choices.isAtHome && chosen.box === "true", this.#ask("card_thickness")),
      this.#ask("booklet"),
    ];
    const shop = [this.#ask("profile"), this.#showIf(() => choices.isBundle, this.#askCount("copies", 1))];
    const folds = [
      this.#drawEditionFold(),
      this.#showIf(
        isForPlay,
        this.#fold("cutting", [paper, this.#ask("cut_guides"), this.#ask("gap")], () => [
          say(`print.paper.${chosen.paper}`),
          ...this.#listUnusual("cut_guides", "gap"),
        ]),
      ),
      !selection && [
        this.#fold("extras", extras, () => [
          choices.asksSets && Number(chosen.sets) > 1 && say("print.chosen.sets", chosen),
          ...this.#listUnusual("box", "booklet"),
        ]),
        this.#fold("parts", this.#parts, () => {
          const titles = choices.parts.filter(({ id }) => chosen.omitted.includes(id)).map(({ title }) => title);
          return [titles.length > 0 && say("print.chosen.omitted", { titles: titles.join(", ") })];
        }),
        this.#fold("drafts", [this.#ask("proof"), this.#drawEarlier()], () => [
          ...this.#listUnusual("proof"),
          earlier && say("print.chosen.earlier"),
        ]),
      ],
      this.#fold("shop", shop, () => this.#listUnusual("profile")),
    ];
    const open = h("div.panel.stack", {}, main);
    this.#updates.push(() => open.toggleAttribute("hidden", !open.querySelector(":scope > :not([hidden])")));
    fill(this.element, open, h("div.panel.folds", {}, folds));
    for (const fold of this.element.querySelectorAll("details")) fold.open ||= opened.includes(fold.dataset.fold);
    this.#drawParts();
    this.#update();
  }

  #showIf(isRelevant, ...content) {
    const element = h("div.stack", {}, content);
    this.#updates.push(() => element.toggleAttribute("hidden", !isRelevant()));
    return element;
  }

  #fold(name, content, listChosen) {
    const chosen = h("small");
    this.#updates.push(() => fill(chosen, listChosen().filter(Boolean).join(" · ")));
    const summary = h("summary", {}, h("div", {}, h("b", {}, say(`print.${name}`)), chosen));
    return h("details.fold", { "data-fold": name }, summary, h("div.stack", {}, content));
  }

  #label(name, answer) {
    return say(`print.${name}.${this.choices.shownAs(answer).replace(".", "_")}`);
  }

  // The labels of those answers that are not their question's first.
  #listUnusual(...names) {
    const { chosen, offered } = this.choices;
    return names.filter((name) => chosen[name] !== offered[name][0]).map((name) => this.#label(name, chosen[name]));
  }

  #ask(name) {
    const { choices } = this;
    const answers = choices.answers(name).map((answer) => {
      const shown = choices.shownAs(answer);
      const hint = say(`print.hint.${name}_${shown}`) ?? say(`print.hint.${shown}`);
      const losesBacks = answer === "single" && say("print.hint.answers_listed");
      return [answer, this.#label(name, answer), losesBacks || hint];
    });
    return question(say(`print.${name}.question`), answers, choices.chosen[name], (answer) =>
      this.#choose(name, answer),
    );
  }

  #askTyped(name, properties, drawLabel) {
    const messages = h("div", { id: token(), role: "status" });
    const oninput = (event) => this.#choose(name, event.target.value.trim(), TYPING_PAUSE_MS);
    const own = { type: "text", value: this.choices.chosen[name], oninput, "aria-describedby": messages.id };
    const input = h("input.number", { ...own, ...properties });
    this.#typed.set(name, { input, messages });
    return h("div", {}, h("label.typed", {}, h("span", {}, drawLabel), input), messages);
  }

  #askCount(name, placeholder, hint = "") {
    const label = [h("b", {}, say(`print.${name}`)), hint && h("small", {}, hint)];
    return this.#askTyped(name, { inputMode: "numeric", placeholder }, label);
  }

  // Variants with one question are its answers.
  #drawEditionFold() {
    const { choices } = this;
    const { chosen, game, languages } = choices;
    const wordQuestion = (variant) => variant.question || `${variant.title}?`;
    const questions = [...new Set(game.about.variants.map(wordQuestion))].map((text) => {
      const own = game.about.variants.filter((variant) => wordQuestion(variant) === text);
      const ids = own.map(({ id }) => id);
      const answers = [["", say("print.standard")], ...own.map(({ id, title, hint }) => [id, title, hint])];
      const others = () => chosen.variants.filter((id) => !ids.includes(id));
      const current = ids.find((id) => chosen.variants.includes(id)) ?? "";
      return question(text, answers, current, (id) => this.#choose("variants", id ? [...others(), id] : others()));
    });
    const asksLanguage = languages.length > 1 && !choices.earlier;
    if (!questions.length && !asksLanguage) return null;
    const answers = languages.map((code) => [code, languageName(code)]);
    const language = question(say("print.language"), answers, chosen.language, (code) =>
      this.#choose("language", code),
    );
    const name = questions.length ? (asksLanguage ? "edition_and_language" : "edition") : "languages";
    return this.#fold(name, [questions, asksLanguage && language], () => [
      questions.length > 0 && (choices.variants.map(({ title }) => title).join(" · ") || say("print.standard")),
      asksLanguage && languageName(chosen.language),
    ]);
  }

  #drawParts() {
    const { parts, chosen } = this.choices;
    const boxes = parts.map(({ id, title }) => {
      const others = () => chosen.omitted.filter((other) => other !== id);
      const onchange = (event) => this.#choose("omitted", event.target.checked ? others() : [...others(), id]);
      const box = h("input", { type: "checkbox", checked: !chosen.omitted.includes(id), onchange });
      return h("label.answer", {}, box, title);
    });
    fill(this.#parts, boxes);
  }

  #drawEarlier() {
    const { game } = this.choices;
    const compareWith = (earlier) => {
      this.choices.compareWith(earlier);
      const all = button(say("print.all"), () => compareWith(undefined));
      fill(this.#earlierState, earlier && banner(say("print.since"), all));
      // The earlier print answers other questions too.
      this.#drawAll();
      this.element.querySelector("[data-fold=drafts] summary").focus();
      this.onChange();
    };
    const take = async (file) => {
      try {
        compareWith(await game.act(`${game.path}/earlier`, { file }));
      } catch (error) {
        fill(this.#earlierState, problemList(refusal(error).problems));
      }
    };
    const zone = dropZone(say("print.earlier"), ".pdf,application/pdf", take);
    return [h("p", {}, say("print.earlier_text")), zone, this.#earlierState];
  }

  #drawBacksFold() {
    const { game, chosen } = this.choices;
    const sheet = new Work(game, "calibrate", () => null);
    function calibrate() {
      const { paper, right, down, language } = chosen;
      const name = `${say("print.name.calibration")}-${paper.toUpperCase()}.pdf`;
      return sheet.download({ paper, right, down, language }, () => name);
    }
    const offsets = ["right", "down"];
    const content = [
      h("p", {}, say("print.backs_text")),
      h("div", {}, button(say("print.calibrate"), calibrate), sheet.element),
      this.#ask("flip"),
      offsets.map((name) => this.#askTyped(name, {}, say(`print.${name}`))),
      h("small", {}, say("print.offset_hint")),
    ];
    return this.#fold("backs", content, () => [
      ...this.#listUnusual("flip"),
      ...offsets.map((name) => !["", "0"].includes(chosen[name]) && `${chosen[name]} ${say(`print.${name}`)}`),
    ]);
  }
}
