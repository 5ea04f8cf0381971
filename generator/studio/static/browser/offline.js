// Keeps the site on the device, and changes over to a new upload of it.

import { button, h, pause } from "../dom.js";
import { banner } from "../notices.js";
import { waitForSending } from "../sync/outbox.js";
import { say } from "../words.js";

// A camp's network may neither answer nor fail.
const ANSWER_MS = 3000;
const INSTALL_MS = 20_000;

// Resolves when this page is as current as can be found out.
export async function keepOffline(footer, loaded) {
  const workers = navigator.serviceWorker;
  // There are none without HTTPS.
  if (!workers) return;
  workers.ready.then(() => footer.append(h("p.quiet", {}, say("browser.works_offline"))));
  if (!workers.controller) {
    // Afterwards, so that nothing is downloaded twice at once.
    loaded.then(() => workers.register("../offline.js")).catch(() => {});
  }
  let isFresh = true;
  let hadController = Boolean(workers.controller);
  for (const kind of ["pointerdown", "keydown"]) {
    window.addEventListener(kind, () => {
      isFresh = false;
    });
  }
  const reload = () => waitForSending().then(() => location.reload());
  workers.addEventListener("controllerchange", () => {
    if (hadController && isFresh) reload();
    else if (hadController) {
      const offer = banner(say("browser.updated"), button(say("browser.reload"), reload, ".primary"));
      document.querySelector(".banners")?.append(offer);
    }
    hadController = true;
  });
  const registration = workers.controller && (await workers.getRegistration());
  await Promise.race([registration?.update().catch(() => {}), pause(ANSWER_MS)]);
  const coming = registration?.installing ?? registration?.waiting;
  if (coming) {
    const isOver = () => coming.state === "redundant" || (coming.state === "activated" && !isFresh);
    const over = new Promise((resolve) => coming.addEventListener("statechange", () => isOver() && resolve(null)));
    await Promise.race([over, pause(INSTALL_MS)]);
  }
  isFresh = false;
}
