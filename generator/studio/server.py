"""Serves the studio over HTTP on loopback, to its own page only."""

import io
import logging
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, Response, request, send_file, send_from_directory
from waitress.server import create_server
from werkzeug.exceptions import HTTPException, NotFound

from generator.core import builtin, limits
from generator.core.messages import Message, Wording, choose_language
from generator.core.problems import Place, make_error
from generator.studio import service
from generator.studio.library import Library
from generator.studio.routing import Answer, RefusalError, Request, Upload, Values

_LOOPBACK = "127.0.0.1"
_FIRST_PORT, _PORTS = 20_000, 10_000
# The page may run only its own files. Other responses can hold a game's texts or pictures, so they run nothing.
_PAGE_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_CONTENT_POLICY = "default-src 'none'; img-src data:; sandbox"


def create_app(folder: Path) -> Flask:
    app = Flask(__name__)
    app.config |= {"TRUSTED_HOSTS": [_LOOPBACK, "localhost"], "MAX_CONTENT_LENGTH": limits.UNPACKED_BYTES}
    app.add_url_rule(
        "/api/<path:path>", "api", partial(_forward_request, Library(folder)), methods=["GET", "POST", "DELETE"]
    )
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.add_url_rule("/fonts/<name>", "font", lambda name: send_from_directory(builtin.TEMPLATES / "fonts", name))
    app.add_url_rule(f"/static/kinds/<kind>/{builtin.KIND_PAGE}/<path:name>", "kind", _send_kind_file)
    app.before_request(_refuse_other_sites)
    app.after_request(_add_policies)
    app.register_error_handler(HTTPException, _answer_http_error)
    return app


def listen(folder: Path, port: int) -> tuple[Any, str]:
    """Returns a server that is ready to run, and its address."""
    # A gallery asks for all its pictures at once, which waitress would warn of.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = create_app(folder)
    serve = partial(create_server, app, host=_LOOPBACK, threads=8, max_request_body_size=limits.UNPACKED_BYTES)
    server: Any = None
    # The port is derived from the folder, so that a page left open since the last run can still save its edits.
    with suppress(OSError):
        server = None if port else serve(port=_FIRST_PORT + zlib.crc32(bytes(folder.resolve())) % _PORTS)
    try:
        server = server or serve(port=port)
    except OSError as error:
        raise make_error(Place(f"port {port}"), Message("studio.port", reason=error.strerror)) from error

    return server, f"http://{_LOOPBACK}:{server.effective_port}/"


def _send_kind_file(kind: str, name: str) -> Response:
    if not (folder := builtin.find_kinds().get(kind)):
        raise NotFound
    return send_from_directory(folder / builtin.KIND_PAGE, name)


def _forward_request(library: Library, path: str) -> Response:
    sent = request.files.get("file")
    upload = None if sent is None else Upload(sent.filename or "", sent.read())
    method, values = "GET" if request.method == "HEAD" else request.method, Values(request.values.items())
    return _make_response(service.answer(library, Request(method, path, values, _choose_language(), upload)))


def _make_response(answer: Answer) -> Response:
    if answer.file_name:
        return send_file(io.BytesIO(answer.body), answer.media_type, as_attachment=True, download_name=answer.file_name)
    response = Response(answer.body, answer.status, mimetype=answer.media_type)
    if answer.is_lasting:
        response.cache_control.max_age = 3600
    return response


def _choose_language() -> str:
    return choose_language(request.accept_languages.values())


def _refuse_other_sites() -> Response | None:
    """Refuses requests from other sites, whose pages can make the browser send requests here."""
    own = f"http://{request.host}"
    is_foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if request.headers.get("Origin", own) != own or (is_foreign and request.path != "/"):
        return _make_refusal(403, Message("studio.foreign"))
    return None


def _add_policies(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _PAGE_POLICY if request.path == "/" else _CONTENT_POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    # Windows takes media types from its registry, where scripts are often plain text.
    if request.path.endswith(".js") and response.status_code == 200:
        response.mimetype = "text/javascript"
    return response


def _answer_http_error(error: HTTPException) -> Response:
    too_large = Message("file.too_large", limit=limits.UNPACKED_BYTES // 10**6)
    known: dict[int | None, Message] = {404: Message("studio.not_found"), 413: too_large, 500: Message("studio.failed")}
    return _make_refusal(error.code or 500, known.get(error.code, Message("studio.bad_request")))


def _make_refusal(status: int, message: Message) -> Response:
    return _make_response(service.answer_refusal(RefusalError(status, message), Wording(_choose_language(), "studio")))
