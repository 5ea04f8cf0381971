// The part of a picture's field that shows the chosen drawing, and opens the chooser.

import { button, fill, h } from "../dom.js";
import { picture } from "../pictures.js";
import { say } from "../words.js";
import { choosePicture } from "./chooser.js";
import { loadStyles, openLibrary } from "./service.js";

const PHOTO = /\.(?!svg$)\w{3,4}$/i;

/**
 * @param {import("../types.d.ts").Field} field Its `detail` is the folder of our own drawings that suit it best.
 * @param {{ game: import("../game.js").Game, set(value: string): void, getTitle(): string }} context
 */
export function makeLibraryControl(field, { game, set, getTitle }) {
  let shown = "";
  const thumbnail = h("span");
  async function choose() {
    const chosen = await choosePicture({ title: getTitle(), chosen: shown, first: field.detail ?? "" });
    if (chosen === undefined) return;
    if (chosen?.address) {
      await openLibrary();
      await game.act(`${game.path}/library-pictures`, { picture: chosen.id });
    }
    set(chosen?.cell ?? "");
  }
  function update({ value }) {
    if (value === shown) return;
    shown = value;
    const path = `${game.path}/picture?name=${encodeURIComponent(value)}`;
    // A photo shows below, where its focus is set. A name that is wrong has its message.
    const onerror = () => fill(thumbnail);
    fill(thumbnail, value && !PHOTO.test(value) && picture("img.drawing", path, { width: 56, height: 56, onerror }));
  }
  loadStyles();
  return { element: button([thumbnail, say("library.choose")], choose, ".library-button"), update };
}
