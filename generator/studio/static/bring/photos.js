// Brings many photos into a deck: one after the other, and then onto their cards in one step.

import { refusal } from "../api.js";
import { button, fill, h } from "../dom.js";
import { dialog, offerUndo } from "../notices.js";
import { watchUpload } from "../sync/uploads.js";
import { say } from "../words.js";
import { isPicture } from "./files.js";

/** @import { Game } from "../game.js" */
/** @import { Placement } from "../types.d.ts" */

/** @typedef {{ name: string, reason: string }} LeftOut */

const OUTCOMES = ["matched", "replaced", "added", "known"];
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** @type {(game: Game, part: string, files: File[]) => Promise<void>} */
export async function bringPhotos(game, part, files) {
  const sorted = [...files].sort((one, other) => byName(one.name, other.name));
  const progress = new Progress(sorted.length);
  /** @type {LeftOut[]} */
  const leftOut = [];
  const work = uploadAll(game, sorted, progress, leftOut).then((photos) => place(game, part, photos, leftOut));
  // Until the last step, not even the photos that have been read are on a card.
  watchUpload(
    sorted.length > 1 ? say("bring.several_files", { name: sorted[0].name }) : sorted[0].name,
    work.then(
      () => {},
      () => {},
    ),
  );
  const placed = await work.finally(() => progress.element.remove());
  await game.shell.go(location.hash);
  const summary = summarise(placed);
  if (leftOut.length) await dialog([summary && h("p", {}, summary), drawLeftOut(leftOut)]);
  if (placed.some(({ outcome }) => outcome !== "known")) offerUndo(game, summary);
  else if (!leftOut.length) await dialog(h("p", {}, summary));
}

class Progress {
  isStopped = false;

  constructor(total) {
    this.bar = h("progress", { max: total, value: 0 });
    this.text = h("span");
    this.stop = button(say("working.stop"), () => this.askToStop());
    const content = h("div.stack", {}, h("label.upload", {}, this.text, this.bar), h("div.row", {}, this.stop));
    this.element = h("dialog.panel", { "aria-label": say("bring.photos") }, content);
    this.element.oncancel = (event) => {
      event.preventDefault();
      this.askToStop();
    };
    document.body.append(this.element);
    this.element.showModal();
  }

  askToStop() {
    this.isStopped = true;
    fill(this.text, say("bring.stopping"));
  }

  show(done) {
    this.bar.value = done;
    fill(this.text, say("bring.photo_progress", { number: done + 1, count: this.bar.max }));
  }
}

/** @type {(game: Game, files: File[], progress: Progress, leftOut: LeftOut[]) => Promise<object[]>} */
async function uploadAll(game, files, progress, leftOut) {
  const photos = [];
  for (const [done, file] of files.entries()) {
    const leave = (reason) => leftOut.push({ name: file.name, reason });
    if (progress.isStopped) leave(say("bring.left_out.stopped"));
    else if (file.type && !isPicture(file)) leave(say("bring.left_out.no_picture"));
    else {
      progress.show(done);
      await game.act(`${game.path}/pictures`, { file }).then(
        ({ name }) => photos.push({ original: file.name, stored: name }),
        (error) => leave(refusal(error).message),
      );
    }
  }
  return photos;
}

/** @type {(game: Game, part: string, photos: any[], leftOut: LeftOut[]) => Promise<Placement[]>} */
async function place(game, part, photos, leftOut) {
  if (!photos.length) return [];
  try {
    const values = { photos: JSON.stringify(photos), identity: game.status.identity };
    return (await game.act(`${game.path}/decks/${encodeURIComponent(part)}/photos`, values)).placed;
  } catch (error) {
    const reason = refusal(error).message;
    leftOut.push(...photos.map(({ original }) => ({ name: original, reason })));
    return [];
  }
}

/** @param {Placement[]} placed */
function summarise(placed) {
  const parts = OUTCOMES.map((name) => {
    const count = placed.filter(({ outcome }) => outcome === name).length;
    return count > 0 && say(`bring.placed.${name}`, { count });
  });
  return parts.filter(Boolean).join(" ");
}

/** @param {LeftOut[]} files */
function drawLeftOut(files) {
  const items = [...new Set(files.map(({ reason }) => reason))].map((reason) => {
    const names = files.filter((file) => file.reason === reason).map(({ name }) => name);
    return h("li", {}, h("b", {}, reason), h("div", {}, names.join(", ")));
  });
  return [h("h2", {}, say("bring.left_out", { count: files.length })), h("ul.left-out", { tabIndex: 0 }, items)];
}
