// Lets a user begin with a starter while Python is still loading. site/head_start.py has packed the new game's files
// and the service's first answers about it. Edits wait in the outbox, and all other requests in the worker.

import { token } from "../dom.js";
import { fetchPack } from "./packs.js";
import * as store from "./store.js";

/** @import { ServiceRequest } from "../types.d.ts" */

const IDENTITY_BYTES = 16;

export class HeadStart {
  /** @type {Map<string, ReturnType<typeof readPack>>} By their file. */
  #packs = new Map();
  /** @type {Map<string, string>} The address of each picture, by its stamp. */
  #pictures = new Map();

  /**
   * @param {Record<string, string>} files Each starter's pack.
   * @param {string} site
   * @param {Promise<null>} loaded Resolves when Python runs.
   */
  constructor(files, site, loaded) {
    this.files = new Map(Object.entries(files));
    this.site = site;
    this.loaded = loaded;
  }

  // Gives the answer as JSON, or nothing if the service has to be asked. That also tells of a storage that fails.
  /** @param {ServiceRequest} request */
  async answer({ method, path, values }) {
    try {
      if (method === "POST" && path === "games") return await this.#create(String(values?.starter));
      if (method === "GET" && path.startsWith("games/")) return await this.#recall(path);
    } catch (error) {
      if (!(error instanceof store.Overtaken || error instanceof store.StoreFault)) throw error;
    }
  }

  findAddress(path) {
    return this.#pictures.get(path.split("?stamp=")[1]);
  }

  async #create(starter) {
    // A page without HTTPS cannot compute an identity.
    const pack = crypto.subtle && (await this.#open(starter));
    if (!pack) return;
    const { name } = pack.entry;
    // Only the service finds another name.
    if ((await listStored()).some((game) => game.name.toLowerCase() === name.toLowerCase())) return;
    const own = crypto.getRandomValues(new Uint8Array(IDENTITY_BYTES));
    // mirror.js takes a file's time from the start of its mark. The end tells that the file is still the pack's.
    const mark = `${pack.time} ${token()} ${this.files.get(starter)}`;
    const files = pack.files.map(({ path, content }) => ({
      path,
      mark,
      content: path === pack.identityFile ? own : content,
    }));
    const entry = { ...pack.entry, identity: await computeIdentity(own) };
    await store.write([{ name, entry, isNew: true, files }], this.site);
    return JSON.stringify({ name });
  }

  async #recall(path) {
    const name = decodeURIComponent(path.split(/[/?]/)[1]);
    const game = (await listStored()).find((stored) => stored.name === name);
    if (!game?.entry || !store.belongsTo(game, this.site)) return;
    const [{ starter = "", identity }, marks] = [game.entry, Object.values(game.marks)];
    const isUnchanged = marks.every((mark) => mark.endsWith(` ${this.files.get(starter)}`));
    const pack = isUnchanged && (await this.#open(starter));
    const answer = pack && pack.files.length === marks.length && pack.answers[decodeURIComponent(path)];
    if (!answer) return;
    return JSON.stringify({
      ...answer,
      status: answer.status && { ...answer.status, identity },
      previews:
        answer.previews && (await Promise.all(answer.previews.map((stamp) => encode(pack.pictures.get(stamp))))),
    });
  }

  // Gives nothing if Python is there first, or if the pack does not come, as when the device is offline.
  async #open(starter) {
    const file = this.files.get(starter);
    if (!file) return;
    if (!this.#packs.has(file)) this.#packs.set(file, readPack(file));
    const pack = await Promise.race([this.#packs.get(file), this.loaded]).catch(() => null);
    for (const [stamp, picture] of pack?.pictures ?? [])
      if (!this.#pictures.has(stamp)) this.#pictures.set(stamp, URL.createObjectURL(picture));
    return pack;
  }
}

const listStored = async () => (await store.read(() => [])).games;

async function readPack(file) {
  const all = await fetchPack(new URL(file, document.baseURI));
  const listFolder = (folder) =>
    [...all].flatMap(([path, content]) =>
      path.startsWith(folder) ? { path: path.slice(folder.length), content } : [],
    );
  const pictures = listFolder("pictures/");
  return {
    ...JSON.parse(new TextDecoder().decode(all.get("index.json"))),
    // They are copied, since the browser would store the whole pack with each part of it.
    files: listFolder("game/").map(({ path, content }) => ({ path, content: content.slice() })),
    pictures: new Map(pictures.map(({ path, content }) => [path, new Blob([content], { type: "image/svg+xml" })])),
  };
}

// As `read_identity` in workspace.py.
async function computeIdentity(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest.subarray(0, 8), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A record has its previews as data: addresses.
function encode(picture) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(picture);
  });
}
