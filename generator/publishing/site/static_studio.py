"""The studio as static files. Whatever can change between uploads has its content's hash in its address."""

import base64
import hashlib
import itertools
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from generator.core import builtin
from generator.core.geometry import Rect
from generator.core.messages import LANGUAGES
from generator.drawing.photos import Photo
from generator.game.loading import load_game
from generator.host import native_pixels
from generator.picture_library.fluent_emoji import make_library_file
from generator.printing.pictures import get_suffix
from generator.publishing import web_pages
from generator.publishing.site import contents, head_start
from generator.publishing.site.packs import pack_files, pack_programs
from generator.studio import service, wording
from generator.studio.library import Library
from generator.studio.routes.start import describe_starter
from generator.studio.routing import Request, Values
from generator.writers.raster import rasterise_with_resvg

_STATIC = Path(service.__file__).with_name("static")
_SERVICE_WORKER = "browser/service-worker.js"
# The front page names the first, so their addresses never change.
_FRONT_PAGE_SCRIPTS = ("my-games.js", "store.js")
# Why the studio may not start, as keys of its words. The page shows the first unless a script runs.
_OBSTACLES = ("browser.no_scripts", "browser.too_old", "browser.forbidden", "browser.incomplete")
# The installed studio's start, and what only the worker or the front page loads.
_NOT_PRELOADED = re.compile(r"app\.js|vendor/|browser/(worker|python|mirror|pixels|corners|my-games|support)\.js")
_FONTS = ("SemiBold", "ExtraBold", "Black")
# The pictures that the first screen shows before Python runs.
_ART = ("icons/kothe", "icons/no", "icons/event", "icons/yes", "events/surprise")
_ICON_SIZES = (192, 512)


def make_studio_files(
    starters: Mapping[str, Path],
    front: Mapping[str, bytes],
    downloads: Sequence[tuple[str, str]],
    language: str,
    covers: Mapping[str, str],
) -> dict[str, bytes]:
    """Returns the studio's files by their path in the site.

    `front` holds the files of the front page that must work offline too. Each of `downloads` is a label and a path.
    `covers` names a picture among `front` for each starter that has no cover of its own.
    All files of the `starters` are published, so for a user's own game pass its public copy.
    """
    own = {name: folder for name, folder in starters.items() if not folder.is_relative_to(builtin.DATA)}
    languages = {*LANGUAGES, *(code for path in own.values() for code in load_game(path, with_rules=False).languages)}
    programs = pack_programs(contents.collect_packs(languages))
    plain = {f"starter-{name}": pack_files(_place_starter_files(name, folder)) for name, folder in own.items()}
    files, packs = {}, {}
    for name, content in (programs | plain | {"decoder": pack_files(contents.collect_decoder())}).items():
        file = f"packs/{_hash(content)}.bin"
        packs[name] = {"file": file, "size": len(content), "isBrotli": name in programs}
        files[file] = content
    scripts = contents.read_folder(_STATIC) | {
        f"vendor/{name}": script for name, script in contents.collect_scripts().items()
    }
    for kind, package in builtin.find_kinds().items():
        own_files = contents.read_folder(package / builtin.KIND_PAGE)
        scripts |= {f"kinds/{kind}/{builtin.KIND_PAGE}/{name}": content for name, content in own_files.items()}
    scripts = {name: content for name, content in scripts.items() if name.endswith((".js", ".css"))}
    worker = scripts.pop(_SERVICE_WORKER)
    folder = f"page-{_hash(*scripts.values())}"
    files |= {f"{folder}/{name}": _append_mark(name, content, folder) for name, content in scripts.items()}
    files |= {name: scripts[f"browser/{name}"] for name in _FRONT_PAGE_SCRIPTS}
    files |= {
        f"fonts/{name}": (builtin.TEMPLATES / "fonts" / name).read_bytes()
        for name in map("Nunito-{}.ttf".format, _FONTS)
    }
    pictures = {}
    for path, name, content in _draw_pictures(starters):
        pictures[path], files[name] = name, content
    pictures |= {f"starters/{name}/cover": f"../{quote(path)}" for name, path in covers.items()}
    picture_library = make_library_file()
    pictures["picture-library"] = f"library/{_hash(picture_library)}.bin"
    # The studio runs without these, so they are left out of the service worker's list.
    optional = {pictures["picture-library"]: picture_library}
    head_starts: dict[str, dict[str, str]] = {code: {} for code in LANGUAGES}
    for code, name, content in _pack_head_starts(starters, programs["engine"] + programs["libraries"]):
        head_starts[code][name] = file = f"starters/{_hash(content)}.bin"
        optional[file] = content
    files |= {"licences.txt": contents.collect_licences(languages), **_make_app_files(language)}
    places = {
        name: f"/starters/{name}" if name in own else f"{contents.BUILT_IN_GAMES}/{path.name}"
        for name, path in starters.items()
    }
    site = {
        "start": {code: _describe_start(starters, code) for code in LANGUAGES},
        "pictures": pictures,
        "headStarts": head_starts,
        "runtime": {"home": contents.LIBRARY, "packs": packs, "atOnce": contents.AT_ONCE, "starters": places},
    }
    page = (builtin.TEMPLATES / "web/studio.html").read_bytes()
    version = _hash(json.dumps([site, downloads]).encode(), page, worker, *files.values(), *front.values())
    files["index.html"] = web_pages.render_page(
        "studio.html", language=language, site=site, folder=folder, version=version, downloads=downloads,
        obstacles={key: {code: wording.load_words(code)[key] for code in (language, *LANGUAGES)} for key in _OBSTACLES},
        modules=[name for name in scripts if name.endswith(".js") and not _NOT_PRELOADED.match(name)],
    )  # fmt: skip
    files = {f"studio/{name}": content for name, content in files.items()}
    upload = {
        "version": version,
        "files": {
            quote(name): _describe_check(name, content, folder, version) for name, content in {**front, **files}.items()
        },
    }
    files |= {f"studio/{name}": content for name, content in optional.items()}
    # offline.js goes at the top of the site, because a service worker only serves the pages below it.
    return files | {"offline.js": f"self.UPLOAD = {json.dumps(upload)};\n".encode() + worker}


def _describe_start(starters: Mapping[str, Path], language: str) -> dict[str, object]:
    entries = [describe_starter(name, folder, language) for name, folder in starters.items()]
    return {"words": wording.load_words(language), "starters": entries}


def _place_starter_files(name: str, folder: Path) -> dict[str, bytes]:
    return {f"/starters/{name}/{path}": content for path, content in contents.read_folder(folder).items()}


def _pack_head_starts(starters: Mapping[str, Path], programs: bytes) -> Iterator[tuple[str, str, bytes]]:
    """Yields a language, a starter's name, and its pack."""
    for (name, folder), code in itertools.product(starters.items(), LANGUAGES):
        if folder.is_relative_to(builtin.DATA):
            yield code, name, head_start.pack_built_in_starter(name, folder, code, programs)
        elif sum(map(len, contents.read_folder(folder).values())) <= head_start.LARGEST_STARTER:
            yield code, name, head_start.pack_starter(name, folder, code)


def _draw_pictures(starters: Mapping[str, Path]) -> Iterator[tuple[str, str, bytes]]:
    """Yields for each picture of the first screen its path in the service, its file name, and its content."""
    library = Library(Path(), starters)
    for path in (*(f"art/{name}" for name in _ART), *(f"starters/{name}/cover" for name in starters)):
        answer = service.answer(library, Request("GET", path, Values(), LANGUAGES[0]))
        yield path, f"pictures/{_hash(answer.body)}{get_suffix(answer.media_type)}", answer.body


def _make_app_files(language: str) -> dict[str, bytes]:
    """Makes the manifest and icons that let a browser add the studio to the home screen."""
    icon = load_game(builtin.DATA / "blank", with_rules=False).make_renderer().picture(_ART[0])
    assert not isinstance(icon, Photo)
    # The icon gets a margin, because a launcher may crop it to a circle.
    box = Rect(*icon.box).grow(icon.box.width / 4)
    icons = {
        f"icon-{size}.png": native_pixels.png(rasterise_with_resvg((icon,), box, size / box.width))
        for size in _ICON_SIZES
    }
    manifest = {
        "name": "spielpresse", "lang": language, "start_url": "./", "scope": "../", "display": "standalone",
        "background_color": "#fff6e0", "theme_color": "#b5d97a",
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"} for size in _ICON_SIZES
        ],
    }  # fmt: skip
    return {"manifest.json": json.dumps(manifest).encode(), **icons}


def _hash(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def _append_mark(name: str, content: bytes, folder: str) -> bytes:
    """Ends a script or style sheet with a mark. It is code and not a comment, so that a host's minifier keeps it."""
    mark = (
        f"#end-of-{folder} {{ display: none; }}" if name.endswith(".css") else f';self.lastScript = "end-of-{folder}";'
    )
    return content + f"\n{mark}\n".encode()


def _describe_check(name: str, content: bytes, folder: str, version: str) -> dict[str, object]:
    """Says how the service worker tells that a file has arrived whole. Its script explains the three ways."""
    if name == "studio/index.html":
        return {"mark": f"upload-{version}"}
    if name.startswith(f"studio/{folder}/"):
        return {"mark": f"end-of-{folder}"}
    digest = base64.b64encode(hashlib.sha256(content).digest()).decode()
    return {"hash": digest, "extra": not name.startswith("studio/packs/")}
