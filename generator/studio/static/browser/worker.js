// Runs the service. A change is confirmed only when the browser has stored it.

import { Mirror } from "./mirror.js";
import { Unreachable } from "./packs.js";
import { UnusableCanvas } from "./pixels.js";
import { startPython } from "./python.js";
import * as store from "./store.js";

/** @import { ServiceRequest } from "../types.d.ts" */

// A browser reports that a policy was the cause only after the fetch has failed.
const VIOLATION_MS = 200;
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

// Requests come before pictures, and both before long work.
const [requests, pictures] = /** @type {(ServiceRequest & { id: number })[][]} */ ([[], []]);
let wake = () => {};
let site = "";

self.onmessage = ({ data: settings }) => {
  self.onmessage = ({ data }) => {
    (data.isPicture ? pictures : requests).push(data);
    wake();
  };
  serve(settings).catch((error) => {
    console.error(error);
    const isTooOld = error instanceof WebAssembly.CompileError;
    const fault = isTooOld ? "browser.too_old" : (nameExpectedFault(error) ?? "failed");
    setTimeout(() => self.postMessage({ fault }), VIOLATION_MS);
  });
};

// The web space's Content-Security-Policy forbids this worker to fetch its packs.
self.addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective }) => {
  if (disposition === "enforce" && effectiveDirective === "connect-src")
    self.postMessage({ fault: "browser.forbidden" });
});

// Its message is the key of the words that tell the user.
class Fault extends Error {}

function nameExpectedFault(error) {
  if (error instanceof Unreachable) return "browser.unreachable";
  if (error instanceof UnusableCanvas) return "browser.no_canvas";
  if (error instanceof Fault || error instanceof store.StoreFault) return error.message;
  return error instanceof DOMException ? "failed" : undefined;
}

async function serve(settings) {
  // Every browser that gets here can compile the empty module, unless the web space's policy forbids WebAssembly.
  await WebAssembly.compile(EMPTY_MODULE).catch(() => Promise.reject(new Fault("browser.forbidden")));
  site = settings.site;
  const python = await startPython(settings, (progress) => self.postMessage({ progress }));
  const ownStore = { read: store.read, write: (changes) => store.write(changes, site) };
  const mirror = new Mirror(python.FS, ownStore, (name) => JSON.parse(python.service.describe(name)));
  self.postMessage({ progress: 1 });
  for (;;) {
    const next = requests.shift() ?? pictures.shift();
    if (next) self.postMessage({ id: next.id, ...(await answer(python, mirror, next).catch(toFaultAnswer)) });
    else if (python.service.has_work()) await work(python, mirror);
    else {
      await new Promise((resolve) => {
        wake = () => resolve(null);
      });
    }
  }
}

function toFaultAnswer(error) {
  const fault = nameExpectedFault(error);
  if (!fault) throw error;
  return { fault };
}

/** @type {(python: Awaited<ReturnType<typeof startPython>>, mirror: Mirror, request: ServiceRequest) => Promise<object>} */
async function answer({ service, supply }, mirror, { method, path, values: given }) {
  const { file: upload, ...sent } = given ?? {};
  const file = upload instanceof File ? upload : undefined;
  const [address, query] = path.split("?");
  const texts = Object.entries(sent).map(([name, value]) => [name, String(value)]);
  const values = Object.fromEntries([...new URLSearchParams(query), ...texts]);
  const request = JSON.stringify({ method, path: decodeURIComponent(address), values, file: file?.name });
  if (file && file.size > service.largest_upload) return { status: 413, body: new Blob() };
  const content = file && (await readFile(file));
  const game = decodeURIComponent(address.match(/^games\/([^/]+)/)?.[1] ?? "");
  for (;;) {
    await mirror.refresh(game);
    if (!store.belongsTo({ site: mirror.sites.get(game) }, site)) throw new Fault("browser.other_site");
    const proxy = service.answer(request, content);
    if (!proxy) {
      mirror.rollBack();
      await supply();
      continue;
    }
    const [status, type, body] = proxy.toJs();
    proxy.destroy();
    try {
      await mirror.commit();
      return { status, body: new Blob([body], { type }) };
    } catch (error) {
      if (!(error instanceof store.Overtaken)) throw error;
    }
  }
}

// A photo may lie in a cloud, or the app that lent it may have taken it back.
/** @param {File} file */
async function readFile(file) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (cause) {
    throw new Fault("unreadable_file", { cause });
  }
}

async function work({ service, supply }, mirror) {
  try {
    await mirror.refresh();
    service.work();
    // Results that cannot be kept are simply worked out again.
    await mirror.commit().catch(() => {});
    await supply();
  } catch (error) {
    service.give_up(toFaultAnswer(error).fault);
  }
}
