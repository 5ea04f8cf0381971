"""A user in the designer, with a mouse or with a finger. Places are millimetres on the card."""

import re

from playwright.sync_api import expect

# The overlay's own coordinates are the card's.
TO_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".canvas svg").getScreenCTM());
    return { x: point.x, y: point.y };
}"""
MEASURE = """(selector) => {
    const { x, y, width, height } = document.querySelector(selector).getBBox();
    return [x, y, width, height];
}"""
DRAG_STEPS = 4


def hold_requests(page):
    """The installed studio answers nothing more, until the function that this returns is called."""
    page.evaluate("""() => { const [send, wait] = [fetch, new Promise((resolve) => { self.release = resolve; })];
        self.fetch = (...request) => wait.then(() => send(...request)); }""")
    return lambda: page.evaluate("release()")


class Designer:
    def __init__(self, page):
        self.page, self.has_touch = page, page.evaluate("navigator.maxTouchPoints > 0")
        self.device = page.context.new_cdp_session(page)
        self.settle()

    def settle(self):
        """Waits until all is saved, drawn and checked."""
        expect(self.page.locator(".design-state")).to_contain_text(re.compile("Alles passt|Hinweis"))
        self.page.locator(".canvas .preview").evaluate("(image) => image.decode()")

    def hold(self, start, end):
        """Drags without letting go."""
        first, last = (self.page.evaluate(TO_SCREEN, point) for point in (start, end))
        self._send("touchStart", "mousePressed", first)
        for step in range(1, DRAG_STEPS + 1) if start != end else ():
            self._send(
                "touchMove",
                "mouseMoved",
                {axis: at + (last[axis] - at) * step / DRAG_STEPS for axis, at in first.items()},
            )
        return lambda: self._send("touchEnd", "mouseReleased", last)

    def drag(self, start, end):
        self.hold(start, end)()

    def tap(self, point):
        self.drag(point, point)

    def pinch(self, middle, *reaches):
        """Two fingers, at first and at last so many pixels to the left and right of a place."""
        at = self.page.evaluate(TO_SCREEN, middle)
        for kind, reach in zip(("touchStart", "touchMove"), reaches, strict=True):
            fingers = [{"id": side + 1, "x": at["x"] + side * reach, "y": at["y"]} for side in (-1, 1)]
            self.device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        self._send("touchEnd", "", at)

    def _send(self, touch, mouse, point):
        if self.has_touch:
            self.device.send(
                "Input.dispatchTouchEvent", {"type": touch, "touchPoints": [point] * (touch != "touchEnd")}
            )
        else:
            self.device.send("Input.dispatchMouseEvent", {"type": mouse, "button": "left", "clickCount": 1, **point})

    def press(self, *labels):
        """Buttons, folds and answers of the panel, one after the other."""
        panel = self.page.locator(".designer .panel")
        for label in labels:
            named = panel.get_by_role("button", name=label, exact=True)
            control = named.or_(
                panel.locator(".fold-label, .answer").filter(has_text=re.compile(f"^{re.escape(label)}$"))
            ).first
            control.tap() if self.has_touch else control.click()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).first.select_option(label=option)

    def type(self, label, value):
        self.page.get_by_role("textbox", name=label, exact=True).fill(str(value))

    def add(self, kind):
        if (selected := self.page.locator(".box-tools h2")).count():
            # Scrolling can bring it to the spot of the last tap, and a quick second tap there is ignored.
            self.page.locator(".box-tools").get_by_role("button", name="Alle Elemente").click()
            expect(selected).to_have_count(0)
        self.press(kind)
        expect(selected).to_be_visible()

    def read_place(self):
        """Of the selected box."""
        bounds = self.page.evaluate(MEASURE, ".canvas .selection")
        return [round(value, 2) for value in bounds]

    def drag_to(self, left, top, width, height):
        """Brings the selected box there, by its middle and then by its lower right corner."""
        x, y, old_width, old_height = self.read_place()
        if (x, y) != (left, top):
            self.drag((x + old_width / 2, y + old_height / 2), (left + old_width / 2, top + old_height / 2))
        x, y, old_width, old_height = self.read_place()
        self.drag((x + old_width, y + old_height), (left + width, top + height))

    def type_place(self, *place):
        self.press("Lage")
        for label, value in zip(("Von links", "Von oben", "Breite", "Höhe"), place, strict=True):
            self.type(f"{label} (mm)", value)

    def find_turning_handle(self):
        x, y, width, height = self.page.evaluate(MEASURE, ".handle.turn")
        return x + width / 2, y + height / 2
