// Takes several files at once: chosen, or dropped with their folders.

import { h } from "../dom.js";
import { notify } from "../notices.js";
import { say } from "../words.js";

// A phone goes by the media types, and greys out a file whose type is not among them.
export const TABLE_TYPES = [
  ".csv,.tsv,.tab,.txt,.xlsx,.xlsm,.xls,.ods,text/csv,text/comma-separated-values,text/plain,application/vnd.ms-excel",
  "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet,application/vnd.oasis.opendocument.spreadsheet",
].join();
export const PHOTO_TYPES = "image/*,.heic,.heif,.pdf";
const SYSTEM_FILE = /^(\.|~\$|(thumbs\.db|desktop\.ini|__MACOSX)$)/i;
/** @type {WeakMap<Element, (files: File[]) => unknown>} */
const dropHandlers = new WeakMap();

/** @param {File} file */
export const isTable = (file) => /\.(csv|tsv|tab|txt|xlsx|xlsm|xls|ods)$/i.test(file.name);

/** @param {File} file */
export const isPicture = (file) =>
  file.type.startsWith("image/") || /\.(png|jpe?g|webp|svg|hei[cf]|pdf)$/i.test(file.name);

/** @type {(label: string, accept: string, take: (files: File[]) => unknown, look?: string) => HTMLElement} */
export function fileButton(label, accept, take, look = "") {
  const input = h("input", { type: "file", accept, multiple: accept === PHOTO_TYPES });
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) take(files);
  };
  return h(`label.button.file-button${look}`, {}, input, label);
}

/** @type {(element: HTMLElement, take: (files: File[]) => unknown) => void} */
export function acceptFiles(element, take) {
  element.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) element.classList.add("over");
  });
  element.addEventListener("dragleave", () => element.classList.remove("over"));
  element.addEventListener("drop", async (event) => {
    element.classList.remove("over");
    // An element inside this one may have taken them.
    if (!event.defaultPrevented) await handOver(event, take);
  });
  dropHandlers.set(element, take);
}

/** @type {(event: DragEvent, take: (files: File[]) => unknown) => Promise<void>} */
async function handOver(event, take) {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  const files = await listDropped(event.dataTransfer);
  await (files.length ? take(files) : notify(say("bring.empty_folder")));
}

/** @param {DataTransfer} transfer */
async function listDropped(transfer) {
  // The items can only be read before the first pause.
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const lists = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? listEntry(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(lists)).flat();
}

/** @returns {Promise<File[]>} */
async function listEntry(entry) {
  if (SYSTEM_FILE.test(entry.name)) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    // A browser hands out a folder's entries a hundred at a time.
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return files;
    for (const inner of entries) files.push(...(await listEntry(inner)));
  }
}

// Files that are dropped beside the screen's only zone are meant for it. Otherwise the user is told
// that some or all of them were not taken.
document.addEventListener("drop", (event) => {
  const files = event.dataTransfer?.files ?? [];
  if (event.defaultPrevented || !files.length) return;
  const takesOne = event.composedPath().some((target) => target instanceof HTMLElement && target.ondrop);
  if (takesOne) return files.length > 1 && notify(say("bring.only_first", { name: files[0].name }));
  const zones = [...document.querySelectorAll("main section, .grid-screen")].flatMap(
    (zone) => dropHandlers.get(zone) ?? [],
  );
  if (zones.length === 1 && !document.querySelector("dialog[open]")) return handOver(event, zones[0]);
  notify(say("bring.dropped_beside"));
});
