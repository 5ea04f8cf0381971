// Draws the built-in games in Pyodide, and leaves the templates that this compiles in the folder "cache".

const fs = require("node:fs");
const path = require("node:path");
const { loadPyodide } = require(`${process.cwd()}/pyodide.js`);

const PROGRAM = `
from generator.core import builtin
from generator.game.loading import load_game

for name in builtin.STARTERS:
    game = load_game(builtin.DATA / name, with_rules=False)
    for component in game.components:
        for design in filter(None, (component.pieces[0].front, component.pieces[0].back)):
            game.make_renderer().render_face(design, component.size)
`;

// As static/browser/packs.js reads a pack.
function unpack(FS, pack) {
  let end = pack.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(pack.subarray(0, end))) {
    FS.mkdirTree(path.posix.dirname(name));
    FS.writeFile(name, pack.subarray(end, end + size));
    end += size;
  }
}

const [cache, ...packs] = process.argv.slice(2);
const env = { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0", PYDANTIC_DISABLE_PLUGINS: "1" };
loadPyodide({ indexURL: process.cwd(), env }).then((python) => {
  for (const pack of packs) unpack(python.FS, fs.readFileSync(pack));
  fs.mkdirSync("cache");
  python.mountNodeFS(cache, "cache");
  python.runPython(PROGRAM);
});
