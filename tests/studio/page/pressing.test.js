import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { call, useTransport } from "../../../generator/studio/static/api.js";
import { watchPresses } from "../../../generator/studio/static/pressing.js";

const listeners = [];
globalThis.window = { setTimeout, addEventListener: (kind, listener) => listeners.push([kind, listener]) };
watchPresses();
useTransport({ send: async () => ({ status: 200, body: { text: async () => '"answer"' } }) });

const makeButton = (repeats = false) => {
  const button = { closest: (selector) => (selector !== ".repeats" || repeats ? button : null) };
  return button;
};

// Gives whether the page gets the event.
function fire(kind, values = {}) {
  let isStopped = false;
  const stop = () => {
    isStopped = true;
  };
  const event = { x: 0, y: 0, detail: 1, target: makeButton(), preventDefault: stop, stopPropagation: stop, ...values };
  for (const [own, listener] of listeners) if (own === kind) listener(event);
  return !isStopped;
}

const peek = (answer) => Promise.race([answer, pause(20, "held")]);

for (const [end, values] of [["click"], ["pointercancel"], ["input"], ["pointermove", { x: 80 }]]) {
  test(`an answer waits while a control is pressed, until a ${end}`, async () => {
    fire("pointerdown");
    const answer = call("start");
    fire("pointermove", { x: 5 });
    assert.equal(await peek(answer), "held");
    fire(end, values);
    assert.equal(await peek(answer), "answer");
  });
}

test("the second half of a double click is ignored, whichever button lies there by then", () => {
  const target = makeButton();
  assert.equal(fire("click", { target }), true);
  assert.equal(fire("click", { target, detail: 2, x: 90 }), false);
  assert.equal(fire("click", { detail: 3, x: 95 }), false);
});

test("quick taps on two neighbours both count, and so do those on a button that repeats", () => {
  const target = makeButton(true);
  assert.equal(fire("click"), true);
  assert.equal(fire("click", { detail: 2, x: 90 }), true);
  assert.equal(fire("click", { target, detail: 3, x: 90 }), true);
});
