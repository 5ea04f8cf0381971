"""The designer in Chromium, by touch at 390 px: how a drag keeps up with the screen, and how soon the preview follows.

The preview's time runs from the release to the decoded picture. It is compared with that of a key in the editor of the
same card, in the same run. The cards are the Häuserspiel's events.
"""

import re
import shutil
import statistics
import subprocess
import sys
import tempfile

from playwright.sync_api import Page, sync_playwright

DRAGS, MOVES, KEYS = 10, 30, "abcdefghijklmnopqrstuvwx"
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True, "device_scale_factor": 3}
WATCH_PREVIEW = """([event, selector]) => { window.delay = new Promise((resolve) => {
  document.addEventListener(event, () => (window.started = performance.now()), { once: true, capture: true });
  const image = document.querySelector(selector);
  image.addEventListener("load", () => image.decode().then(() => resolve(performance.now() - started)), { once: true });
}); }"""
# Notes the times between frames while a finger is down, and any preview that is asked for meanwhile.
WATCH_DRAG = """() => {
  window.drag = { frames: [], idleFrames: [], requests: 0 };
  let [isDown, last] = [false, 0];
  const note = (now) => {
    if (last) drag[isDown ? "frames" : "idleFrames"].push(now - last);
    last = now;
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
  addEventListener("pointerdown", () => (isDown = true), true);
  addEventListener("pointerup", () => (isDown = false), true);
  const send = fetch;
  window.fetch = (path, options) => {
    drag.requests += isDown && String(path).includes("/records/");
    return send(path, options);
  };
}"""


def wait_for_check(page: Page) -> None:
    page.locator(".design-state", has_text=re.compile("Alles passt|Hinweis")).wait_for()


def time_drags(page: Page, count: int) -> list[float]:
    """Takes the card's picture down and up again in turn."""
    device, delays = page.context.new_cdp_session(page), []
    card = page.locator(".canvas .card").bounding_box()
    assert card
    x, y = card["x"] + card["width"] / 2, card["y"] + card["height"] * 0.35
    for number in range(count):
        wait_for_check(page)
        page.evaluate(WATCH_PREVIEW, ["pointerup", ".canvas .preview"])
        for move in range(MOVES + 1):
            y += (-2 if number % 2 else 2) * bool(move)
            touch = {"type": "touchMove" if move else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            device.send("Input.dispatchTouchEvent", touch)
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        delays.append(page.evaluate("window.delay"))
    return delays


def time_keys(page: Page) -> list[float]:
    page.get_by_label("Text", exact=True).press("End")
    delays = []
    for key in KEYS:
        page.evaluate(WATCH_PREVIEW, ["input", ".faces img"])
        page.keyboard.press(key)
        delays.append(page.evaluate("window.delay"))
    return delays


def measure(page: Page) -> None:
    page.get_by_role("button", name="Häuserspiel").click()
    page.get_by_text("Bereit zum Drucken").wait_for()
    game = page.url.removesuffix("/cards")
    page.goto(f"{game}/designer/events/front")
    # The first drag also makes the layout's file.
    time_drags(page, 2)
    wait_for_check(page)
    page.evaluate(WATCH_DRAG)
    release = statistics.median(time_drags(page, DRAGS))
    drag = page.evaluate("window.drag")
    page.goto(f"{game}/edit/events/0")
    key = statistics.median(time_keys(page))
    frame, idle = statistics.mean(drag["frames"]), statistics.median(drag["idleFrames"])
    print(f"drag: {idle / frame:.2f} of the screen's rate ({1000 / frame:.0f} of {1000 / idle:.0f} frames a second)")
    print(f"drag: {drag['requests']} previews asked for while a finger was down")
    print(f"release: {release / key:.2f} times a key, and the target is 2 ({release:.0f} and {key:.0f} ms)")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "generator", "studio", folder, "--no-browser"]
        server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
                locale="de-DE", **PHONE
            )
            page.goto(re.search(r"http://\S+", server.stderr.readline())[0])
            measure(page)
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
