// The pages, the number of sheets and the button for the PDF. They stay in sight while the questions are answered.

import { transport } from "../api.js";
import { button, fill, h, heading, linkButton } from "../dom.js";
import { banner, problemList } from "../notices.js";
import { say } from "../words.js";
import { drawLinkedProblems, Work } from "../work.js";
import { drawNotes } from "./gallery.js";
import { drawPages } from "./pages.js";
import { Choices } from "./print-choices.js";
import { Questions } from "./print-questions.js";
import { drawZipOffer, drawZipReminder } from "./zip-reminders.js";

/** @import { Game } from "../game.js" */
/** @import { Problem, TaskResult } from "../types.d.ts" */

const UNFOLDED_PROBLEMS = 3;

// `pieceIds` are those of the pieces of `part` that are to be printed alone, with commas between them.
/** @param {Game} game */
export async function drawPrint(game, part, pieceIds = "") {
  const remembered = await Promise.all([game.recall("print"), game.recall("printer")]);
  const choices = new Choices(game, Object.assign({}, ...remembered), part, pieceIds.split(","));
  const [summary, sheets, advice] = [h("div.summary", { role: "status" }), h("div"), h("div.advice")];
  const onclick = ({ target }) => target.closest("a") && choices.keepForReturn();
  const problems = h("div.print-problems", { role: "status", onclick });
  // The gallery's notes are for the game's own number of players.
  const playersNotes = h("ul.check-notes");
  // It stays in place while the pages are made again, and then waits for them.
  const save = button("", () => work.download(choices.values, () => choices.fileName), ".primary");
  const work = new Work(game, "print", showResult);
  work.drawRefusal = showRefusal;
  const questions = new Questions(choices, makePreview);

  /** @param {TaskResult} result */
  function showResult(result) {
    questions.offerParts(result.parts ?? []);
    fill(sheets, drawPages(result));
    fill(problems, drawProblems(game, result.problems, choices.chosen.profile));
    if (result.download) {
      fill(playersNotes, choices.chosen.players && drawNotes(result));
      save.hidden = false;
      fill(summary, h("b", {}, describeNeeds(result, choices)), result.problems.length > 0 && drawPointer("warnings"));
      fill(advice, choices.isAtHome && !choices.isProof && adviseOnPrinting(result));
    } else if (result.is_empty || result.is_unchanged) stop(say(result.is_empty ? "print.nothing" : "print.unchanged"));
    else stop(say("print.stopped"), drawPointer("errors"));
  }

  /** @param {Problem[]} refused */
  function showRefusal(refused, again) {
    const others = questions.showProblems(refused);
    fill(problems, problemList(others));
    stop(say("print.stopped"), drawPointer("errors"));
    // Trying again does not mend a wrong answer.
    return others.length > 0 && again;
  }

  function stop(text, pointer = null) {
    fill(summary, h("b", {}, text), pointer);
    fill(sheets);
    fill(advice);
    fill(playersNotes);
    save.hidden = true;
  }

  function drawPointer(level) {
    function point() {
      const input = questions.element.querySelector("[aria-invalid=true]");
      input?.focus({ preventScroll: true });
      (input ?? problems).scrollIntoView({ block: "start" });
    }
    return button(say(`print.show_${level}`), point, ".plain.small-target");
  }

  function makePreview() {
    if (game.isLeft || work.latest?.key === JSON.stringify(choices.values)) return;
    questions.showProblems([]);
    fill(summary);
    fill(save, say(choices.isBundle ? "print.bundle" : "print.download")).hidden = false;
    if (!(choices.isBundle && transport.isInBrowser)) return void work.run(choices.values);
    fill(problems);
    stop("");
    work.stop(say("print.no_shop"));
    fill(
      summary,
      button(say("print.zip_for_office"), () => game.saveZip(), ".primary"),
    );
  }
  makePreview();

  const zipOffer = (await drawZipOffer(game)) ?? (await drawZipReminder(game));
  const preview = h(
    "div.panel.preview",
    {},
    h("div.offer", {}, summary, save),
    h("div.sheets", {}, sheets, work.element),
  );
  const notes = [drawSelection(choices), problems, advice];
  return h(
    "div.print",
    {},
    heading(say("tab.print")),
    preview,
    h("div.stack", {}, notes, questions.element, playersNotes, zipOffer),
  );
}

// A long list would push the questions out of sight.
/** @type {(game: Game, problems: Problem[], profile: string) => unknown[]} */
function drawProblems(game, problems, profile) {
  const draw = (some) => drawLinkedProblems(game, { problems: some }, profile);
  const rest = problems.slice(UNFOLDED_PROBLEMS);
  const summary = h("summary", {}, say("bring.more_problems", { count: rest.length }));
  return [draw(problems.slice(0, UNFOLDED_PROBLEMS)), rest.length > 0 && h("details", {}, summary, draw(rest))];
}

/** @param {Choices} choices */
function drawSelection({ game, selection }) {
  return selection && banner(say("print.one", selection), linkButton(say("print.all"), game.link("print")));
}

/** @type {(result: TaskResult, choices: Choices) => string} */
function describeNeeds(result, { isProof }) {
  if (isProof) return say("print.draft", result);
  if (result.files) return say("print.files", result);
  return say(result.sheets === 1 ? "print.sheet" : "print.sheets", result);
}

/** @param {TaskResult} result */
const adviseOnPrinting = (result) => [say("print.actual_size"), " ", result.card_pages && say("print.on_card", result)];
