"""Files for the browser's Python, in packs: compiled, compressed, and kept in the cache until their sources change."""

import base64
import gzip
import hashlib
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

from generator.core.messages import Message
from generator.core.problems import Place, make_error
from generator.host import downloads
from generator.host.storage import cache_folder, write_all
from generator.publishing.site import runtime

_COMPILER = Path(__file__).with_name("compile.cjs")


def pack(name: str, files: Mapping[str, bytes]) -> bytes:
    """Compiles and compresses the files into one pack, which static/browser/packs.js reads."""
    key = hashlib.sha256(_join_files(files) + _COMPILER.read_bytes() + runtime.PYODIDE.sha256.encode()).digest()
    # A game's own files, photos among them, are not left in the cache.
    kept = cache_folder() / "packs" / name if not name.startswith("starter-") else None
    if kept and kept.is_file() and (content := kept.read_bytes()).startswith(key):
        return content.removeprefix(key)
    sources = {path: content for path, content in files.items() if path.endswith(".py") and path.startswith("/lib/")}
    others = {path: content for path, content in files.items() if path not in sources}
    content = gzip.compress(_join_files(others | _compile(sources)), mtime=0)
    write_all([(kept, key + content)] if kept else [])
    return content


def _join_files(files: Mapping[str, bytes]) -> bytes:
    # Files of one kind compress better side by side.
    paths = sorted(files, key=lambda path: (Path(path).suffix, path))
    return (
        json.dumps([[path, len(files[path])] for path in paths]).encode()
        + b"\n"
        + b"".join(map(files.__getitem__, paths))
    )


def _compile(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    if not sources:
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        listed = json.dumps({path: base64.b64encode(source).decode() for path, source in sources.items()})
        files = {**downloads.fetch_files(runtime.PYODIDE), "sources.json": listed.encode()}
        write_all((folder / name, content) for name, content in files.items())
        if (done := downloads.run_node("node", str(_COMPILER), folder=folder)).returncode:
            raise make_error(Place(_COMPILER.name), Message("site.not_compiled", reason=done.stderr.strip()[-600:]))
        compiled = json.loads((folder / "compiled.json").read_bytes())
    return {path: base64.b64decode(code) for path, code in compiled.items()}
