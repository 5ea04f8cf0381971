// The games in IndexedDB. "games" has a StoredGame for each, and "files" the bytes under [game, path].
// All sites on a domain share the database. A game's `site` is the path of the studio that it belongs to.
// The front page loads this file too, so it imports nothing.

/** @import { StoredGame } from "../types.d.ts" */

const NAME = "spielpresse";
// A later version must upgrade every earlier one in `onupgradeneeded`, and would lock out older sites on the domain.
const VERSION = 1;
// The key of the words that tell the user, by the error's name.
const FAULTS = {
  QuotaExceededError: "browser.full",
  VersionError: "browser.newer_store",
  SecurityError: "browser.refused",
  // What Firefox gives in a private window.
  InvalidStateError: "browser.refused",
};

// Another tab has written one of the files first.
export class Overtaken extends Error {}

// Its message is the key of the words that tell the user.
export class StoreFault extends Error {}

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

const awaitRequest = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(NAME, VERSION);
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

/**
 * Safari cuts the connection of a tab in the background, with no `close` event. So what fails is tried once more, on a
 * new connection.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore, files: IDBObjectStore) => Promise<Result>} use
 */
async function transact(mode, use, mayRetry = true) {
  opened ??= open();
  const connection = opened;
  try {
    const transaction = (await connection).transaction(["games", "files"], mode, { durability: "strict" });
    return await complete(transaction, () => use(transaction.objectStore("games"), transaction.objectStore("files")));
  } catch (error) {
    if (error instanceof Overtaken) throw error;
    if (opened === connection) opened = undefined;
    connection.then(
      (database) => database.close(),
      () => {},
    );
    if (mayRetry) return /** @type {Result} */ (await transact(mode, use, false));
    throw new StoreFault(FAULTS[/** @type {Error} */ (error)?.name] ?? "browser.lost", { cause: error });
  }
}

// All or nothing.
async function complete(transaction, run) {
  const ended = new Promise((resolve) => {
    transaction.oncomplete = transaction.onabort = resolve;
  });
  let result;
  try {
    result = await run();
  } catch (error) {
    const cause = transaction.error ?? error;
    try {
      transaction.abort();
    } catch {
      // It has ended already.
    }
    throw cause;
  }
  if ((await ended).type === "abort") throw transaction.error ?? new DOMException("", "AbortError");
  return result;
}

// Unlike opening the database, this leaves nothing on the device of someone who only looks at the front page.
export const exists = async () => (await indexedDB.databases()).some(({ name }) => name === NAME);

// A game that an earlier release has stored has no site, and belongs to all.
/** @param {Pick<StoredGame, "site">} game */
export const belongsTo = (game, site) => !game.site || game.site === site;

// The games of `site` and those of other sites, the most recently changed first.
export async function listGames(site) {
  /** @type {StoredGame[]} */
  const stored = await transact("readonly", (games) => awaitRequest(games.getAll()));
  stored.sort((one, two) => two.changed - one.changed);
  const entries = stored.flatMap(({ entry, changed, site = "" }) => (entry ? { ...entry, changed, site } : []));
  const isDeleted = ({ name }) => name.startsWith(".deleted-");
  return {
    games: entries.filter((game) => belongsTo(game, site) && !isDeleted(game)),
    deleted: entries.filter((game) => belongsTo(game, site) && isDeleted(game)),
    elsewhere: entries.filter((game) => !belongsTo(game, site) && !isDeleted(game)),
  };
}

export function moveTo(site, name) {
  return transact("readwrite", async (games) => {
    const game = await awaitRequest(games.get(name));
    if (game) games.put({ ...game, site });
  });
}

// Every game, and those of their files that `wanted` names, as they are at one moment.
/** @param {(game: StoredGame) => string[]} wanted */
export function read(wanted) {
  return transact("readonly", async (games, files) => {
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
  });
}

/**
 * A file without `content` is deleted, and a game with its last file. A new game belongs to `site`.
 * @param {{ name: string, entry?: StoredGame["entry"], isNew: boolean, files: { path: string, was?: string, mark?: string, content?: Uint8Array }[] }[]} changes
 * @param {string} [site]
 */
export function write(changes, site) {
  return transact("readwrite", async (games, files) => {
    const found = await Promise.all(changes.map(({ name }) => awaitRequest(games.get(name))));
    // The connection was cut after the first try had been stored. Running the request again would add a card twice.
    const isStored = (change, at) => change.files.some(({ path, mark }) => mark && found[at]?.marks[path] === mark);
    if (changes.some(isStored)) return;
    changes.forEach((change, at) => {
      const [{ name, entry, isNew }, stored] = [change, found[at]];
      if (isNew === Boolean(stored)) throw new Overtaken();
      const game = {
        ...(stored ?? { name, site, entry: null, marks: {} }),
        ...(entry && { entry }),
        changed: Date.now(),
      };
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
    });
  });
}
