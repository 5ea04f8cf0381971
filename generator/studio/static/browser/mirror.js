// Keeps Python's folder of games and the browser's storage alike. Only games that were asked for are in memory.

const ROOT = "/games";
// The library's own notes. It is stored like a game.
const NOTES = ".studio";

export class Mirror {
  /** @type {Map<string, Map<string, { mark: string, state: string }>>} The files of each game in memory. */
  loaded = new Map();
  /** @type {Set<string>} */
  stored = new Set();
  /** @type {Map<string, string | undefined>} The site of each stored game. */
  sites = new Map();

  /**
   * @param FS Pyodide's file system.
   * @param {Pick<typeof import("./store.js"), "read" | "write">} store
   * @param {(name: string) => import("../types.d.ts").GameEntry} describe Gives a game's entry for the first screen.
   */
  constructor(FS, store, describe) {
    this.FS = FS;
    this.store = store;
    this.describe = describe;
    FS.mkdirTree(ROOT);
  }

  // Takes over what other tabs have stored.
  async refresh(asked = "") {
    const isWanted = (name) => name === asked || name === NOTES || this.loaded.has(name);
    const isNew = (name, path, mark) => isWanted(name) && this.loaded.get(name)?.get(path)?.mark !== mark;
    const { games, contents } = await this.store.read(({ name, marks }) =>
      Object.keys(marks).filter((path) => isNew(name, path, marks[path])),
    );
    const marksOf = new Map(games.map(({ name, marks }) => [name, marks]));
    this.stored = new Set(marksOf.keys());
    this.sites = new Map(games.map(({ name, site }) => [name, site]));
    for (const name of this.list(ROOT).filter((name) => !this.stored.has(name))) this.forget(name);
    for (const { name, marks } of games) {
      // An empty folder keeps its name from being given to a new game.
      this.FS.mkdirTree(`${ROOT}/${name}`);
      const files = this.loaded.get(name) ?? new Map();
      if (isWanted(name)) this.loaded.set(name, files);
      for (const path of [...files.keys()].filter((path) => !Object.hasOwn(marks, path))) {
        this.remove(`${ROOT}/${name}/${path}`);
        files.delete(path);
      }
    }
    for (const { name, path, content } of contents) {
      const file = `${ROOT}/${name}/${path}`;
      this.remove(file);
      this.FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
      this.FS.writeFile(file, content, { canOwn: true });
      const mark = marksOf.get(name)?.[path] ?? "";
      // A file that comes back unchanged must not look changed.
      const time = Number.parseInt(mark, 10) || 0;
      this.FS.utime(file, time, time);
      this.loaded.get(name)?.set(path, { mark, state: this.readState(file) });
    }
  }

  // Stores what Python has changed. If that fails, Python does not keep it either.
  async commit() {
    const changes = this.listChanges();
    if (!changes.length) return;
    try {
      await this.store.write(changes.map((change) => this.addContents(change)));
    } catch (error) {
      this.rollBack();
      throw error;
    }
    for (const { name, files } of changes) {
      const known = this.loaded.get(name) ?? new Map();
      for (const { path, mark, state } of files) {
        if (state) known.set(path, { mark, state });
        else known.delete(path);
      }
      this.loaded.set(name, known);
      this.stored.add(name);
    }
  }

  // The next refresh brings back what is stored.
  rollBack() {
    for (const { name, files } of this.listChanges()) {
      for (const { path } of files) {
        this.remove(`${ROOT}/${name}/${path}`);
        this.loaded.get(name)?.delete(path);
      }
    }
  }

  listChanges() {
    const fresh = this.list(ROOT).filter((name) => !this.stored.has(name));
    const changes = [...new Set([...this.loaded.keys(), ...fresh])].map((name) => {
      const [known, now] = [this.loaded.get(name) ?? new Map(), new Map(this.walk(`${ROOT}/${name}`))];
      const paths = [...new Set([...known.keys(), ...now.keys()])].filter(
        (path) => known.get(path)?.state !== now.get(path),
      );
      const files = paths.map((path) => {
        const [state, was] = [now.get(path), known.get(path)?.mark];
        return { path, state, was, mark: `${Number.parseInt(state ?? "", 10)} ${Math.random().toString(36).slice(2)}` };
      });
      return { name, files };
    });
    return changes.filter(({ files }) => files.length);
  }

  addContents({ name, files }) {
    const hasSettings = files.some(({ path, state }) => path === "game.toml" && state);
    return {
      name,
      isNew: !this.stored.has(name),
      entry: hasSettings ? this.describe(name) : null,
      files: files.map((file) => ({
        ...file,
        content: file.state && this.FS.readFile(`${ROOT}/${name}/${file.path}`),
      })),
    };
  }

  forget(name) {
    this.remove(`${ROOT}/${name}`);
    this.loaded.delete(name);
  }

  readState(path) {
    const { ino, size, mtime } = this.FS.stat(path);
    return `${Number(mtime)} ${ino} ${size}`;
  }

  list(folder) {
    return this.FS.analyzePath(folder).exists ? this.FS.readdir(folder).filter((name) => !/^\.\.?$/.test(name)) : [];
  }

  isFolder(path) {
    return this.FS.isDir(this.FS.stat(path).mode);
  }

  walk(folder, below = "") {
    return this.list(folder).flatMap((name) => {
      const path = `${folder}/${name}`;
      return this.isFolder(path) ? this.walk(path, `${below}${name}/`) : [[below + name, this.readState(path)]];
    });
  }

  remove(path) {
    if (!this.FS.analyzePath(path).exists) return;
    if (!this.isFolder(path)) return this.FS.unlink(path);
    for (const name of this.list(path)) this.remove(`${path}/${name}`);
    this.FS.rmdir(path);
  }
}
