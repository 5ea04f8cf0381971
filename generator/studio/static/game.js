// The open game, as one screen sees it.

import { call, gamePath, recordPath } from "./api.js";
import { notify, problemList } from "./notices.js";
import { download } from "./saving.js";
import { edits, waitForSending } from "./sync/outbox.js";
import { watchUpload } from "./sync/uploads.js";
import { say } from "./words.js";

/** @import { Gallery, PostAnswer, ScreenHooks, Status, Values } from "./types.d.ts" */

export const gameLink = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

let runningActions = 0;
let lastAction = Promise.resolve();

export const isActing = () => runningActions > 0;

export const waitForChanges = () => lastAction.then(waitForSending);

export class Game {
  /** @type {Status} */
  status = { revision: "", identity: "", steps: "", undo: false, redo: false };
  /** @type {Gallery | undefined} */
  #about;
  // Tells the screen's pending work to stop.
  isLeft = false;
  /** @type {ScreenHooks} */
  screen = {};

  /** @param {{ go(address: string): Promise<void>, showStatus(): void, undo(): Promise<void> }} shell */
  constructor(name, shell) {
    this.name = name;
    this.path = gamePath(name);
    this.shell = shell;
  }

  // The title, components and languages. A screen is only drawn once they are loaded; the header must expect none.
  get about() {
    return /** @type {Gallery} */ (this.#about);
  }

  set about(gallery) {
    this.#about = gallery;
  }

  link(...parts) {
    return gameLink(this.name, ...parts);
  }

  go(...parts) {
    return this.shell.go(this.link(...parts));
  }

  async load() {
    this.about = await call(this.path);
    this.setStatus(this.about.status);
  }

  /** @param {Status} status */
  setStatus(status) {
    this.status = status;
    this.shell.showStatus();
  }

  component(id) {
    return this.about.components.find((component) => component.id === id);
  }

  recordPath(part, index) {
    return recordPath(this.path, part, index);
  }

  /**
   * Sends a change that does not go through the outbox, after the edits and changes before it.
   * @template {string} Path
   * @param {Path} path
   * @param {Values | (() => Values)} values A function is called when it is this change's turn.
   * @param {"POST" | "DELETE"} method
   * @returns {Promise<PostAnswer<Path>>}
   */
  async act(path, values = {}, method = "POST") {
    runningActions += 1;
    const action = lastAction
      .then(waitForSending)
      .then(() => call(path, typeof values === "function" ? values() : values, method));
    lastAction = action.then(
      () => {},
      () => {},
    );
    if ("file" in values && values.file instanceof File) watchUpload(values.file.name, lastAction);
    try {
      const answer = await action;
      const { status } = /** @type {{ status?: Status }} */ (answer);
      if (status) this.setStatus(status);
      return answer;
    } finally {
      runningActions -= 1;
    }
  }

  async recall(key) {
    const { value } = await call(`${this.path}/memory/${key}`);
    try {
      return JSON.parse(value);
    } catch {
      return null;
    }
  }

  remember(key, value) {
    return this.act(`${this.path}/memory/${key}`, { value: JSON.stringify(value) });
  }

  // A mark of the history once all changes are saved. It differs after each step, whichever tab took it.
  async fetchSteps() {
    await waitForChanges();
    return (await call(`${this.path}/status`)).steps;
  }

  async saveZip() {
    await waitForSending();
    const { steps } = await call(`${this.path}/status`);
    if (!(await download(`${this.path}/archive`, `${this.name}.zip`))) return;
    const { problems } = await call(`${this.path}/archive/problems`);
    if (problems.length) notify(problemList(problems));
    if (edits.some((edit) => edit.game === this.name)) return notify(say("unsaved.not_in_zip"));
    // The zip is most needed when nothing more can be stored.
    await this.remember("exported", steps).catch(() => {});
    document.querySelector(".reminder")?.remove();
  }
}
