// Starts Pyodide with the engine, and fetches the parts that it asks for later.

import { fetchPack, makeBrotliDecoder, unpack } from "./packs.js";
import { drawEffects, makePhoto } from "./pixels.js";

const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...new Array(18).fill(0)]);
// The share of the progress bar that the download takes.
const DOWNLOAD = 0.8;

const importVendor = (name) => import(new URL(`../vendor/${name}.js`, import.meta.url).href);

export async function startPython({ base, home, packs, atOnce, starters, language, isIos }, progress) {
  if (isIos) avoidWasmGc();
  const total = atOnce.reduce((sum, name) => sum + packs[name].size, 0);
  let arrived = 0;
  function count(bytes) {
    arrived += bytes;
    progress((DOWNLOAD * arrived) / total);
  }
  const address = (name) => new URL(packs[name].file, base);
  const brotli = loadBrotli(fetchPack(address("decoder")));
  const load = (name, options = {}) =>
    fetchPack(address(name), { decoder: packs[name].isBrotli ? makeBrotliDecoder(brotli) : undefined, ...options });
  // What the page shows meanwhile has priority.
  const [runtime, library, ...others] = atOnce.map((name) => load(name, { count, priority: "low" }));
  const failed = Promise.all([brotli, runtime, library, ...others]).then(() => new Promise(() => {}));
  const python = await Promise.race([boot(runtime, library, home), failed]);
  for (const files of await Promise.all(others)) unpack(python.FS, files);
  progress((1 + DOWNLOAD) / 2);
  python.registerJsModule("_unbrotli", { decompress: (await brotli).decompress });
  let effects;
  const later = Object.keys(packs).filter((name) => !atOnce.includes(name));
  const service = python
    .pyimport("generator.studio.in_browser")
    .Service(JSON.stringify({ language, starters, later }), (svg) => effects(svg));

  // Gets whatever Python has stopped for.
  async function supply() {
    const { parts, photos } = JSON.parse(service.list_missing());
    for (const name of parts) {
      const files = await load(name);
      if (name === "effects") effects = await drawEffects(files.get("/resvg.wasm"));
      else unpack(python.FS, files);
      service.note_arrival(name);
    }
    for (const photo of photos)
      python.FS.writeFile(photo.target, await makePhoto(python.FS.readFile(photo.source), photo));
  }
  return { FS: python.FS, service, supply };
}

// iOS crashes on Pyodide's two wasm-gc helpers (WebKit bug 293113). Pyodide does without them where `navigator` looks
// like an iPad's, but in a worker it has no touch points. This must run before Pyodide's scripts are imported.
function avoidWasmGc() {
  Object.defineProperties(navigator, { platform: { value: "MacIntel" }, maxTouchPoints: { value: 5 } });
}

async function loadBrotli(pack) {
  const [brotli, files] = await Promise.all([importVendor("brotli"), pack]);
  brotli.initSync({ module: files.get("/brotli.wasm") });
  return brotli;
}

async function boot(runtime, library, home) {
  const [{ loadPyodide }, core, files] = await Promise.all([
    importVendor("pyodide"),
    importVendor("pyodide.asm"),
    runtime,
  ]);
  const wasm = await WebAssembly.compile(files.get("/pyodide.asm.wasm"));
  // Pyodide insists on fetching its code itself, which few web spaces would compress or give the right type.
  const [realFetch, realInstantiate] = [fetch, WebAssembly.instantiateStreaming];
  // It also fetches a standard library. Ours is in a pack, and a strict web space forbids a data: address.
  self.fetch = async (address) => new Response(String(address).endsWith(".zip") ? EMPTY_ZIP : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports),
  });
  try {
    return await loadPyodide({
      indexURL: new URL("../vendor/", import.meta.url).href,
      createPyodideModule: core.default,
      lockFileContents: new TextDecoder().decode(files.get("/lock.json")),
      env: { PYDANTIC_DISABLE_PLUGINS: "1", PYTHONPATH: home },
      fsInit: async (FS) => unpack(FS, await library),
    });
  } finally {
    self.fetch = realFetch;
    WebAssembly.instantiateStreaming = realInstantiate;
  }
}
