// Long work: starts it, and shows its progress and then its result.

import { call, refusal } from "./api.js";
import { button, fill, h, pause } from "./dom.js";
import { problemList } from "./notices.js";
import { download } from "./saving.js";
import { say } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Problem, TaskResult } from "./types.d.ts" */

const POLL_MS = 100;

export class Work {
  element = h("div", { role: "status" });
  /** @type {{ key: string, result?: Promise<TaskResult | undefined> } | undefined} */
  latest;
  /** @type {(problems: Problem[], again: Element) => unknown} Gives what to show for a refusal. */
  drawRefusal = (problems, again) => [problemList(problems), again];
  /** @type {((path: TaskResult["path"]) => void) | undefined} With this, the task goes on when its screen is left. */
  handOver;

  /**
   * @param {Game} game
   * @param {string} kind
   * @param {Function} drawResult Gives what to show for a TaskResult.
   */
  constructor(game, kind, drawResult) {
    this.game = game;
    this.kind = kind;
    this.drawResult = drawResult;
  }

  // Replaces the run before it. Gives nothing if it is stopped or refused. `task` is one that is running already.
  run(values = {}, task = "") {
    /** @type {NonNullable<Work["latest"]>} */
    const mine = { key: JSON.stringify(values) };
    this.latest = mine;
    mine.result = this.follow(values, task, () => this.latest === mine);
    return mine.result;
  }

  // The result for these values, from the latest run if that had the same.
  result(values) {
    return this.latest?.key === JSON.stringify(values) ? this.latest.result : this.run(values);
  }

  // `name` gives the file's name, and is called once the result is there.
  async download(values, name) {
    /** @param {TaskResult | undefined} result */
    const save = async (result) => result?.download && download(`${result.path}/download`, name());
    try {
      await save(await this.result(values));
    } catch (error) {
      // The service keeps only its latest results, and none over a restart.
      if (refusal(error).status !== 404) throw error;
      await save(await this.run(values));
    }
  }

  stop(...content) {
    this.latest = undefined;
    fill(this.element, content);
  }

  async follow(values, task, isLatest) {
    const isWanted = () => !this.game.isLeft && isLatest();
    const bar = h("progress");
    const again = button(say("working.again"), () => this.run(values));
    const stop =
      this.kind !== "check" &&
      button(say("working.stop"), () => {
        this.stop(say("working.stopped"), " ", again);
        again.focus();
      });
    fill(this.element, h("div.working", {}, h("label", {}, say(`working.${this.kind}`), bar), stop));
    try {
      /** @type {TaskResult["path"]} */
      const path = `tasks/${task || (await call(`${this.game.path}/tasks/${this.kind}`, values)).task}`;
      while (isWanted()) {
        const state = { ...(await call(path)), path };
        const content = state.finished && isWanted() && (await this.drawResult(state));
        if (state.finished && isWanted()) {
          fill(this.element, content);
          return state;
        }
        if (!state.finished && state.total > 1) Object.assign(bar, { max: state.total, value: state.done });
        await pause(POLL_MS);
      }
      if (this.handOver && isLatest()) this.handOver(path);
      else await call(path, undefined, "DELETE");
    } catch (error) {
      const { status, problems } = refusal(error);
      // Another tab has stopped it.
      const isStopped = status === 404 && this.handOver;
      if (isWanted()) this.stop(isStopped ? [say("working.stopped"), " ", again] : this.drawRefusal(problems, again));
    }
  }
}

/** @param {Game} game */
export function drawLinkedProblems(game, { problems }, profile = "home") {
  return problemList(problems, ({ record, column }) => record && game.link("edit", ...record, profile, column ?? ""));
}
