// Keeps the site on the device, and changes over to a new upload of it.

import { button, fill, h, pause } from "../dom.js";
import { showOfflineState } from "../header.js";
import { announce } from "../notices.js";
import { waitForSending } from "../sync/outbox.js";
import { say } from "../words.js";

// A camp's network may neither answer nor fail.
const ANSWER_MS = 3000;
const INSTALL_MS = 20_000;
const HOME = new URL("../", document.baseURI).href;
const SCRIPT = `${HOME}offline.js`;

const state = h("p.quiet");

function showState(isReady, text) {
  fill(state, text);
  showOfflineState(isReady, text);
}

// The host's own service worker, or that of a site in a folder above, may control this page instead.
function findOwnController() {
  const { controller } = navigator.serviceWorker;
  return controller?.scriptURL === SCRIPT ? controller : null;
}

/** @param {{ file?: string, isFull?: boolean }} fault */
function reportFault({ file, isFull }, isUpdate) {
  const reason = isFull ? say("browser.full") : say("browser.not_arrived", { file });
  if (isUpdate) announce(`${say("browser.not_updated")} ${reason}`);
  else showState(false, `${say("browser.not_offline")} ${reason}`);
}

// service-worker.js sends a fault when it installs, and answers each message with the state of its cache.
function showReport({ data }) {
  if (data?.home !== HOME) return;
  if (data.fault) reportFault(data.fault, data.isInstalling && Boolean(findOwnController()));
  else showState(true, say("browser.works_offline"));
}

async function update(registration) {
  try {
    await registration.update();
  } catch {
    // Being offline is no fault. But if the web space answers, it has no script that the browser accepts.
    const answer = await fetch(SCRIPT, { cache: "no-store" }).catch(() => null);
    if (answer) reportFault({ file: "offline.js" }, true);
  }
}

// Resolves when this page is as current as can be found out.
export async function keepOffline(footer, loaded) {
  const workers = navigator.serviceWorker;
  // There are none without HTTPS.
  if (!workers) return;
  footer.append(state);
  workers.onmessage = showReport;
  let hadController = Boolean(findOwnController());
  // Afterwards, so that nothing is downloaded twice at once.
  loaded.then(() => {
    if (hadController) return findOwnController()?.postMessage("check");
    // After a forced reload, the worker is active and yet controls no page.
    workers.register(SCRIPT).then(
      (registration) => registration?.active?.postMessage("check"),
      () => reportFault({ file: "offline.js" }, false),
    );
  });
  let isFresh = true;
  for (const kind of ["pointerdown", "keydown"]) {
    window.addEventListener(kind, () => {
      isFresh = false;
    });
  }
  const reload = () => waitForSending().then(() => location.reload());
  workers.addEventListener("controllerchange", () => {
    if (!findOwnController()) return;
    if (hadController && isFresh) reload();
    else if (hadController) announce(say("browser.updated"), button(say("browser.reload"), reload, ".primary"));
    hadController = true;
    findOwnController()?.postMessage("check");
  });
  const registration = hadController ? await workers.getRegistration() : undefined;
  if (registration) await Promise.race([update(registration), pause(ANSWER_MS)]);
  const coming = registration?.installing ?? registration?.waiting;
  if (coming) {
    const isOver = () => coming.state === "redundant" || (coming.state === "activated" && !isFresh);
    const over = new Promise((resolve) => coming.addEventListener("statechange", () => isOver() && resolve(null)));
    await Promise.race([over, pause(INSTALL_MS)]);
  }
  isFresh = false;
}
