// The games in IndexedDB. "games" has a StoredGame for each, and "files" the bytes under [game, path].

/** @import { StoredGame } from "../types.d.ts" */

// A later version must upgrade every earlier one in `onupgradeneeded`.
const VERSION = 1;

// Another tab has written one of the files first.
export class Overtaken extends Error {}

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

const awaitRequest = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("spielpresse", VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("games", { keyPath: "name" });
    request.result.createObjectStore("files");
  };
  const database = await awaitRequest(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    opened = undefined;
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  try {
    opened ??= open();
    const transaction = (await opened).transaction(["games", "files"], mode, { durability: "strict" });
    return { transaction, games: transaction.objectStore("games"), files: transaction.objectStore("files") };
  } catch (error) {
    opened = undefined;
    throw error;
  }
}

// The key of the words that tell the user.
export function nameFault(error) {
  return { QuotaExceededError: "browser.full", VersionError: "browser.newer_store" }[error?.name] ?? "browser.refused";
}

/** @returns {Promise<StoredGame[]>} */
export async function storedGames() {
  return awaitRequest((await begin("readonly")).games.getAll());
}

// Every game, and those of their files that `wanted` names, as they are at one moment.
/** @param {(game: StoredGame) => string[]} wanted */
export async function read(wanted) {
  const { games, files } = await begin("readonly");
  /** @type {StoredGame[]} */
  const all = await awaitRequest(games.getAll());
  const contents = all.flatMap((game) =>
    wanted(game).map(async (path) => ({
      name: game.name,
      path,
      content: await awaitRequest(files.get([game.name, path])),
    })),
  );
  return { games: all, contents: await Promise.all(contents) };
}

/**
 * All or nothing. A file without `content` is deleted, and a game with its last file.
 * @param {{ name: string, entry?: StoredGame["entry"], isNew: boolean, files: { path: string, was?: string, mark?: string, content?: Uint8Array }[] }[]} changes
 */
export async function write(changes) {
  const { transaction, games, files } = await begin("readwrite");
  const ended = new Promise((resolve) => {
    transaction.oncomplete = transaction.onabort = resolve;
  });
  try {
    for (const change of changes) {
      const { name, entry, isNew } = change;
      const stored = await awaitRequest(games.get(name));
      if (isNew === Boolean(stored)) throw new Overtaken();
      const game = { name, entry: null, marks: {}, ...stored, ...(entry && { entry }), changed: Date.now() };
      for (const { path, was, mark, content } of change.files) {
        if (game.marks[path] !== was) throw new Overtaken();
        if (content) {
          files.put(content, [name, path]);
          game.marks[path] = mark;
        } else {
          files.delete([name, path]);
          delete game.marks[path];
        }
      }
      if (Object.keys(game.marks).length) games.put(game);
      else games.delete(name);
    }
  } catch (error) {
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  }
  if ((await ended).type === "abort") throw transaction.error ?? new DOMException("", "AbortError");
}
