// The mirror, between stand-ins for Pyodide's file system and for IndexedDB.

import assert from "node:assert/strict";
import { posix } from "node:path";
import { beforeEach, test } from "node:test";
import { Mirror } from "../../../generator/studio/static/browser/mirror.js";
import { Overtaken } from "../../../generator/studio/static/browser/store.js";

class FileSystem {
  nodes = new Map([["/", { mode: "folder" }]]);
  clock = 1000;

  mkdirTree(path) {
    for (let folder = path; !this.nodes.has(folder); folder = posix.dirname(folder)) {
      this.nodes.set(folder, { mode: "folder" });
    }
  }
  writeFile(path, content) {
    assert.ok(this.nodes.has(posix.dirname(path)));
    this.nodes.set(path, { mode: "file", content, size: content.length, ino: ++this.clock, mtime: this.clock });
  }
  readdir(folder) {
    const paths = [...this.nodes.keys()].filter((path) => posix.dirname(path) === folder);
    return [".", "..", ...paths.map((path) => posix.basename(path))];
  }
  readFile = (path) => this.nodes.get(path)?.content;
  stat = (path) => this.nodes.get(path);
  utime = (path, _, mtime) => Object.assign(this.nodes.get(path), { mtime });
  isDir = (mode) => mode === "folder";
  analyzePath = (path) => ({ exists: this.nodes.has(path) });
  unlink = (path) => this.nodes.delete(path);
  rmdir = (path) => this.nodes.delete(path);
}

class Store {
  games = new Map();
  contents = new Map();
  reads = [];
  writes = [];
  isFull = false;

  async read(wanted) {
    const games = structuredClone([...this.games.values()]);
    const files = games.flatMap((game) => wanted(game).map((path) => ({ name: game.name, path })));
    this.reads.push(...files);
    return {
      games,
      contents: files.map((file) => ({ ...file, content: this.contents.get(`${file.name}/${file.path}`) })),
    };
  }

  async write(changes) {
    if (this.isFull) throw new DOMException("", "QuotaExceededError");
    for (const { name, isNew, files } of changes) {
      const game = this.games.get(name);
      if (isNew === Boolean(game) || files.some(({ path, was }) => game?.marks[path] !== was)) throw new Overtaken();
    }
    this.writes.push(...changes);
    for (const { name, files } of changes) {
      const marks = { ...this.games.get(name)?.marks };
      for (const { path, mark, content } of files) {
        this.contents.set(`${name}/${path}`, content);
        if (content) marks[path] = mark;
        else delete marks[path];
      }
      if (Object.keys(marks).length) this.games.set(name, { name, marks });
      else this.games.delete(name);
    }
  }
}

let store;
let first;

async function openTab(game) {
  const FS = new FileSystem();
  const mirror = new Mirror(FS, store, (name) => ({ name }));
  await mirror.refresh(game);
  function write(path, content) {
    FS.mkdirTree(posix.dirname(`/games/${path}`));
    FS.writeFile(`/games/${path}`, content);
  }
  return { FS, mirror, write, read: (path) => FS.readFile(`/games/${path}`) };
}

beforeEach(async () => {
  store = new Store();
  first = await openTab();
  for (const path of ["quiz/game.toml", "quiz/cards.csv", "quiz/pictures/a.jpg", "other/game.toml"]) {
    first.write(path, "old");
  }
  first.write(".studio/printer.json", "{}");
  await first.mirror.commit();
  store.writes = [];
});

test("a tab loads the game that it asks for and the library's notes, and only the names of the rest", async () => {
  const tab = await openTab("quiz");
  assert.deepEqual(["quiz/pictures/a.jpg", ".studio/printer.json"].map(tab.read), ["old", "{}"]);
  assert.deepEqual(tab.FS.readdir("/games/other"), [".", ".."]);
  await tab.mirror.commit();
  assert.deepEqual(store.writes, []);
});

test("only changed files are stored, and the first screen's entry only with game.toml", async () => {
  first.write("quiz/cards.csv", "new");
  first.write("other/game.toml", "new");
  await first.mirror.commit();
  assert.deepEqual(
    store.writes.map(({ entry, files }) => [entry, files.map(({ path }) => path)]),
    [
      [null, ["cards.csv"]],
      [{ name: "other" }, ["game.toml"]],
    ],
  );
});

test("another tab's changes and deletions arrive, and nothing else is read again", async () => {
  const tab = await openTab("quiz");
  first.write("quiz/cards.csv", "new");
  first.FS.unlink("/games/quiz/pictures/a.jpg");
  await first.mirror.commit();
  store.reads = [];
  await tab.mirror.refresh("quiz");
  assert.deepEqual(["quiz/cards.csv", "quiz/pictures/a.jpg"].map(tab.read), ["new", undefined]);
  assert.deepEqual(store.reads, [{ name: "quiz", path: "cards.csv" }]);
});

test("a file has the same time in every tab", async () => {
  const tab = await openTab("quiz");
  assert.equal(tab.FS.stat("/games/quiz/cards.csv").mtime, first.FS.stat("/games/quiz/cards.csv").mtime);
});

test("a deleted game is not stored, and goes from other tabs", async () => {
  const tab = await openTab("other");
  first.mirror.remove("/games/other");
  await first.mirror.commit();
  await tab.mirror.refresh();
  assert.deepEqual([...store.games.keys()].sort(), [".studio", "quiz"]);
  assert.ok(!tab.FS.analyzePath("/games/other").exists);
});

test("what cannot be stored is taken back, also a new game", async () => {
  store.isFull = true;
  first.write("quiz/cards.csv", "new");
  first.FS.unlink("/games/quiz/game.toml");
  first.write("fresh/game.toml", "new");
  await assert.rejects(first.mirror.commit(), { name: "QuotaExceededError" });
  await first.mirror.refresh("quiz");
  assert.deepEqual(["quiz/cards.csv", "quiz/game.toml"].map(first.read), ["old", "old"]);
  assert.ok(!first.FS.analyzePath("/games/fresh").exists);
});

test("the second of two tabs that write one file gets the first one's version, and can then write", async () => {
  const tab = await openTab("quiz");
  first.write("quiz/cards.csv", "first");
  tab.write("quiz/cards.csv", "second");
  await first.mirror.commit();
  await assert.rejects(tab.mirror.commit(), Overtaken);
  await tab.mirror.refresh("quiz");
  assert.equal(tab.read("quiz/cards.csv"), "first");
  tab.write("quiz/cards.csv", "both");
  await tab.mirror.commit();
  assert.equal(store.contents.get("quiz/cards.csv"), "both");
});
