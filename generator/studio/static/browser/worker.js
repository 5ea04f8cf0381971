// Runs the service. A change is confirmed only when the browser has stored it.

import { Mirror } from "./mirror.js";
import { Unreachable } from "./packs.js";
import { Garbled } from "./pixels.js";
import { startPython } from "./python.js";
import { faultOf, Overtaken } from "./store.js";

// Questions come before pictures, and both before long work.
const [questions, pictures] = /** @type {any[][]} */ ([[], []]);
let wake = () => {};

self.onmessage = ({ data: settings }) => {
  self.onmessage = ({ data }) => {
    (data.isPicture ? pictures : questions).push(data);
    wake();
  };
  serve(settings).catch((error) => {
    console.error(error);
    const isTooOld = error instanceof WebAssembly.CompileError;
    self.postMessage({ fault: isTooOld ? "browser.too_old" : (expectedFault(error) ?? "failed") });
  });
};

function expectedFault(error) {
  if (error instanceof Unreachable) return "browser.unreachable";
  if (error instanceof Garbled) return "browser.no_canvas";
  return error instanceof DOMException ? faultOf(error) : undefined;
}

async function serve(settings) {
  const python = await startPython(settings, (progress) => self.postMessage({ progress }));
  const mirror = new Mirror(python.FS, (name) => JSON.parse(python.service.describe(name)));
  self.postMessage({ progress: 1 });
  for (;;) {
    const question = questions.shift() ?? pictures.shift();
    if (question) self.postMessage({ id: question.id, ...(await answer(python, mirror, question).catch(told)) });
    else if (python.service.has_work()) await work(python, mirror);
    else {
      await new Promise((resolve) => {
        wake = () => resolve(null);
      });
    }
  }
}

function told(error) {
  const fault = expectedFault(error);
  if (!fault) throw error;
  return { fault };
}

async function answer({ service, supply }, mirror, { method, path, values: given }) {
  const { file, ...sent } = given ?? {};
  const [address, query] = path.split("?");
  const texts = Object.entries(sent).map(([name, value]) => [name, String(value)]);
  const values = Object.fromEntries([...new URLSearchParams(query), ...texts]);
  const request = JSON.stringify({ method, path: decodeURIComponent(address), values, file: file?.name });
  if (file?.size > service.largest_upload) return { status: 413, body: new Blob() };
  const content = file && new Uint8Array(await file.arrayBuffer());
  const game = address.match(/^games\/([^/]+)/)?.[1];
  for (;;) {
    await mirror.refresh(decodeURIComponent(game ?? ""));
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
      if (!(error instanceof Overtaken)) throw error;
    }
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
    service.give_up(told(error).fault);
  }
}
