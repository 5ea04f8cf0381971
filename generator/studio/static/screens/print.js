// Plain questions, and the PDF that they give.

import { refusal, transport } from "../api.js";
import { button, dropZone, fill, h, heading, linkButton, question } from "../dom.js";
import { banner, problemList } from "../notices.js";
import { languageName, say } from "../words.js";
import { findings, pages, Work } from "../work.js";
import { drawZipOffer, drawZipReminder } from "./gallery.js";
import { Choices } from "./print-choices.js";

/** @import { Game } from "../game.js" */
/** @import { TaskResult } from "../types.d.ts" */

const TYPING_PAUSE_MS = 600;

/** @param {Game} game */
export async function drawPrint(game, part, pieceId) {
  const remembered = await Promise.all([game.recall("print"), game.recall("printer")]);
  const choices = new Choices(game, Object.assign({}, ...remembered), part, pieceId);
  const { chosen } = choices;
  const summary = h("div");
  // It stays in place while the pages are made again, and then waits for them.
  const save = button("", () => work.download(choices.values, () => choices.fileName), ".primary");
  const offer = h("div.panel.top", {}, summary, save);
  const work = new Work(game, "print", (/** @type {TaskResult} */ result) => {
    if (JSON.stringify(result.parts ?? []) !== JSON.stringify(choices.parts)) {
      choices.parts = result.parts ?? [];
      fill(parts, drawPartsPanel(choices, choose, Boolean(parts.querySelector("details[open]"))));
    }
    fill(
      summary,
      result.download
        ? describeNeeds(result, choices)
        : h("b", {}, say(`print.${result.is_empty ? "nothing" : result.is_unchanged ? "unchanged" : "stopped"}`)),
    );
    save.hidden = !result.download;
    return [findings(game, result, chosen.profile), pages(result)];
  });
  let timer;

  function choose(name, value, delay = 0) {
    chosen[name] = value;
    clearTimeout(timer);
    timer = setTimeout(makePreview, delay);
    return choices.remember(name);
  }
  const parts = h("div", {}, drawPartsPanel(choices, choose));
  // The questions stand around this panel, and are built anew when an earlier print answers them.
  const drafts = h("details", { open: choices.isProof }, h("summary", {}, say("print.drafts")));
  const [questions, proof] = [h("div.stack"), h("div")];
  drafts.append(h("div.stack", {}, proof, drawEarlierPanel(choices, askAll)));
  let showRelevant = () => {};

  function askAll() {
    showRelevant = fillQuestions(questions, choices, choose, parts);
    fill(proof, ask(choices, "proof", choose));
    makePreview();
  }

  function makePreview() {
    if (game.isLeft) return;
    showRelevant();
    const obstacle = choices.isBundle && transport.isInBrowser && drawNoShopBanner(game);
    offer.hidden = Boolean(obstacle);
    if (obstacle) return work.stop(obstacle);
    if (work.latest?.key === JSON.stringify(choices.values)) return;
    fill(summary);
    fill(save, say(choices.isBundle ? "print.bundle" : "print.download")).hidden = false;
    work.run(choices.values);
  }
  askAll();

  const zipOffer = await drawZipOffer(game);
  return [
    !zipOffer && (await drawZipReminder(game)),
    heading(say("tab.print")),
    h("div.split.narrow", {}, h("div.panel.stack", {}, questions, drafts), h("div", {}, offer, zipOffer, work.element)),
  ];
}

/** @param {Choices} choices */
function ask(choices, name, choose) {
  const answers = choices.answers(name).map((answer) => {
    const shown = choices.shownAs(answer);
    const hint = say(`print.hint.${name}_${shown}`) ?? say(`print.hint.${shown}`);
    const losesBacks = answer === "single" && say("print.hint.answers_listed");
    return [answer, say(`print.${name}.${shown.replace(".", "_")}`), losesBacks || hint];
  });
  return question(say(`print.${name}.question`), answers, choices.chosen[name], (answer) => choose(name, answer));
}

// Gives a function that hides the questions which the answers so far have made pointless.
/** @param {Choices} choices */
function fillQuestions(element, choices, choose, parts) {
  const { chosen, earlier } = choices;
  const askFor = (name) => ask(choices, name, choose);
  const backs = drawBacksPanel(choices, askFor("flip"), choose);
  const [margin, thickness] = [askFor("margin"), askFor("card_thickness")];
  // A reprint has the ink and the language of the print that it joins.
  const ink = !earlier && askFor("ink");
  const chooseSets = (count) => choose("sets", count, TYPING_PAUSE_MS);
  const atHome = h(
    "div.stack",
    {},
    !choices.piece && drawCountInput(say("print.sets"), chosen.sets, 1, chooseSets, say("print.sets_hint")),
    askFor("paper"),
    margin,
    askFor("sides"),
    backs,
    ink,
    askFor("cut_guides"),
    askFor("gap"),
  );
  const copies = drawCountInput(say("print.copies"), chosen.copies, 1, (count) =>
    choose("copies", count, TYPING_PAUSE_MS),
  );
  const languages = choices.languages.map((code) => [code, languageName(code)]);
  const language = question(say("print.language"), languages, chosen.language, (code) => choose("language", code));
  fill(
    element,
    drawEditionQuestions(choices, choose),
    askFor("profile"),
    copies,
    parts,
    atHome,
    askFor("box"),
    thickness,
    askFor("booklet"),
    languages.length > 1 && !earlier && language,
  );
  return () => {
    atHome.hidden = !choices.isAtHome || choices.isProof;
    backs.hidden = !choices.isTwoSided;
    margin.hidden = !choices.asksMargin;
    thickness.hidden = !choices.isAtHome || chosen.box !== "true";
    copies.hidden = !choices.isBundle;
  };
}

/** @param {Game} game */
function drawNoShopBanner(game) {
  const save = button(say("print.zip_for_office"), () => game.saveZip(), ".primary");
  return banner(say("print.no_shop"), save);
}

// Variants with one question are its answers.
/** @param {Choices} choices */
function drawEditionQuestions({ game, chosen }, choose) {
  const { variants, most_players: most } = game.about;
  const wordQuestion = (variant) => variant.question || `${variant.title}?`;
  const questions = [...new Set(variants.map(wordQuestion))].map((text) => {
    const own = variants.filter((variant) => wordQuestion(variant) === text);
    const ids = own.map(({ id }) => id);
    const answers = [["", say("print.standard")], ...own.map(({ id, title, hint }) => [id, title, hint])];
    const others = () => chosen.variants.filter((id) => !ids.includes(id));
    const current = ids.find((id) => chosen.variants.includes(id)) ?? "";
    return question(text, answers, current, (id) => choose("variants", id ? [...others(), id] : others()));
  });
  const set = (count) => choose("players", count, TYPING_PAUSE_MS);
  return [
    most > 0 && drawCountInput(say("print.players"), chosen.players, most, set, say("print.players_hint", { most })),
    questions,
  ];
}

function drawCountInput(label, value, placeholder, set, hint = "") {
  const oninput = (event) => set(event.target.value.trim());
  const count = h("input.number", { type: "text", inputMode: "numeric", value, placeholder, oninput });
  return h("label", {}, h("span.label", {}, label), h("span.amount", {}, count, hint && h("small", {}, hint)));
}

/** @param {Choices} choices */
function drawEarlierPanel(choices, askAll) {
  const state = h("div", { role: "status" });
  function compareWith(earlier) {
    choices.compareWith(earlier);
    fill(
      state,
      earlier &&
        banner(
          say("print.since", earlier),
          button(say("print.all"), () => compareWith(undefined)),
        ),
    );
    askAll();
  }
  async function take(file) {
    try {
      compareWith(await choices.game.act(`${choices.game.path}/earlier`, { file }));
    } catch (error) {
      fill(state, problemList(refusal(error).problems));
    }
  }
  return [h("p", {}, say("print.earlier_text")), dropZone(say("print.earlier"), ".pdf,application/pdf", take), state];
}

/** @param {TaskResult} result */
function describeNeeds(result, { isProof }) {
  if (isProof) return h("b", {}, say("print.draft", result));
  if (result.files) return h("b", {}, say("print.files", result));
  return [
    h("b", {}, say(result.sheets === 1 ? "print.sheet" : "print.sheets", result)),
    h("div", {}, say("print.actual_size")),
    result.card_pages && h("div", {}, say("print.on_card", result)),
  ];
}

/** @param {Choices} choices */
function drawPartsPanel({ game, piece, parts, chosen }, choose, wasOpen = false) {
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
  const open = wasOpen || parts.some(({ id }) => chosen.omitted.includes(id));
  return h("details", { open }, h("summary", {}, say("print.parts")), h("div.answers", {}, boxes));
}

/** @param {Choices} choices */
function drawBacksPanel({ game, chosen }, flip, choose) {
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
      () => `${say("print.name.calibration")}-${paper.toUpperCase()}.pdf`,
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
