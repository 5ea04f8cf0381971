// Opens the picture library, and draws what the chooser and the proposals both show of it.

import { call, Refusal, refusal, transport } from "../api.js";
import { button, fill, h } from "../dom.js";
import { remark } from "../notices.js";
import { art } from "../pictures.js";
import { loadStyleSheet } from "../style-sheets.js";
import { say } from "../words.js";

/** @import { LibraryPicture } from "./types.d.ts" */

// A camp's network may neither answer nor fail.
const DOWNLOAD_MS = 90_000;

/** @type {Promise<void> | undefined} */
let opening;

export const isFromLibrary = (cell) => /^pictures\/emoji-.+-[0-9a-f]{8}\.svg$/.test(cell);

export const loadStyles = () => loadStyleSheet(new URL("style.css", import.meta.url));

// Asks each time, since the service forgets the library when it starts anew.
export async function openLibrary() {
  if ((await call("picture-library")).is_open) return;
  opening ??= (transport.isInBrowser ? sendLibraryFile() : call("picture-library", {}).then(() => {})).finally(() => {
    opening = undefined;
  });
  await opening;
}

// The file is not part of the site's offline copy. Once fetched, it is kept in a cache of its own.
async function sendLibraryFile() {
  const address = new URL(transport.findAddress("picture-library") ?? "", document.baseURI).href;
  // A browser has no caches without HTTPS, and may refuse them in a private window.
  const cache = await self.caches?.open(`spielpresse-pictures ${new URL("./", document.baseURI)}`).catch(() => {});
  const kept = await cache?.match(address);
  const content = await (kept ? kept.blob() : fetchFile(address));
  await call("picture-library", { file: new File([content], "picture-library") });
  if (kept || !cache) return;
  for (const older of await cache.keys()) await cache.delete(older);
  // With a full storage, it is simply fetched again.
  await cache.put(address, new Response(content)).catch(() => {});
}

async function fetchFile(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
    if (!response.ok) throw new Error(response.statusText);
    return await response.blob();
  } catch {
    throw Refusal.saying(0, say("library.unreachable"));
  }
}

/**
 * Opens the library and then calls `onOpen`. Until then, the element says that it loads, or why it does not.
 * @param {() => unknown} onOpen
 */
export function drawOpening(onOpen) {
  const element = h("div.library-state", { role: "status" });
  async function open() {
    fill(element, h("label.working", {}, say("library.loading"), h("progress")));
    try {
      await openLibrary();
    } catch (error) {
      fill(element, remark("div", "warning", refusal(error).message, " ", button(say("library.retry"), open)));
      return;
    }
    await onOpen();
    fill(element);
  }
  open();
  return element;
}

/** @param {LibraryPicture} picture */
export const drawPicture = ({ id, address }) =>
  address ? h("img.drawing", { src: address, alt: "", draggable: false }) : art(id, "drawing");
