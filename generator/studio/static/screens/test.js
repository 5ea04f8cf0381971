// A kind's search, such as for a sample solution, and the play-test with its verdict and advice.

import { call } from "../api.js";
import { button, fill, h, heading } from "../dom.js";
import { listKinds } from "../kinds.js";
import { mention, remark } from "../notices.js";
import { art } from "../pictures.js";
import { download } from "../saving.js";
import { expectRecord } from "../sync/following.js";
import { say } from "../words.js";
import { findings, pages, Work } from "../work.js";

/** @import { Game } from "../game.js" */

/** @param {Game} game */
export async function test(game) {
  const search = new Work(game, "search", async (result) => {
    await game.remember("search", game.about.fingerprint).catch(() => {});
    const verdict = remark("p", result.is_good ? "good" : "warning", result.headline ?? say("test.not_checked"));
    return [verdict, findings(game, result), pages(result, ".single")];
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
    if (!result.headline) return [h("p", {}, say("test.not_checked")), findings(game, result)];
    const { verdict, headline, tips, pages } = result;
    const kept = { verdict, headline, tips, pages, report: result.report, fingerprint: game.about.fingerprint };
    // A full storage must not hide the result.
    const isKept = (await game.remember("playtest", kept).catch(() => false)) && (await hasReport(game, kept));
    return showReport(kept, isKept ? reportPath(game, kept) : result.path);
  });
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
  await showLatest();
  game.screen = { tick: showLatest };
  // What a search finds is kept in the game, so showing it again is quick.
  if ((await game.recall("search")) === game.about.fingerprint) search.run();
  // `wordsKey` is how the keys of its title, text and button start.
  function offer(work, icon, wordsKey) {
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
    searching && offer(search, "icons/crown", `${searching.name}.search`),
    listKinds(game).some((kind) => kind.can_play_test) && offer(playtest, "icons/die", "test.playtest"),
  ];
  return [heading(say("tab.test")), h("div.offers", {}, offers), h("div.stack", {}, search.element, playtest.element)];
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
    h("p", {}, save),
    pages({ ...result, path }, ".large"),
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
    mention(say("test.applied"));
  }
  const address = record && game.link("edit", ...record);
  const ways = record && [
    Object.keys(values).length > 0 && button(say("test.apply"), apply, ".primary"),
    h("a.button", { href: address, onclick: () => expectRecord(address, seen) }, say("test.show")),
  ];
  return h("li.panel.top", {}, h("span", {}, message), h("div.row", {}, ways));
}
