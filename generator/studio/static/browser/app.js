// The static studio's page: the service runs in a worker, and the first screens are answered without it.

import { Refusal } from "../api.js";
import { isIos } from "../device.js";
import { h } from "../dom.js";
import { announce } from "../notices.js";
import { waitForRelease } from "../pressing.js";
import { open } from "../shell.js";
import { FOLDER } from "../sync/notes.js";
import { say, words } from "../words.js";
import { HeadStart } from "./head-start.js";
import { keepOffline } from "./offline.js";
import { listGames, moveTo, StoreFault } from "./store.js";

const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in site.start) ?? "en";
Object.assign(words, site.start[language].words);

const bar = h("progress");
const loading = h("div.working.loading", { role: "status" }, h("label", {}, say("browser.loading"), bar));
const footer = h(
  "footer",
  {},
  h(
    "p",
    {},
    h("a", { href: "../index.html" }, say("browser.front_page")),
    h("a", { href: "licences.txt" }, say("browser.licences")),
  ),
);
document.querySelector("header")?.after(loading);
document.body.append(footer);
let markLoaded = () => {};
const loaded = new Promise((resolve) => {
  markLoaded = () => resolve(null);
});
const isCurrent = keepOffline(footer, loaded);
const headStart = new HeadStart(site.headStarts[language], FOLDER, loaded);

const waiting = new Map();
let lastRequestId = 0;
let isLoading = true;
/** @type {Worker | undefined} */
let worker = startWorker();

// What a web space's Content-Security-Policy may forbid, although it lets this script run.
document.addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective, blockedURI }) => {
  if (disposition !== "enforce") return;
  if (effectiveDirective === "worker-src" && blockedURI.includes("worker.js")) showObstacle("browser.forbidden");
  if (effectiveDirective === "img-src" && blockedURI.startsWith("blob")) announce(say("browser.no_pictures"));
});

// studio.html has a section with the ready PDFs for each fault that trying again does not mend.
function showObstacle(fault) {
  document.getElementById(fault)?.removeAttribute("hidden");
}

// The bar moves the whole page as it comes and goes.
async function showLoading(isShown) {
  isLoading = isShown;
  await waitForRelease();
  loading.hidden = !isLoading;
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  // The next request starts another, which may find the connection back.
  function end(fault) {
    started.terminate();
    worker = undefined;
    showLoading(false);
    showObstacle(fault);
    for (const { reject } of waiting.values()) reject(Refusal.saying(0, say(fault)));
    waiting.clear();
  }
  started.onerror = () => end("browser.unreachable");
  started.onmessage = ({ data }) => {
    if (data.id) {
      const { resolve, reject } = waiting.get(data.id);
      waiting.delete(data.id);
      return data.fault ? reject(Refusal.saying(507, say(data.fault))) : resolve(data);
    }
    if (data.fault) return end(data.fault);
    Object.assign(bar, { max: 1, value: data.progress });
    showLoading(data.progress < 1);
    if (!isLoading) markLoaded();
  };
  started.postMessage({ ...site.runtime, base: document.baseURI, site: FOLDER, language, isIos: isIos() });
  return started;
}

async function answerStart() {
  const stored = await listGames(FOLDER).catch((error) => ({ games: [], problems: toRefusal(error).problems }));
  return { status: 200, body: new Blob([JSON.stringify({ ...site.start[language], language, ...stored })]) };
}

function toRefusal(error) {
  if (error instanceof StoreFault) return Refusal.saying(507, say(error.message));
  throw error;
}

open({
  isInBrowser: true,
  findAddress: (path) => site.pictures[decodeURIComponent(path)] ?? headStart.findAddress(path),
  moveHere: (name) => moveTo(FOLDER, name).catch((error) => Promise.reject(toRefusal(error))),
  async send(request) {
    if (request.path === "start") return answerStart();
    if (request.method === "POST" && ["games", "archives", "lists"].includes(request.path)) {
      // A new game must not start from an edition that the office has since replaced.
      await isCurrent;
      navigator.storage?.persist?.().catch(() => {});
    }
    const early = isLoading && (await headStart.answer(request));
    if (early) return { status: 200, body: new Blob([early]) };
    const id = ++lastRequestId;
    worker ??= startWorker();
    worker.postMessage({ id, ...request });
    return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
  },
});
