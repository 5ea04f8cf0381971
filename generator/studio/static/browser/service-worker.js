// Holds one whole upload of the site. A new one takes over only when every file of it has arrived intact.
// `spielpresse site` puts UPLOAD before this text: its version, and the hash of each file.

/** @type {{ version: string, files: Record<string, string> }} */
const { version, files } = /** @type {any} */ (self).UPLOAD;
const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = scope.registration.scope;
const PREFIX = `spielpresse ${HOME} `;
const ANSWER_MS = 3000;

async function install() {
  const responses = Object.entries(files).map(async ([name, integrity]) => {
    // A pack is named by its content, so one that is here already is the same.
    const known = name.startsWith("studio/packs/") && (await caches.match(HOME + name));
    const response = known || (await fetchVerified(name, integrity));
    // Made anew, since a page that was redirected to cannot be served.
    return { name, response: new Response(await response.blob()) };
  });
  const all = await Promise.all(responses);
  const cache = await caches.open(PREFIX + version);
  await Promise.all(all.map(({ name, response }) => cache.put(HOME + name, response)));
  await scope.skipWaiting();
}

async function fetchVerified(name, integrity) {
  // Some hosts add to every page.
  const isPage = name.endsWith(".html");
  const response = await fetch(HOME + name, { cache: "no-cache", integrity: isPage ? "" : integrity });
  const isOld = name === "studio/index.html" && !(await response.clone().text()).includes(version);
  if (!response.ok || isOld) throw new Error(`${name} is not that of this upload`);
  return response;
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + version);
  // A tab that is still open needs the upload before this one.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function answer(request, name) {
  const kept = (await caches.match(HOME + name, { cacheName: PREFIX + version })) ?? (await caches.match(HOME + name));
  if (name.startsWith("studio/") || !kept) return kept ?? fetch(request);
  // The front page runs no script that could update it, so it comes from the network if that answers.
  return Promise.race([
    fetch(request).catch(() => kept),
    new Promise((resolve) => setTimeout(resolve, ANSWER_MS, kept)),
  ]);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const name = address.startsWith(HOME) ? address.slice(HOME.length) : "";
  if (event.request.method !== "GET") return;
  if (name === "studio") event.respondWith(Response.redirect(`${HOME}studio/`));
  else if (name.startsWith("studio/") || Object.hasOwn(files, name)) event.respondWith(answer(event.request, name));
});
