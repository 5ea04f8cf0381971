// The open game, as one screen sees it.

import { call, download, gamePath } from "./api.js";
import { notify, problemList } from "./notices.js";
import { edits, settled } from "./sync/outbox.js";
import { say } from "./words.js";

/** @import { Edit, Status } from "./types.d.ts" */

export const gameLink = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

let acting = 0;
let lastAction = Promise.resolve();

export const isActing = () => acting > 0;

export const allDone = () => lastAction.then(settled);

export class Game {
  /** @type {Status} */
  status = { revision: "", identity: "", steps: "", undo: false, redo: false };
  /** @type {any} The gallery: its title, components and languages. */
  about;
  // Tells the screen's pending work to stop.
  isLeft = false;
  // What a screen may handle itself.
  /** @type {{ reload?(): Promise<void>, undo?(): void, key?(event: KeyboardEvent): void, tick?(): Promise<void>, outbox?(edit?: Edit, record?: any): void, shows?(edit: Edit): boolean }} */
  screen = {};

  /** @param {{ go(address: string): Promise<void>, showStatus(): void }} shell */
  constructor(name, shell) {
    this.name = name;
    this.path = gamePath(name);
    this.shell = shell;
  }

  link(...parts) {
    return gameLink(this.name, ...parts);
  }

  go(...parts) {
    return this.shell.go(this.link(...parts));
  }

  async load() {
    this.about = await call(this.path);
    this.see(this.about.status);
  }

  /** @param {Status} status */
  see(status) {
    this.status = status;
    this.shell.showStatus();
  }

  component(id) {
    return this.about.components.find((component) => component.id === id);
  }

  recordPath(part, index) {
    return `${this.path}/records/${encodeURIComponent(part)}/${index}`;
  }

  // A change other than an edit. It follows the edits and the changes before it. `values` may be a function.
  async act(path, values = {}, method = "POST") {
    acting += 1;
    // Unlike an edit, a file is not noted anywhere until it is saved.
    const guard = (event) => "file" in values && event.preventDefault();
    window.addEventListener("beforeunload", guard);
    const action = lastAction
      .then(settled)
      .then(() => call(path, typeof values === "function" ? values() : values, method));
    lastAction = action.catch(() => {});
    try {
      const answer = await action;
      if (answer.status) this.see(answer.status);
      return answer;
    } finally {
      acting -= 1;
      window.removeEventListener("beforeunload", guard);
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

  async saveZip() {
    await settled();
    const { steps } = await call(`${this.path}/status`);
    await download(`${this.path}/archive`, `${this.name}.zip`);
    const { problems } = await call(`${this.path}/archive/problems`);
    if (problems.length) notify(problemList(problems));
    if (edits.some((edit) => edit.game === this.name)) return notify(say("unsaved.not_in_zip"));
    // The zip is most needed when nothing more can be stored.
    await this.remember("exported", steps).catch(() => {});
    document.querySelector(".reminder")?.remove();
  }
}
