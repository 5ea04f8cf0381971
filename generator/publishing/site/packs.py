"""Files for the browser, in packs: compiled, compressed, and kept in the cache until their sources change.

static/browser/packs.js reads them.
"""

import base64
import gzip
import hashlib
import json
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import brotli

from generator.core.messages import Message
from generator.core.problems import Place, make_error
from generator.host import downloads
from generator.host.parallel import map_in_threads
from generator.host.storage import BROWSER_CACHE, cache_folder, write_all
from generator.publishing.site import contents, runtime

_COMPILER = Path(__file__).with_name("compile.cjs")
_CACHE_FILLER = Path(__file__).with_name("fill_cache.cjs")
# Brotli's 10 is a quarter smaller than gzip.
_QUALITY = 10


def pack_files(files: Mapping[str, bytes]) -> bytes:
    """With gzip, which is quick to make and which a browser unpacks by itself."""
    return gzip.compress(_join_files(files), mtime=0)


def pack_programs(packs: Mapping[str, Mapping[str, bytes]]) -> dict[str, bytes]:
    """With Brotli, and with bytecode in place of Python's sources. That takes a minute, unless the cache has them."""
    packed = dict(zip(packs, map_in_threads(lambda name: _pack_program(name, packs[name]), list(packs)), strict=True))
    return packed | {"templates": _pack_compiled_templates(packed)}


def keep_in_cache(name: str, sources: bytes, make: Callable[[], bytes]) -> bytes:
    """Calls `make` only if `sources` differ from the last time. It is not for a user's own files."""
    key, kept = hashlib.sha256(sources).digest(), cache_folder() / "packs" / name
    if kept.is_file() and (content := kept.read_bytes()).startswith(key):
        return content.removeprefix(key)
    write_all([(kept, key + (content := make()))])
    return content


def _pack_program(name: str, files: Mapping[str, bytes]) -> bytes:
    def make() -> bytes:
        code = {path: content for path, content in files.items() if path.endswith(".py") and path.startswith("/lib/")}
        others = {path: content for path, content in files.items() if path not in code}
        return _pack_with_brotli(others | _compile(code))

    sources = _join_files(files) + _COMPILER.read_bytes() + runtime.PYODIDE.sha256.encode()
    return keep_in_cache(f"{name}.br", sources, make)


def _pack_with_brotli(files: Mapping[str, bytes]) -> bytes:
    packed: bytes = brotli.compress(_join_files(files), quality=_QUALITY)
    return packed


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
    listed = json.dumps({path: base64.b64encode(source).decode() for path, source in sources.items()})
    with _run_in_pyodide(_COMPILER, {"sources.json": listed.encode()}) as folder:
        compiled = json.loads((folder / "compiled.json").read_bytes())
    return {path: base64.b64decode(code) for path, code in compiled.items()}


def _pack_compiled_templates(programs: Mapping[str, bytes]) -> bytes:
    """The browser's cache folder, already filled, so that its first preview need not compile the built-in templates."""
    needed = {f"{name}.pack": pack for name, pack in programs.items() if name not in ("runtime", "python")}

    def make() -> bytes:
        files = {name: brotli.decompress(pack) for name, pack in needed.items()}
        with _run_in_pyodide(_CACHE_FILLER, files, BROWSER_CACHE, *files) as folder:
            cached = {f"{BROWSER_CACHE}/{path}": code for path, code in contents.read_folder(folder / "cache").items()}
        return _pack_with_brotli(cached)

    sources = b"".join(needed.values()) + _CACHE_FILLER.read_bytes() + runtime.PYODIDE.sha256.encode()
    return keep_in_cache("templates.br", sources, make)


@contextmanager
def _run_in_pyodide(script: Path, files: Mapping[str, bytes], *arguments: str) -> Iterator[Path]:
    """Runs the script under Node, in a folder with Pyodide and the files. Gives that folder."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_all(
            (folder / name, content) for name, content in {**downloads.fetch_files(runtime.PYODIDE), **files}.items()
        )
        if (done := downloads.run_node("node", str(script), *arguments, folder=folder)).returncode:
            raise make_error(Place(script.name), Message("site.not_compiled", reason=done.stderr.strip()[-600:]))
        yield folder
