"""Chooses the files that the browser's Python gets, sorts them into packs, and collects their licences."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from importlib import metadata
from pathlib import Path

from generator.core import builtin
from generator.host import downloads
from generator.picture_library import fluent_emoji
from generator.publishing.site import runtime

LIBRARY = f"/lib/python{downloads.PYTHON}"
_PACKAGES = f"{LIBRARY}/site-packages"
_ENGINE = f"{_PACKAGES}/generator"
BUILT_IN_GAMES = f"{_ENGINE}/data"
# All other packs are fetched when `host.packs.require_pack` names them. python.js relies on the first two.
AT_ONCE = ("runtime", "python", "libraries", "engine", "templates")
# These are copied from this installation, so that the browser prints the same bytes as it does.
_INSTALLED = (
    "reportlab", "fonttools", "jinja2", "markupsafe", "tinycss2", "cssselect2", "webencodings",
    "tomlkit", "svgwrite", "pyphen", "python-bidi",
)  # fmt: skip
# The languages whose hyphenation patterns come with a notice that allows the LGPL or a BSD licence. The site meets
# those: it holds the patterns unchanged, with that notice and the licence's text.
_DICTIONARIES = ("da", "de", "en", "es", "fr", "it", "pl", "sv")
_STAND_INS = {
    # ReportLab imports Pillow, but works without it.
    "PIL/__init__.py": b"Image = None",
    # Only its algorithm in Python is used.
    "bidi/__init__.py": b"",
    # fontTools unpacks WOFF2 with it. python.js provides the decoder.
    "brotli.py": b"""import _unbrotli, pyodide.ffi
def decompress(data): return _unbrotli.decompress(pyodide.ffi.to_js(data)).to_bytes()
class Decompressor:
    def process(self, data, output_buffer_limit=None): return decompress(data) if data else b""
    def is_finished(self): return True
    can_accept_more_data = is_finished""",
}
_LATER_LIBRARIES = {
    # SVG paths need only a small part of fontTools. The rest unpacks web fonts and redraws glyphs.
    "font-tools": re.compile(r".*/fontTools/(?!(misc|pens|svgLib|config)/|__init__)"),
    "reportlab": re.compile(r".*/reportlab/"),
}
_UNUSED_PYTHON = re.compile(
    r"(_pyrepl|unittest|xmlrpc|multiprocessing|sqlite3|wsgiref|dbm|curses|venv)/"
    r"|(pdb|bdb|doctest|pydoc|mailbox|imaplib|optparse|pickletools|tarfile|_pyio|_pydatetime|_pydecimal|smtplib)\.py"
    r"|(ftplib|poplib|socketserver|http/(server|cookies)|logging/(config|handlers)|wave|cmd|tabnanny|pyclbr|zipapp)\.py"
    r"|(modulefinder|trace|profile|cProfile|pstats|compileall|symtable|fileinput|filecmp|shelve|sched)\.py"
    r"|(configparser|plistlib)\.py|asyncio/(windows_|proactor_|tools|__main__)|email/mime/"
)
_UNUSED_LIBRARIES = re.compile(
    r"reportlab/(graphics|platypus|fonts)/|pydantic/(v1/|experimental/|mypy)"
    r"|reportlab/(pdfbase/(_cidfontdata|cidfonts|pdfform)|lib/(codecharts|testutils|pdfencrypt|styles|yaml|fontfinder))"
    r"|fontTools/(feaLib/(?!__init__|lookupDebugInfo)|subset|voltLib|mtiLib|ufoLib|merge|qu2cu|diff|t1Lib|afmLib|tfmLib|ttx)"
    r"|fontTools/(varLib/(instancer|interpolatable|avar/)|ttLib/(removeOverlaps|scaleUpem|reorderGlyphs))"
    r"|.*(\.(pyc|pyi|c|pxd|pyx)|py\.typed|-linux-\w+\.so|darwin\.so|\.pyd)$"
)
_UNUSED_ENGINE = re.compile(
    r"(cli|terminal|publishing|studio/static|templates/web|data/(icc|licences))/|.*(__pycache__|\.po$)"
)
# A language's dictionaries hardly differ by country, so in one pack they take little more room than one.
_LATER = re.compile(r".*/(hyph_[a-z]+)\w*\.dic|.*/fonts/(NotoEmoji-\w+|DejaVu\w+-\w+|\w+-\w+Italic)\.ttf")
_LICENCE = re.compile(r".*\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE).*|pyphen/dictionaries/README.*")


def collect_packs(languages: Collection[str]) -> dict[str, dict[str, bytes]]:
    """`languages` are those that the site offers."""
    pyodide = downloads.fetch_files(runtime.PYODIDE)
    standard = downloads.unzip(pyodide["python_stdlib.zip"])
    # No package is loaded through Pyodide.
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    libraries = {path: content for _, files in _read_libraries(languages) for path, content in files.items()}
    found = {
        "runtime": {"/pyodide.asm.wasm": pyodide["pyodide.asm.wasm"], "/lock.json": json.dumps(lock).encode()},
        "python": _place_files(LIBRARY, standard, _UNUSED_PYTHON),
        "libraries": _place_files(_PACKAGES, libraries | _STAND_INS, _UNUSED_LIBRARIES),
        "engine": _place_files(_ENGINE, _read_engine(), _UNUSED_ENGINE),
        "workbooks": _place_files(_PACKAGES, downloads.fetch_files(runtime.CALAMINE), _UNUSED_LIBRARIES),
        "effects": {"/resvg.wasm": downloads.fetch_files(runtime.RESVG)["index_bg.wasm"]},
    }
    for name, pattern in _LATER_LIBRARIES.items():
        found[name] = {path: found["libraries"].pop(path) for path in list(found["libraries"]) if pattern.match(path)}
    for files in (found["libraries"], found["engine"]):
        for path, match in [(path, match) for path in files if (match := _LATER.fullmatch(path))]:
            found.setdefault(match[1] or match[2], {})[path] = files[path]
            # An empty file stays in its place, because Pyphen lists its languages from the file names.
            files[path] = b""
    return found


def collect_decoder() -> dict[str, bytes]:
    """Returns what unpacks the other packs, and web fonts."""
    return {"/brotli.wasm": downloads.fetch_files(runtime.BROTLI)["pkg/brotli_dec_wasm_bg.wasm"]}


def collect_scripts() -> dict[str, bytes]:
    """Returns the third-party scripts. They are named .js, because many web hosts do not know .mjs."""
    pyodide, resvg = downloads.fetch_files(runtime.PYODIDE), downloads.fetch_files(runtime.RESVG)
    return {
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "resvg.js": resvg["index.mjs"],
        "brotli.js": downloads.fetch_files(runtime.BROTLI)["pkg/brotli_dec_wasm.js"],
    }


def collect_licences(languages: Collection[str]) -> bytes:
    own = metadata.distribution("spielpresse")
    texts = {
        "spielpresse": own.read_text("licenses/LICENSE") or "",
        runtime.BROTLI.name: downloads.fetch_files(runtime.BROTLI)["LICENSE-MIT.txt"].decode(),
        **fluent_emoji.collect_licences(),
    }
    for path in (*(builtin.TEMPLATES / "fonts").glob("*.txt"), *(builtin.DATA / "licences").iterdir()):
        texts[path.stem] = path.read_text(encoding="utf-8")
    for name, files in (*_read_libraries(languages), (runtime.CALAMINE.name, downloads.fetch_files(runtime.CALAMINE))):
        found = (content for path, content in files.items() if _LICENCE.fullmatch(path))
        declared = next(content for path, content in files.items() if path.endswith(".dist-info/METADATA"))
        texts[name] = "\n\n".join(map(_decode_notice, found)) or declared.decode()
    # The text starts with a byte order mark, because a web host may not declare its encoding.
    return "".join(f"{'=' * 79}\n{name}\n{'=' * 79}\n\n{texts[name]}\n\n" for name in sorted(texts)).encode("utf-8-sig")


def _decode_notice(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        # Some dictionaries' notices are older than UTF-8.
        return content.decode("latin-1")


def read_folder(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }


def _read_libraries(languages: Collection[str]) -> Iterator[tuple[str, dict[str, bytes]]]:
    for pin in runtime.WHEELS:
        yield pin.name, downloads.fetch_files(pin)
    for name in _INSTALLED:
        files = (file for file in metadata.files(name) or () if ".." not in file.parts and file.suffix != ".pyc")
        yield name, {file.as_posix(): file.read_binary() for file in files if _is_shipped(file.as_posix(), languages)}


def _is_shipped(path: str, languages: Collection[str]) -> bool:
    """Of Pyphen's dictionaries and their notices, a site gets only those for its languages whose terms it meets."""
    if not path.startswith("pyphen/dictionaries/"):
        return True
    found = re.search(r"hyph_([a-z]+)[_.]", path)
    return bool(found and found[1] in _DICTIONARIES and found[1] in {code.split("-")[0] for code in languages})


def _read_engine() -> dict[str, bytes]:
    files = read_folder(builtin.PACKAGE)
    for folder in (builtin.TEMPLATES, builtin.DATA):
        files |= {f"{folder.name}/{path}": content for path, content in read_folder(folder).items()}
    return files


def _place_files(folder: str, files: Mapping[str, bytes], unused: re.Pattern[str]) -> dict[str, bytes]:
    wanted = (path for path in files if not (unused.match(path) or ".dist-info/" in path or _LICENCE.fullmatch(path)))
    return {f"{folder}/{path}": files[path] for path in wanted}
