"""The resident memory of the static studio's tab in Chromium, through a print and many edits.

A script in the page does the clicking. Playwright would make the tab keep a copy of every picture that it has shown.
"""

import argparse
import queue
import shutil
import subprocess
import tempfile
from pathlib import Path

import psutil
from static_studio import CHECKED, HELPERS, PRINTED, TO_THE_FIRST_CARD, Handler, make_sites, serve_folder

NOTE = """const note = (moment) => fetch("/", { method: "POST", body: moment });"""
BOOT = """await until(() => window.up); await note("Bare Pyodide");"""
VISIT = f"""
const openTab = (name) => [...document.querySelectorAll("nav.tabs a")].find((tab) => tab.text.includes(name)).click();
await ({TO_THE_FIRST_CARD})();
await edit("Hütte");
await note("At the first true preview");
openTab("Karten");
await {CHECKED};
openTab("Drucken");
await {PRINTED};
await note("After printing");
openTab("Karten");
await {CHECKED};
document.querySelector("a.piece[href*='/edit/']").click();
await until(() => document.querySelector(".faces img")?.naturalWidth);
for (let number = 1; number <= EDITS; number++) {{
  await edit(`Hütte ${{number}}`);
  if (number % Math.ceil(EDITS / 4) === 0) await note(`After ${{number}} edits`);
}}"""
FLAGS = (
    "--headless", "--no-sandbox", "--no-first-run", "--accept-lang=de-DE", "--window-size=390,700",
    "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Without a port, a headless Chromium ends as soon as the page has loaded.
    "--remote-debugging-port=0",
)  # fmt: skip
moments: queue.Queue[str] = queue.Queue()


class Listener(Handler):
    def do_POST(self) -> None:  # noqa: N802
        moments.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(204)
        self.end_headers()


def measure_tab(browser: psutil.Process) -> str:
    tabs = (child for child in browser.children(recursive=True) if "--type=renderer" in " ".join(child.cmdline()))
    memory = max(tab.memory_info() for tab in tabs)
    return f"{memory.rss / 1e6:.0f} MB, of which {memory.shared / 1e6:.0f} MB are shared with other processes"


def visit(folder: Path, page: str, script: str) -> None:
    ending = 'catch (error) { await note(String(error)); } await note("");'
    (folder / "visit.js").write_text(f"{HELPERS}{NOTE} try {{ {script} }} {ending}", "utf-8")
    with (folder / page).open("a") as file:
        file.write('<script type="module" src="/visit.js"></script>')
    with serve_folder(folder, Listener) as address, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [shutil.which("chromium"), *FLAGS, f"--user-data-dir={profile}", f"{address}/{page}"]
        with psutil.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                while moment := moments.get(timeout=600):
                    print(f"{moment}: {measure_tab(browser)}", flush=True)
            finally:
                browser.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=1000)
    parser.add_argument("--site", type=Path, help="a folder that `spielpresse site` has made, instead of a new one")
    given = parser.parse_args()
    with make_sites(given.site) as folder:
        visit(folder, "bare/index.html", BOOT)
        visit(folder, "site/studio/index.html", f"const EDITS = {given.edits}; {VISIT}")


if __name__ == "__main__":
    main()
