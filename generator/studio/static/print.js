// Plain questions, and the PDF that they give.

import { carrier } from "./api.js";
import { button, fill, h, heading, linkButton, question } from "./dom.js";
import { zipReminder } from "./gallery.js";
import { banner } from "./notices.js";
import { languageName, languagesOf, say } from "./words.js";
import { findings, pages, Work } from "./work.js";

/** @import { Game } from "./game.js" */

const ANSWERS = {
  profile: ["home", "shop"],
  paper: ["a4", "a3", "letter"],
  sides: ["single", "duplex", "manual", "fold"],
  ink: ["colour", "saver"],
  flip: ["long", "short"],
};
const TYPING_PAUSE_MS = 600;

// The choices for printing a game, or one piece of it. They are remembered, the printer's for every game.
class Choices {
  /** @param {Game} game */
  constructor(game, remembered, part, pieceId) {
    this.game = game;
    this.languages = languagesOf(game.about.languages);
    const firsts = Object.fromEntries(Object.entries(ANSWERS).map(([name, answers]) => [name, answers[0]]));
    this.chosen = { ...firsts, right: "0", down: "0", omitted: [], ...remembered };
    if (!this.languages.includes(this.chosen.language)) this.chosen.language = game.about.language;
    this.piece = game.component(part)?.pieces.find(({ id, face }) => id === pieceId && face);
    this.pieceName = `${part}/${pieceId}`;
  }

  get isAtHome() {
    return this.chosen.profile === "home";
  }

  get isTwoSided() {
    return this.isAtHome && ["duplex", "manual"].includes(this.chosen.sides);
  }

  get parts() {
    const printed = this.game.about.components.filter(({ pieces }) => pieces.some(({ face }) => face));
    return this.isAtHome ? [{ id: "guide", title: say("print.guide") }, ...printed] : printed;
  }

  get wanted() {
    return this.parts.filter(({ id }) => !this.chosen.omitted.includes(id));
  }

  get values() {
    const { profile, language, paper, sides, ink, flip, right, down } = this.chosen;
    const some = this.wanted.length < this.parts.length ? this.wanted.map(({ id }) => id).join() : "";
    const only = this.piece ? this.pieceName : some;
    return {
      profile,
      language,
      only,
      ...(this.isAtHome && { paper, sides, ink }),
      ...(this.isTwoSided && { flip, right, down }),
    };
  }

  get fileName() {
    const { language, only, paper, sides, ink } = this.values;
    const some = this.wanted.length === 1 ? this.wanted[0].title : say("print.name.some");
    const how = this.isAtHome
      ? [paper.toUpperCase(), say(`print.name.${sides}`), say(`print.name.${ink}`)]
      : [say("print.name.shop")];
    const names = [
      this.game.name,
      only && (this.piece?.name ?? some),
      ...how,
      language !== this.game.about.language && language,
    ];
    return `${names
      .filter(Boolean)
      .join("-")
      .replace(/[^\p{L}\p{N}_-]+/gu, "-")}.${this.isAtHome ? "pdf" : "zip"}`;
  }

  remember(name) {
    const { paper, flip, right, down, ...own } = this.chosen;
    return name in own ? this.game.remember("print", own) : this.game.remember("printer", { paper, flip, right, down });
  }
}

/** @param {Game} game */
export async function print(game, part, pieceId) {
  const remembered = await Promise.all([game.recall("print"), game.recall("printer")]);
  const choices = new Choices(game, Object.assign({}, ...remembered), part, pieceId);
  const { chosen } = choices;
  const summary = h("div");
  // It stays in place while the pages are made again, and then waits for them.
  const save = button("", () => work.download(choices.values, choices.fileName), ".primary");
  const offer = h("div.panel.top", {}, summary, save);
  const work = new Work(game, "print", (result) => {
    fill(summary, result.download ? needs(result) : h("b", {}, say("print.stopped")));
    save.hidden = !result.download;
    return [findings(game, result, chosen.profile), pages(result)];
  });
  let timer;

  function choose(name, value, delay = 0) {
    chosen[name] = value;
    clearTimeout(timer);
    timer = setTimeout(make, delay);
    return choices.remember(name);
  }
  const ask = (name) => {
    const answers = ANSWERS[name].map((answer) => [
      answer,
      say(`print.${name}.${answer}`),
      say(`print.hint.${answer}`),
    ]);
    return question(say(`print.${name}.question`), answers, chosen[name], (answer) => choose(name, answer));
  };
  const backs = backsPanel(choices, ask("flip"), choose);
  const atHome = h("div.stack", {}, ask("paper"), ask("sides"), backs, ask("ink"));
  const parts = h("div");

  function make() {
    if (game.isLeft) return;
    atHome.hidden = !choices.isAtHome;
    backs.hidden = !choices.isTwoSided;
    if (parts.profile !== chosen.profile) fill(parts, partsPanel(choices, choose)).profile = chosen.profile;
    const obstacle = obstacleTo(choices);
    offer.hidden = Boolean(obstacle);
    if (obstacle) return work.stop(obstacle);
    if (work.latest?.key === JSON.stringify(choices.values)) return;
    fill(summary);
    fill(save, say(choices.isAtHome ? "print.download" : "print.bundle")).hidden = false;
    work.run(choices.values);
  }
  make();
  const languages = choices.languages.map((code) => [code, languageName(code)]);
  const language = question(say("print.language"), languages, chosen.language, (code) => choose("language", code));
  const questions = h("div.panel.stack", {}, ask("profile"), parts, atHome, languages.length > 1 && language);
  return [
    await zipReminder(game),
    heading(say("tab.print")),
    h("div.split.narrow", {}, questions, h("div", {}, offer, work.element)),
  ];
}

/** @param {Choices} choices */
function obstacleTo({ game, isAtHome, piece, parts, wanted }) {
  if (!isAtHome && carrier.isInBrowser) {
    return banner(
      say("print.no_shop"),
      button(say("print.zip_for_office"), () => game.saveZip(), ".primary"),
    );
  }
  return !piece && parts.length > 0 && !wanted.length && banner(say("print.nothing"));
}

function needs(result) {
  if (result.files) return h("b", {}, say("print.files", result));
  return [
    h("b", {}, say(result.sheets === 1 ? "print.sheet" : "print.sheets", result)),
    h("div", {}, say("print.actual_size")),
    result.card_pages && h("div", {}, say("print.on_card", result)),
  ];
}

/** @param {Choices} choices */
function partsPanel({ game, piece, parts, chosen }, choose) {
  if (piece) return banner(say("print.one", piece), linkButton(say("print.all"), game.link("print")));
  const boxes = parts.map(({ id, title }) => {
    const onchange = (event) =>
      choose("omitted", [...chosen.omitted.filter((other) => other !== id), ...(event.target.checked ? [] : [id])]);
    return h(
      "label.answer",
      {},
      h("input", { type: "checkbox", checked: !chosen.omitted.includes(id), onchange }),
      title,
    );
  });
  const open = parts.some(({ id }) => chosen.omitted.includes(id));
  return h("details", { open }, h("summary", {}, say("print.parts")), h("div.answers", {}, boxes));
}

/** @param {Choices} choices */
function backsPanel({ game, chosen }, flip, choose) {
  const offset = (name) => {
    const oninput = (event) => choose(name, event.target.value, TYPING_PAUSE_MS);
    return h(
      "label.amount",
      {},
      h("input.number", { type: "text", value: chosen[name], oninput }),
      say(`print.${name}`),
    );
  };
  const sheet = new Work(game, "calibrate", () => null);
  function calibrate() {
    const { paper, right, down, language } = chosen;
    return sheet.download(
      { paper, right, down, language },
      `${say("print.name.calibration")}-${paper.toUpperCase()}.pdf`,
    );
  }
  const content = [
    h("p", {}, say("print.backs_text")),
    button(say("print.calibrate"), calibrate),
    sheet.element,
    flip,
    offset("right"),
    offset("down"),
    h("small", {}, say("print.offset_hint")),
  ];
  const open = chosen.right !== "0" || chosen.down !== "0";
  return h("details", { open }, h("summary", {}, say("print.backs")), h("div.stack", {}, content));
}
