"""The static studio prints in Firefox and in WebKitGTK. A page beside it clicks, and sends the PDF back."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from studio_support import web_space
from support import REPOSITORY, page_texts, write

pytestmark = pytest.mark.slow

DRIVER = """<!doctype html><iframe src="studio/index.html#/-new/haeuserspiel" width="900" height="700"></iframe><script type="module">
const frame = document.querySelector("iframe");
async function found(selector, text = "") {
  for (let tries = 0; tries < 600; tries++) {
    const all = [...(frame.contentDocument?.querySelectorAll(selector) ?? [])];
    const element = all.find((one) => one.textContent.includes(text));
    if (element) return element;
    await new Promise((resume) => setTimeout(resume, 200));
  }
  await fetch("result", { method: "POST", body: `no ${selector} in: ${frame.contentDocument.body.innerText}` });
}
(await found('nav a[href$="/print"]')).click();
await found(".pages canvas");
frame.contentWindow.HTMLAnchorElement.prototype.click = async function () {
  await fetch("result", { method: "POST", body: await (await fetch(this.href)).arrayBuffer() });
};
(await found("button", "PDF")).click();
</script>"""


def firefox(profile, address, port):
    # Whatever it would ask of its makers goes to the test's own server.
    settings = {
        "type": 1,
        "http": '"127.0.0.1"',
        "http_port": port,
        "ssl": '"127.0.0.1"',
        "ssl_port": port,
        "failover_direct": "false",
        "allow_bypass": "false",
    }
    lines = [f'user_pref("network.proxy.{name}", {value});' for name, value in settings.items()]
    lines += [
        'user_pref("intl.accept_languages", "de");',
        'user_pref("network.dns.disabled", true);',
        'user_pref("network.connectivity-service.enabled", false);',
    ]
    write(profile, {"user.js": "\n".join(lines)})
    return ["firefox-esr", "--headless", "--no-remote", "--profile", profile, address]


def webkit(_profile, address, _port):
    return [
        "xvfb-run",
        "--auto-servernum",
        next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), "MiniBrowser"),
        address,
    ]


@pytest.mark.parametrize("command", [firefox, webkit])
def test_it_prints(command, site, tmp_path):
    shutil.copytree(site, tmp_path / "site")
    write(tmp_path, {"site/driver.html": DRIVER})
    with web_space(tmp_path / "site") as (server, address):
        arguments = command(tmp_path / "profile", f"{address}driver.html", server.server_port)
        if not all(shutil.which(part) for part in (arguments[0], arguments[2 if command is webkit else 0])):
            pytest.skip(f"needs {command.__name__}")
        environment = {**os.environ, "HOME": str(tmp_path), "LANGUAGE": "de", "LANG": "de_DE.UTF-8"}
        with subprocess.Popen(arguments, env=environment, start_new_session=True) as process:
            try:
                result = server.posted.get(timeout=300)
            finally:
                os.killpg(process.pid, signal.SIGTERM)
    assert result.startswith(b"%PDF"), result
    (tmp_path / "theirs.pdf").write_bytes(result)
    assert len(page_texts(tmp_path / "theirs.pdf")) == len(page_texts(REPOSITORY / "docs/games/haeuserspiel.pdf"))
