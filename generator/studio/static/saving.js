// Hands a finished file to the user: as a download, or through the system's share sheet.

import { fetchBody } from "./api.js";
import { isInsideApp, isIos } from "./device.js";
import { button, fill, h } from "./dom.js";
import { dialog, notify, remark } from "./notices.js";
import { say } from "./words.js";

const DOWNLOAD_LIFE_MS = 60_000;

/**
 * Fetched first, so that a failure is reported and not saved as the file.
 * @returns {Promise<boolean>} Whether the file is known to have left the page.
 */
export async function download(path, name) {
  const body = await fetchBody({ method: "GET", path });
  const file = new File([body], name, { type: body.type });
  // There a download may be dropped without a word, and nothing tells the page.
  if (isIos() || isInsideApp()) return askHowToSave(file);
  clickDownloadLink(file);
  if (canShare(file)) {
    const offer = button(sayShare(file), () => share(file).catch(() => notify(say("save.not_shared"))));
    notify(h("div.row", {}, say("save.downloaded", { name }), offer));
  }
  return true;
}

function clickDownloadLink(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

const isPdf = (file) => file.type === "application/pdf";

const sayShare = (file) => say(isPdf(file) ? "save.share_pdf" : "save.share");

// Chromium says that it can share a zip file, and then refuses it.
const canShare = (file) =>
  navigator.canShare?.({ files: [file] }) && (isPdf(file) || !navigator.userAgent.includes("Chrome/"));

// Resolves to false if the user closes the sheet.
async function share(file) {
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return false;
    throw error;
  }
}

// The share sheet opens only right after a tap, and making the file has taken too long for the first one to count.
async function askHowToSave(file) {
  const outcome = h("div.stack", { role: "status" });
  const finish = () => outcome.closest("dialog").close("yes");
  async function shareFile() {
    try {
      if (await share(file)) finish();
    } catch {
      fill(outcome, remark("div", "error", say("save.not_shared")));
    }
  }
  function downloadFile() {
    clickDownloadLink(file);
    const advice = h("div");
    const advise = () =>
      fill(advice, remark("div", "warning", say(canShare(file) ? "save.try_sharing" : "save.dropped")));
    const answers = [button(say("save.arrived"), finish), button(say("save.not_arrived"), advise)];
    fill(outcome, h("b", {}, say("save.has_arrived")), h("div.row", {}, answers), advice);
  }
  const ways = [
    canShare(file) && button(sayShare(file), shareFile, ".primary"),
    button(say("save.download"), downloadFile, canShare(file) ? "" : ".primary"),
  ];
  return dialog([h("p", {}, say("save.ready", { name: file.name })), h("div.row", {}, ways), outcome]);
}
