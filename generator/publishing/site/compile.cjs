// Compiles the Python files of a JSON list in Pyodide, since bytecode fits one version of Python alone.

const fs = require("node:fs");
const { loadPyodide } = require(`${process.cwd()}/pyodide.js`);

const PROGRAM = `
import ast, base64, importlib.util, json, marshal

def compiled(path, source):
    tree = ast.parse(base64.b64decode(source))
    # Docstrings only add to the download. -OO would also drop the asserts with which libraries check their input.
    for node in ast.walk(tree) if "pyodide" not in path else ():
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node, clean=False):
            node.body[0].value.value = ""
    code = compile(tree, path, "exec", dont_inherit=True)
    return base64.b64encode(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)).decode()

lambda text: json.dumps({path + "c": compiled(path, source) for path, source in json.loads(text).items()})
`;

loadPyodide({ indexURL: process.cwd(), env: { PYTHONNODEBUGRANGES: "1" } }).then((python) => {
  fs.writeFileSync("compiled.json", python.runPython(PROGRAM)(fs.readFileSync("sources.json", "utf8")));
});
