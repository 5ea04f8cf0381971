// The search for a sample solution, and the play-test with its verdict and advice.

import { download } from "./api.js";
import { button, fill, h, heading } from "./dom.js";
import { expectRecord } from "./following.js";
import { mention, remark } from "./notices.js";
import { art } from "./pictures.js";
import { say } from "./words.js";
import { findings, pages, Work } from "./work.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
export async function test(game) {
  const witness = new Work(game, "witness", async (result) => {
    await game.remember("witness", game.about.fingerprint).catch(() => {});
    const verdict = say(`test.verdict.${result.verdict.replace(" ", "_")}`, result);
    const level = result.verdict === "reached" ? "good" : "warning";
    return [remark("p", level, verdict), findings(game, result), pages(result, ".single")];
  });
  const playtest = new Work(game, "playtest", async (result) => {
    if (!result.headline) return [h("p", {}, say("test.verdict.not_checked")), findings(game, result)];
    const { verdict, headline, tips, pages } = result;
    const kept = { verdict, headline, tips, pages, fingerprint: game.about.fingerprint };
    // A full storage must not hide the result.
    const isKept = await game.remember("playtest", kept).catch(() => false);
    return report(game, kept, isKept ? `${game.path}/report` : result.path);
  });
  const earlier = await game.recall("playtest");
  if (earlier?.tips) fill(playtest.element, report(game, earlier, `${game.path}/report`));
  // The solution itself is kept in the game, so showing it again is quick.
  if ((await game.recall("witness")) === game.about.fingerprint) witness.run();
  function offer(work, icon) {
    const title = h("h2", {}, art(icon), say(`test.${work.kind}.title`));
    async function begin() {
      const result = work.run();
      work.element.scrollIntoView({ block: "nearest" });
      await result;
    }
    const start = button(say(`test.${work.kind}.button`), begin, ".primary");
    return h("div.panel.stack", {}, title, h("p", {}, say(`test.${work.kind}.text`)), start);
  }
  const offers = [game.about.kind === "pipes" && offer(witness, "icons/crown"), offer(playtest, "icons/die")];
  return [heading(say("tab.test")), h("div.offers", {}, offers), h("div.stack", {}, witness.element, playtest.element)];
}

/** @param {Game} game */
function report(game, result, path) {
  const save = button(say("test.report"), () => download(`${path}/download`, `${game.name}-${say("test.file")}.pdf`));
  const tips = result.tips.map((tip) => advice(game, tip, result));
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
function advice(game, tip, result) {
  const { message, record, values, seen } = tip;
  async function apply() {
    await game.act(game.recordPath(record[0], record[1]), {
      values: JSON.stringify(values),
      seen: JSON.stringify(seen),
    });
    tip.values = {};
    await game.remember("playtest", result);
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
