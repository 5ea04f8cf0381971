// A kind's search, such as for a sample solution, and the play-test with its verdict and advice.

import { call, refusal } from "../api.js";
import { button, fill, h, heading, pause } from "../dom.js";
import { listKinds } from "../kinds.js";
import { offer, offerUndo, remark } from "../notices.js";
import { art } from "../pictures.js";
import { download } from "../saving.js";
import { expectRecord } from "../sync/following.js";
import { say } from "../words.js";
import { drawLinkedProblems, Work } from "../work.js";
import { drawPages } from "./pages.js";
import { drawSections } from "./report.js";

/** @import { Game } from "../game.js" */

const WATCH_MS = 1000;
/** @type {Set<string>} The paths of the play-tests that run without their screen. */
const watched = new Set();

/** @param {Game} game */
export async function drawPlayTests(game) {
  const search = new Work(game, "search", async (result) => {
    await game.remember("search", game.about.fingerprint).catch(() => {});
    const verdict = remark("p", result.is_good ? "good" : "warning", result.headline ?? say("test.not_checked"));
    return [verdict, drawLinkedProblems(game, result), drawPages(result, ".single")];
  });
  /** @type {{ name: string, element: HTMLElement } | undefined} */
  let lastDrawn;
  function showReport(result, path) {
    lastDrawn = { name: result.report, element: drawReport(game, result, path) };
    return lastDrawn.element;
  }
  // The report in sight, or nothing while a test runs or after one was stopped.
  const getShownReport = () => (lastDrawn && playtest.element.contains(lastDrawn.element) ? lastDrawn.name : undefined);
  const playtest = new Work(game, "playtest", async (result) => {
    if (!result.headline) return [h("p", {}, say("test.not_checked")), drawLinkedProblems(game, result)];
    // A full storage must not hide the result.
    return showReport(result, (await hasReport(game, result)) ? reportPath(game, result) : result.path);
  });
  playtest.handOver = (path) => tellWhenDone(game, path);
  let latest = "";
  // Also that of a test in another tab.
  async function showLatest() {
    const earlier = await game.recall("playtest");
    if (!earlier?.report || earlier.report === latest) return;
    latest = earlier.report;
    const isKept = await hasReport(game, earlier);
    const mayReplace = !playtest.element.hasChildNodes() || (getShownReport() ?? latest) !== latest;
    if (isKept && mayReplace) fill(playtest.element, showReport(earlier, reportPath(game, earlier)));
  }
  // It may have been started on an earlier visit, or in another tab.
  const { task } = await call(`${game.path}/tasks/playtest`);
  if (task) playtest.run({}, task);
  await showLatest();
  game.screen = { tick: showLatest };
  // What a search finds is kept in the game, so showing it again is quick.
  if ((await game.recall("search")) === game.about.fingerprint) search.run();
  // `wordsKey` is how the keys of its title, text and button start.
  function drawOffer(work, icon, wordsKey) {
    const title = h("h2", {}, art(icon), say(`${wordsKey}.title`));
    async function begin() {
      const result = work.run();
      work.element.scrollIntoView({ block: "nearest" });
      await result;
    }
    const start = button(say(`${wordsKey}.button`), begin, ".primary");
    return h("div.panel.stack", {}, title, h("p", {}, say(`${wordsKey}.text`)), start);
  }
  const searching = listKinds(game).find((kind) => kind.can_search);
  const offers = [
    searching && drawOffer(search, "icons/crown", `${searching.name}.search`),
    listKinds(game).some((kind) => kind.can_play_test) && drawOffer(playtest, "icons/die", "test.playtest"),
  ];
  return [heading(say("tab.test")), h("div.offers", {}, offers), h("div.stack", {}, search.element, playtest.element)];
}

/** @type {(game: Game, path: `tasks/${string}`) => Promise<void>} */
async function tellWhenDone(game, path) {
  if (watched.has(path)) return;
  watched.add(path);
  const address = game.link("test");
  try {
    do await pause(WATCH_MS);
    while (!(await call(path)).finished);
    if (location.hash !== address)
      offer(say("test.done", game.about), say("test.show"), () => location.assign(address));
  } catch (error) {
    // It was stopped, or has failed. Its screen then offers to start it again.
    refusal(error);
  } finally {
    watched.delete(path);
  }
}

const reportPath = (game, result) => `${game.path}/reports/${result.report}`;

const hasReport = async (game, result) => (await call(reportPath(game, result))).is_kept;

/** @param {Game} game */
function drawReport(game, result, path) {
  const save = button(say("test.report"), () => download(`${path}/download`, `${game.name}-${say("test.file")}.pdf`));
  const tips = result.tips.map((tip) => drawAdvice(game, tip, result));
  return h(
    "div.stack",
    {},
    result.fingerprint !== game.about.fingerprint && remark("p", "warning", say("test.outdated")),
    remark("h2", result.verdict === "ok" ? "good" : "warning", result.headline),
    tips.length > 0 && h("ul.tips", {}, tips),
    // A result that an earlier release has stored has only its PDF.
    drawSections(game, result.sections ?? []),
    h("p", {}, save),
  );
}

/** @param {Game} game */
function drawAdvice(game, tip, result) {
  const { message, record, values, seen } = tip;
  async function apply() {
    await game.act(game.recordPath(record[0], record[1]), {
      values: JSON.stringify(values),
      seen: JSON.stringify(seen),
    });
    tip.values = {};
    // Another tab may have a newer verdict.
    if ((await game.recall("playtest"))?.report === result.report) await game.remember("playtest", result);
    await game.go("test");
    offerUndo(game, say("test.applied"));
  }
  const address = record && game.link("edit", ...record);
  const ways = record && [
    Object.keys(values).length > 0 && button(say("test.apply"), apply, ".primary"),
    h("a.button", { href: address, onclick: () => expectRecord(address, seen) }, say("test.show")),
  ];
  return h("li.panel.top", {}, h("span", {}, message), h("div.row", {}, ways));
}
