"""Runs the real `spielpresse studio` command, or serves a site as the plainest web space would."""

import gzip
import io
import json
import queue
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


def encode_edit(seen, field=None, value=None, **more):
    """What the page posts for a record that it has `seen`: with a field's new value, or bare for an action."""
    return {"seen": json.dumps(seen), **({"values": json.dumps({field: value})} if field else {}), **more}


def unpack(pack):
    """The files in one of a site's packs of game files."""
    index, _, rest = gzip.decompress(pack).partition(b"\n")
    stream = io.BytesIO(rest)
    return {name: stream.read(size) for name, size in json.loads(index)}


def list_packed_files(site):
    """The name and content of each file in the packs that hold games. The program's packs are not gzip files."""
    for path in (*site.glob("studio/packs/*"), *site.glob("studio/starters/*")):
        if (pack := path.read_bytes()).startswith(b"\x1f\x8b"):
            yield from unpack(pack).items()


@contextmanager
def running_studio(folder):
    command = [sys.executable, "-m", "generator", "studio", str(folder), "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://\S+", process.stderr.readline())[0]
        finally:
            process.kill()


class _PlainSpace(SimpleHTTPRequestHandler):
    """The site lies in a subfolder. Nothing is compressed, and no header is special."""

    def translate_path(self, path):
        return super().translate_path(
            path.removeprefix("/jugend/spiele") if path.startswith("/jugend/spiele") else "/-"
        )

    def do_GET(self):
        if not self.server.is_down:
            self.server.asked.append(self.path)
            super().do_GET()

    def end_headers(self):
        if self.server.policy:
            self.send_header("Content-Security-Policy", self.server.policy)
        super().end_headers()

    def do_POST(self):
        if self.path.endswith("/result"):
            self.server.posted.put(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_error(404)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A tab that closes breaks its connections."""


@contextmanager
def web_space(folder):
    """While the server `is_down` it answers nothing. `asked` lists the paths. `policy` goes out as a header."""
    with _Server(("127.0.0.1", 0), partial(_PlainSpace, directory=folder)) as server:
        server.is_down, server.asked, server.posted = False, [], queue.Queue()
        server.policy = ""
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server, f"http://127.0.0.1:{server.server_port}/jugend/spiele/"
        finally:
            server.shutdown()
