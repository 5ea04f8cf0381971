// Holds one whole upload of the site. A new one takes over only when all that the studio runs on has arrived.
// `spielpresse site` puts UPLOAD before this text: its version, and how to check each file.

/**
 * Hosts change line ends, shrink scripts and pictures, add to pages, and refuse some kinds of file. So only a pack must
 * have its `hash`. A script, style sheet or the studio's page must hold its `mark`, which stands at its end. The studio
 * runs without an `extra`: one that lacks its hash is kept too, but the network is asked first.
 * @type {{ version: string, files: Record<string, { hash?: string, mark?: string, extra?: boolean }> }}
 */
const { version, files } = /** @type {any} */ (self).UPLOAD;
const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = scope.registration.scope;
// The host's own service worker, and other sites on the domain, have caches too.
const PREFIX = `spielpresse ${HOME} `;
const UNCHECKED = "spielpresse-unchecked";
const ANSWER_MS = 3000;

const listOwnCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

// In this upload, or else in the one before it, which a tab that is still open needs.
async function findKept(name) {
  for (const cacheName of [PREFIX + version, ...(await listOwnCaches())]) {
    const kept = await caches.match(HOME + name, { cacheName });
    if (kept) return kept;
  }
}

async function isIntact(name, content) {
  const { hash, mark } = files[name];
  if (mark) return (await content.text()).includes(mark);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return btoa(String.fromCharCode(...digest)) === hash;
}

// Made anew, since a page that was redirected to cannot be served.
async function check(name, response) {
  if (!response.ok) throw new Error(name);
  const content = await response.blob();
  if (await isIntact(name, content)) return new Response(content);
  if (!files[name].extra) throw new Error(name);
  return new Response(content, { headers: { [UNCHECKED]: "1" } });
}

async function obtain(name) {
  // A pack is named by its content, so one that is here already is the same.
  const known = name.startsWith("studio/packs/") && (await findKept(name));
  return known || check(name, await fetch(HOME + name, { cache: "no-cache" }));
}

// Fetches what this upload's cache lacks. Gives the name of a file that the studio needs and that did not arrive whole.
async function fillCache() {
  const isKept = await Promise.all(
    Object.keys(files).map((name) => caches.match(HOME + name, { cacheName: PREFIX + version })),
  );
  const lacking = Object.keys(files).filter((_, at) => !isKept[at]);
  const responses = await Promise.all(lacking.map((name) => obtain(name).catch(() => undefined)));
  const failed = lacking.find((name, at) => !responses[at] && !files[name].extra);
  if (failed) return failed;
  const cache = await caches.open(PREFIX + version);
  await Promise.all(responses.map((response, at) => response && cache.put(HOME + lacking[at], response)));
}

// Tells the site's pages. offline.js reads this.
async function fillCacheAndReport(isInstalling) {
  const fault = await fillCache().then(
    (file) => file && { file },
    () => ({ isFull: true }),
  );
  const pages = await scope.clients.matchAll({ includeUncontrolled: true });
  if (fault || !isInstalling) for (const page of pages) page.postMessage({ home: HOME, isInstalling, fault });
  return !fault;
}

async function install() {
  if (!(await fillCacheAndReport(true))) throw new Error("The upload is not whole.");
  await scope.skipWaiting();
}

async function activate() {
  const others = (await listOwnCaches()).filter((name) => name !== PREFIX + version);
  // A tab that is still open needs the upload before this one.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function answer(request, name) {
  const kept = await findKept(name);
  if (!kept) return fetch(request);
  if (name.startsWith("studio/") && !kept.headers.has(UNCHECKED)) return kept;
  // The front page runs no script that could update it, so it comes from the network if that answers.
  return Promise.race([
    fetch(request).catch(() => kept),
    new Promise((resolve) => setTimeout(resolve, ANSWER_MS, kept)),
  ]);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
// A page asks whether it works offline. The host's service worker may have emptied every cache on the domain.
scope.addEventListener("message", (event) => event.waitUntil(fillCacheAndReport(false)));
scope.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const name = address.startsWith(HOME) ? address.slice(HOME.length) : "";
  if (event.request.method !== "GET") return;
  if (name === "studio") event.respondWith(Response.redirect(`${HOME}studio/`));
  else if (name.startsWith("studio/") || Object.hasOwn(files, name)) event.respondWith(answer(event.request, name));
});
